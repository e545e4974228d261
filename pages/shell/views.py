"""Pieces that several pages show."""

from collections.abc import Callable

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lr_core import DataError, Fit, present
from lr_core.analysis.cases import Answer
from lr_core.present import case_words
from lr_core.present.charts.canvas import file_stem
from lr_core.wording import count
from pages.parts import questions
from pages.shell import options, results, state
from pages.shell.downloads import download
from pages.shell.results import Analysis
from pages.shell.text import plain
from pages.shell.workspace import Options

MOST_ROWS_SHOWN = 1000


def heading(sentence: str) -> DeltaGenerator:
    """The page's answer in one sentence. Returns the corner where Export goes."""
    words, corner = st.columns([7, 1])
    words.title(plain(sentence), anchor=False)
    return corner


def analysis_or_stop() -> Analysis:
    """The fit, or else what stands in its way and how to get past it."""
    space = state.workspace()
    questions.ask_first(results.table(), [*space.x, space.y, space.options.weights])
    try:
        return results.analysis()
    except DataError as error:
        st.error(plain(error))
    if not space.x:  # a column that stayed text may be the missing one
        table = results.table()
        questions.ask(
            table, [doubt for doubt in table.doubts if doubt.column not in (None, space.y)]
        )
    if space.options != Options() or len(space.x) > 1:
        st.button("Back to one straight line", key="way out", on_click=options.reset)
    if space.leave_out:
        put_back_button()
    return st.stop()


def put_back_button() -> None:
    rows = count(len(state.workspace().leave_out), "row")
    st.button(
        f"Put back {rows}", icon=":material/undo:", on_click=state.change, kwargs={"leave_out": ()}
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
    shown = frame.head(MOST_ROWS_SHOWN).rename_axis(index)
    headings = {"estimate": f"{estimate} (estimate)", "low": "95% low", "high": "95% high"}
    figures = [name for name in headings if name in shown and shown[name].dtype.kind == "f"]
    tiny = bool(figures) and shown[figures[0]].abs().median() < 1e-3
    settings = {
        name: st.column_config.NumberColumn(headings[name], format="%.3e" if tiny else "%.6g")
        for name in figures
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
    """A table of results that can be taken away. `contents` is what it was worked out from."""
    grid(frame, about, estimate=estimate)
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
    """A folded section. One that fails says why, and leaves the rest of the page standing."""
    label = f"{title} · {plain(hint)}" if hint else title
    panel = st.expander(label, key=f"section {title}", on_change="rerun")
    if panel.open:
        with panel:
            try:
                with results.working("Working…"):
                    draw()
            except DataError as error:
                st.error(plain(error))
