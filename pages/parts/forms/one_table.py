"""The forms that filter, summarise, rename and work out a column."""

from typing import Any

import streamlit as st

from lr_core import Table
from lr_core.table.roles import columns_with, role_of
from lr_core.table.steps import (
    PERIODS,
    AnyStep,
    KeepCategories,
    KeepRange,
    NewColumn,
    Rename,
    Summarise,
    not_for_adding,
)
from lr_core.table.values import categories_of
from lr_core.workspace.typed import Spelling
from pages.server import state
from pages.widgets import inputs
from pages.widgets.text import plain

OPERATIONS = {"+": "plus", "-": "minus", "*": "times", "/": "over"}
MOST_CATEGORIES_LISTED = 2000


def keep_rows(table: Table, columns: list[str]) -> AnyStep | None:
    name = st.selectbox("Keep rows by", columns)
    if table.kind(name) == "text":
        listed = categories_of(table, name)[1][:MOST_CATEGORIES_LISTED]
        levels = st.multiselect(plain(f"Where {name} is"), listed, accept_new_options=True)
        return KeepCategories(name, tuple(levels)) if levels else None
    cells = table.frame[name].dropna()
    if cells.empty:
        return None
    # The fields start blank, for no limit: a rounded minimum or maximum could exclude its own row.
    spelling = Spelling.of(table, name)
    (low, has_low), (high, has_high) = (
        inputs.entered(
            label, spelling.read, placeholder=spelling.show(end), key=f"{label} of {name}"
        )
        for label, end in (("From", cells.min()), ("Up to", cells.max()))
    )
    return KeepRange(name, low, high) if has_low and has_high else None


def summarise(table: Table, columns: list[str]) -> AnyStep | None:
    how: Any = st.selectbox("Take the", ["sum", "mean", "count"])
    likely = [name for name in columns_with(table, "time", "category") if name in columns]
    by = st.selectbox("For each", list(dict.fromkeys([*likely, *columns])))
    period = None
    if table.kind(by) == "date":
        period = st.selectbox("Period", list(PERIODS), index=2)
    groups = [name for name in columns if name != by]
    groups.sort(key=lambda name: role_of(table, name) != "category")
    per = st.selectbox("And for each", groups, index=None, placeholder="Nothing else")
    if how != "sum":
        return Summarise(by, how, period, per=per)
    figures = columns_with(table, "quantity")
    averaged = st.multiselect("But average", figures, not_for_adding(table), placeholder="None")
    return Summarise(by, "sum", period, tuple(averaged), per)


def rename(table: Table, columns: list[str]) -> AnyStep | None:
    y = state.workspace().in_use.y
    column = st.selectbox("Rename", columns, columns.index(y) if y in columns else 0)
    name = st.text_input("New name", column, autocomplete="off").strip()
    unit = had = table.units.get(column, "")
    if table.kind(column) == "number":
        unit = st.text_input("Unit", had, key=f"unit of {column} {had}", autocomplete="off").strip()
    if not name or (name, unit) == (column, had):
        return None
    return Rename(column, name, None if unit == had else unit)


def new_column(table: Table, columns: list[str]) -> AnyStep | None:
    figures = [name for name in columns if table.kind(name) != "text"]
    if not figures:
        return None
    figures.sort(key=lambda name: role_of(table, name) != "quantity")
    left = st.selectbox("Take", figures)
    operation = st.selectbox(
        "Operation", list(OPERATIONS), format_func=OPERATIONS.__getitem__, index=2
    )
    right: str | float | None = st.selectbox("Column", figures, index=None, placeholder="A number")
    if right is None:
        spelling = Spelling.of(table, left if operation in "+-" else None).for_change()
        right, _ = inputs.entered("Number", spelling.read, value="1")
    if right is None:
        return None
    unnamed = NewColumn("", left, operation, right)
    name = st.text_input("Name", placeholder=unnamed.formula)
    return NewColumn(name.strip() or unnamed.formula, left, operation, right)
