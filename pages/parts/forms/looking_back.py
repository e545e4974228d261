"""The form for a column's change, or its earlier value."""

import streamlit as st

from lr_core import Table
from lr_core.table.roles import columns_with
from lr_core.table.steps import AnyStep, Change, Lag
from lr_core.table.time.timeline import time_columns

CHANGE, PERCENT, EARLIER = "change", "percent change", "earlier value"


def change_or_lag(table: Table, columns: list[str]) -> AnyStep | None:
    figures = [name for name in columns_with(table, "quantity") if name in columns]
    if not figures:
        st.caption("There is no column of figures to look back on.")
        return None
    what = st.selectbox("Work out the", [CHANGE, PERCENT, EARLIER])
    # The keys keep the choices when a new column joins the lists.
    column = st.selectbox("Of", figures, key="column to look back on")
    periods = st.number_input("Periods back", 1, 1_000_000, 1)
    times = [name for name in time_columns(table) if name in columns]
    others = [name for name in columns if name != column and table.kind(name) != "text"]
    clocks = list(dict.fromkeys([*times, "", *others]))
    time = st.selectbox("Time", clocks, format_func=_time, key=f"time of {clocks[0]}") or None
    groups = [name for name in columns if name not in (column, time)]
    groups.sort(key=lambda name: table.kind(name) != "text")
    by = st.selectbox("Within each", groups, index=None, placeholder="One series", key="series")
    usual = f"{column} {what}" if what != EARLIER else f"{column} before"
    usual += f", {periods} back" * (periods > 1)
    name = st.text_input("Name", placeholder=usual, key=f"name for {usual}").strip() or usual
    if what == EARLIER:
        return Lag(name, column, periods, time, by)
    return Change(name, column, periods, time, by, percent=what == PERCENT)


def _time(name: str) -> str:
    return name or "The order of the rows"
