"""Total and average rows. A label raises the suspicion, and the arithmetic has to confirm it."""

from collections.abc import Iterable, Mapping

import numpy as np

from lr_core.reading.cells import Cells
from lr_core.reading.columns.column import Column, brief
from lr_core.reading.layout.total_arithmetic import Sums, pivot_subtotals, statistics_in
from lr_core.reading.layout.total_labels import (
    LONGEST_SUMMARY,
    Label,
    label_of,
    odd_rows,
    worded_rows,
)
from lr_core.table.notes import Reason
from lr_core.table.phrases.layout import LayoutReason

_MEASURES = 24
_GLANCE = 40
# The share of rows with like labels that must add up, for all of them to be subtotals.
_MOST = 0.8
# These are also people's names, so the figures must bear them out wherever they stand.
_NAMES_TOO = {"max", "min"}


def find_totals(cells: Cells, columns: Mapping[str, Column]) -> tuple[dict[int, str], list[str]]:
    """Reasons by position, and notes on rows that are labelled as totals but do not add up."""
    typed = list(columns.values())
    measures = [column.values for column in typed if column.kind == "number"][:_MEASURES]
    if not measures or len(cells) < 3:
        return {}, []
    worded = worded_rows(cells, typed)
    labels = _with_statistics_under(cells, typed, measures, worded)
    labels = labels or _closing_labels(cells, typed, len(cells) - 1)
    summary = min((at for at, label in labels.items() if label.is_summary), default=len(cells))
    totals = _subtotals(cells, typed, measures, worded, summary)
    if not totals and summary in labels and labels[summary].is_worded:
        totals = dict.fromkeys(pivot_subtotals(measures, summary), "is a total of other rows")
    totals |= _closing_totals(labels, measures, totals)
    is_apart = 0 < summary < len(cells) and cells.rows[summary] > cells.rows[summary - 1] + 1
    below = {at: label for at, label in labels.items() if at >= summary}
    if is_apart and all(label.is_odd and label.text for label in below.values()):  # "slope,2"
        totals = {
            at: Reason(LayoutReason.SET_APART, brief(below[at].text)) for at in below
        } | totals
    first = label_of(cells, typed, 0)
    if 0 not in totals and (reason := _verdict(first, 0, (1, len(cells)), measures, totals)):
        totals[0] = reason
    doubts = [
        f"Kept row {cells.rows[at]:,}: it is labelled “{brief(label.text)}”, "
        "but its figures do not prove it a sum or a mean of the other rows."
        for at, label in labels.items()
        if label.is_worded and at not in totals
    ]
    return totals, doubts


def _subtotals(
    cells: Cells, typed: list[Column], measures: list[np.ndarray], worded: np.ndarray, summary: int
) -> dict[int, str]:
    """Rows inside the table that sum the rows above them, or below them, or all the rest."""
    if len(worded) == 1 and (at := int(worded[0])) < summary:
        label = label_of(cells, typed, at)
        if label.could_be_a_name and not _verdict(label, at, (0, at), measures, []):
            worded = worded[:0]
    for is_worded, suspects in ((True, worded), (False, odd_rows(cells, typed))):
        is_inside = (suspects > 0) & (suspects < min(summary, len(cells) - 1))
        if not is_inside.any() or len(suspects) * 2 > len(cells) + 1:
            continue
        # A glance at the first of them spares a table with scattered blanks the rest.
        reach = suspects[min(_GLANCE, len(suspects) - 1)] + 1
        first = [values[:reach] for values in measures], suspects[: _GLANCE + 1]
        is_promising = len(suspects) <= _GLANCE or len(_beside_their_parts(*first, is_worded))
        if is_promising and len(found := _beside_their_parts(measures, suspects, is_worded)):
            return dict.fromkeys(found.tolist(), "is a total or an average of other rows")
        if is_worded and Sums(measures, suspects, True).together_match_the_rest(suspects):
            return dict.fromkeys(suspects.tolist(), "is a total of other rows")
    return {}


def _beside_their_parts(
    measures: list[np.ndarray], suspects: np.ndarray, is_worded: bool
) -> np.ndarray:
    sums = Sums(measures, suspects, is_worded)
    starts, stops = np.r_[0, suspects[:-1] + 1], np.r_[suspects[1:], len(measures[0])]
    for low, high in ((starts, suspects), (suspects + 1, stops)):
        match = sums.compare(suspects, low, high)
        is_telling = match.holds & (match.rows >= 2) & (match.is_sum | (match.digits >= 3))
        is_proven = is_telling.sum() >= (1 if is_worded else 2)
        if is_proven and match.holds.sum() >= _MOST * (high > low).sum():
            return suspects if is_worded else suspects[match.holds]
    return suspects[:0]


def _closing_labels(cells: Cells, typed: list[Column], last: int) -> dict[int, Label]:
    """The labels of the row `last`, and of the summary that it may be the end of."""
    labels: dict[int, Label] = {}
    for at in range(last, max(last - LONGEST_SUMMARY, 1), -1):
        label = label_of(cells, typed, at)
        if label.is_summary or not labels:
            labels[at] = label
        if not label.is_summary:
            break
    return labels


