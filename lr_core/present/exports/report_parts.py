"""What a report says and shows, as blocks for the template to lay out."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from lr_core.analysis.cases import Answer
from lr_core.analysis.forecasting import Forecast
from lr_core.analysis.holdout import Split
from lr_core.analysis.scenarios import Comparison, TotalChange
from lr_core.model.fit import Fit
from lr_core.present import case_words, details, effects, forecast_words, group_words, sentences
from lr_core.present.charts import fit_charts, forecast_charts
from lr_core.present.charts.scenario_charts import contribution_chart
from lr_core.present.charts.scene import Scene
from lr_core.present.charts.share_chart import share_chart, share_chart_height
from lr_core.present.exports import findings, forecast_facts, privacy
from lr_core.present.exports.extras import Extras, Notes
from lr_core.present.exports.progress import Stage
from lr_core.present.exports.read_off import ReadOff, read_off
from lr_core.present.forecast_view import ForecastView
from lr_core.present.formula import equation, equation_key
from lr_core.present.outlook_by_group import groups_sentence, outlook_table
from lr_core.table.steps import columns_behind
from lr_core.wording import cell, listing, number, spoken

MOST_EFFECT_CHARTS = 8
MOST_EQUATIONS_FIRST = 4
MOST_ROWS = 400


@dataclass(frozen=True)
class Block:
    """`kind` names the template's macro: text, small, warning, equation, scores, table, chart…"""

    kind: str
    content: Any
    height: int = 0


@dataclass(frozen=True)
class Page:
    title: str
    headline: str
    # By heading. The first section has none.
    sections: dict[str, list[Block]]


def fit_page(line: Fit, extras: Extras, notes: Notes, stage: Stage) -> Page:
    stage.say(0, "Drawing the charts")
    scene = Scene(line, extras.label, marked=extras.marked)
    chart = fit_charts.fit_chart(scene)
    predicted = findings.predicted_case(line, extras.marked)
    written = [Block("equation", text) for text in equation(line, predicted).splitlines()]
    is_long = len(written) > MOST_EQUATIONS_FIRST
    opening = [
        *([] if is_long else written),
        *_texts("small", equation_key(line), *sentences.remarks(line), sentences.rows_lost(line)),
        Block("scores", findings.scores(line, extras.split)),
        Block("chart", chart, max(chart.least_height, 340)),
    ]
    misses = Block("chart", fit_charts.residual_chart(scene), 190)
    stage.say(0.4, "Checking the fit")
    sections = {
        "": opening,
        "The groups": [*_groups(scene), *(written if is_long else [])],
        "Can it be trusted?": [*(Block(*finding) for finding in findings.verdict(line)), misses],
        "Test on held-out rows": _test(extras.split) if extras.split else [],
        "Prediction": _prediction(line, extras.marked),
        **_read_off(read_off(line, extras.label, extras.readings)),
        "Scenarios": _scenarios(line, extras.comparison, extras.total_change),
        "What goes with each input": _effects(line) if len(line.choices.x) > 1 else [],
        "Coefficients": [
            Block("table", details.coefficient_table(line)),
            Block("list", details.summary_lines(line)),
        ],
        **_notes(notes),
    }
    title = f"{line.choices.y} by {listing(line.choices.inputs)}"
    return Page(title, effects.headline(line), sections)


def forecast_page(view: ForecastView, plans: Sequence[str], notes: Notes, with_trend: bool) -> Page:
    """The whole forecast, followed by the group that `view` shows, if it shows one."""
    together, ahead = replace(view, group=None), view.whole
    sections = {
        "": _outlook(together, plans),
        "Track record": [_record(ahead)],
        f"For each {ahead.by}": _outlooks(ahead) if ahead.groups else [],
        "Drivers and holidays": _texts("text", *forecast_facts.driver_lines(ahead)),
        **_notes(notes),
        "Trend and season apart": _trend_and_season(ahead) if with_trend else [],
        "The drivers' values ahead": _plan(ahead) if ahead.drivers else [],
        "By period": _periods(together),
    }
    if view.group is not None:
        method = forecast_words.method_sentence(view.ahead)
        sections[f"Only {view.name}"] = [
            Block("text", view.headline),
            *_outlook(view, ()),
            _record(view.ahead),
            *_texts("text", *forecast_facts.driver_lines(view.ahead)),
            *_texts("small", method),
            *(_trend_and_season(view.ahead) if with_trend else []),
            *(_plan(view.ahead) if ahead.drivers else []),
            *_periods(view),
        ]
    return Page(f"{ahead.y} forecast", together.headline, sections)


def scope(result: Fit | Forecast, label: str | None) -> list[str]:
    """The filters and summaries that the headline rests on."""
    table = result.table
    if isinstance(result, Forecast):
        names = forecast_facts.columns_used(result)
    else:
        names = [result.choices.y, *result.choices.inputs, result.choices.weights_column, label]
    used = columns_behind(table.steps, names)
    texts = (privacy.step_text(step, table, used) for step in table.steps if step.rows != "same")
    return [text for text in texts if text]


def _outlook(view: ForecastView, plans: Sequence[str]) -> list[Block]:
    return [
        Block("chart", view.chart(), 380),
        *_texts("doubt", *plans, *forecast_facts.assumptions(view.ahead)),
        *_texts("text", *forecast_facts.totals(view), forecast_words.unusual_sentence(view.ahead)),
        *_texts("small", *view.ahead.notes),
    ]


def _record(ahead: Forecast) -> Block:
    record = forecast_words.record_words(ahead)
    return Block("warning" if record.worse else "text", record.text)


