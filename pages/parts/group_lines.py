"""A line for each group on the Fit page: the switch between kinds of lines, and the slopes."""

from functools import partial

import streamlit as st

from lr_core import Fit
from lr_core.present import group_words
from lr_core.present.charts.scene import Lines, Scene
from pages.server import state
from pages.sidebar import columns
from pages.widgets import inputs, views
from pages.widgets.text import plain

KINDS: dict[Lines, str] = {
    "separate": "Separate lines",
    "parallel": "Parallel lines",
    "one": "One line",
}


def draw_switch(scene: Scene) -> None:
    if scene.colours is not None and scene.lines is not None:
        inputs.bound(
            st.segmented_control,
            "Kind of lines",
            "kind of lines",
            scene.lines,
            partial(columns.set_groups, scene.colours.column),
            options=list(KINDS),
            format_func=KINDS.get,
            required=True,
            label_visibility="collapsed",
        )


def draw_slopes(line: Fit) -> None:
    """The table of slopes, shown only if the groups were asked for or their lines are drawn."""
    if not Scene(line).lists_slopes:
        return
    sentence = state.remember("slopes", line, partial(group_words.slopes_sentence, line))
    st.markdown(plain(f"{sentence} {group_words.small_groups(line)}"))
    table = group_words.slope_table(line)
    views.grid(
        table, "Each group's slope", index=_unique_heading(str(table.index.name), list(table))
    )
    st.caption(plain(group_words.slope_key(line)))


def _unique_heading(heading: str, others: list[str]) -> str:
    return f"{heading} (group)" if heading in others else heading
