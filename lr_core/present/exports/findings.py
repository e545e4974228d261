"""The verdict as both the report and the workbook give it."""

from lr_core.analysis.verdict import diagnose
from lr_core.model.fit import Fit
from lr_core.present.sentences import NOTHING_WRONG

KINDS = {"warning": "warning", "unknown": "doubt"}


def verdict(line: Fit) -> list[tuple[str, str]]:
    """Each finding that is not fine, as its kind and its message, the gravest first."""
    findings = diagnose(line)
    said = [(KINDS[each.level], each.message) for each in findings if each.level in KINDS]
    return said or [("fine", NOTHING_WRONG)]
