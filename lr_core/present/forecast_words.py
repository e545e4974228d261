"""A Forecast in plain sentences, in the user's column names."""

from dataclasses import dataclass

from lr_core.analysis.forecasting import Forecast
from lr_core.analysis.forecasting.track_record import VALUES_NEEDED
from lr_core.present.driver_words import allowed_for
from lr_core.present.sentences import with_unit
from lr_core.wording import listing, number, percent, signed, spoken, spoken_range


@dataclass(frozen=True)
class RecordWords:
    """`worse` is set when the method lost to "same as last time", which the text says first."""

    text: str
    worse: bool


def headline(ahead: Forecast, of: str = "") -> str:
    """The last period's estimate and range. `of` names the group, such as "Store 3"."""
    estimate, low, high = spoken_range(*ahead.future.iloc[-1], spare=ahead.method == "line")
    opening = "With your assumption, expect" if ahead.what_if else "Expect"
    opening = f"{of}: {opening.lower()}" if of else opening
    return (
        f"{opening} {ahead.y} of about {with_unit(estimate, ahead.table.units.get(ahead.y))} "
        f"for {_last_period(ahead)}; "
        f"the {_level(ahead)} range is {low} to {high}."
    )


def total_sentence(ahead: Forecast) -> str:
    """The sum over the periods ahead, or the average of a y that has no sum, such as a price."""
    periods = len(ahead.periods)
    estimate, low, high = spoken_range(*ahead.total)
    text = f"about {estimate}; the {_level(ahead)} range is {low} to {high}."
    if periods == 1:
        return f"In the next {ahead.step_name}, {ahead.y} comes to {text}"
    average, low, high = spoken_range(*(each / periods for each in ahead.total))
    lifted = ""
    if ahead.total.estimate > 1.01 * abs(ahead.future["estimate"].sum()):
        lifted = " It is above the sum of the typical values, as a few periods come out far higher."
    if not ahead.adds_up:
        return (
            f"Over the next {ahead.clock.span(periods)}, {ahead.y} averages about {average}; the "
            f"{_level(ahead)} range is {low} to {high}."
        )
    return (
        f"Over the next {ahead.clock.span(periods)}, {ahead.y} adds up to {text} "
        f"That is an average of {average} per {ahead.step_name}.{lifted}"
    )


def line_sentence(ahead: Forecast) -> str:
    """What a spreadsheet's trendline gives for the last period."""
    value = spoken(ahead.line.iloc[-1], 4)
    return f"The plain straight line gives {value} for {_last_period(ahead)}."


def method_sentence(ahead: Forecast) -> str:
    if used := allowed_for(ahead):
        return f"Without the effects of {used}: {_method_words(ahead)} The effects are then added."
    return _method_words(ahead)


def _method_words(ahead: Forecast) -> str:
    y, step = ahead.y, ahead.step_name
    if ahead.method == "same":
        last = number(ahead.parts["trend"].iloc[-1], 6)
        return f"Every {step} ahead gets the last value of {y}, {last}."
    before, last = ahead.parts["trend"].iloc[-2:]
    if ahead.method == "line":
        return (
            f"The best-fit straight line through all of {y} is extended, at "
            f"{signed(last - before)} per {step}."
        )
    if ahead.method == "growth":
        first, second = ahead.parts["trend"].iloc[:2]
        return (
            f"The best-fit curve of steady growth through all of {y} is extended, at "
            f"{signed(100 * (second / first - 1))}% per {step}."
        )
    course = (
        "follows its long-run trend, bent at first towards its recent slope"
        if ahead.trending
        else "stays near it, as the history shows no clear trend"
    )
    season = f", with a season that repeats every {_seasons(ahead)}" if ahead.cycles else ""
    return f"The forecast starts from the smoothed latest level of {y} and {course}{season}."


def record_words(ahead: Forecast) -> RecordWords:
    record = ahead.track_record
    if not record.enough:
        text = (
            f"There is too little history of {ahead.y} for a track record, so this forecast is "
            f"untested. A record takes about {ahead.clock.span(VALUES_NEEDED)} in a row."
        )
        return RecordWords(text, worse=False)
    # Enough digits to show which of two close figures is the larger.
    close = record.worse and spoken(record.typical_miss) == spoken(record.same_miss)
    miss, same = (
        spoken(each, 6 if close else 3) for each in (record.typical_miss, record.same_miss)
    )
    beside = "" if ahead.method == "same" else f", against {same} for “same as last time”"
    reach = int(record.trials["ahead"].max())
    text = (
        f"Run again from {record.origins} earlier points, up to {ahead.clock.span(reach)} ahead "
        f"and knowing only what was known then, its typical miss (RMSE) was {miss}{beside}. Its "
        f"{_level(ahead)} range held in {percent(record.held)} of {record.count:,} trials."
    )
    if record.worse:
        how = "slightly worse" if record.typical_miss < 1.02 * record.same_miss else "worse"
        text = (
            f"On past values of {ahead.y}, this method did {how} than “same as last time”. {text}"
        )
    return RecordWords(text, record.worse)


def repeats_question(ahead: Forecast) -> str:
    done = "added up" if ahead.repeats == "sum" else "averaged"
    return f"The rows of {ahead.y} in the same {ahead.step_name} were {done}. Is that right?"


def unusual_sentence(ahead: Forecast) -> str | None:
    """Names the periods that the forecast ignores as unusual. None if there are none."""
    if len(ahead.unusual) == 0:
        return None
    periods = listing(map(ahead.clock.label, ahead.unusual), most=5)
    looks, does = ("looks", "it does") if len(ahead.unusual) == 1 else ("look", "they do")
    text = f"{periods[0].upper()}{periods[1:]} {looks} unusual, so {does} not steer the forecast."
    is_latest = bool(ahead.unusual[-1] == ahead.history.index[-1])
    return text + " If the latest value starts a new level, count it as usual." * is_latest


def what_if_sentence(ahead: Forecast) -> str | None:
    """None if there is no what-if."""
    what_if = ahead.what_if
    if what_if is None:
        return None
    changes = []
    if what_if.trend_change:
        changes.append(f"the trend changes by {signed(what_if.trend_change)} per {ahead.step_name}")
    sizes = ((what_if.step_percent, "%"), (what_if.step, ""))
    if steps := [signed(size) + unit for size, unit in sizes if size]:
        changes.append(
            f"{ahead.y} steps by {listing(steps)} from {ahead.clock.label(what_if.step_from)}"
        )
    last = ahead.future["estimate"].iloc[-1] - ahead.baseline["estimate"].iloc[-1]
    total = ahead.total.estimate - ahead.baseline_total.estimate
    in_total = f" and {signed(total)} in total" * ahead.adds_up
    return (
        f"Your assumption, which does not come from the data: {listing(changes)}. Against the "
        f"baseline, that makes {signed(last)} for {_last_period(ahead)}{in_total}."
    )


def _last_period(ahead: Forecast) -> str:
    return ahead.clock.label(ahead.periods[-1])


def _level(ahead: Forecast) -> str:
    return f"{number(100 * ahead.level, 6)}%"


def _seasons(ahead: Forecast) -> str:
    return " and every ".join(ahead.clock.span(round(cycle)) for cycle in ahead.cycles)
