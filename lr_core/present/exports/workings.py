"""The Workings sheet: live formulas that take any model from typed inputs to a prediction.

It has a row for each column of the design: its value for the inputs, its coefficient, and a row
of the solver's R⁻¹. The prediction is value · coefficient, and its variance is |value · R⁻¹|².
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lr_core.model import prediction
from lr_core.model.choices import WEIGHTINGS
from lr_core.model.design import Inputs
from lr_core.model.factors import Curve, Levels
from lr_core.model.fit import Fit
from lr_core.model.sample import weighted_by
from lr_core.model.scatter import Scatter
from lr_core.numerics.distributions import t_multiplier
from lr_core.present.exports.book import HEADING, Book
from lr_core.present.exports.cell_formula import encoded
from lr_core.present.exports.progress import Stage
from lr_core.present.formula import CALCULATOR, Notation, column_text
from lr_core.present.group_words import level_value

NAME = "Workings"
VALUE, COEFFICIENT, WHITENED, INVERSE = 1, 2, 3, 4


@dataclass(frozen=True)
class Results:
    """Addresses of the cells that the Calculator uses. A margin is None if it has no range."""

    usable: str
    inside: str
    centre: str
    case_margin: str | None
    line_margin: str | None
    level_lists: dict[str, str]


class Workings:
    """`typed` is each input's cell, and `inputs` what those cells hold to begin with."""

    def __init__(self, book: Book, line: Fit, typed: Mapping[str, str], inputs: Inputs) -> None:
        self.book, self.line, self.typed, self.inputs = book, line, typed, inputs
        self.sheet = book.sheet(NAME, 44, 22, 22, 22)
        self.row = 0
        self.numbers: dict[str, str] = {}
        self.indicators: dict[tuple[str, str], str] = {}
        self.level_lists: dict[str, str] = {}
        self.term_values: list[str] = []

    def write(self, stage: Stage) -> Results:
        curves = self.line.curves
        groups = self.line.design.categories
        if curves:
            self._heading("Input", "As a number")
        tests = {factor.column: self._read_number(factor) for factor in curves}
        tests |= {factor.column: self._read_level(factor) for factor in groups}
        usable = self._checks("Can it be used?", tests)
        inside = self._checks(
            "Is it inside the data?", {factor.column: self._inside(factor) for factor in curves}
        )
        values, coefficients, whitened = self._design(stage)
        of_case = self._case_variance()

        self._heading("On the fitted scale", "Value")
        centre = prediction.on_fitted_scale(self.line, self.inputs)[0]
        centre_cell = self._figure("Prediction", f"SUMPRODUCT({values},{coefficients})", centre)
        for_case, for_line = self._margins(whitened, of_case)
        return Results(
            f"{NAME}!{usable}",
            f"{NAME}!{inside}",
            f"{NAME}!{centre_cell}",
            for_case and f"{NAME}!{for_case}",
            for_line and f"{NAME}!{for_line}",
            self.level_lists,
        )

    def _read_number(self, factor: Curve) -> str:
        """Writes the input as a number, and gives the test of whether the model can take it."""
        typed = self.typed[factor.column]
        name = f"{factor.column}, in {factor.counted}" if factor.calendar else str(factor.column)
        cell = self._figure(name, f"1*{encoded(factor, typed)}", self.inputs[factor.column][0])
        self.numbers[factor.column] = cell
        allowed = f"{cell}>0" if factor.log else "TRUE"
        return f"IF(ISNUMBER({cell}),AND(LEN({typed})>0,{allowed}),FALSE)"

    def _read_level(self, factor: Levels) -> str:
        self._heading(str(factor.column), "1 if chosen")
        first, typed = self.row + 1, self.typed[factor.column]
        # A spreadsheet's = ignores case, and its MATCH reads * and ? as wildcards.
        distinct = len({level.casefold() for level in factor.levels}) == len(factor.levels)
        same = "EXACT(LOWER({}),LOWER({}))" if distinct else "EXACT({},{})"
        for place, level in enumerate(factor.levels):
            formula = f"1*{same.format(typed, f'A{self.row + 1}')}"
            chosen = place == self.inputs[factor.column][0]
            self.indicators[factor.column, level] = self._figure(
                level_value(self.line, factor.column, level), formula, chosen
            )
        self.level_lists[factor.column] = f"={NAME}!$A${first}:$A${self.row}"
        return f"SUM(B{first}:B{self.row})=1"

    def _inside(self, factor: Curve) -> str:
        low, high = self.line.extent[factor.column]
        # A spreadsheet rounds a time of day, which must not push an end of the data outside.
        slack = 1e-9 if factor.calendar else 0
        cell = self.numbers[factor.column]
        return f"AND({cell}>={low - slack!r},{cell}<={high + slack!r})"

    def _checks(self, question: str, tests: Mapping[str, str]) -> str:
        """A row for each input's test, then one for all of them. A typical case passes."""
        self._heading(question, "1 if so")
        cells = [self._figure(str(name), f"IF({test},1,0)", 1) for name, test in tests.items()]
        return self._figure("Every input", f"MIN({cells[0]}:{cells[-1]})" if cells else "1", 1)

    def _design(self, stage: Stage) -> tuple[str, str, str]:
        """Writes a row for each coefficient. Gives the ranges of its first three columns."""
        from xlsxwriter.utility import xl_range

        design, solution = self.line.design, self.line.solution
        notation = Notation(
            lambda factor: self.numbers[factor.column],
            lambda factor, level: self.indicators[factor.column, level],
            ln="LN",
        )
        columns = [("Constant", "1")] * design.intercept + [
            (column_text(parts, CALCULATOR), column_text(parts, notation))
            for term in design.terms
            for parts in term.expressions
        ]
        values = design.matrix(self.inputs)[:, 0]
        whitened = values @ solution.inverse
        self._heading("Term", "Value", "Coefficient", "Value × R⁻¹", "R⁻¹")
        first = self.row
        for place, (name, formula) in enumerate(columns):
            stage.say(place / len(columns), "Writing the calculator")
            row, column = self.row, INVERSE + place
            self.term_values.append(self._figure(name, formula, values[place]))
            self.sheet.write_number(row, COEFFICIENT, solution.coefficients[place])
            self.sheet.write_row(row, column, solution.inverse[place, place:].tolist())
            pair = f"{xl_range(first, VALUE, row, VALUE)},{xl_range(first, column, row, column)}"
            self.sheet.write_formula(row, WHITENED, f"=SUMPRODUCT({pair})", None, whitened[place])
        one, two, three = (
            xl_range(first, column, self.row - 1, column)
            for column in (VALUE, COEFFICIENT, WHITENED)
        )
        return one, two, three

    def _margins(self, whitened: str, case_variance: str) -> tuple[str | None, str | None]:
        line, solution = self.line, self.line.solution
        spare = solution.degrees_of_freedom
        if spare == 0:
            return None, None
        t = t_multiplier(0.95, spare)
        t_cell = self._figure(f"t for 95%, on {spare:,} degrees of freedom", repr(t), t)
        sigma = self._figure("Residual standard error", repr(solution.sigma), solution.sigma)

        def margin(name: str, variance: str, value: float) -> str:
            half = t * solution.sigma * np.sqrt(value)
            return self._figure(
                f"Half the range {name}", f"{t_cell}*{sigma}*SQRT({variance})", half
            )

        leverage = prediction.leverage(line, self.inputs)[0]
        of_line = self._figure("Variance of the line, in errors²", f"SUMSQ({whitened})", leverage)
        for_line = margin("for the line", of_line, leverage)
        if line.y_has_two_values:
            return None, for_line
        own = np.ravel(prediction.case_variance(line, self.inputs))[0]
        of_case = self._figure("Variance of one case, in errors²", case_variance, own)
        return margin("for a new case", f"{of_line}+{of_case}", leverage + own), for_line

    def _case_variance(self) -> str:
        """`prediction.case_variance` as a formula."""
        line, choices = self.line, self.line.choices
        if choices.weights is None or line.sample.weights is None:
            return "1"
        if line.scatter is not None:
            return f"EXP({self._log_variance(line.scatter)})"
        if choices.weights_column is not None:
            weight = self.typed[choices.weights_column]
            return f"IF(N({weight})>0,1/{weight},{line.typical_case_variance!r})"
        power = f"{self.numbers[weighted_by(line.table, choices)]}^{WEIGHTINGS[choices.weights]}"
        return f"IF({power}>0,{power},{float(1 / line.sample.weights.max())!r})"

    def _log_variance(self, scatter: Scatter) -> str:
        """Writes ln(variance) as its value at the first knot plus each later stretch's change."""
        at = scatter.driver(self.line.design, self.inputs)[0]
        driver, logs = self._driver(scatter, at), scatter.log_variances.tolist()
        self._heading("ln of a case's variance", "Part", "From", "To", "Change")
        first = self._figure("At the first knot", repr(logs[0]), logs[0])
        for (low, high), rise in zip(pairwise(scatter.knots.tolist()), np.diff(logs), strict=True):
            start, end, change = (f"{letter}{self.row + 1}" for letter in "CDE")
            self.sheet.write_row(self.row, COEFFICIENT, [low, high, rise])
            part = f"{change}*MEDIAN(0,({driver}-{start})/({end}-{start}),1)"
            self._figure("To the next knot", part, rise * np.clip((at - low) / (high - low), 0, 1))
        return f"SUM({first}:B{self.row})"

    def _driver(self, scatter: Scatter, value: float) -> str:
        """The address of the cell that holds the quantity on which the scatter depends."""
        if scatter.column in self.numbers:
            return self.numbers[scatter.column]
        self._heading("What the scatter changes with", "Value")
        if scatter.column is None:
            name, cells = "The estimate before the last weighting", self.term_values
            multipliers = scatter.coefficients.tolist()
        else:
            name, levels = f"Place of the {scatter.column}", self.line.sample.levels[scatter.column]
            cells = [self.indicators[scatter.column, level] for level in levels]
            multipliers = list(range(len(levels)))
        first, last = self.row + 1, self.row + len(cells)
        self.sheet.write_column(self.row, COEFFICIENT, multipliers)
        cell = self._figure(name, f"SUMPRODUCT({cells[0]}:{cells[-1]},C{first}:C{last})", value)
        self.row = last
        return cell

    def _heading(self, *headings: str) -> None:
        self.row += self.row > 0
        for column, heading in enumerate(headings):
            align = "right" if column else "left"
            self.book.put(self.sheet, self.row, column, heading, **HEADING, align=align)
        self.row += 1

    def _figure(self, name: str | float, formula: str, value: float) -> str:
        """Writes a named formula with the value that it has now, and gives its cell."""
        self.book.put(self.sheet, self.row, 0, name)
        self.sheet.write_formula(self.row, VALUE, f"={formula}", None, float(value))
        self.row += 1
        return f"B{self.row}"
