"""Notes, reasons and questions about columns of numbers and of text."""

from lr_core.table.phrases import Phrase


class NumberNote(Phrase):
    DECIMAL_COMMA = "Read a comma as the decimal mark in {columns}: {example}."
    DECIMAL_POINT = "Read a point as the decimal mark in {columns}: {example}."
    THOUSANDS = "Dropped the thousands marks in {columns}: {example}."
    BRACKETS = "Read brackets as a minus sign in {columns}: {example}."
    DASH = "Read an accounting dash as 0 in {columns}."
    FLAGS = "Ignored flags after figures in {columns}: {example}."
    UNIT = "Read the letters after the figures as a unit in {columns}: {example}."
    ONE_UNIT = "Converted to one unit in {columns}: {example}."
    MULTIPLES = "Multiplied out short forms in {columns}: {example}."
    SHARES = "Read fractions among percentages as percentages in {columns}: {example}."
    SIDES = "Gave debits and credits opposite signs in {columns}: {example}."
    WORDS = "Read {columns} as numbers, so a cell such as “{example}” has no value."
    CODE = "Read a code as missing in {columns}: {example}, far outside the other values."
    LONG_DIGITS = "Kept {columns} as text: {example} has too many digits for a number."
    LEADING_ZEROS = "Kept {columns} as text, because of leading zeros as in {example}."
    SPELLINGS = "Read spellings of one category as the same in {columns}: {example}."


class NumberReason(Phrase):
    MARKED_MISSING = "is marked missing"
    TEXT = "is text"
    LIMIT = "is a limit, not a value"
    ERROR = "is a spreadsheet error"
    INFINITE = "is infinite"
    TOO_LARGE = "is too large"
    OTHER_MARK = "has another decimal mark"
    OTHER_UNIT = "is in another unit"
    OTHER_CURRENCY = "is in another currency"
    UNREADABLE = "cannot be read"


class NumberQuestion(Phrase):
    MARK = "In “{column}”, the {symbol} in {cell} could be a decimal mark or a thousands mark."
    TYPE = "“{column}” was kept as text, because “{cell}” could be a label. Does it hold numbers?"
    CODE = "In “{column}”, {code} lies far outside the other values. Is it a code for missing?"


class NumberAnswer(Phrase):
    READS_AS = "{cell} is {value}"
    BETWEEN = "between {low} and {high}"
    NUMBERS = "Numbers: {reading}"
    NO_VALUE = "“{cell}” has no value"
    LABELS = "Labels, as written"
    MISSING = "{code} means missing"
    VALUE = "{code} is a real value"
