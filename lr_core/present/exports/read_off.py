"""A calibration as the page, the report and the workbook give it."""

from dataclasses import dataclass

import pandas as pd

from lr_core.analysis import bulk, calibration
from lr_core.errors import DataError
from lr_core.model.fit import Fit
from lr_core.table.steps import in_last_names
from lr_core.wording import cell, number

# Laboratories commonly accept a standard that reads back within 20%.
ACCEPTED_PERCENT = 20
# In a longer table or a looser fit, rows without x are more likely gaps than samples to read off.
MOST_STANDARDS, LEAST_R_SQUARED = 200, 0.9
STANDARDS = "Standards read back"


@dataclass(frozen=True)
class Readings:
    """Asks for the calibration. `pasted` is a result of `calibration.read_off_pasted`."""

    pasted: pd.DataFrame | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Readings) and self.pasted is other.pasted


@dataclass(frozen=True)
class ReadOff:
    key: str
    warning: str
    # By title, which is short enough to name a sheet.
    tables: dict[str, pd.DataFrame]


def is_calibration(line: Fit, readings: Readings | None = None) -> bool:
    if not calibration.can_read_x(line):
        return False
    looks_like_one = line.scores.n <= MOST_STANDARDS and line.scores.r_squared >= LEAST_R_SQUARED
    return readings is not None or (looks_like_one and has_unknowns(line))


def has_unknowns(line: Fit) -> bool:
    """Whether the file has rows with y but no x. Blanks that a lag or a join made do not count."""
    if not calibration.can_read_x(line):
        return False
    steps = (step for step in in_last_names(line.table.steps) if step.looks_up)
    made = {name for step in steps for name in step.makes}
    return line.curves[0].column not in made and len(calibration.unknowns(line)) > 0


def sample_names(line: Fit, label: str | None, readings: Readings | None = None) -> str | None:
    """The column that names each row: `label`, or for a calibration the one its tables show."""
    if label is not None or not is_calibration(line, readings):
        return label
    shown = bulk.with_labels(line.table.frame[list(line.choices.inputs)][:0], line.table, None)
    return next((name for name in shown if name not in line.choices.inputs), None)


def read_off(line: Fit, label: str | None, readings: Readings | None) -> ReadOff | None:
    if not is_calibration(line, readings):
        return None
    x, tables, warning = line.curves[0].column, {}, ""

    def named(rows: pd.DataFrame) -> pd.DataFrame:
        return bulk.with_labels(rows, line.table, label) if label else rows

    try:
        if len(calibration.unknowns(line)):
            tables["Unknowns"] = bulk.headed(named(calibration.read_off_unknowns(line)), x)[0]
        if readings is not None and readings.pasted is not None:
            tables["Pasted readings"] = bulk.headed(readings.pasted, x)[0]
        if not line.curves[0].calendar:
            back = calibration.read_back(line)
            tables[STANDARDS], warning = named(back), recovery_warning(line, back)
    except DataError as error:
        warning = str(error)
    return ReadOff(key(line), warning, {title: by_row(rows) for title, rows in tables.items()})


def by_row(rows: pd.DataFrame) -> pd.DataFrame:
    heading = "Row in the file" if "Row" in rows else "Row"
    return rows.set_axis(rows.index.to_flat_index().rename(heading))


def key(line: Fit) -> str:
    x, y = line.curves[0].column, line.choices.y
    return f"For each reading of {y}: the {x} that gives it (estimate), and its 95% range."


def recovery_warning(line: Fit, back: pd.DataFrame) -> str:
    """A warning on the standard that reads back worst. Empty if all are acceptable."""
    off, x = (back.iloc[:, -1] - 100).abs(), line.curves[0].column
    if not off.max() > ACCEPTED_PERCENT:
        return ""
    worst = back.iloc[off.argmax()]
    return (
        f"The standard at {x} {cell(float(worst[x]))} reads back as "
        f"{number(worst.iloc[-1])}% of its true value, so readings near it cannot be "
        "trusted, whatever R² is. Weights or another shape may help."
    )
