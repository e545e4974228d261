"""The reading options, validated on creation. None means that the reader detects the value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral

from lr_core.errors import DataError
from lr_core.wording import listing

ByColumn = str | Mapping[str, str] | None

_ALLOWED = {
    "decimal": (".", ","),
    "date_order": ("dmy", "mdy", "ymd", "ym", "yw", "yq", "yh", "md", "swapped"),
    "types": ("number", "date", "text"),
    "codes": ("missing", "values"),
}


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    decimal: ByColumn = None
    date_order: ByColumn = None
    types: ByColumn = None
    missing: Sequence[str] | None = None
    turn: bool | None = None
    codes: ByColumn = None
    # By row number: "data" keeps a row, and "total" leaves it out.
    rows: Mapping[int, str] | None = None

    def __post_init__(self) -> None:
        for option, allowed in _ALLOWED.items():
            given = getattr(self, option)
            for value in given.values() if isinstance(given, Mapping) else [given]:
                ways = listing((f'"{way}"' for way in allowed), "or")
                _require(value is None or value in allowed, option, value, ways)
        row, mark, codes = self.header_row, self.separator, self.missing
        is_row = row is None or (isinstance(row, Integral) and row >= 0)
        _require(is_row, "header_row", row, "a row number, or 0 for no header")
        is_mark = mark is None or (isinstance(mark, str) and len(mark) == 1 and mark.isascii())
        is_mark = is_mark and mark not in ('"', "\r", "\n", "\0")
        _require(is_mark, "separator", mark, 'one character, such as "," or ";"')
        is_list = isinstance(codes, list | tuple | set | frozenset)
        is_codes = codes is None or (is_list and all(isinstance(code, str) for code in codes))
        _require(is_codes, "missing", codes, 'a list of texts, such as ["-999"]')
        _require(self.turn in (None, True, False), "turn", self.turn, "True, False or None")
        rows = {} if self.rows is None else self.rows
        are_rows = isinstance(rows, Mapping) and all(
            isinstance(row, Integral) and way in ("data", "total") for row, way in rows.items()
        )
        _require(are_rows, "rows", rows, 'like {8: "data", 9: "total"}')

    def chosen(self, option: str, column: str) -> str | None:
        """The value of `decimal`, `date_order`, `types` or `codes` for one column."""
        given = getattr(self, option)
        return given.get(column) if isinstance(given, Mapping) else given

    def check_names(self, names: Sequence[str]) -> None:
        for option in _ALLOWED:
            given = getattr(self, option)
            for name in given if isinstance(given, Mapping) else ():
                if name not in names:
                    known = listing(f"“{column}”" for column in names)
                    raise DataError(
                        f"{option} names “{name}”, but there is no such column. "
                        f"The columns are {known}."
                    )


def _require(holds: bool, option: str, value: object, wanted: str) -> None:
    if not holds:
        raise DataError(f"{option} must be {wanted}, not {value!r}.")
