"""The scores, the verdict and the prediction, as both the report and the workbook give them."""

from collections.abc import Callable
from dataclasses import replace

from lr_core.analysis.cases import Answer, answer, typical_case
from lr_core.analysis.forecasting.incomplete import unfinished_rows
from lr_core.analysis.holdout import Split
from lr_core.analysis.verdict import diagnose, headline
from lr_core.model.fit import Fit
from lr_core.present import case_words, sentences
from lr_core.present.sentences import NOTHING_WRONG, Score
from lr_core.wording import spoken

KINDS = {"warning": "warning", "unknown": "doubt"}


def verdict(line: Fit) -> list[tuple[str, str]]:
    """The page's findings and any further warnings, each once, as its kind and its message."""
    findings = diagnose(line)
    shown = [*headline(findings), *(each for each in findings if each.level == "warning")]
    said = list(dict.fromkeys((KINDS[each.level], each.message) for each in shown))
    unfinished = unfinished_rows(line.table, line.choices.y)
    cut_short = sentences.unfinished_period(unfinished, line.choices.leave_out)
    return [("warning", cut_short)] * bool(cut_short) + (said or [("fine", NOTHING_WRONG)])


def scores(line: Fit, split: Split | None, say: Callable[[float], str] = spoken) -> list[Score]:
    """With rows held out, each score says which rows it is of."""
    own = sentences.scores(line, say)
    if line.held_out is None:
        return own
    shown = [replace(each, name=f"Training rows: {each.name}") for each in own]
    if split is not None:
        test = split.test_scores
        shown += [
            Score("Test rows: Variation explained (R²)", share_text(test.r_squared)),
            Score("Test rows: Typical miss (RMSE)", say(test.rmse), own[1].meaning),
        ]
    return shown


def share_text(share: float | None) -> str:
    return "too few" if share is None else sentences.r_squared_text(share)


def predicted_case(line: Fit, marked: Answer | None) -> Answer:
    """The case that was asked for, or else the typical one that the page starts with."""
    return marked or answer(line, typical_case(line))


def prediction(line: Fit, marked: Answer | None) -> tuple[str, list[str]]:
    """The prediction with every input and its range, and any reasons to doubt it."""
    found = predicted_case(line, marked)
    said = ["For a typical case."] * (marked is None)
    said.append(case_words.prediction_sentence(line, found, most=len(found.case)))
    return " ".join([*said, case_words.range_text(line, found)]), case_words.doubts(line, found)
