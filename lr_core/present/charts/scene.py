"""What a fit's chart shows, wherever it is drawn: what goes across, the colours and the lines."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from lr_core.analysis.cases import Answer, encode_case
from lr_core.analysis.forecasting import Forecast
from lr_core.model import prediction
from lr_core.model.design import Inputs
from lr_core.model.factors import Factor, Levels
from lr_core.model.fit import Fit
from lr_core.model.groups import group_column, group_extents
from lr_core.numerics.arrays import Floats, Positions
from lr_core.present.charts.canvas import (
    GROUPS,
    Axis,
)
from lr_core.present.charts.cloud import Cloud
from lr_core.table.roles import MOST_LEVELS
from lr_core.table.values import categories_of, numbers_of

Lines = Literal["separate", "parallel", "one"]


class Course(NamedTuple):
    """Where one drawn line runs. `group` is a position among the colours, or None for all rows."""

    group: int | None
    inputs: dict[str, Floats]


def colour_of(group: int) -> str:
    return GROUPS[group % len(GROUPS)]


def grid_along(line: Fit, factor: Factor, marked: Answer | None = None) -> Floats:
    """Values across the data, stretched to reach the marked case and any rows not fitted."""
    if factor.is_category:
        return np.arange(len(factor.levels), dtype=float)
    ends = list(line.extent[factor.column])
    if marked is not None:
        ends.append(float(encode_case(line, marked.case)[factor.column][0]))
    if line.held_out is not None:
        tested = numbers_of(line.table, factor.column)[line.held_out]
        ends += [tested.min(initial=ends[0]), tested.max(initial=ends[0])]
    space = np.geomspace if factor.log else np.linspace
    return space(np.nanmin(ends), np.nanmax(ends), 40 if line.is_straight else 160)


def titled(line: Fit | Forecast, column: str) -> str:
    """A column's name, with its unit unless the name has it already."""
    unit = line.table.units.get(column)
    return (
        f"{column} ({unit})"
        if unit and unit not in str(column).split("(")[-1][:-1]
        else str(column)
    )


def axis_of(line: Fit, factor: Factor) -> Axis:
    if factor.is_category:
        return Axis(str(factor.column), levels=factor.levels)
    return Axis(titled(line, factor.column), factor.calendar)


@dataclass(frozen=True)
class Scene:
    """A fit and what is drawn with it. `before` is the fit with no row left out by hand."""

    line: Fit
    label: str | None = None
    before: Fit | None = None
    marked: Answer | None = None
    ringed: tuple[int, ...] = ()
    # A column that colours the rows though the fit takes no account of it.
    coloured_by: str | None = None

    @cached_property
    def along(self) -> Factor | None:
        """The predictor on the x axis. None with several, when that axis is the predicted y."""
        factors, curves = self.line.design.factors, self.line.curves
        if len(factors) == 1:
            return factors[0]
        return curves[0] if len(factors) == 2 and len(curves) == 1 else None

    @cached_property
    def colours(self) -> Levels | None:
        """The fit's own groups, or else those of `coloured_by`."""
        line = self.line
        if (name := group_column(line)) is not None:
            return next(each for each in line.design.categories if each.column == name)
        if self.coloured_by is None or self.coloured_by in line.choices.inputs or not line.curves:
            return None
        levels = categories_of(line.table, self.coloured_by)[1]
        return Levels(self.coloured_by, levels) if len(levels) <= MOST_LEVELS else None

    @property
    def lines(self) -> Lines | None:
        """The kind of lines that the groups have. None without groups."""
        if self.colours is None:
            return None
        if self.colours.column not in self.line.choices.inputs:
            return "one"
        return "separate" if self.line.choices.has_separate_lines else "parallel"

    @property
    def lines_text(self) -> str:
        if self.colours is None:
            return ""
        if self.lines == "one":
            return f"one shared line, whatever the {self.colours.column}"
        return f"{self.lines} lines for each {self.colours.column}"

    @property
    def lists_slopes(self) -> bool:
        """Whether to list the groups' slopes: they were asked for, or their lines are drawn."""
        are_drawn = self.along is not None and self.lines == "parallel"
        return are_drawn or self.line.choices.by is not None

    @property
    def has_panels(self) -> bool:
        """With more groups than colours, each gets a small chart."""
        groups = self.colours.levels if self.along and self.colours else ()
        return len(groups) > len(GROUPS)

    @cached_property
    def courses(self) -> list[Course]:
        """Each group's line spans its rows, and extends to the marked case if that is in it."""
        line, along, colours = self.line, self.along, self.colours
        if along is None:
            return []
        if colours is None or self.lines == "one":
            return [Course(None, {along.column: grid_along(line, along, self.marked)})]
        lows, highs = group_extents(line, colours.column, along.column)
        if self.marked is not None:
            case = encode_case(line, self.marked.case)
            own, x = int(case[colours.column][0]), case[along.column][0]
            lows[own], highs[own] = min(lows[own], x), max(highs[own], x)
        steps = 20 if self.has_panels else 60
        grids = (np.geomspace if along.log else np.linspace)(lows, highs, steps).T
        return [
            Course(group, {along.column: grid, colours.column: np.full(steps, float(group))})
            for group, grid in enumerate(grids)
        ]

    def used(self, *, misses: bool = False) -> Cloud:
        """The fitted rows, with y or their misses going up."""
        line, sample = self.line, self.line.sample
        return self._cloud(
            sample.positions, sample.inputs, sample.y, line.predicted, line.residuals, misses
        )

    @property
    def across(self) -> Axis:
        if self.along is None:
            return Axis(f"Predicted {self.line.choices.y}")
        return axis_of(self.line, self.along)

    def unused(self, reason: str, misses: bool) -> Cloud:
        """The rows that would be fitted but for `reason`."""
        line = self.line
        positions = line.sample.excluded_for(reason)
        inputs = prediction.table_inputs(line, positions)
        y, predicted = (
            numbers_of(line.table, line.choices.y)[positions],
            prediction.estimates(line, inputs),
        )
        return self._cloud(positions, inputs, y, predicted, y - predicted, misses)

    def _cloud(
        self,
        positions: Positions,
        inputs: Inputs,
        y: Floats,
        predicted: Floats,
        residuals: Floats,
        misses: bool,
    ) -> Cloud:
        x = predicted if self.along is None else inputs[self.along.column]
        if self.along and self.along.is_category:
            # Jitter from the row's position, not at random, so that a redraw moves no dot.
            x = x + (positions * 0.618_034 % 1 - 0.5) * 0.5
        groups = None
        if self.colours is not None:
            name = self.colours.column
            is_apart = self.lines == "one"
            groups = (
                categories_of(self.line.table, name)[0][positions] if is_apart else inputs[name]
            )
        return Cloud(positions, x, residuals if misses else y, residuals, groups)
