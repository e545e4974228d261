"""Which rows of a fit go where on its charts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lr_core.analysis.cases import Answer
from lr_core.analysis.forecasting import Forecast
from lr_core.model import prediction
from lr_core.model.design import Inputs
from lr_core.model.factors import Factor, Levels
from lr_core.model.fit import Fit
from lr_core.model.sample import BY_HAND, HELD_OUT
from lr_core.numerics.arrays import Floats, Positions
from lr_core.present.charts.canvas import (
    ANSWER,
    DATA,
    GROUPS,
    MUTED,
    SYMBOLS,
    TEST,
    Axis,
    Trace,
    Window,
    faded,
)
from lr_core.present.charts.cloud import Cloud, Plot, density_remark
from lr_core.table.values import numbers_of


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

    @cached_property
    def along(self) -> Factor | None:
        """The predictor on the x axis. With several there is none, and it shows the prediction."""
        factors, curves = self.line.design.factors, self.line.curves
        if len(factors) == 1:
            return factors[0]
        return curves[0] if len(factors) == 2 and len(curves) == 1 else None

    @cached_property
    def colours(self) -> Levels | None:
        """The one category beside other predictors."""
        groups = self.line.design.categories
        return groups[0] if len(groups) == 1 and groups[0] is not self.along else None

    @property
    def across(self) -> Axis:
        if self.along is None:
            return Axis(f"Predicted {self.line.choices.y}")
        return axis_of(self.line, self.along)

    def rows(
        self, up: Axis, window: Window, *, misses: bool
    ) -> tuple[list[Trace], list[Trace], str]:
        """The density, the dots, and a remark if the rows are too many to draw one by one."""
        line, sample = self.line, self.line.sample
        plot = Plot(line.table, self.across, up, self.label, window)
        used = self._cloud(
            sample.positions, sample.inputs, sample.y, line.predicted, line.residuals, misses
        )
        shading, shown = plot.thinned(used)
        dots = self._coloured(plot, shown)
        remark = density_remark(len(used)) if shading else ""
        if line.held_out is not None:
            in_view = plot.in_view(self._unused(HELD_OUT, misses))
            test = plot.sampled(in_view)
            remark += " The test rows shown are a sample." * (len(test) < len(in_view))
            dots += plot.dots(
                test, "Test rows", color=TEST, symbol="diamond-open", line={"width": 2}
            )
        if line.choices.leave_out:
            gone = plot.sampled(self._unused(BY_HAND, misses))
            dots += plot.dots(gone, "Left out", color=MUTED, symbol="x")
        if self.ringed:
            ringed = used.take(np.flatnonzero(sample.index.isin(self.ringed)))
            dots += plot.dots(
                ringed, "", color=ANSWER, symbol="circle-open", size=24, line={"width": 3}
            )
        return shading, dots, remark

    def _coloured(self, plot: Plot, cloud: Cloud) -> list[Trace]:
        opacity = 0.85 if len(cloud) < 600 else 0.55
        if self.colours is None or cloud.groups is None:
            name = "Training rows" if self.line.held_out is not None else ""
            return plot.dots(cloud, name, color=faded(DATA, opacity))
        traces = []
        for place, level in enumerate(self.colours.levels):
            traces += plot.dots(
                cloud.take(cloud.groups == place),
                level,
                color=faded(GROUPS[place % len(GROUPS)], opacity),
                symbol=SYMBOLS[place % len(SYMBOLS)],
            )
        return traces

    def _unused(self, reason: str, misses: bool) -> Cloud:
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
            # Spread sideways by the golden ratio, so that each row keeps its place.
            x = x + (positions * 0.618_034 % 1 - 0.5) * 0.5
        groups = None if self.colours is None else inputs[self.colours.column]
        return Cloud(positions, x, residuals if misses else y, residuals, groups)