def _trend_and_season(ahead: Forecast) -> list[Block]:
    if ahead.method != "anchored":
        return []
    charts = [forecast_charts.trend_chart(ahead)]
    if ahead.cycles:
        charts.append(forecast_charts.season_chart(ahead))
    if "drivers" in ahead.parts:
        charts.append(forecast_charts.drivers_chart(ahead))
    return [Block("chart", chart, 220) for chart in charts]


def _periods(view: ForecastView) -> list[Block]:
    return _cut(view.table().rename_axis(view.ahead.periods.name), "CSV")


def _notes(notes: Notes) -> dict[str, list[Block]]:
    return {heading: _texts("text", *texts) for heading, texts in notes.items()}


def _outlooks(ahead: Forecast) -> list[Block]:
    table = outlook_table(ahead).map(lambda value: spoken(value, 4) if pd.notna(value) else "")
    return [Block("text", groups_sentence(ahead)), *_cut(table, "workbook")]


def _plan(ahead: Forecast) -> list[Block]:
    table = ahead.plan.map(lambda value: value if isinstance(value, str) else number(value, 5))
    labels = pd.Index(map(ahead.clock.label, ahead.periods), name=ahead.periods.name)
    typical = "These are the groups' average or commonest values. The CSV has each group's."
    return [*_cut(table.set_axis(labels), "CSV"), *_texts("small", typical * bool(ahead.groups))]


def _cut(table: pd.DataFrame, elsewhere: str, say: Callable[[Any], str] = str) -> list[Block]:
    cut = f"These are the first {MOST_ROWS} of {len(table):,}. The {elsewhere} has them all."
    return [
        Block("table", table.head(MOST_ROWS).map(say)),
        *_texts("small", cut * (len(table) > MOST_ROWS)),
    ]


def _texts(kind: str, *texts: str | None) -> list[Block]:
    return [Block(kind, text) for text in texts if text]


def _groups(scene: Scene) -> list[Block]:
    line = scene.line
    if not scene.lists_slopes:
        return []
    return [
        *_texts("text", group_words.slopes_sentence(line), group_words.small_groups(line)),
        Block("table", group_words.slope_table(line)),
        Block("small", group_words.slope_key(line)),
    ]


def _test(split: Split) -> list[Block]:
    train, test = split.train.scores, split.test_scores
    shares = [findings.share_text(each.r_squared) for each in (train, test)]
    figures = {
        "Rows": [f"{train.n:,}", f"{test.n:,}"],
        "Variation explained (R²)": shares,
        "Typical miss (RMSE)": [number(train.rmse), number(test.rmse)],
    }
    table = pd.DataFrame(figures, index=["Training", "Test"])
    return [
        Block("text", sentences.held_out(split)),
        Block("table", table),
        *_texts("small", *split.notes),
    ]


def _prediction(line: Fit, marked: Answer | None) -> list[Block]:
    said, doubts = findings.prediction(line, marked)
    return [Block("text", said), *_texts("warning", *doubts)]


def _read_off(found: ReadOff | None) -> dict[str, list[Block]]:
    if found is None:
        return {}
    opening = [Block("text", found.key), *_texts("warning", found.warning)]
    tables = {title: _cut(rows, "workbook", _cell_text) for title, rows in found.tables.items()}
    return {"Read x from a measured y": opening, **tables}


def _cell_text(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return number(value, 6) if math.isfinite(value) else "no limit"
    return cell(value)


def _scenarios(line: Fit, comparison: Comparison | None, change: TotalChange | None) -> list[Block]:
    blocks = []
    if comparison is not None and comparison.outcomes:
        blocks += _compared(line, comparison)
    if change is not None:
        blocks.append(Block("text", case_words.total_sentence(line, change)))
    return [*blocks, Block("small", case_words.NOT_CAUSE)] if blocks else []


def _compared(line: Fit, comparison: Comparison) -> list[Block]:
    start = comparison.baseline
    cases = [("Baseline", start, "")]
    cases += [
        (each.name, each.answer, case_words.difference_text(each.difference))
        for each in comparison.outcomes
    ]
    rows, warnings = [], []
    for name, answer, difference in cases:
        inputs = (
            f"{column}: {cell(value)}"
            for column, value in answer.case.items()
            if answer is start or value != start.case.get(column)
        )
        likely = case_words.range_text(line, answer).removesuffix(".")
        expected = f"{case_words.estimate_text(line, answer)} ({likely})"
        rows.append(["; ".join(inputs), expected, difference])
        warnings += [f"{name}: {doubt}" for doubt in case_words.doubts(line, answer)]
    table = pd.DataFrame(
        rows,
        index=pd.Index([name for name, _, _ in cases], name="Scenario"),
        columns=["Inputs", f"Expected {line.choices.y}", "Difference from the baseline"],
    )
    charts = (
        [Block("chart", contribution_chart(line, comparison), 260)]
        if len(line.choices.inputs) > 1
        else []
    )
    return [Block("words", table), *_texts("warning", *warnings), *charts]


def _effects(line: Fit) -> list[Block]:
    terms = effects.ranked_factors(line)
    charts = [
        Block("chart", fit_charts.effect_chart(line, factor), 210)
        for factor in terms[:MOST_EFFECT_CHARTS]
    ]
    others = [effects.effect(line, factor) for factor in terms[MOST_EFFECT_CHARTS:]]
    opening = Block("small", "Below, each with the other inputs held at typical values.")
    shares = Block("chart", share_chart(line), share_chart_height(line))
    return [shares, opening, Block("charts", charts), *_texts("text", *others)]
