"""What drivers, holidays and plans do to a forecast, in plain sentences."""

import numpy as np

from lr_core.analysis.forecasting import Forecast
from lr_core.analysis.forecasting.drivers import Effect, PlanComparison
from lr_core.analysis.forecasting.drivers.effects import RISE, Contrast
from lr_core.analysis.forecasting.outlook import Range
from lr_core.wording import MINUS, listing, number, percent, signed, spoken, spoken_range

OBSTACLES = {
    "constant": "{} never changes in the history, so its effect cannot be measured.",
    "only time": "{} only follows time, which the trend already counts, so it is given no effect.",
    "too few": "There is too little history to measure the effect of {}, so it is given none.",
}
# Typical misses that differ by less than this share count as equal.
ALIKE = 0.02
MOST_CONTRASTS = 4


def effect_sentences(ahead: Forecast) -> list[str]:
    """One for each driver. For a total of groups, it tells how their effects vary."""
    if not ahead.groups:
        return [_effect_sentence(effect, ahead) for effect in ahead.effects]
    by_driver: dict[str, dict[str, Effect]] = {}
    for name, group in ahead.groups.items():
        for effect in group.effects:
            by_driver.setdefault(effect.driver, {})[name] = effect
    return [_groups_sentence(driver, effects, ahead) for driver, effects in by_driver.items()]


def allowed_for(ahead: Forecast) -> str:
    """Such as "Price and the holidays". Empty if there are neither drivers nor holidays."""
    return listing([*ahead.drivers, *(["the holidays"] if ahead.holidays else [])])


def helped_sentence(ahead: Forecast) -> str:
    """Empty if the forecast has neither drivers nor holidays."""
    plain, record = ahead.plain_record, ahead.track_record
    used = allowed_for(ahead)
    if plain is None or not used:
        return ""
    if not record.enough:
        return f"There is too little history to tell whether allowing for {used} helps."
    miss, without = record.typical_miss, plain.typical_miss
    verdict = "made little difference"
    if abs(miss - without) > ALIKE * without:
        verdict = "helped" if miss < without else "did not help"
    text = (
        f"Allowing for {used} {verdict}: the track record's typical miss is {spoken(miss)}, "
        f"against {spoken(without)} without."
    )
    if ahead.drivers:
        text += (
            f" It was given the true values of {listing(ahead.drivers)}, so expect larger misses "
            "if the plan turns out wrong."
        )
    return text


def plan_sentence(comparison: PlanComparison) -> str:
    baseline, revenue = comparison.baseline, comparison.revenue_difference
    span, level = baseline.clock.span(len(baseline.periods)), _level(baseline)
    if not any(comparison.difference) and not (revenue and any(revenue)):
        return f"Over the next {span}, this plan gives the same {baseline.y} as the baseline."
    what, periods = (
        (baseline.y, 1)
        if baseline.adds_up
        else (f"the average {baseline.y}", len(baseline.periods))
    )
    difference = Range(*(each / periods for each in comparison.difference))
    change = _change(difference, baseline.total.estimate / periods, level)
    text = f"Over the next {span}, against the baseline, this plan changes {what} by {change}."
    if revenue is not None:
        change = _change(revenue, comparison.baseline_revenue or 0, level)
        text += f" Revenue ({baseline.y} × {comparison.price}) changes by {change}."
    return text


def _effect_sentence(effect: Effect, ahead: Forecast) -> str:
    if effect.obstacle:
        return OBSTACLES[effect.obstacle].format(effect.driver)
    largest = sorted(effect.contrasts, key=lambda each: -abs(each.change.estimate))[:MOST_CONTRASTS]
    clauses = []
    for contrast in (each for each in effect.contrasts if each in largest):
        estimate, low, high = _signed_range(contrast.change, relative=effect.relative)
        clauses.append(
            f"{_step(effect, contrast)} goes with {estimate} in {ahead.y} "
            f"({_level(ahead)} range {low} to {high})"
        )
    if effect.clear:
        return f"{'; '.join(clauses)}."
    return f"{effect.driver} shows no clear effect, so it counts for little. {'; '.join(clauses)}."


def _groups_sentence(driver: str, effects: dict[str, Effect], ahead: Forecast) -> str:
    clear = {name: effect for name, effect in effects.items() if effect.clear}
    if not clear:
        return f"{driver} shows no clear effect for any {ahead.by}."
    names = list(clear)
    sizes = [_size(clear[name], ahead.groups[name]) for name in names]
    middle = names[np.argsort(sizes)[len(names) // 2]]
    return (
        f"{driver} has a clear effect in {len(clear):,} of {len(effects):,} groups. In a middling "
        f"one, {middle}: {_effect_sentence(clear[middle], ahead)}"
    )


def _size(effect: Effect, group: Forecast) -> float:
    change = effect.contrasts[0].change.estimate
    return change if effect.relative else change / (group.history.abs().mean() or 1)


def _step(effect: Effect, contrast: Contrast) -> str:
    start, end = contrast.start, contrast.end
    if isinstance(start, str) or isinstance(end, str):
        return f"{effect.driver} “{end}” rather than “{start}”"
    if effect.by_percent and np.isclose(end, start * (1 + RISE)):
        return f"A {percent(RISE)} rise in {effect.driver}, from {number(start)} to {number(end)},"
    return f"{effect.driver} at {number(end, 4)} rather than {number(start, 4)}"


def _signed_range(change: Range, *, relative: bool = False) -> list[str]:
    if relative:
        return [f"{signed(round(100 * each, 1), 2)}%" for each in change]
    texts = spoken_range(*change)
    return [text if text[0] == MINUS or not text.strip("0.") else f"+{text}" for text in texts]


def _change(change: Range, base: float, level: str) -> str:
    estimate, low, high = _signed_range(change)
    share = f" ({signed(round(100 * change.estimate / base, 1), 2)}%)" if base > 0 else ""
    return f"about {estimate}{share}; the {level} range is {low} to {high}"


def _level(ahead: Forecast) -> str:
    return f"{number(100 * ahead.level, 6)}%"
