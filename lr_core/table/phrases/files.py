"""Notes and reasons about opening a text file or a workbook."""

from lr_core.table.phrases import Phrase

CALCULATE = "Open the workbook in a spreadsheet program, save it once, and open it here again."


class FileNote(Phrase):
    ENCODING = "Read the text in the encoding {encoding}."
    ONE_NUMBER = "Read {example} as one number. If it is two, choose the separator “,”."
    TWO_NUMBERS = "Read {example} as two numbers. If it is one, choose the decimal mark “,”."
    SHEET = "Opened the sheet “{sheet}”, one of {count}."
    MERGED = "Gave the value of each merged cell in {columns} to all the rows that it spans."
    UNCALCULATED = f"Formulas in {{columns}} have no stored value, so they are blank. {CALCULATE}"
    ALL_PERCENTAGES = "Read all of {columns} as percentages, as most cells there are formatted."
    NO_PERCENTAGES = "Only some cells in {columns} are formatted as percentages, so 45% is 0.45."
    DAY_NUMBERS = "Read the unformatted numbers in {columns} as the dates or times around them."


class FileReason(Phrase):
    OVERLONG = "has more cells than the table has columns"
