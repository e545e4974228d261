"""Runs the checks in turn, each on the fit with the earlier checks' remedies applied.

One fault has many symptoms: a bend also makes streaks, and a fan makes outliers. Mending each fault
on trial before the next check keeps those out of the verdict.
"""

import numpy as np

from lr_core.analysis.holdout import time_predictor
from lr_core.analysis.shapes import Changes
from lr_core.analysis.verdict import (
    bend,
    groups,
    influence,
    overlap,
    shared_trend,
    slopes,
    spread,
    streaks,
    strength,
)
from lr_core.analysis.verdict.evidence import drivers, excerpt
from lr_core.analysis.verdict.finding import Finding, Offer, side_effect, together
from lr_core.analysis.verdict.remedies import (
    Look,
    Remedy,
    attempt,
    better_shape,
    evener_spread,
    is_likelier,
    remedy,
    separate_lines,
)
from lr_core.model.fit import Fit
from lr_core.wording import listing

LEVELS = ("warning", "unknown", "fine")
GRAVITY = (
    "shared_trend",
    "influential_row",
    "group_reversal",
    "slopes_differ",
    "curved",
    "no_relationship",
    "time_dependence",
    "collinear",
    "uneven_spread",
    "few_rows",
)
# The most that streaks may inflate a bend's variance when x is not time, since long streaks along
# such an x are themselves a bend.
MOST_EXCUSED = 4.0
# A fitted curve absorbs part of the streaks, so their inflation is multiplied by this.
UNDERSTATED = 2.0


