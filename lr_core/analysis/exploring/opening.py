"""Guesses the x and y to show when a table is opened."""

from collections.abc import Iterator, Sequence
from itertools import chain

import pandas as pd

from lr_core.analysis.exploring.candidates import Standing, shortlist, standing_of
from lr_core.analysis.exploring.outcome import likelier_first, likeliest_first
from lr_core.analysis.exploring.predictor import clock_of, partners_of, predictors_of
from lr_core.errors import DataError
from lr_core.model.fit import fit
from lr_core.table.roles import columns_with, seen_values
from lr_core.table.table import Table, as_table


def guess_x_and_y(
    data: Table | pd.DataFrame, *, x: Sequence[str] = (), y: str | None = None
) -> tuple[str, str]:
    """The likeliest x and y that can be fitted, keeping any that is given.

    If no pair can be fitted, it returns the likeliest anyway, so that `fit` can name the cause.
    """
    table, chosen = as_table(data), (x,) if isinstance(x, str) else tuple(x)
    listed = shortlist(table)
    for name in (*chosen, *([] if y is None else [y])):
        if name not in table.questions:
            table.check(name)
    if chosen and y is not None:
        return chosen[0], y
    outcomes = _outcomes(table, listed, chosen) if y is None else iter([y])
    likeliest = next(outcomes, None)
    if likeliest is None:
        raise _nothing_to_fit(table)
    for outcome in chain([likeliest], outcomes):
        if not _has_values(table, outcome):
            continue
        # Trying a fit for every column is slow, so skip any that shares no rows with another.
        if outcome != likeliest and not (chosen or partners_of(table, outcome)):
            continue
        for predictor in chosen[:1] or predictors_of(table, listed, outcome):
            if _can_be_fitted(table, predictor, outcome):
                return predictor, outcome
    return _pair_with_a_fault(table, chosen, likeliest)


def _pair_with_a_fault(table: Table, x: tuple[str, ...], y: str) -> tuple[str, str]:
    others = [*x, *table.columns_of("number", "date"), *columns_with(table, "category")]
    others = [name for name in others if name != y]
    if not others:
        raise _nothing_to_fit(table)
    return x[0] if x else min(others, key=lambda name: standing_of(table, name)), y


def _outcomes(table: Table, listed: list[str], x: tuple[str, ...]) -> Iterator[str]:
    """Every column of numbers outside x, the likeliest y first."""
    names = [name for name in listed if table.kind(name) == "number" and name not in x]
    measured = [name for name in names if standing_of(table, name) == Standing.MEASUREMENT]
    usable = [name for name in listed if standing_of(table, name) <= Standing.TIME]
    if len(measured) == len(usable) == 2:
        measured = likelier_first(table, *measured)
    else:
        measured = likeliest_first(table, measured, is_series=clock_of(table, listed) is not None)
    yield from measured
    last_first = table.columns_of("number")[::-1]
    rest = [name for name in last_first if name not in (*x, *measured)]
    yield from sorted(rest, key=lambda name: standing_of(table, name))


def _has_values(table: Table, y: str) -> bool:
    is_usable = y not in table.questions and table.kind(y) == "number"
    return is_usable and len(seen_values(table, y)) > 1


def _can_be_fitted(table: Table, x: str, y: str) -> bool:
    try:
        fit(table, y=y, x=x)
    except DataError:
        return False
    return True


def _nothing_to_fit(table: Table) -> DataError:
    numeric = table.columns_of("number")
    if len(numeric) > 1:
        return DataError("Every column of numbers is an x, so none is left for y. Drop one x.")
    if not numeric:
        return DataError(
            "No column holds numbers, so there is nothing to fit. If one should, check how the "
            "file was read on the Data page."
        )
    return DataError(
        f"Only “{numeric[0]}” holds numbers, and a line needs two columns: an x and a y. If "
        "another should, check how the file was read on the Data page."
    )
