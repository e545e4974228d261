"""The Export control: what the page shows, as files and as text to copy."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from lr_core import DataError, Fit, present
from lr_core.analysis.forecasting import Forecast
from lr_core.present.case_words import comparison_table
from lr_core.present.charts.fit_charts import fit_stem
from lr_core.present.charts.forecast_charts import forecast_stem
from lr_core.present.exports.read_off import sample_names
from lr_core.present.forecast_view import ForecastView
from lr_core.workspace import Workspace
from pages.parts import (
    calibrating,
    figure_dialog,
    fit_result,
    fit_sections,
    forecast_controls,
    planning,
    what_if_case,
    what_if_sections,
)
from pages.server import state
from pages.server.examples import link_query
from pages.widgets import views
from pages.widgets.downloads import Build, download, save_work
from pages.widgets.text import plain

LINK_WITHOUT_JOIN = (
    "A link never carries your joined file, so it opens the example with only the steps before "
    "the join. To pass on everything, save your work."
)


def for_fit(work: Workspace) -> None:
    _control(partial(_fit_files, work, what_if=False), figure_dialog.for_fit)


def for_what_if(work: Workspace) -> None:
    _control(partial(_fit_files, work, what_if=True))


def for_forecast(view: ForecastView) -> None:
    _control(partial(_forecast_files, view), partial(figure_dialog.for_forecast, view))


def for_data() -> None:
    _control(lambda: None)


def _control(draw: Callable[[], None], figure: Callable[[], None] | None = None) -> None:
    panel = st.popover("Export", icon=":material/ios_share:", key="export", on_change="rerun")
    if panel.open:
        with panel, st.container(width=480):
            save_work("Save my work (holds all the data)", state.workspace())
            if figure:
                label = "Figure for a slide or a paper"
                st.button(label, icon=":material/image:", on_click=_ask_for_figure)
            draw()
    if st.session_state.pop("figure asked for", False) and figure:
        figure()


def _ask_for_figure() -> None:
    """The panel closes, since it would lie over the dialog."""
    st.session_state.update({"export": False, "figure asked for": True})


def _fit_files(work: Workspace, *, what_if: bool) -> None:
    line, space = work.line, state.workspace()
    stem = fit_stem(line)
    marked, scenarios = fit_result.scene_of(line).marked, {}
    if what_if:
        scenarios = _scenarios(line)
    readings = None if what_if else calibrating.readings_on_show(line)
    label = sample_names(line, space.in_use.label, readings)
    with_labels = label is not None and st.checkbox(
        plain(f"Show each row's {label} in the report"), value=readings is not None
    )
    notes = what_if_sections.notes_on_show(line) if what_if else fit_sections.notes_on_show(work)
    shown = scenarios | {
        "split": work.split,
        "marked": marked,
        "readings": readings,
        "notes": notes,
    }
    _files(line, stem, {"label": label}, shown, {"with_labels": with_labels})
    if (compared := scenarios.get("comparison")) is not None:
        table = comparison_table(line, compared)
        download(
            "Scenarios (CSV)", f"{stem}-scenarios.csv", None, lambda _: present.table_csv(table), 0
        )

    hold_out = space.options.share_and_seed if work.split else None
    _to_copy(
        {
            "Equation": lambda: present.equation(line),
            "Spreadsheet formula": lambda: present.spreadsheet_formula(line),
            "Sentence for a paper": lambda: present.paper_sentence(line),
            "Python": lambda: _python(work.whole, hold_out=hold_out),
        },
        {"Spreadsheet formula": present.formula_inputs(line)},
    )


def _forecast_files(view: ForecastView) -> None:
    ahead = view.whole
    notes = {
        "Choices not used": [*forecast_controls.objections(), *planning.holidays_dropped(ahead)]
    }
    shown = {"plans": planning.plans_in_words(), "group": view.group, "notes": notes}
    for_report = {"with_trend": views.is_open(forecast_controls.PARTS)}
    _files(ahead, forecast_stem(ahead), {"baseline": view.baseline}, shown, for_report)
    _to_copy({"Python": lambda: _python(ahead)}, {})


def _scenarios(line: Fit) -> dict[str, Any]:
    """The scenarios and the change on every row. One that fails is left out; the page says why."""
    found: dict[str, Any] = {}
    with suppress(DataError):
        found["comparison"] = what_if_case.comparison(line)
    with suppress(DataError):
        is_shown = views.is_open(what_if_sections.EVERY_ROW)
        if line.curves and (is_shown or state.workspace().shift is not None):
            shift = what_if_sections.shift_now(line)
            found["total_change"] = what_if_sections.total_change(line, shift)
    return found


def _files(
    result: Fit | Forecast,
    stem: str,
    for_all: dict[str, Any],
    shown: dict[str, Any],
    for_report: dict[str, Any],
) -> None:
    offers: list[tuple[str, str, Callable[..., bytes | str], dict[str, Any]]] = [
        ("Report (HTML)", "html", present.report_html, for_all | shown | for_report),
        ("Workbook (Excel)", "xlsx", present.workbook, for_all | shown),
        ("Table (CSV)", "csv", present.results_csv, for_all),
    ]
    with st.container(horizontal=True):
        for label, ending, make, settings in offers:
            build = _builder(make, result, settings)
            download(label, f"{stem}.{ending}", (result, settings), build, result.table.row_count)


def _builder(
    make: Callable[..., bytes | str], result: Fit | Forecast, settings: dict[str, Any]
) -> Build:
    return lambda progress: make(result, progress=progress, **settings)


def _to_copy(texts: dict[str, Callable[[], str]], remarks: dict[str, str]) -> None:
    space = state.workspace()
    if space.source.example is not None:
        if space.second_files:
            remarks = remarks | {"Link to this view": LINK_WITHOUT_JOIN}
        texts["Link to this view"] = lambda: (
            f"{st.context.url}?{urlencode(link_query(space), safe=':,')}"
        )
    chosen = st.selectbox("To copy", list(texts))
    try:
        st.code(texts[chosen](), language=None, wrap_lines=True)
    except DataError as error:
        st.error(plain(error))
    st.caption(
        plain(remarks.get(chosen, "For a chart as a picture, use the buttons at its top right."))
    )


def _python(result: Fit | Forecast, hold_out: tuple[float, int] | None = None) -> str:
    space = state.workspace()
    reading = space.reading.only_for(space.as_read.frame.columns).keywords()
    source = space.source
    rows = source.content.decode() if source.is_typed or source.example else None
    return present.python_lines(result, reading=reading, hold_out=hold_out, rows=rows)