def diagnose(line: Fit) -> list[Finding]:
    """A finding from every check that applies, the gravest first."""
    case = _Case(line)
    # The order matters: each check builds on what those before it found.
    findings = [
        case.trend,
        case.check_groups(),
        *case.check_slopes_and_shape(),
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
        self.line = line
        self.time = time_predictor(line)
        self.trend = shared_trend.check(line)
        self.categories = groups.unused_categories(line)
        self.first_look = self.look = Look(excerpt(line, self.categories))
        self.misshapen = self.still_bent = self.swayed = False
        self.taken: list[Offer] = []
        self.last: Remedy | None = None

    @property
    def mended(self) -> Fit:
        return self.last.whole if self.last else self.line

    def _adopt(self, found: Remedy | None) -> Offer | None:
        """Applies a remedy for later checks. Returns its offer, merged with earlier ones."""
        if found is None:
            return None
        self.last, self.look = found, found.look
        self.taken.append(found.offer)
        return together(self.taken)

    def _adding(self, name: str) -> Changes:
        return {"x": (*self.line.choices.x, name)}

    def _with_category(self, name: str) -> Remedy | None:
        changes = self._adding(name)
        trial = attempt(self.first_look.fit, changes, groups.MOST_BLANK)
        if trial is None:
            return None
        return remedy(self.line, Look(trial), changes, f"Add {name}", groups.MOST_BLANK)

    def _with_constant(self) -> Look:
        """The current look, with an intercept. Without one, any category would seem to help."""
        if self.look.fit.choices.intercept:
            return self.look
        return Look(attempt(self.look.fit, {"intercept": True}) or self.look.fit)

    def check_groups(self) -> Finding | None:
        if not (self.categories and self.line.curves):
            return None
        look = self._with_constant()
        found = groups.find_reversal(look.calm, look.drivers, self.categories)
        offer = None
        if found:
            self.misshapen = True
            offer = self._adopt(self._with_category(found.category))
        return groups.report(self.line, found, self.categories, offer)

    def check_slopes_and_shape(self) -> list[Finding | None]:
        """Runs the slope and shape checks, starting with the one whose remedy fits better.

        Each fault can mimic the other: groups along one bend have different slopes, and separate
        lines can look like a bend.
        """
        found, separate = self._separate_slopes()
        if found and self.first_look.bend and self.look.bend:
            better = better_shape(self.mended, self.look)
            if better and not (separate and is_likelier(separate, better)):
                shape = self.check_shape()
                found, separate = self._separate_slopes()
                gone = side_effect("slopes_differ", "The groups' slopes seem to differ")
                return [shape, self._report_slopes(found, separate) if found else gone]
        return [self._report_slopes(found, separate), self.check_shape()]

    def _separate_slopes(self) -> tuple[slopes.SlopeGap | None, Remedy | None]:
        if not (names := slopes.candidates(self.line, self.categories)):
            return None, None
        look = self._with_constant()
        found = slopes.find_difference(look.calm, look.drivers, names)
        # A small group with a slope of its own looks like a few wild rows.
        is_masked = found is None and len(look.influential) > 1
        if is_masked:
            found = slopes.find_difference(look.fit, drivers(look.fit), names)
        separate = separate_lines(self.mended, self.look, found.category) if found else None
        if is_masked and (separate is None or len(separate.look.influential)):
            return None, None
        runs = streaks.find_streaks(separate.look.calm, self.time) if separate else None
        if found and runs and not found.is_past_chance(runs.inflation()):
            return None, None
        return found, separate

    def _report_slopes(
        self, found: slopes.SlopeGap | None, separate: Remedy | None
    ) -> Finding | None:
        if not (names := slopes.candidates(self.line, self.categories)):
            return None
        if found:
            self.misshapen = True
        if found and separate:
            # Separate lines add their category too.
            self.taken = [its for its in self.taken if its.changes != self._adding(found.category)]
        return slopes.report(self.line, found, names, self._adopt(separate))

    def check_shape(self) -> Finding | None:
        if not self.line.curves:
            return None
        if self.first_look.bend is None:
            return self._check_faint_bend()
        found = self.look.bend
        if found is None:
            return side_effect("curved", "The points seem to bend")
        better = better_shape(self.mended, self.look)
        if self._streaks_could_make(found, better.look if better else self.look):
            return side_effect("curved", "The points seem to bend")
        self.misshapen = True
        self.still_bent = better is None or better.look.bend is not None
        offer = self._adopt(better)
        closest = self.mended if better and len(self.taken) == 1 else None
        return bend.report(self.line, found, closest, offer, cured=not self.still_bent)

    def _check_faint_bend(self) -> Finding:
        """Reports a bend seen mostly in influential rows. Its remedy is offered, not adopted.

        That way the influential rows are reported too.
        """
        found = self.look.faint_bend if self.mended is self.line else None
        better = better_shape(self.line, self.look) if found else None
        if better is None or not better.look.is_clean:
            return bend.report(self.line, None, None, None)
        return bend.report(self.line, found, better.whole, better.offer)

    def _streaks_could_make(self, found: bend.Bend, straightened: Look) -> bool:
        left = streaks.find_streaks(straightened.calm, self.time)
        if left is None:
            return False
        inflation = UNDERSTATED * left.inflation()
        if self.time is None:
            inflation = min(inflation, MOST_EXCUSED)
        return found.chance(inflation) > bend.CHANCE

    def check_spread(self) -> Finding | None:
        if self.line.y_has_two_values:
            return None
        if self.first_look.fan is None:
            return spread.report(self.line, None, None)
        fan, runs = self.look.fan, streaks.find_streaks(self.look.calm, self.time)
        if self.still_bent or not (fan and fan.is_past_chance(runs.inflation(2) if runs else 1)):
            return side_effect("uneven_spread", "The misses seem uneven")
        offer = self._adopt(evener_spread(self.mended, self.look))
        return spread.report(self.line, self.first_look.fan, offer)

    def check_streaks(self) -> Finding:
        found = streaks.find_streaks(self.first_look.calm, self.time)
        if found is None:
            return streaks.report(self.line, None, None, None)
        if self.trend or not streaks.find_streaks(self.look.calm, self.time):
            return side_effect("time_dependence", "The misses run in streaks")
        return streaks.report(self.line, found, *streaks.way_out(self.line, found, self.time))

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
        """Checks all rows, not just the excerpt, ignoring those that an earlier remedy explains."""
        line, look = self.line, self.first_look
        rows = look.influential if look.fit is line else influence.find_influential(line)
        if len(rows) and (self.mended is not line or self.look.fan):
            allowance = self.look.fan.widest if self.look.fan else 1.0
            still = self.mended.sample.positions[influence.find_influential(self.mended, allowance)]
            rows = rows[np.isin(line.sample.positions[rows], still)]
            if len(rows) == 0:
                return side_effect("influential_row", "Some rows lie far from the fit")
        self.swayed = len(rows) > 0
        return influence.report(line, rows)

    def check_relationship(self) -> Finding:
        rows_hide_it = self.swayed and not strength.is_flat(self.first_look.calm)
        return strength.relationship(self.line, hidden=self.misshapen or rows_hide_it)
