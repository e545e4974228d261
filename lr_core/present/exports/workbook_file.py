"""The workbook: which sheets it has, and what its Summary says."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from lr_core.analysis.cases import Answer
from lr_core.analysis.forecasting import Forecast
from lr_core.analysis.holdout import Split
from lr_core.analysis.scenarios import Comparison, TotalChange
from lr_core.model.fit import Fit
from lr_core.present import case_words, details, effects, forecast_words, group_words, sentences
from lr_core.present.charts.scene import Scene
from lr_core.present.exports import findings, forecast_facts, native_chart, tables
from lr_core.present.exports.account import AccountEntry, account
from lr_core.present.exports.book import MOST_ROWS, WRAPPED, Book, Sheet
from lr_core.present.exports.calculator import add_calculator
from lr_core.present.exports.extras import Extras, Notes
from lr_core.present.exports.progress import Progress, Stage
from lr_core.present.exports.read_off import Readings, read_off, sample_names
from lr_core.present.forecast_view import ForecastView
from lr_core.present.formula import equation, equation_key
from lr_core.present.outlook_by_group import groups_sentence, outlook_table
from lr_core.wording import number

HEADING_WIDTH, TEXT_WIDTH = 42, 80
LINE_POINTS, MOST_ROW_POINTS = 15, 409
CHART_ROWS = 21
GROUP_HEADINGS = details.HEADINGS | {"n": "Rows (n)", "intercept": "Intercept", "slope": "Slope"}


def workbook(
    result: Fit | Forecast,
    *,
    label: str | None = None,
    split: Split | None = None,
    marked: Answer | None = None,
    comparison: Comparison | None = None,
    total_change: TotalChange | None = None,
    readings: Readings | None = None,
    plans: Sequence[str] = (),
    baseline: Forecast | None = None,
    group: str | None = None,
    notes: Notes | None = None,
    progress: Progress | None = None,
) -> bytes:
    """An xlsx file: a summary with a chart, the data, and for a fit a calculator."""
    book, stage = Book(), Stage(progress)
    stage.say(0, "Starting the workbook")
    summary = book.sheet("Summary", HEADING_WIDTH, TEXT_WIDTH)
    if isinstance(result, Forecast):
        headline = ForecastView(result).headline
        entries = _forecast_sheets(book, ForecastView(result, baseline, group), plans)
        drawing = native_chart.forecast_drawing(result, baseline)
    else:
        headline = effects.headline(result)
        label = sample_names(result, label, readings)
        extras = Extras(label, split, marked, comparison, total_change, readings)
        entries = _fit_sheets(book, result, extras, stage.within(0, 0.15))
        drawing = native_chart.fit_drawing(result)
    entries += [AccountEntry(title, list(texts)) for title, texts in (notes or {}).items() if texts]
    entries += [AccountEntry("Chart", [drawing.caption])]
    book.put(summary, 0, 0, headline, bold=True, font_size=13)
    row = _write_entries(book, summary, 2, entries)
    native_chart.add_chart(book, drawing, summary, row + 1)
    _write_entries(book, summary, row + 1 + CHART_ROWS, account(result, label))
    summary.hide_gridlines(2)
    written = book.finish(stage.within(0.15, 1))
    stage.say(1, "The workbook is ready")
    return written


def _fit_sheets(book: Book, line: Fit, extras: Extras, stage: Stage) -> list[AccountEntry]:
    """Adds the sheets, and gives what the Summary says of them."""
    label, split, marked, change = extras.label, extras.split, extras.marked, extras.total_change
    written = equation(line, findings.predicted_case(line, marked))
    entries = [
        AccountEntry(
            "Equation", [*written.splitlines(), equation_key(line), *sentences.remarks(line)]
        ),
        *(
            AccountEntry(each.name, [". ".join(filter(None, [each.value, each.meaning]))])
            for each in findings.scores(line, split, number)
        ),
        AccountEntry("Can it be trusted?", [message for _, message in findings.verdict(line)]),
    ]
    if lost := sentences.rows_lost(line):
        entries.append(AccountEntry("Rows not used", [lost]))
    if split is not None:
        entries.insert(1, AccountEntry("Held-out rows", [sentences.held_out(split), *split.notes]))
    prediction, doubts = findings.prediction(line, marked)
    entries.append(AccountEntry("Prediction", [prediction, *doubts]))
    if change is not None or extras.comparison is not None:
        total = case_words.total_sentence(line, change) if change else ""
        said = [*_scenario_lines(line, extras.comparison), total, case_words.NOT_CAUSE]
        entries.append(AccountEntry("What if", said))
    entries.append(AccountEntry("Details", details.summary_lines(line)))
    if line.table.row_count <= MOST_ROWS:
        book.table("Data", tables.row_table(line, label, stage.within(0.2, 0.7)))
    else:
        entries.append(
            _too_long(book, "Data", line.table.row_count, "The CSV export has them all.")
        )
    if (found := read_off(line, label, extras.readings)) is not None:
        entries.append(AccountEntry("Read x from a measured y", [found.key, found.warning]))
        for title, rows in found.tables.items():
            if len(rows) <= MOST_ROWS:
                book.table(title, rows)
            else:
                entries.append(_too_long(book, title, len(rows), "Download them from the page."))
    book.table(
        "Coefficients", line.coefficients.rename(columns=details.HEADINGS).rename_axis("Term")
    )
    if len(line.choices.x) > 1:
        book.table("Shares", tables.share_table(line)).set_column(2, 2, TEXT_WIDTH)
    if Scene(line).lists_slopes:
        tellers = (group_words.slopes_sentence, group_words.small_groups, group_words.slope_key)
        entries.insert(1, AccountEntry("The groups", [say(line) for say in tellers]))
        book.table("Groups", line.groups.rename(columns=GROUP_HEADINGS))
    if extras.comparison is not None:
        book.table("Scenarios", case_words.comparison_table(line, extras.comparison))
    add_calculator(book, line, stage.within(0.7, 1))
    return entries


def _scenario_lines(line: Fit, comparison: Comparison | None) -> list[str]:
    if comparison is None:
        return []
    said = [f"Baseline: {findings.prediction(line, comparison.baseline)[0]}"]
    for each in comparison.outcomes:
        expected = findings.prediction(line, each.answer)[0]
        difference = case_words.difference_text(each.difference)
        said.append(f"{each.name}: {expected} Difference: {difference}.")
    return said


def _forecast_sheets(book: Book, view: ForecastView, plans: Sequence[str]) -> list[AccountEntry]:
    ahead = view.whole
    entries = [
        AccountEntry("Forecast", [*plans, *_outlook(replace(view, group=None))]),
        AccountEntry("Track record", [forecast_words.record_words(ahead).text]),
    ]
    if ahead.groups:
        entries.insert(1, AccountEntry("The groups", [groups_sentence(ahead)]))
        book.table("Groups", outlook_table(ahead))
    if said := forecast_facts.driver_lines(ahead):
        entries.append(AccountEntry("Drivers and holidays", said))
    if view.group is not None:
        own = view.ahead
        said = [view.headline, *_outlook(view), forecast_words.record_words(own).text]
        said += [*forecast_facts.driver_lines(own), forecast_words.method_sentence(own)]
        entries.append(AccountEntry(f"Only {view.name}", said))
    each = [ahead, *ahead.groups.values()]
    if (rows := len(each) * len(ahead.periods)) <= MOST_ROWS:
        book.table("Forecast", tables.future_table(ahead, view.baseline))
    else:
        entries.append(_too_long(book, "Forecast", rows, "The CSV export has them all."))
    if (rows := sum(len(one.history) for one in each)) <= MOST_ROWS:
        book.table("History", tables.for_each(tables.history_table, ahead))
    else:
        way_out = "They are in your own file, and the CSV export has the forecast."
        entries.append(_too_long(book, "History", rows, way_out))
    if len(measured := tables.effect_table(ahead)):
        book.table("Effects", measured)
    if ahead.groups_left_out:
        reasons = pd.Series(ahead.groups_left_out, name="Why it is left out")
        book.table("Groups left out", reasons.rename_axis(ahead.by).to_frame())
    if ahead.track_record.enough:
        book.table("Track record", tables.trial_table(ahead))
    return entries


def _outlook(view: ForecastView) -> list[str]:
    ahead = view.ahead
    unusual = forecast_words.unusual_sentence(ahead) or ""
    return [*forecast_facts.assumptions(ahead), *forecast_facts.totals(view), unusual, *ahead.notes]


def _too_long(book: Book, name: str, rows: int, way_out: str) -> AccountEntry:
    """Adds a sheet that only says why it is empty. A partial table could be taken as whole."""
    text = f"The {rows:,} rows are not in this workbook: a sheet holds {MOST_ROWS:,}. {way_out}"
    book.put(book.sheet(name), 0, 0, text)
    return AccountEntry(name, [text])


def _write_entries(book: Book, sheet: Sheet, row: int, entries: list[AccountEntry]) -> int:
    """Writes the entries from `row` down, and returns the next free row."""
    for entry in entries:
        book.put(sheet, row, 0, entry.heading, bold=True, valign="top")
        for text in filter(None, entry.lines):
            book.put(sheet, row, 1, text, **WRAPPED)
            # Set here, because a chart is pinned to the heights that the file states.
            lines = math.ceil(len(text) / TEXT_WIDTH)
            sheet.set_row(row, min(LINE_POINTS * lines + 2, MOST_ROW_POINTS))
            row += 1
    return row
