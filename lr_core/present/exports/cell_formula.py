"""A fit as one spreadsheet formula, and the spelling that the calculator sheet shares with it."""

import re

import pandas as pd

from lr_core.errors import DataError
from lr_core.model.factors import Curve, Factor
from lr_core.model.fit import Fit
from lr_core.present.formula import Notation, precise_expression, write
from lr_core.present.group_words import level_value
from lr_core.wording import listing

MOST_FORMULA_CHARACTERS = 8192
# Excel takes 255 characters between quotes, and counts an emoji as two.
QUOTED_CHARACTERS = 120
# Excel has no date before 1900, and wrongly counts 1900 as a leap year.
FIRST_DATE = pd.Timestamp(1900, 3, 1)
# The calendar repeats every 400 years, so moving two dates this far keeps the days between them.
YEARS_MOVED = 2000


def spreadsheet_formula(line: Fit) -> str:
    """At full precision, for inputs in A2, B2, … in the order of x, then the group."""
    cells = _input_cells(line)
    notation = Notation(
        variable=lambda factor: encoded(factor, cells[factor.column]),
        # A spreadsheet's = ignores case, and its MATCH reads * and ? as wildcards.
        indicator=lambda factor, level: (
            f"EXACT({cells[factor.column]},{_spelled(level_value(line, factor.column, level))})"
        ),
        exp="EXP",
        ln="LN",
    )
    formula = write(precise_expression(line), notation)
    # Without this check, a mistyped category would be treated as the first one.
    for factor in line.design.factors:
        if factor.is_category:
            known = ",".join(notation.indicator(factor, level) for level in factor.levels)
            formula = f"IF(OR({known}), {formula}, NA())"
    if len(formula) >= MOST_FORMULA_CHARACTERS:
        raise DataError(
            f"This model's formula has {len(formula):,} characters, and a spreadsheet's cell takes "
            f"{MOST_FORMULA_CHARACTERS:,}. Use the workbook's Calculator sheet."
        )
    return f"={formula}"


def formula_inputs(line: Fit) -> str:
    """Which cell holds what, for `spreadsheet_formula`."""
    cells = _input_cells(line)
    places = listing((f"{name} in {cell}" for name, cell in cells.items()), most=len(cells))
    hints = [
        f"{factor.column}: {hint}"
        for factor in line.design.factors
        if (hint := _pitfall(line, factor))
    ]
    return " ".join([f"Put {places}. The formula gives {line.choices.y}.", *hints])


def encoded(factor: Curve, cell: str) -> str:
    """The number that the model works with: the cell itself, or its date in days."""
    if factor.calendar is None:
        return cell
    origin = factor.calendar.origin
    if not starts_too_early(factor):
        return f"({cell} - DATE({origin.year},{origin.month},{origin.day}))"
    of_date = f"DATE(YEAR({cell})+{YEARS_MOVED},MONTH({cell}),DAY({cell}))+MOD({cell},1)"
    of_text = (
        f"DATE(LEFT({cell},4)+{YEARS_MOVED},MID({cell},6,2),MID({cell},9,2))"
        f"+IF(LEN({cell})>10,TIMEVALUE(MID({cell},12,12)),0)"
    )
    start = f"DATE({origin.year + YEARS_MOVED},{origin.month},{origin.day})"
    return f"(IF(ISNUMBER({cell}),{of_date},{of_text}) - {start})"


def starts_too_early(factor: Factor) -> bool:
    return factor.calendar is not None and factor.calendar.origin < FIRST_DATE


def _pitfall(line: Fit, factor: Factor) -> str:
    if factor.is_category and line.table.kind(factor.column) != "number":
        return "spell it exactly as in your data, as text."
    return "type a date before March 1900 as text, like 1850-03-31." * starts_too_early(factor)


def _input_cells(line: Fit) -> dict[str, str]:
    from xlsxwriter.utility import xl_rowcol_to_cell

    return {name: xl_rowcol_to_cell(1, place) for place, name in enumerate(line.choices.inputs)}


def _spelled(level: str | float) -> str:
    return _quoted(level) if isinstance(level, str) else repr(level).removesuffix(".0")


def _quoted(text: str) -> str:
    """A line break or tab would end the cell when the formula is pasted, so it becomes CHAR(…)."""
    pieces = re.findall(rf"[\x00-\x1f]|[^\x00-\x1f]{{1,{QUOTED_CHARACTERS}}}", text)
    spelled = (
        f"CHAR({ord(piece)})" if piece < " " else '"' + piece.replace('"', '""') + '"'
        for piece in pieces
    )
    return "&".join(spelled) or '""'
