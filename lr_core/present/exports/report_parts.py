"""What a report says and shows, as blocks that the template knows how to set."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
from lr_core.present.exports.progress import Stage
from lr_core.present.exports.read_off import Readings, ReadOff, read_off
from lr_core.present.forecast_table import period_table
from lr_core.present.formula import equation, equation_key
from lr_core.present.outlook_by_group import groups_sentence, outlook_table
from lr_core.table.steps import columns_behind
from lr_core.wording import cell, listing, number, spoken, with_range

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


@dataclass(frozen=True)
class Extras:
    label: str | None
    split: Split | None
    marked: Answer | None
    comparison: Comparison | None
    total_change: TotalChange | None
    readings: Readings | None


def fit_page(line: Fit, extras: Extras, stage: Stage) -> Page:
    stage.say(0, "Drawing the charts")
    scene = Scene(line, extras.label, marked=extras.marked)
    chart = fit_charts.fit_chart(scene)
    written = [Block("equation", text) for text in equation(line, extras.marked).splitlines()]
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
        "Prediction": _prediction(line, extras.marked) if extras.marked else [],
        **_read_off(read_off(line, extras.label, extras.readings)),
        "Scenarios": _scenarios(line, extras.comparison, extras.total_change),
        "What goes with each input": [] if scene.along and line.choices.by else _effects(line),
        "Coefficients": [
            Block("table", details.coefficient_table(line)),
            Block("list", details.summary_lines(line)),
        ],
    }
    title = f"{line.choices.y} by {listing(line.choices.inputs)}"
    return Page(title, effects.headline(line), sections)


def forecast_page(ahead: Forecast, plans: Sequence[str]) -> Page:
    record = forecast_words.record_words(ahead)
    sums = f"{forecast_words.total_sentence(ahead)} {forecast_words.line_sentence(ahead)}"
    sections = {
        "": [
            Block("chart", forecast_charts.forecast_chart(ahead), 380),
            *_texts("doubt", *plans, forecast_words.what_if_sentence(ahead)),
            Block("text", sums),
        ],
        "Track record": [Block("warning" if record.worse else "text", record.text)],
        f"For each {ahead.by}": _outlooks(ahead) if ahead.groups else [],
        "Drivers and holidays": _texts("text", *forecast_facts.driver_lines(ahead)),
        "The plan": _plan(ahead) if ahead.drivers else [],
        "By period": _cut(period_table(ahead).rename_axis(ahead.periods.name), "CSV"),
    }
    return Page(f"{ahead.y} forecast", forecast_facts.headline(ahead), sections)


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
    if not scene.tells_groups:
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


def _prediction(line: Fit, marked: Answer) -> list[Block]:
    said = findings.prediction(line, marked)
    return [Block("text", said), *_texts("warning", *case_words.doubts(line, marked))]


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
        expected, low, high = with_range(answer.estimate, answer.low, answer.high)
        if not line.y_has_two_values and line.solution.degrees_of_freedom:
            expected += f" (95% range {low} to {high})"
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
    if len(terms) == 1:
        return []
    charts = [
        Block("chart", fit_charts.effect_chart(line, factor), 210)
        for factor in terms[:MOST_EFFECT_CHARTS]
    ]
    others = [effects.effect(line, factor) for factor in terms[MOST_EFFECT_CHARTS:]]
    opening = Block("small", "Below, each with the other inputs held at typical values.")
    shares = Block("chart", share_chart(line), share_chart_height(line))
    return [shares, opening, Block("charts", charts), *_texts("text", *others)]
