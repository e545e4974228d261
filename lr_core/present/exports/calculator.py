"""The Calculator sheet: type the inputs, and read the prediction with its ranges."""

import math

from lr_core.analysis.cases import Answer, answer, encode_case, typical_case
from lr_core.model.fit import Fit
from lr_core.present.exports.book import Book, Sheet
from lr_core.present.exports.cell_formula import starts_too_early
from lr_core.present.exports.progress import Stage
from lr_core.present.exports.workings import Results, Workings
from lr_core.present.group_words import level_value
from lr_core.present.sentences import value_text

NAME = "Calculator"
FIRST_INPUT_ROW = 3
INPUT = {"bg_color": "#FFF6CC", "border": 1, "border_color": "#B8BCC4", "align": "right"}
HINT = {"font_color": "#565C66", "indent": 1, "align": "left"}
INSIDE = "Inside the data."
OUTSIDE = "Outside the data: treat it with care."
UNUSABLE = "An input is blank, or is not one that this model can take."


def add_calculator(book: Book, line: Fit, stage: Stage) -> None:
    """It starts with a typical case, whose answers are stored for viewers that do not calculate."""
    sheet, case = book.sheet(NAME, 40, 22, 70), typical_case(line)
    names = dict.fromkeys([*line.choices.inputs, line.choices.weights_column or line.choices.x[0]])
    rows = {name: row for row, name in enumerate(names, FIRST_INPUT_ROW)}
    typed = {name: f"{NAME}!$B${row + 1}" for name, row in rows.items()}
    results = Workings(book, line, typed, encode_case(line, case)).write(stage)

    book.put(sheet, 0, 0, f"Predict {line.choices.y}", bold=True, font_size=14)
    book.put(sheet, 1, 0, "Type in the yellow cells.")
    for name, row in rows.items():
        levels = results.level_lists.get(name)
        value = level_value(line, name, str(case[name])) if levels else case.get(name)
        # As text, so that a category such as 007 or 1-2 is not turned into something else.
        look = INPUT | {"num_format": "@"} if isinstance(value, str) else INPUT
        book.put(sheet, row, 0, str(name))
        book.put(sheet, row, 1, value, **look)
        book.put(sheet, row, 2, _hint(line, name), **HINT)
        if levels:
            choice = {"validate": "list", "source": levels, "show_error": False}
            sheet.data_validation(row, 1, row, 1, choice)
    _write_answers(book, sheet, FIRST_INPUT_ROW + len(rows) + 1, line, results, answer(line, case))
    sheet.hide_gridlines(2)


def _hint(line: Fit, name: str) -> str:
    if name not in line.choices.inputs:
        return "The case's own weight, if it has one. It changes only the range."
    factor = line.design.factor(name)
    if factor.is_category:
        return "Choose from the cell's list."
    low, high = (value_text(factor, end) for end in line.extent[name])
    early = " Type a date before March 1900 like 1850-03-31." * starts_too_early(factor)
    return f"The data run from {low} to {high}.{early}"


def _write_answers(
    book: Book, sheet: Sheet, first: int, line: Fit, results: Results, found: Answer
) -> None:
    answers = [(f"Predicted {line.choices.y}", results.centre, found.estimate)]
    for which, margin, low, high in (
        ("a new case", results.case_margin, found.low, found.high),
        ("the average of such cases", results.line_margin, found.mean_low, found.mean_high),
    ):
        if margin is not None:
            answers.append((f"95% low, for {which}", f"{results.centre}-{margin}", low))
            answers.append((f"95% high, for {which}", f"{results.centre}+{margin}", high))
    for row, (name, fitted, value) in enumerate(answers, first):
        in_y = f"EXP({fitted})" if line.choices.form.log_y else fitted
        formula, style = f"=IF({results.usable}=1,{in_y},NA())", book.format(bold=row == first)
        book.put(sheet, row, 0, name, bold=row == first)
        sheet.write_formula(row, 1, formula, style, value if math.isfinite(value) else "#NUM!")
    where = f'IF({results.inside}=1,"{INSIDE}","{OUTSIDE}")'
    remark = f'=IF({results.usable}=1,{where},"{UNUSABLE}")'
    sheet.write_formula(first, 2, remark, book.format(**HINT), INSIDE)
    if results.line_margin is None:
        book.put(sheet, first + 1, 0, "There are not enough rows to give a range.")
