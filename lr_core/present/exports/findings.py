"""The scores, the verdict and the prediction, as both the report and the workbook give them."""

from collections.abc import Callable
from dataclasses import replace

from lr_core.analysis.cases import Answer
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
    return said or [("fine", NOTHING_WRONG)]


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


def prediction(line: Fit, marked: Answer) -> str:
    return f"{case_words.prediction_sentence(line, marked)} {case_words.range_text(line, marked)}"
