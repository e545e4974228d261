"""Times of day and durations, as numbers of hours, minutes or seconds."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pyarrow as pa

from lr_core.reading.columns.cell_patterns import Group, Shapes, shape_of
from lr_core.reading.columns.column import ENOUGH, Column, unread_cells
from lr_core.reading.columns.date_values import clock_seconds, time_spans
from lr_core.table.phrases.dates import DateNote, DateQuestion, DateReason
from lr_core.table.table import Question, Reply
from lr_core.table.vocabulary import clock_unit, names_part, names_time

SECONDS_IN = {"hours": 3600, "minutes": 60, "seconds": 1}
_FIGURE = re.compile(r"[-\d.,]*")
_FRACTION = r"(?:[.,](?P<f>9+))?"
_HALF = r" ?(?P<half>[ap])\.?m\.?"
_WORDS = {"D": "d(?:ays?)?", "H": "h(?:(?:ou)?rs?)?", "M": "m(?:in(?:ute)?s?)?"}
_PATTERNS = [
    # a:b is h:mm or m:ss. D, H, M and S are days to seconds, and f is a fraction.
    r"(?P<a>9{1,4}):(?P<b>99)",
    r"(?P<M>9{1,4}):(?P<S>99)[.,](?P<f>9+)",
    rf"(?:(?P<D>9+)(?: days?,? |d |\.))?(?P<H>9{{1,5}}):(?P<M>99):(?P<S>99){_FRACTION}",
    rf"(?P<H>99?)(?:[:.](?P<M>99)(?::(?P<S>99){_FRACTION})?)?{_HALF}",
    r"(?P<H>99?)(?:h|:(?=99 ?(?:h|uhr)))(?P<M>99)(?: ?(?:h|uhr))?",
    r"(?P<worded>(?:P(?=.*T))?(?:(?P<D>9+) ?{D},? ?)?T?(?:(?P<H>9+) ?{H},? ?)?".format(**_WORDS)
    + rf"(?:(?P<M>9+) ?{_WORDS['M']},? ?)?(?:(?P<S>9+){_FRACTION} ?s(?:ec(?:ond)?s?)?)?)",
    *(rf"(?P<worded>(?P<{role}>9+)[.,](?P<f>99?) ?{word})" for role, word in _WORDS.items()),
    r"(?P<worded>(?P<S>99?)[.,](?P<f>9+))",
]
_BY_CHANCE = 1e-3


@dataclass(frozen=True)
class _TimeShape:
    roles: str  # what each digit stands for, as in a DateShape
    half_day: str
    is_worded: bool
    sign: int


@lru_cache(maxsize=1024)
def _time_shape(shape: str) -> _TimeShape | None:
    text = " ".join(shape.split())
    for pattern in _PATTERNS if "9" in text else ():
        if found := re.fullmatch(f"-?{pattern}", text, re.IGNORECASE):
            parts = found.groupdict("")
            roles = "".join(name * len(part) for name, part in parts.items() if len(name) == 1)
            half, sign = parts.get("half", "").lower(), -1 if text[0] == "-" else 1
            return _TimeShape(roles, half, "worded" in parts, sign)
    return None


def is_time(shape: str) -> bool:
    """Whether a shape can only be a time, unlike 25m or 58.3, which depend on their column."""
    time = None if _FIGURE.fullmatch(shape) else _time_shape(shape)
    return bool(time and (not time.is_worded or len(set(time.roles) - {"f"}) > 1))


def read_times(shapes: Shapes, name: str, kind: str | None) -> Column | None:
    """Reads times or durations; None if too few cells are such. `kind` is the user's choice."""
    groups = list(shapes.groups(_time_shape))
    # Bare numbers count as seconds only in a column that has m:ss.f times. Elsewhere their unit is
    # unknown.
    if not any(re.search("MS+f", group.meaning.roles) for group in groups):
        groups = [group for group in groups if not _FIGURE.fullmatch(group.example)]
    seconds = np.full(len(shapes.cells), np.nan)
    lacks_unit = np.zeros(len(seconds), dtype=bool)
    for group in groups:
        seconds[group.positions] = _seconds(group)
        lacks_unit[group.positions] = "a" in group.meaning.roles
    found = np.count_nonzero(~np.isnan(seconds))
    if not found or (found < ENOUGH * shapes.stated and not kind):
        return None
    if not any(is_time(shape_of(group.example)) for group in groups):
        # With no clear time in the column, require two different units (5 min, 1 h). Upper-case
        # cells such as 3M may be labels and do not count.
        units = {group.meaning.roles[0] for group in groups if not group.example.isupper()}
        if len(units) < 2 or found < shapes.stated:
            return None
    lead = (
        _leading_unit(seconds[lacks_unit], seconds[~lacks_unit], name)
        if lacks_unit.any()
        else "hours"
    )
    if lead == "minutes":
        seconds[lacks_unit] /= 60
    longest = np.nanmax(abs(seconds))
    unit = next((unit for unit, length in SECONDS_IN.items() if longest >= length), "seconds")
    if lacks_unit.any() or any(group.meaning.half_day for group in groups):
        unit = lead
    values = seconds / SECONDS_IN[unit or "hours"]
    at = int(np.argmin(np.isnan(values)))
    cell = shapes.cells[at].as_py().strip()
    example = f"{cell} is {values[at]:.4g} {unit}".strip()
    is_named = names_time(name) or names_part(name, "clock") or names_part(name, "duration")
    # Ratios and scores have colons too: 1:10, 1:20, 1:80.
    is_varied = len(np.unique(values[~np.isnan(values)][:1000] // 1)) > 2
    if not (kind or unit or is_named or (is_varied and found == sum(map(len, groups)))):
        answers = (
            Reply("text", DateQuestion.TEXT),
            Reply("number", DateQuestion.TIMES.format(example=example)),
        )
        text = DateQuestion.COLONS.format(name=name, cell=cell)
        return Column("text", shapes.cells, doubt=Question(name, "types", text, answers))

    is_clock = lead != "minutes" and not any(group.meaning.is_worded for group in groups)
    is_clock = is_clock and not names_part(name, "duration")
    note = DateNote.SIXTIETHS if not unit else DateNote.CLOCK if is_clock else DateNote.DURATION
    failed = np.flatnonzero(shapes.filled() & np.isnan(values))
    unread = unread_cells(shapes.cells, failed, DateReason.NO_TIME)
    column = Column("number", values, unread, unit, {note: example})
    if kind == "date":
        start = np.datetime64("2001-01-01", "us")
        moments = start + time_spans(_counted_past_midnight(seconds / 3600)[0] * 3600)
        return Column("date", moments, unread, remarks={DateNote.MADE_UP_DAY: ""})
    is_within_a_day = np.nanmin(seconds) >= 0 and 43_200 < longest <= 86_400
    may_pass_midnight = is_clock and is_within_a_day and not kind
    return _past_midnight(column, shapes, name) if may_pass_midnight else column


def read_duration(text: str, unit: str) -> float | None:
    """A typed 9:15 or 1h 25m in a column's unit. None if the text is no such thing."""
    for group in Shapes(pa.chunked_array([[text.strip()]], pa.string())).groups(_time_shape):
        is_figure = _FIGURE.fullmatch(group.example)
        if not is_figure and not np.isnan(seconds := _seconds(group)[0]):
            is_in_minutes = "a" in group.meaning.roles and unit in ("minutes", "seconds")
            return float(seconds / (60 if is_in_minutes else 1) / SECONDS_IN.get(unit, 3600))
    return None


def _seconds(group: Group[_TimeShape]) -> np.ndarray:
    """Each cell in seconds, with a:b taken as h:mm. NaN for an invalid time."""
    roles = group.meaning.roles.replace("a", "H").replace("b", "M")
    return group.meaning.sign * clock_seconds(group, roles, group.meaning.is_worded)


def _leading_unit(pairs: np.ndarray, others: np.ndarray, name: str) -> str:
    """The unit of a in a:b cells: "hours", "minutes", or "" if there is no evidence."""
    pairs, others = pairs[abs(pairs) > 0], others[abs(others) > 0]
    if len(pairs) and len(others):  # the two readings are 60 times apart
        is_far = np.median(abs(pairs)) > 60**0.5 * np.median(abs(others))
        return "minutes" if is_far else "hours"
    return clock_unit(name)


def _counted_past_midnight(hours: np.ndarray) -> tuple[np.ndarray, float]:
    """The hours with 24 added after each midnight, and the chance that random times would fit."""
    is_known = ~np.isnan(hours)
    known, running = hours[is_known], hours.copy()
    for way in (1, -1):  # the newest row may come first
        steps = way * np.diff(known)
        if len(steps) and (steps % 24).max() < 12 and steps.min() < 0:
            days = way * np.cumsum(np.append(0, steps < 0))
            running[is_known] += 24 * (days - days.min())
            return running, ((steps % 24).max() / 24) ** np.count_nonzero(steps)
    running[hours < 12] += 24
    spread = np.ptp(running[is_known])
    if spread < 12 < np.ptp(known):  # the times cluster around midnight
        return running, min(len(known) * (spread / 24) ** (len(known) - 1), 0.5)
    return hours, 1.0


def _past_midnight(column: Column, shapes: Shapes, name: str) -> Column:
    hours = np.asarray(column.values)
    running, chance = _counted_past_midnight(hours)
    if chance == 1:
        return column
    at = int(np.argmax(running > hours))
    cell = shapes.cells[at].as_py().strip()
    # Convert without asking only within 24 hours. Over several days, the user may want the time of
    # day.
    if chance < _BY_CHANCE and np.nanmax(running) - np.nanmin(running) <= 24:
        remarks: dict[str, str] = {DateNote.PAST_MIDNIGHT: f"{cell} is {running[at]:.4g} hours"}
        return replace(column, values=running, unit="hours", remarks=remarks)
    answers = (
        Reply("number", DateQuestion.SAME_DAY),
        Reply("date", DateQuestion.NEXT_DAY.format(cell=cell)),
    )
    text = DateQuestion.MIDNIGHT.format(name=name)
    return replace(column, question=Question(name, "types", text, answers))
