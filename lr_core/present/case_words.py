"""Predictions, scenarios and goals in plain sentences."""

import math

import pandas as pd

from lr_core.analysis.cases import Answer, Case, Value, bounds_of, bounds_of_y
from lr_core.analysis.differences import Difference
from lr_core.analysis.scenarios import Comparison, TotalChange, looks_impossible
from lr_core.model.fit import Fit
from lr_core.present.sentences import amount, value_text, with_unit
from lr_core.wording import about, cell, count, listing, signed, spoken_range

MOST_INPUTS = 3
MOST_NAMED = 6
NOT_CAUSE = "These are associations in your data, not promises of cause."


def figures(answer: Answer) -> tuple[str, str, str]:
    return spoken_range(answer.estimate, answer.low, answer.high, spare=True)


def estimate_text(line: Fit, answer: Answer) -> str:
    figure, _, _ = figures(answer)
    return with_unit(figure, line.table.units.get(line.choices.y))


def range_text(line: Fit, answer: Answer) -> str:
    if not math.isfinite(answer.high - answer.low):
        few = line.solution.degrees_of_freedom == 0
        return "There are not enough rows to give a range." if few else "The range has no limit."
    if line.y_has_two_values:
        _, low, high = spoken_range(answer.estimate, answer.mean_low, answer.mean_high)
        return f"This is a rough average of such cases, likely between {low} and {high}."
    if answer.low == answer.high:
        return "Every row lies exactly on the line, so the range has no width."
    _, low, high = figures(answer)
    text = f"95% of such cases fall between {low} and {high}."
    weight = line.choices.weights_column
    own = answer.case.get(weight) if weight is not None else None
    if weight is not None and not (isinstance(own, int | float) and own > 0):
        text += f" With no {weight} given, it takes the harmonic mean of the weights."
    return text


def doubts(line: Fit, answer: Answer) -> list[str]:
    said = []
    for name in answer.outside:
        low, high = (value_text(line.design.factor(name), end) for end in line.extent[name])
        said.append(f"This is outside the data: {name} runs from {low} to {high}.")
    if answer.unseen_combination:
        said.append("Each input is ordinary, but the data hold no combination like this one.")
    if answer.passed_bound is not None:
        habit = _bounds_text(*bounds_of_y(line))
        side = "above" if answer.estimate > answer.passed_bound else "below"
        said.append(
            f"{line.choices.y} seems to {habit}, so an answer {side} {cell(answer.passed_bound)} "
            "is probably impossible."
        )
    return said


def _bounds_text(floor: float, ceiling: float) -> str:
    if math.isinf(ceiling):
        return "be never negative"
    return f"stay between {cell(float(floor))} and {cell(float(ceiling))}"


def case_text(case: Case, most: int = MOST_NAMED) -> str:
    return listing((f"{name} is {cell(value)}" for name, value in case.items()), most=most)


def prediction_sentence(line: Fit, answer: Answer, most: int = MOST_NAMED) -> str:
    expected = f"{line.choices.y} of about {estimate_text(line, answer)}"
    return f"When {case_text(answer.case, most)}, expect {expected}."


def prediction_headline(line: Fit, answer: Answer) -> str:
    """For a page that shows the inputs beside it."""
    if len(answer.case) <= MOST_INPUTS:
        return prediction_sentence(line, answer)
    return f"With these inputs, expect {line.choices.y} of about {estimate_text(line, answer)}."


def difference_text(difference: Difference) -> str:
    """ "+12.3 (95% range 10.1 to 14.5)"."""
    estimate, low, high = spoken_range(difference.estimate, difference.low, difference.high)
    estimate = f"+{estimate}" if difference.estimate > 0 else estimate
    if not math.isfinite(difference.high):
        return f"{estimate} (not enough rows for a range)"
    return f"{estimate} (95% range {low} to {high})"


def total_sentence(line: Fit, change: TotalChange) -> str:
    difference = change.difference
    share = "" if difference.percent is None else f", or {signed(difference.percent)}%"
    text = (
        f"With {change.name} on all {count(change.rows, 'row')}, the expected total of "
        f"{line.choices.y} changes from {about(difference.baseline)} by "
        f"{difference_text(difference)}{share}."
    )
    if change.rows_outside:
        text += f" This takes {count(change.rows_outside, 'row')} outside the data."
    return text


def goal_sentence(line: Fit, column: str, target: float, answers: list[Answer]) -> str:
    goal = f"{line.choices.y} of {amount(target, line.table.units.get(line.choices.y), 12)}"
    if not answers:
        low, high = line.extent[line.choices.y]
        which = "Every" if low == high == target else "No"
        return f"{which} value of {column} gives {goal} with this model."
    possible = [each for each in answers if not looks_impossible(line, column, each.case[column])]
    others = listing(
        (_input_text(line, column, each.case[column]) for each in answers if each not in possible),
        "or",
    )
    why = f"{column} seems to {_bounds_text(*bounds_of(line, column))}"
    if not possible:
        return (
            f"Only a value that looks impossible gives {goal}: {column} would have to be "
            f"{others}, and {why}."
        )
    values = [
        _input_text(line, column, each.case[column])
        + " (outside the data)" * (column in each.outside and len(possible) > 1)
        for each in possible
    ]
    text = f"Expect {goal} when {column} is {listing(values, 'or')}."
    return text if possible == answers else f"{text} The model also gives {others}, but {why}."


def _input_text(line: Fit, column: str, value: Value) -> str:
    """To a small part of the data's span, however large the value itself."""
    low, high = line.extent[column]
    if isinstance(value, pd.Timestamp):
        return cell(value.round("D" if high - low > 30 else "s"))
    if isinstance(value, float):
        scale = min(high - low, abs(value) or math.inf)
        return cell(round(value, 4 - math.floor(math.log10(scale))))
    return cell(value)


def comparison_table(line: Fit, comparison: Comparison) -> pd.DataFrame:
    """A row for the baseline and for each scenario, in numbers, for a file."""
    answers = [comparison.baseline, *(outcome.answer for outcome in comparison.outcomes)]
    differences = [None, *(outcome.difference for outcome in comparison.outcomes)]
    ranged = not line.y_has_two_values
    results = pd.DataFrame(
        {
            f"Expected {line.choices.y}": answer.estimate,
            **({"95% low": answer.low, "95% high": answer.high} if ranged else {}),
            "Difference": difference.estimate if difference else None,
            "Difference low": difference.low if difference else None,
            "Difference high": difference.high if difference else None,
            "Note": " ".join(doubts(line, answer)),
        }
        for answer, difference in zip(answers, differences, strict=True)
    )
    inputs = pd.DataFrame([answer.case for answer in answers])
    inputs.columns = [
        f"{name} (input)" if name in [*results, "Scenario"] else name for name in inputs
    ]
    table = pd.concat([inputs, results], axis=1)
    table.index = pd.Index(
        ["Baseline", *(each.name for each in comparison.outcomes)], name="Scenario"
    )
    return table
