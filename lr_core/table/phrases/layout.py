"""Notes, reasons and questions about the table's header and rows."""

from lr_core.table.phrases import Phrase


class LayoutNote(Phrase):
    LEFT_OUT = "Left out {rows}: it {reason}."
    LEFT_OUT_SEVERAL = "Left out {rows}: each {reason}."
    NO_HEADER = "Found no header, so the columns are numbered."
    TITLES = "Skipped {count}."
    UNITS = "Took the units from the row under the header."
    DETAILS = "Skipped {count} of details under the header."
    ROW_NAMES = "The header is one name short, so the first column was taken for row names."
    SHORT_HEADER = "The header has fewer names than the rows have cells. Names start at the left."
    FOOTNOTES = "Skipped {count} of notes under the table."
    FIRST_TABLE = "Opened the first of {count} tables."
    TURNED = (
        "Turned the table upright: each row of the file is now a column. "
        "Row numbers are the file's column numbers."
    )


class LayoutReason(Phrase):
    NOTE = "is a note, not data"
    REPEATED_HEADER = "repeats the header"
    FLAGS = "holds flags, not values"
    TOTAL = "is a total of the other rows"
    AVERAGE = "is an average of the other rows"
    SUBTOTAL = "is a total or an average of other rows"
    SUMMARY = "summarises the other rows"
    SET_APART = "stands apart under the table"
    CALLED_TOTAL = "is a total, as you said"


class LayoutQuestion(Phrase):
    ONE_ROW = "Is row {row:,}{label} data, or a total or an average of other rows?"
    SEVERAL_ROWS = "Are {count:,} rows, starting with row {row:,}{label}, data or totals?"
    DATA = "Data: keep in the table"
    TOTAL = "Total or average: leave out"
