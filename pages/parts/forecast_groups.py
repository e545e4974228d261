"""A forecast for each group: the choice of groups, the one on show, and the table of all."""

import streamlit as st

from lr_core.analysis.forecasting import Forecast
from lr_core.analysis.forecasting.each import grouping_columns
from lr_core.present.outlook_by_group import groups_sentence, outlook_table
from pages.server import state
from pages.widgets import inputs
from pages.widgets.text import plain

# Kept with the table's results, so that it outlasts a reload but not a change of table.
ON_SHOW = "group on show"


def on_show(whole: Forecast) -> str | None:
    """The level whose chart is shown, or None for all together."""
    by, level = state.visitor().memo.get(ON_SHOW, (None, None))
    return level if by == whole.by and level in whole.groups else None


def draw_choices(whole: Forecast) -> None:
    table, y, time = whole.table, whole.y, whole.time
    columns = state.remember("for each", (table, y, time), lambda: grouping_columns(table, y, time))
    chosen = state.workspace().outlook_now.by
    if columns or chosen:
        options = {None: "All rows together"} | {name: name for name in columns}
        inputs.select(
            "Forecast for each", "each", options, chosen, lambda by: state.change_outlook(by=by)
        )
    if whole.groups:
        inputs.select(
            "Chart of",
            "chart of",
            {None: "All together"} | {level: level for level in whole.groups},
            on_show(whole),
            lambda level: state.visitor().memo.update({ON_SHOW: (whole.by, level)}),
        )


def draw_table(whole: Forecast) -> None:
    if whole.groups:
        st.markdown(plain(groups_sentence(whole)))
        table = state.remember("outlooks", whole, lambda: outlook_table(whole).map(_rounded))
        large = table.columns[table.abs().median() >= 1]
        with_separators = st.column_config.NumberColumn(format="localized")
        st.dataframe(
            table,
            column_config=dict.fromkeys(large, with_separators),
            placeholder="",
            alt=f"The outlook for each {whole.by}",
        )


def _rounded(figure: float) -> float:
    """Still a number, so that a click on a heading sorts the groups by size."""
    return float(f"{figure:.4g}")
