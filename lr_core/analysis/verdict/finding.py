"""What a check reports, and which reports the page shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from lr_core.analysis.shapes import Changes
from lr_core.model.fit import Fit
from lr_core.table.steps import AnyStep
from lr_core.wording import count, listing

Level = Literal["warning", "fine", "unknown"]

MOST_SHOWN = 3


@dataclass(frozen=True)
class Offer:
    """A button: either `changes` for `Fit.refit`, after any `steps`, or a `page` to open."""

    label: str
    changes: Changes | None = None
    page: str | None = None
    steps: tuple[AnyStep, ...] = ()
    # Whether the page is to take the order of the rows as time.
    row_order: bool = False


@dataclass(frozen=True)
class Finding:
    code: str
    level: Level
    message: str
    # Rows worth pointing at, by their number in the file.
    rows: tuple[int, ...] = ()
    offer: Offer | None = None


def together(offers: list[Offer]) -> Offer:
    """One button for several changes, made in turn."""
    first, *later = (offer.label for offer in offers)
    label = listing([first, *(each[0].lower() + each[1:] for each in later)])
    return Offer(label, {key: new for its in offers for key, new in (its.changes or {}).items()})


def nothing_seen(code: str, line: Fit, spare_rows: int, fine: str, question: str) -> Finding:
    """For no fault seen: "fine" with `spare_rows` degrees of freedom, and "unknown" with fewer."""
    if line.solution.degrees_of_freedom >= spare_rows:
        return Finding(code, "fine", fine)
    message = f"{count(line.scores.n, 'row')} are not enough to tell whether {question}."
    return Finding(code, "unknown", message)


def side_effect(code: str, symptom: str) -> Finding:
    """An "unknown" finding, for a symptom that another finding may account for."""
    message = f"{symptom}, but that may be a side effect of another finding. Mend that one first."
    return Finding(code, "unknown", message)


def headline(findings: Iterable[Finding]) -> list[Finding]:
    """The few findings to show: warnings, then too few rows. Empty if nothing was found wrong."""
    findings = list(findings)
    warnings = [each for each in findings if each.level == "warning"]
    doubts = [each for each in findings if (each.code, each.level) == ("few_rows", "unknown")]
    return (warnings + doubts)[:MOST_SHOWN]
