"""Pieces that several pages show."""

from collections.abc import Callable

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lr_core import DataError, Fit, present
from lr_core.analysis import bulk
from lr_core.analysis.cases import Answer
from lr_core.present import case_words
from lr_core.present.charts.canvas import file_stem
from lr_core.table.steps.step import in_last_names
from lr_core.wording import count
from lr_core.workspace import ModelOptions, Workspace
from lr_core.workspace.running import with_stand_ins
from pages.parts import questions
from pages.server import results, state
from pages.sidebar import options
from pages.widgets.downloads import download
from pages.widgets.text import plain

MOST_ROWS_SHOWN = 1000
COLUMNS_IN_VIEW = 9


def heading(sentence: str) -> DeltaGenerator:
    """The page's answer, and which data it is about. Returns the corner where Export goes."""
    words, corner = st.columns([7, 1])
    words.title(plain(sentence), anchor=False)
    work = state.workspace()
    scope = [step.describe() for step in in_last_names(work.table.steps) if step.rows != "same"]
    if work.source.example:
        scope.append("This is an example. To see your own data, drop a file in the sidebar.")
    if scope:
        words.caption(plain(" · ".join(scope)))
    return corner


def fitted_or_stop() -> Workspace:
    """Returns the workspace if it can be fitted. Otherwise shows why not, and stops the page."""
    work = state.workspace()
    now = work.in_use
    questions.ask_first(work)
    if now.set_aside and not (now.x and now.y):
        offer_stand_ins(work)
    try:
        work.line  # noqa: B018
    except DataError as error:
        st.error(plain(error))
    else:
        return work
    if not now.x:  # a column that was read as text may hold the numbers needed for x
        questions.ask([doubt for doubt in work.table.doubts if doubt.column not in (None, now.y)])
    if work.options != ModelOptions() or len(now.x) > 1:
        st.button("Back to one straight line", key="way out", on_click=options.reset)
    if work.leave_out:
        put_back_button()
    return st.stop()


def offer_stand_ins(work: Workspace) -> None:
    """Suggests other columns when the chosen ones cannot be used. Only a click applies them."""
    other = with_stand_ins(work.table, work.in_use)
    st.title("Choose other columns, or undo the last change", anchor=False)
    if other.x and other.y:
        st.button(
            plain(f"Use {other.y} against {other.x[0]}"),
            type="primary",
            on_click=state.keep,
            args=(work.with_axes(other.x, other.y),),
        )
    st.stop()


def put_back_button() -> None:
    rows = count(len(state.workspace().leave_out), "row")
    st.button(
        f"Put back {rows}",
        icon=":material/undo:",
        on_click=lambda: state.keep(state.workspace().leaving_out(())),
    )


def prediction(line: Fit, answer: Answer) -> None:
    st.metric(plain(f"Expected {line.choices.y}"), plain(case_words.estimate_text(line, answer)))
    range_and_doubts(line, answer)


def range_and_doubts(line: Fit, answer: Answer) -> None:
    st.markdown(plain(case_words.range_text(line, answer)))
    if doubts := case_words.doubts(line, answer):
        st.warning(plain(" ".join(doubts)))


def grid(frame: pd.DataFrame, about: str, index: str | None = "Row", estimate: str = "") -> None:
    """A table to read. A long one is cut, and says so."""
    headings = {"estimate": f"{estimate} (estimate)", "low": "95% low", "high": "95% high"}
    figures = [name for name in headings if name in frame and frame[name].dtype.kind == "f"]
    _grid(frame, about, index, {name: headings[name] for name in figures})


def _grid(frame: pd.DataFrame, about: str, index: str | None, figures: dict[str, str]) -> None:
    """`figures` has a heading for each column of results. In a wide table they stay in view."""
    shown = frame.head(MOST_ROWS_SHOWN).rename_axis(index)
    tiny = bool(figures) and shown[next(iter(figures))].abs().median() < 1e-3
    pinned = len(shown.columns) > COLUMNS_IN_VIEW
    settings = {
        name: st.column_config.NumberColumn(text, format="%.3e" if tiny else "%.6g", pinned=pinned)
        for name, text in figures.items()
    }
    st.dataframe(
        shown,
        hide_index=index is None,
        column_config=settings,
        placeholder="",
        alt=about,
    )
    if len(frame) > len(shown):
        st.caption(f"The first {len(shown):,} of {len(frame):,} rows.")


def answers(frame: pd.DataFrame, about: str, contents: object, estimate: str = "") -> None:
    """A table of results with a download button. `contents` is what it was worked out from."""
    frame, figures = bulk.headed(frame, estimate) if estimate else (frame, [])
    frame = frame.rename_axis("Row in the file" if "Row" in frame else "Row")
    _grid(frame, about, frame.index.name, {name: name for name in figures})
    download_table(frame, about, contents)


def download_table(frame: pd.DataFrame, about: str, contents: object) -> None:
    download(
        "Download this table",
        f"{file_stem(about)}.csv",
        contents,
        lambda _: present.table_csv(frame),
        len(frame),
    )


def section(title: str, draw: Callable[[], None], hint: str = "") -> None:
    """A folded section. One that fails says why, and the rest of the page is still drawn."""
    label = f"{title} · {plain(hint)}" if hint else title
    panel = st.expander(label, key=_section_key(title), on_change="rerun")
    if panel.open:
        with panel:
            try:
                with results.working("Working…"):
                    draw()
            except DataError as error:
                st.error(plain(error))


def is_open(title: str) -> bool:
    """Whether the user has unfolded that section."""
    return bool(st.session_state.get(_section_key(title)))


def _section_key(title: str) -> str:
    return f"section {title}"
