"""The tables that the CSV and the workbook hold, in numbers."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lr_core.analysis import calibration
from lr_core.analysis.forecasting import Forecast
from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.fit import Fit
from lr_core.present import effects
from lr_core.present.exports.progress import Stage, in_parts
from lr_core.present.exports.read_off import has_unknowns
from lr_core.present.forecast_table import baseline_estimates, changes_made
from lr_core.present.forecast_view import ForecastView
from lr_core.present.outlook_by_group import named_forecasts
from lr_core.table.values import naive, numbers_of
from lr_core.table.vocabulary import LEFT_OUT_BECAUSE, PREDICTED
from lr_core.wording import cell, number


def row_table(line: Fit, label: str | None, stage: Stage) -> pd.DataFrame:
    """Every row of the file, in order, with a prediction wherever its inputs allow one."""
    table, choices = line.table, line.choices
    names = [label, *choices.inputs, choices.weights_column, choices.y]
    own = {name: naive(table.column(name)).array for name in names if name is not None}
    added = {_unique_heading(name, own): values for name, values in _answers(line, stage).items()}
    rows = pd.DataFrame(own | added, index=table.frame.index, copy=False)
    if len(table.left_out):  # filtered rows and totals, whose cells the table no longer has
        rows = rows.reindex(rows.index.append(table.left_out.index).sort_values())
    reasons = pd.Series(
        _reasons(line, rows.index), rows.index, name=_unique_heading(LEFT_OUT_BECAUSE, own)
    )
    heading = _unique_heading("Summary row" if table.summarised_from else "Row", own)
    return pd.concat([rows, reasons], axis=1).set_axis(rows.index.to_flat_index().rename(heading))


def for_each(tabled: Callable[[Forecast], pd.DataFrame], ahead: Forecast) -> pd.DataFrame:
    """With groups, the total's rows and then each group's, led by its name."""
    if not ahead.groups:
        return tabled(ahead)
    parts = {name: tabled(each) for name, each in named_forecasts(ahead).items()}
    table = pd.concat(parts)
    heading = _unique_heading(str(ahead.by), [*table.columns, table.index.names[1]])
    return table.rename_axis([heading, table.index.names[1]])


def future_table(ahead: Forecast, baseline: Forecast | None = None) -> pd.DataFrame:
    """The periods ahead, for the total and any groups. `baseline` is `ahead` without its plan."""

    def tabled(each: Forecast) -> pd.DataFrame:
        return _periods_ahead(each, ForecastView(ahead, baseline, each.group).unplanned)

    return for_each(tabled, ahead) if ahead.groups else _periods_ahead(ahead, baseline)


def _periods_ahead(ahead: Forecast, unplanned: Forecast | None) -> pd.DataFrame:
    changes = changes_made(ahead, unplanned)
    estimate = f"{ahead.y} with {changes}" if changes else f"Forecast {ahead.y}"
    table = ahead.future.set_axis([estimate, *_range_headings(ahead.level)], axis="columns")
    if (baseline := baseline_estimates(ahead, unplanned)) is not None:
        table["Baseline"] = baseline
    table["Straight line"] = ahead.line.to_numpy()[-len(table) :]
    if not np.allclose(ahead.expected, table[estimate], rtol=1e-9, atol=0):
        table["Mean, for totals"] = ahead.expected
    for name in ahead.drivers:
        table[_unique_heading(name, table.columns)] = ahead.plan[name].to_numpy()
    return table.rename_axis(_unique_heading(table.index.name, table.columns))


def history_table(ahead: Forecast) -> pd.DataFrame:
    table = ahead.history.to_frame()
    table[_unique_heading("Straight line", [ahead.y, table.index.name])] = ahead.line.to_numpy()[
        : len(table)
    ]
    if len(ahead.unusual):
        marks = np.where(table.index.isin(ahead.unusual), 0, -1)
        heading = _unique_heading("Unusual", [ahead.y, table.index.name])
        table[heading] = pd.Categorical.from_codes(marks, ["yes"])
    return table


def effect_table(ahead: Forecast) -> pd.DataFrame:
    """A row for each change in a driver that is quoted, and with groups for each group."""
    rows = []
    for name, each in (ahead.groups or {"": ahead}).items():
        for effect in each.effects:
            unit, scale = ("%", 100) if effect.relative else ("amount", 1)
            for start, end, change in effect.contrasts:
                figures = (scale * figure for figure in change)
                rows.append([name, effect.driver, cell(start), cell(end), *figures, unit])
    headings = ["Driver", "From", "To", f"Change in {ahead.y}", *_range_headings(ahead.level), "As"]
    group = _unique_heading(str(ahead.by), headings)
    table = pd.DataFrame(rows, columns=[group, *headings])
    return table.set_index(group) if ahead.groups else table[headings].set_index("Driver")


def share_table(line: Fit) -> pd.DataFrame:
    """Each predictor's share of R², the largest first, and what goes with it."""
    factors = effects.ranked_factors(line)
    columns = {
        "Share of R² (LMG), in %": [100 * line.shares[factor.column] for factor in factors],
        "With the others held fixed": [effects.effect(line, factor) for factor in factors],
    }
    return pd.DataFrame(columns, pd.Index([factor.column for factor in factors], name="Predictor"))