def _with_statistics_under(
    cells: Cells, typed: list[Column], measures: list[np.ndarray], worded: np.ndarray
) -> dict[int, Label]:
    """The labels of a summary that goes on under its last Total or Average, if there is one."""
    if not len(worded) or not 1 < len(cells) - (last := int(worded[-1])) <= LONGEST_SUMMARY:
        return {}
    labels = _closing_labels(cells, typed, last)
    if not _closing_totals(labels, measures, dict.fromkeys(worded[worded < last].tolist(), "")):
        return {}
    data = np.setdiff1d(np.arange(min(labels)), worded, assume_unique=True)
    is_average = not _lies_outside(measures, last, data, times=1)
    under = {at: label_of(cells, typed, at) for at in range(last + 1, len(cells))}
    for at, label in reversed(under.items()):
        is_unlike_data = is_average and _lies_outside(measures, at, data, times=2)
        if label.text.lower() in _NAMES_TOO:
            is_summary = _is_borne_out(label, measures, at, data)
        else:  # the next pupil may well equal the highest mark, but not the variance
            found = statistics_in(measures, at, data) - {"min", "max", "median", "range"}
            is_telling = bool(found or is_unlike_data) and not label.is_ordinary
            is_summary = label.is_summary or is_telling
        if is_summary:
            return labels | {row: its for row, its in under.items() if row <= at}
    return {}


def _lies_outside(measures: list[np.ndarray], at: int, data: np.ndarray, times: int) -> bool:
    """Whether most of a row's figures are some `times` larger or smaller than all the data."""
    stated = [abs(values) for values in measures if not np.isnan(values[at])]
    outside = sum(
        not ((sizes[data] >= sizes[at] / times).any() and (sizes[data] / times <= sizes[at]).any())
        for sizes in stated
    )
    return outside * 2 > len(stated)


def _is_borne_out(label: Label, measures: list[np.ndarray], at: int, data: np.ndarray) -> bool:
    found, word = statistics_in(measures, at, data), label.text.lower()
    return word in found if word in _NAMES_TOO else bool(found)


def _closing_totals(
    labels: Mapping[int, Label], measures: list[np.ndarray], subtotals: Mapping[int, str]
) -> dict[int, str]:
    """Once one row of a summary adds up, "Min" above it and all under it go too."""
    named = sorted(at for at, label in labels.items() if label.is_statistic)
    data = np.setdiff1d(np.arange(min(labels)), list(subtotals)) if named else np.arange(0)
    statistics: list[int] = []
    # A row that opens the summary may be the last of the data: the state SD.
    for at in named:
        is_inside = at > min(labels) and at - 1 not in data[-1:]
        is_trusted = is_inside and labels[at].text.lower() not in _NAMES_TOO
        if is_trusted or _is_borne_out(labels[at], measures, at, data):
            statistics.append(at)
        elif not is_inside:
            data = np.append(data, at)
    totals: dict[int, str] = {}
    for at in sorted(labels.keys() - subtotals.keys()):
        label, known = labels[at], [*subtotals, *totals]
        if reason := _verdict(label, at, (0, at), measures, [*known, *statistics]):
            totals[at] = reason
        elif totals and label.text and not label.is_statistic:
            totals[at] = Reason(LayoutReason.SUMMARY, brief(label.text))
        elif statistics and (reason := _verdict(label, at, (0, at), measures, known)):
            totals[at] = reason  # it counts them in, so they are data
            statistics = [row for row in statistics if row > at]
    for at in statistics if totals or len(statistics) > 2 else ():
        totals[at] = Reason(LayoutReason.SUMMARY, brief(labels[at].text))
    return totals


def _verdict(
    label: Label, at: int, over: tuple[int, int], measures: list[np.ndarray], known: Iterable[int]
) -> str | None:
    if label.is_ordinary:
        return None
    if not (label.is_worded or label.is_odd) and not any(
        _stands_out(values, at) for values in measures
    ):
        return None
    sums = Sums(measures, np.array([*known, at]), label.is_worded)
    match = sums.compare(np.array([at]), np.array(over[:1]), np.array(over[1:]))
    rows, digits, is_sum = int(match.rows[0]), int(match.digits[0]), bool(match.is_sum[0])
    adds_up = bool(match.holds[0]) and (rows >= 2 or label.is_worded)
    is_long_sum = adds_up and is_sum and digits + rows >= 6
    if label.is_worded and (label.is_odd or not label.could_be_a_name):
        is_total = adds_up or label.is_odd  # "Total" among years is no data, whatever it holds
    elif label.is_everyday:
        is_total = adds_up and not is_sum and match.in_most_columns[0] and digits >= 3
    elif label.is_worded:
        is_total = is_long_sum or (adds_up and match.in_most_columns[0])
    elif label.is_odd:  # a mean lies among the values, so it is easily hit by chance
        is_clear_sum = is_sum and (bool(label.text) or digits + rows > (3 if at else 5))
        is_total = adds_up and (is_clear_sum or (digits >= 3 and rows >= 3))
    else:  # 3 under 1 and 2 is chance; 445 under 120, 85 and 240 is not
        is_total = is_long_sum
    if not is_total:
        return None
    kind = (
        LayoutReason.TOTAL if is_sum else LayoutReason.AVERAGE if adds_up else LayoutReason.SUMMARY
    )
    return Reason(kind, brief(label.text))


def _stands_out(values: np.ndarray, at: int) -> bool:
    """A sum dwarfs its parts. The glance spares a clean file the arithmetic."""
    near = np.abs(values[max(at - 200, 0) : at + 200])
    return bool(np.count_nonzero(near >= abs(values[at])) == 1)
