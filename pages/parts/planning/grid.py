"""The drivers' values for each period ahead. An edited cell becomes a change to the plan."""

from typing import Any

import pandas as pd
import streamlit as st

from lr_core import DataError
from lr_core.analysis.forecasting import Forecast
from lr_core.workspace.plans import PlanChange
from lr_core.workspace.typed import Spelling, typeable
from pages.parts.planning import changes
from pages.server import state
from pages.widgets.text import plain

ROWS_IN_VIEW = 6


def draw(ahead: Forecast) -> None:
    group = None
    if ahead.groups:
        group = st.selectbox("Show the values for", list(ahead.groups), width=300)
    values = (ahead if group is None else ahead.groups[group]).plan
    values = values.head(changes.MOST_PERIODS_OFFERED)
    spellings = [(str(name), Spelling.of(ahead.table, name)) for name in values.columns]
    # Cells are text, so that 0,5 is not read as 5. Columns go by position, so that no name clashes.
    texts = pd.DataFrame(
        {
            str(place): [spelling.show(_rounded(value)) for value in values[name].tolist()]
            for place, (name, spelling) in enumerate(spellings)
        },
        index=pd.Index(map(ahead.clock.label, values.index), name="Period"),
        dtype="str",
    )
    session, work = st.session_state, state.workspace()
    # A grid keeps showing the typed text, so its key changes with every change and every edit.
    shown = (work.source.serial, work.recipe, group)
    key = f"plan grid {hash(shown)} {session.get('plan grid edits', 0)}"
    st.caption("The drivers' values ahead. Double-click a cell to change it.")
    with st.container():
        if refusals := session.pop("plan grid refusals", None):
            st.error(plain(" ".join(refusals[:3])))
    st.data_editor(
        texts,
        column_config={
            str(place): _column(ahead, name) for place, (name, _) in enumerate(spellings)
        },
        disabled=["_index"],
        height=35 * (min(len(texts), ROWS_IN_VIEW) + 1) + 3,
        key=key,
        on_change=_take_edits,
        args=(key, values.index, spellings, group),
        alt="The drivers' values for each period ahead",
    )


def _rounded(value: object) -> object:
    return float(f"{value:.6g}") if isinstance(value, float) and abs(value) < 1e6 else value


def _column(ahead: Forecast, name: str) -> Any:
    if ahead.table.kind(name) == "number":
        return st.column_config.TextColumn(name, alignment="right")
    return st.column_config.SelectboxColumn(name, options=changes.levels_of(name), required=True)


def _take_edits(
    key: str, periods: pd.Index, spellings: list[tuple[str, Spelling]], group: str | None
) -> None:
    session, edits, refusals = st.session_state, [], []
    for row, cells in session[key]["edited_rows"].items():
        period = typeable(periods[int(row)])
        for position, text in cells.items():
            name, spelling = spellings[int(position)]
            try:
                if (value := spelling.read(text or "")) is None:
                    raise DataError("Each period needs a value.")
                edits.append(PlanChange(name, "set", value, period, period, group))
            except DataError as error:
                refusals.append(f"{name} was not changed. {error}")
    session["plan grid edits"] = session.get("plan grid edits", 0) + 1
    session["plan grid refusals"] = refusals
    if edits:
        changes.add(*edits)
