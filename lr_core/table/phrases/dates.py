"""Notes, reasons and questions about columns of dates and times."""

from lr_core.table.phrases import Phrase

ORDER_WORDS = {
    "dmy": "day first",
    "mdy": "month first",
    "ymd": "year first",
    "ym": "year and month",
    "yq": "year and quarter",
    "yh": "year and half-year",
    "yw": "year and week",
    "md": "month and day",
}


class DateNote(Phrase):
    """A member that is named after a `date_order` says that the column was read in that order."""

    DMY = "Dates in {columns} are day first: {example}."
    MDY = "Dates in {columns} are month first: {example}."
    YMD = "Dates in {columns} are year first: {example}."
    YM = "Read {columns} as months with their year: {example}."
    YQ = "Read {columns} as quarters with their year: {example}."
    YH = "Read {columns} as half-years: {example}."
    YW = "Read {columns} as weeks with their year: {example}."
    US_WEEKS = (
        "There is a week 53 in {columns} that the ISO calendar lacks, so its weeks were taken to "
        "start on Sundays and on 1 January, as in the US."
    )
    MD = "The dates in {columns} have no year, so one was assumed: {example}."
    SWAPPED = "Swapped day and month back in {columns} wherever both are 12 or less: {example}."
    REMARK = "Passed over remarks after the dates in {columns}: {example}."
    DAY_NUMBERS = "Read a spreadsheet's day numbers as dates in {columns}: {example}."
    SEASONS = "Read a span of two years as its first in {columns}: {example}."
    ONE_ZONE = "Kept the times in {columns} as written, without their time zone."
    ZONES = (
        "The time zone changes in {columns}, so all its times are on the first row's clock. "
        "Summaries still use the local day."
    )
    MADE = "Made {columns} from {example}."
    HOURS_END = "The hours run from 1 to 24, so {columns} gives the start of each."
    CLOCK = "Read the times in {columns} as numbers: {example}."
    DURATION = "Read the durations in {columns} as numbers: {example}."
    SIXTIETHS = "Read {columns} as hours if it is h:mm, and as minutes if it is m:ss: {example}."
    PAST_MIDNIGHT = "Read the times in {columns} as hours that run on past midnight: {example}."
    MADE_UP_DAY = "The times in {columns} have no date, so they start on 1 Jan 2001."


class DateReason(Phrase):
    NOT_REAL = "is no real date"
    NOT_IN_ORDER = "is no date when read {order}"
    NOT_FULL = "is not a full date"
    NO_TIME = "is no time"
    OTHER_PERIOD = "is a {period}, in a table of {main}s"


class DateQuestion(Phrase):
    ORDER = "The dates in “{name}”, such as {cell}, could be {ways}."
    SWAPPED = "A spreadsheet may have swapped day and month in some of the dates in “{name}”."
    AS_WRITTEN = "as written: {example}"
    SWAP_BACK = "swapped back: {example}"
    FIGURES = "The figures in “{name}”, such as {cell}, could be dates."
    DATES = "dates: {example}"
    NUMBERS = "numbers, as written"
    COLONS = "The cells of “{name}”, such as {cell}, could be times."
    TIMES = "times: {example}"
    TEXT = "text, as written"
    MIDNIGHT = "The times in “{name}” may run on past midnight."
    NEXT_DAY = "{cell} is on the next day"
    SAME_DAY = "all are times of one day"
    UNREADABLE = "“{cell}” cannot be read as a date. Write it like {example}."
    AMBIGUOUS = "“{cell}” could be {ways}. Write it like {example}."
