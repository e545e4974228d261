"""Read x from a measured y: the file's unknowns, pasted readings, and the standards read back."""

import streamlit as st

from lr_core import Fit, Table
from lr_core.analysis import bulk, calibration
from lr_core.model.inverse import group_factor
from lr_core.present.exports import read_off
from lr_core.workspace.readings import could_be_a_list, readings_table
from lr_core.workspace.typed import Spelling
from pages.server import state
from pages.widgets import inputs, views
from pages.widgets.pasted import paste_or_upload, table_of
from pages.widgets.text import plain

SECTION = "Read x from a measured y"
ON_SHOW = "readings on show"


def readings_on_show(line: Fit) -> read_off.Readings | None:
    """The pasted readings, for the exports. None while the section is folded."""
    if not views.is_open(SECTION):
        return None
    drawn_for, readings = state.visitor().memo.get(ON_SHOW, (None, None))
    return readings if drawn_for is line else read_off.Readings()


def draw(line: Fit, unknown_rows: int) -> None:
    x, y, label = line.curves[0].column, line.choices.y, state.workspace().in_use.label
    st.caption(plain(read_off.key(line)))
    state.visitor().memo.pop(ON_SHOW, None)
    if unknown_rows:
        found = state.remember("unknowns", line, lambda: calibration.read_off_unknowns(line))
        shown = bulk.with_labels(found, line.table, label)
        views.answers(shown, f"{x} for rows of the file", (line, label), x)
    _pasted(line, x, y)
    if not line.curves[0].calendar:
        _standards(line, label)


def _pasted(line: Fit, x: str, y: str) -> None:
    weight, is_read, group = None, True, None
    serial = state.workspace().source.serial
    if (by := group_factor(line)) is not None:
        group = st.selectbox(
            plain(f"{by.column} of these readings"),
            by.levels,
            key=f"readings group {serial}",
            persist_state="session",
        )
    if (column := line.choices.weights_column) is not None:
        label = plain(f"{column} of these readings")
        weight, is_read = inputs.entered(
            label,
            Spelling.of(line.table, column).read,
            key=f"readings weight {serial}",
            persist_state="session",
        )
        st.caption("A reading with no weight of its own takes the harmonic mean of the weights.")
    if (pasted := _readings(line, y)) and is_read:
        given = (line, pasted, weight, group)
        found = state.remember("read off", given, lambda: calibration.read_off_pasted(*given))
        views.answers(found, f"{x} for pasted readings", given, x)
        state.visitor().memo[ON_SHOW] = (line, read_off.Readings(found))


def _readings(line: Fit, y: str) -> Table | None:
    text, upload = paste_or_upload("readings", plain(f"Readings of {y}, one on each line"))
    if upload is not None or not text.strip():
        return table_of("readings", text, upload)
    spelling, is_list = Spelling.of(line.table, y), False
    if could_be_a_list(text, spelling, line.extent[y]):
        ways = {"One reading": False, "Two readings": True}
        if (chosen := st.radio(f"What is {text.strip()}?", list(ways), index=None)) is None:
            return None
        is_list = ways[chosen]
    given = (text, y, spelling, is_list)
    return state.remember("readings rows", given, lambda: readings_table(*given))


def _standards(line: Fit, label: str | None) -> None:
    back = state.remember("read back", line, lambda: calibration.read_back(line))
    st.markdown("**Each standard, read back**")
    if warning := read_off.recovery_warning(line, back):
        st.warning(plain(warning))
    views.answers(bulk.with_labels(back, line.table, label), read_off.STANDARDS, (line, label))
