"""Runs the checks in turn. Each looks at the fit as the remedies before it would leave it.

One fault has many symptoms: a bend also makes streaks, and a fan makes wild rows. Mending each
fault on trial before the next check keeps those out of the verdict.
"""

from lr_core.analysis.holdout import time_predictor
from lr_core.analysis.verdict import bend, groups, influence, overlap, spread, streaks, strength
from lr_core.analysis.verdict.evidence import excerpt
from lr_core.analysis.verdict.finding import Finding, Offer
from lr_core.analysis.verdict.remedies import (
    Look,
    Remedy,
    attempt,
    better_shape,
    evener_spread,
    remedy,
)
from lr_core.model.fit import Fit
from lr_core.table.roles import role_of
from lr_core.wording import listing

LEVELS = ("warning", "unknown", "fine")
GRAVITY = (
    "influential_row",
    "group_reversal",
    "curved",
    "no_relationship",
    "time_dependence",
    "collinear",
    "uneven_spread",
    "few_rows",
)
# Along an x that is not time, long streaks are themselves a bend, so they excuse only so much.
MOST_EXCUSED = 4.0
# A fitted curve takes up part of the streaks, so those that remain understate them.
UNDERSTATED = 2.0
MOST_TIME_COLUMNS = 20


def diagnose(line: Fit) -> list[Finding]:
    """A finding from every check that applies, the gravest first."""
    case = _Case(line)
    findings = [
        case.check_groups(),
        case.check_shape(),
        case.check_spread(),
        case.check_streaks(),
        case.check_overlap(),
        case.check_influence(),
        case.check_relationship(),
        strength.enough_rows(line),
    ]
    return sorted(
        (finding for finding in findings if finding is not None),
        key=lambda finding: (LEVELS.index(finding.level), GRAVITY.index(finding.code)),
    )


class _Case:
    """A fit under examination. `mended` and `look` follow the remedies found so far."""

    def __init__(self, line: Fit) -> None:
        self.line = self.mended = line
        self.time = time_predictor(line)
        self.categories = groups.unused_categories(line)
        self.first_look = self.look = Look(excerpt(line, self.categories))
        self.misshapen = False

    def _adopt(self, found: Remedy | None) -> Offer | None:
        """Goes on with the mended fit. Only the first remedy is one click from the user's own."""
        if found is None:
            return None
        first = self.mended is self.line
        self.mended, self.look = found.whole, found.look
        return found.offer if first else None

    def _with_category(self, name: str) -> Remedy | None:
        changes = {"x": (*self.line.choices.x, name)}
        trial = attempt(self.look.fit, changes, groups.MOST_BLANK)
        if trial is None:
            return None
        return remedy(self.mended, Look(trial), changes, f"Add {name}", groups.MOST_BLANK)

    def check_groups(self) -> Finding | None:
        if not (self.categories and self.line.curves):
            return None
        # A category brings a constant with it, which a fit through the origin would mistake for it.
        look = self.look
        if not self.line.choices.intercept:
            look = Look(attempt(look.fit, {"intercept": True}) or look.fit)
        found = groups.find_reversal(look.calm, look.drivers, self.categories)
        offer = None
        if found:
            self.misshapen = True
            offer = self._adopt(self._with_category(found.category))
        return groups.report(self.line, found, self.categories, offer)

    def check_shape(self) -> Finding | None:
        if not self.line.curves:
            return None
        found = self.look.bend
        if found is None:
            return bend.report(self.line, None, None, None)
        better = better_shape(self.mended, self.look)
        if self._streaks_could_make(found, better.look if better else self.look):
            message = "Misses run in streaks, so a real bend cannot be told from a passing one."
            return Finding("curved", "unknown", message)
        self.misshapen = True
        offer = self._adopt(better)
        return bend.report(self.line, found, self.mended if offer else None, offer)

    def _streaks_could_make(self, found: bend.Bend, straightened: Look) -> bool:
        left = streaks.find_streaks(straightened.calm, self.time)
        if left is None:
            return False
        inflation = UNDERSTATED * left.inflation
        if self.time is None:
            inflation = min(inflation, MOST_EXCUSED)
        return found.chance(inflation) > bend.CHANCE

    def check_spread(self) -> Finding | None:
        if self.line.y_has_two_values:
            return None
        fan = self.look.fan
        offer = self._adopt(evener_spread(self.mended, self.look)) if fan else None
        return spread.report(self.line, fan, offer)

    def check_streaks(self) -> Finding:
        found = streaks.find_streaks(self.look.calm, self.time)
        if found is None:
            return streaks.report(self.line, None, None, None)
        for name in self.categories:
            trial = attempt(self.look.calm, {"x": (*self.look.fit.choices.x, name)})
            if trial is None or streaks.find_streaks(trial, self.time):
                continue
            if grouped := self._with_category(name):
                return streaks.report(self.line, found, name, grouped.offer)
        table = self.line.table
        names = table.frame.columns[:MOST_TIME_COLUMNS].drop(self.line.choices.y, errors="ignore")
        has_time = self.time is not None or any(role_of(table, name) == "time" for name in names)
        offer = Offer("Open Forecast", page="forecast") if has_time else None
        return streaks.report(self.line, found, None, offer)

    def check_overlap(self) -> Finding | None:
        if len(self.line.curves) < 2:
            return None
        found = overlap.find_overlap(self.first_look.calm, self.line.scores.n)
        offer = None
        if found:
            changes = {"x": tuple(name for name in self.line.choices.x if name not in found.spare)}
            if attempt(self.first_look.fit, changes):
                offer = Offer(f"Drop {listing(found.spare, most=4)}", changes)
        return overlap.report(self.line, found, offer)

    def check_influence(self) -> Finding:
        """Among all the rows, not just the excerpt. A row that a remedy explains is let off."""
        line, look = self.line, self.first_look
        rows = look.influential if look.fit is line else influence.find_influential(line)
        if len(rows) and (self.mended is not line or self.look.fan):
            allowance = self.look.fan.widest if self.look.fan else 1.0
            still = self.mended.sample.positions[influence.find_influential(self.mended, allowance)]
            rows = rows[[position in still for position in line.sample.positions[rows]]]
        return influence.report(line, rows)

    def check_relationship(self) -> Finding:
        return strength.relationship(self.line, hidden=self.misshapen or self._row_hides_it())

    def _row_hides_it(self) -> bool:
        look = self.first_look
        return (look.calm is not self.line) and not strength.is_flat(look.calm)
