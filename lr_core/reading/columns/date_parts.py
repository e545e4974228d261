"""A date made from its parts in several columns: year, month and day, or day and time."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import sample
from lr_core.reading.columns.cell_kinds import cell_kind
from lr_core.reading.columns.cell_patterns import Shapes
from lr_core.reading.columns.column import Column, Unread
from lr_core.reading.columns.date_values import MICROSECONDS_A_DAY, NO_MOMENT
from lr_core.reading.columns.dates import NO_YEAR, read_dates
from lr_core.reading.columns.month_names import month_number
from lr_core.table.vocabulary import names_part, names_years
from lr_core.wording import listing

_COLUMNS_SEARCHED = 12


def with_joined_date(columns: Mapping[str, Column]) -> dict[str, Column]:
    columns = {name: _in_its_year(name, columns) for name in columns}
    has_dates = any(column.kind == "date" for column in columns.values())
    if not has_dates and "Date" not in columns and (dates := _from_parts(columns)):
        columns = {"Date": dates, **columns}
    if "Date and time" not in columns and (moments := _with_clock(columns)):
        columns = {"Date and time": moments, **columns}
    return columns


def _in_its_year(name: str, columns: Mapping[str, Column]) -> Column:
    """Mar 10 needs no made-up year if another column has the real one."""
    column = columns[name]
    for year_name in filter(names_years, columns) if NO_YEAR in column.remarks else ():
        if (year := _years(year_name, columns[year_name])) is not None:
            days = np.asarray(column.values)
            months = days.astype("M8[M]")
            starts = _counted((year - 1970) * 12 + months.view(np.int64) % 12, "M8[M]")
            dates = starts + (days - months)
            dates[dates.astype("M8[M]") != starts] = NO_MOMENT
            made = _made(dates, column.gaps(), [year_name, name])
            return replace(made, unread=column.unread + made.unread)
    return column


def _from_parts(columns: Mapping[str, Column]) -> Column | None:
    names = list(columns)[:_COLUMNS_SEARCHED]
    for at, name in enumerate(names):
        if (month := _months(name, columns[name])) is None:
            continue
        beside = names[max(at - 1, 0) : at] + names[at + 1 : at + 2]
        for year_name in [*filter(names_years, names), *beside]:
            if (year := _years(year_name, columns[year_name])) is None:
                continue
            starts = _counted((year - 1970) * 12 + month - 1, "M8[M]")
            day_name = next((other for other in names if _holds_days(other, columns[other])), None)
            if day_name is None:
                return _made(starts, np.isnan(month), [year_name, name])
            day = np.asarray(columns[day_name].values)
            dates = starts + _counted(day - 1, "m8[D]")
            dates[(dates.astype("M8[M]") != starts) | (day % 1 != 0)] = NO_MOMENT
            return _made(dates, np.isnan(month + day), [year_name, name, day_name])
    return None


def _months(name: str, column: Column) -> np.ndarray | None:
    if column.kind == "number":
        if not names_part(name, "month") or column.unit:
            return None
        values = np.asarray(column.values)
        is_month = (values >= 1) & (values <= 12) & (values == np.floor(values))
        # A thirteenth month is often the year's average.
        is_calendar = is_month.mean() > 0.75 and np.nanmax(values) <= 13
        return np.where(is_month, values, np.nan) if is_calendar else None
    if not column.levels or len(column.levels) > 36:
        return None
    numbers = [month_number(level) for level in column.levels]
    fewest = 1 if names_part(name, "month") else 2
    if len(set(numbers) - {None}) < fewest or numbers.count(None) * 4 > len(numbers):
        return None
    places = pc.index_in(column.values, pa.array(column.levels))
    return pc.take(pa.array(numbers, pa.float64()), places).to_numpy()


def _years(name: str, column: Column) -> np.ndarray | None:
    if column.kind != "number":
        return None
    # The year is often written only beside its first month.
    year = pd.Series(column.values).ffill().to_numpy()
    if not ((year >= 1600) & (year <= 2200) & (year == np.floor(year))).all():
        return None
    # Sales of 1850 and 2100 beside months are no years.
    return year if names_years(name) or (np.diff(np.unique(year)) == 1).all() else None


def _holds_days(name: str, column: Column) -> bool:
    return column.kind == "number" and names_part(name, "day") and not (column.values > 31).any()


def _counted(counts: np.ndarray, unit: str) -> np.ndarray:
    whole = np.where(np.isnan(counts), NO_MOMENT.view(np.int64), counts)
    return whole.astype(np.int64).view(unit)


def _with_clock(columns: Mapping[str, Column]) -> Column | None:
    """Needs a header such as Time, since a pace of 5:30 beside a date is no time of day."""
    names = list(columns)[:_COLUMNS_SEARCHED]
    dated = [name for name in names if columns[name].kind == "date"]
    for name in names if dated else ():
        if columns[name].kind != "text" or not names_part(name, "clock"):
            continue
        date_name = min(dated, key=lambda other: abs(names.index(other) - names.index(name)))
        days = np.asarray(columns[date_name].values)
        has_times = (days[~np.isnat(days)].view(np.int64) % MICROSECONDS_A_DAY).any()
        if has_times or columns[date_name].question:
            continue
        if (clock := _clock(columns[name].values)) is not None:
            return _made(days + clock, np.isnat(days) | columns[name].gaps(), [date_name, name])
    return None


def _clock(cells: pa.ChunkedArray) -> np.ndarray | None:
    """The time since midnight. None if the figures run past a day, as durations do."""
    if "clock" not in map(cell_kind, sample(cells)):
        return None
    encoded = cells.combine_chunks().dictionary_encode()
    texts = pa.chunked_array([pc.binary_join_element_wise("1970-01-01", encoded.dictionary, " ")])
    read = read_dates(Shapes(texts), "", None, expected=False, forced=False)
    if read is None or "clock" in map(
        cell_kind, encoded.dictionary.filter(read.gaps()).to_pylist()
    ):
        return None
    times = np.append(read.values, NO_MOMENT).view("m8[us]")
    return times[pc.fill_null(encoded.indices, -1).to_numpy()]


def _made(dates: np.ndarray, is_blank: np.ndarray, parts: list[str]) -> Column:
    failed = np.flatnonzero(np.isnat(dates) & ~is_blank)
    unread = (Unread(failed, ["is no real date"], np.zeros_like(failed)),) if len(failed) else ()
    remarks = {"Made {columns} from {example}.": listing(f"“{name}”" for name in parts)}
    return Column("date", dates.astype("M8[us]"), unread, remarks=remarks)