def trial_table(ahead: Forecast) -> pd.DataFrame:
    low, high = _range_headings(ahead.level)
    trials = ahead.track_record.trials
    headings = {
        "ahead": "Periods ahead",
        "actual": "Actual",
        "estimate": "Forecast",
        "low": low,
        "high": high,
        "same": "Same as last time",
        "held": "Range held",
    }
    table = trials.assign(held=np.where(trials["held"], "yes", "no")).rename(columns=headings)
    return table.rename_axis(["Known up to", "Period"])


def _answers(line: Fit, stage: Stage) -> dict[str, Any]:
    def ranges(part: slice) -> dict[str, np.ndarray]:
        return prediction.ranges(
            line, prediction.table_inputs(line, np.arange(part.start, part.stop))
        )

    parts = list(in_parts(ranges, len(line.table.frame), line.design.width, stage, "Predicting"))

    def whole(name: str) -> np.ndarray:
        return np.concatenate([part[name] for part in parts])

    estimate, (low, high) = whole("estimate"), _range_headings(0.95)
    estimate[line.sample.positions] = line.predicted  # a perfect fit then has no rounding error
    answers: dict[str, Any] = {f"{PREDICTED}{line.choices.y}": estimate}
    if line.y_has_two_values:
        answers[f"{low} (average)"] = whole("mean_low")
        answers[f"{high} (average)"] = whole("mean_high")
    else:
        answers |= {low: whole("low"), high: whole("high")}
    with np.errstate(invalid="ignore"):
        answers["Residual"] = numbers_of(line.table, line.choices.y) - estimate
    if (outside := whole("outside_data") & np.isfinite(estimate)).any():
        answers["Outside the data"] = pd.Categorical.from_codes(np.where(outside, 0, -1), ["yes"])
    return answers | _unknowns(line)


def _unknowns(line: Fit) -> dict[str, Any]:
    """For rows with y but no x: the x that is read off the line, if any can be."""
    if not has_unknowns(line):
        return {}
    places = calibration.unknowns(line)
    try:
        found = calibration.read_off_unknowns(line).iloc[:, 1:].set_axis(places)
    except DataError:
        return {}
    name = f"{line.curves[0].column} from {line.choices.y}"
    headings = [name, *(f"{name}, {part}" for part in (*_range_headings(0.95), "note"))]
    found = found.reindex(range(len(line.table.frame))).set_axis(headings, axis=1)
    return {heading: found[heading].array for heading in headings}


def _reasons(line: Fit, index: pd.Index) -> pd.Categorical:
    sample = line.sample
    if not index.is_unique:  # a DataFrame's own index may repeat, so go by position
        frame = line.table.frame.reset_index(drop=True)
        sample, index = replace(sample, table=replace(line.table, frame=frame)), frame.index
    return sample.left_out.astype("category").reindex(index).array


def _range_headings(level: float) -> tuple[str, str]:
    share = number(100 * level, 6)
    return f"{share}% low", f"{share}% high"


def _unique_heading(heading: str, taken: Iterable[str]) -> str:
    """`heading`, with a suffix if one of the user's columns has that name."""
    while heading in taken:
        heading += " (Bestfit)"
    return heading
