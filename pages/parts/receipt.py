"""What was assumed in reading the file, and the means to overrule each assumption."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from lr_core import Table
from lr_core.reading import ENCODINGS
from lr_core.workspace import ReadingChoices
from pages.parts import questions
from pages.server import state
from pages.widgets import inputs, views
from pages.widgets.text import plain

AUTOMATIC = "Automatic"
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"}
DECIMALS = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
DATE_ORDERS = {
    "dmy": "Day first: 31/12/2024",
    "mdy": "Month first: 12/31/2024",
    "ymd": "Year first: 2024/12/31",
    "ym": "A month: 202412",
    "yw": "A week: 202452",
    "yq": "A quarter: 20244",
    "yh": "A half-year: 20242",
    "swapped": "Half swapped by a spreadsheet",
    "md": "A day with no year: Dec 31",
}
SCRIPTS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Mac Roman",
}
ENCODING_NAMES = {
    name: f"{SCRIPTS[name]} ({name})" if name in SCRIPTS else name for name in ENCODINGS
}
TYPES = {"number": "Number", "date": "Date", "text": "Text or category"}
TURNS = {True: "Turn upright", False: "Leave as it is"}


def draw_notes(table: Table) -> None:
    with st.container():
        asked = [*state.workspace().as_read.questions.values(), *table.doubts]
        notes = table.notes or ("Read as it stands: nothing had to be assumed.",) * (not asked)
        st.markdown("\n".join(f"- {plain(note)}" for note in notes))
        needed = {None, *map(table.first_name, state.workspace().columns_needed())}
        needed |= state.workspace().columns_needed()
        in_use = [each for each in asked if each.column in needed]
        questions.ask(in_use)
        if others := [each for each in asked if each not in in_use]:
            views.section("Questions about other columns", partial(questions.ask, others))
        if len(table.layout.tables) > 1:
            titles = {
                row: f"{title or 'Table'} (row {row:,})" for row, title in table.layout.tables
            }
            inputs.select("Table", "table", titles, table.layout.header_row, _open_table, width=400)
        if len(table.layout.sheets) > 1:
            inputs.select(
                "Sheet", "sheet", table.layout.sheets, table.layout.sheet, _open_sheet, width=400
            )


def draw_settings() -> None:
    table, reading = state.workspace().as_read, state.workspace().reading
    layout = table.layout
    first, second, third = st.columns(3)
    with first:
        inputs.whole_number(
            "Header row (0 for none)",
            "header_row",
            reading.header_row,
            partial(_set, "header_row"),
            least=0,
            optional=True,
            placeholder=_automatic(layout.header_row),
        )
        if layout.sheet is None:
            _choice("Separator", "separator", SEPARATORS, SEPARATORS.get(layout.separator or ""))
            _choice("Encoding", "encoding", ENCODING_NAMES, layout.encoding)
    with second:
        inputs.bound(
            st.text_input,
            "Codes that mean missing, with ; between",
            "missing",
            "" if reading.missing is None else "; ".join(reading.missing) or "none",
            _set_missing,
            placeholder="Automatic; or type “none”",
        )
        _choice("Years across the top", "turn", TURNS, TURNS[layout.turned].lower())
        inputs.bound(
            st.toggle,
            "Keep total rows as data",
            "totals",
            reading.keep_totals,
            partial(_set, "keep_totals"),
        )
    with third:
        _for_columns(table, reading)
    usual = ReadingChoices(sheet=reading.sheet)
    if reading != usual:
        st.button("Go back to automatic reading", on_click=_propose, args=(usual,))


def _automatic(found: object) -> str:
    return AUTOMATIC if found is None else f"{AUTOMATIC} ({found})"


def _choice(label: str, option: str, words: dict[Any, str], found: str | None) -> None:
    value = getattr(state.workspace().reading, option)
    automatic = {None: _automatic(found if value is None else None)}
    inputs.select(label, option, automatic | words, value, partial(_set, option))


def _for_columns(table: Table, reading: ReadingChoices) -> None:
    names = list(table.frame.columns)
    column = st.selectbox(
        "Column", names, index=None, placeholder="All columns", key="reading column"
    )
    settings = [("Decimal mark", "decimal", DECIMALS), ("Date order", "date_order", DATE_ORDERS)]
    if column is not None:
        settings.insert(0, ("Type", "types", TYPES))
    columns = names if column is None else [column]
    for label, option, words in settings:
        chosen = dict(getattr(reading, option))
        values = {chosen.get(name) for name in columns}
        value = values.pop() if len(values) == 1 else None
        inputs.select(
            label, option, {None: AUTOMATIC} | words, value, partial(_set_for, option, columns)
        )


def _set(option: str, value: Any) -> None:
    _propose(replace(state.workspace().reading, **{option: value}))


def _set_for(option: str, columns: list[str], value: str | None) -> None:
    _propose(state.workspace().reading.answered(option, columns, value))


def _set_missing(text: str) -> None:
    codes = tuple(code.strip() for code in text.split(";") if code.strip())
    _set("missing", () if text.strip().lower() == "none" else codes or None)


def _open_table(header_row: int) -> None:
    _propose(replace(state.workspace().reading, header_row=header_row))


def _open_sheet(sheet: str) -> None:
    state.propose(lambda: state.desk().on_sheet(sheet))


def _propose(reading: ReadingChoices) -> None:
    state.propose(lambda: state.desk().read_as(reading))
