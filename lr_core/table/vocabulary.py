"""The words that people use in column names. A word is a hint, and never proof by itself."""

import re
import unicodedata


def either(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


def folded(text: str) -> str:
    """Lower case, without accents."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


_DATE = either("date dates datum dato fecha datetime timestamp tarih дата 日付 日期 年月日 날짜")
_MONTH = either("month monat mois mes mese maand period periode periodo yyyymm yearmonth 年月")
_DAY = either("day tag jour dia week week_ending week_starting quarter when yyyymmdd yymmdd")
_YEAR = either("year yr yyyy jahr annee ano anno jaar год 年 年份")
_TIME = either(f"time zeit data {_YEAR}")
_PARTS = {
    "month": either(
        r"month(?:_(?:no|num|number))? mm mo mn mon monat mois mes mese maand месяц 月"
    ),
    "day": either("day(?:_of_month)? dd dy tag jour dia giorno dag день 日"),
    "clock": either(r"time(?:_.*)? hour clock zeit uhrzeit heure hora ora tijd время 時刻 时间"),
}
_LABEL = either(
    """name names id nr number index row item label key code sample subject student pupil person
    participant patient country region state city area county group category type product company
    model class team player species site station variable series indicator land pays pais nom
    nombre nome"""
)


def _plain(name: str) -> str:
    """Both <OrderDate> and order_date (UTC) become: order date."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)\(.*\)", " ", name[:80])
    return " ".join(re.findall(r"[^\W_]+", folded(spaced)))


def names_dates(name: str) -> bool:
    """Whether a header promises dates: "Order date" does, "Sales to date" does not."""
    pattern = rf"{_DATE}(?: .*)?|.*(?<!\bto)(?<!\bper)(?<!\bby) {_DATE}|.*datum|{_MONTH}|{_DAY}"
    return bool(re.fullmatch(pattern, _plain(name)))


def names_months(name: str) -> bool:
    return bool(re.fullmatch(_MONTH, _plain(name)))


def names_years(name: str) -> bool:
    return bool(re.fullmatch(_YEAR, _plain(name)))


def names_part(name: str, part: str) -> bool:
    """Whether a header says "month", "day" or "clock", for a column that is a part of a date."""
    return bool(re.fullmatch(_PARTS[part], _plain(name)))


def names_time(name: str) -> bool:
    return names_dates(name) or bool(re.fullmatch(_TIME, _plain(name)))


def names_labels(name: str) -> bool:
    """Whether this is what people call a table's first column."""
    pattern = rf"(?:\w+ )?{_LABEL}"
    return names_time(name) or bool(re.fullmatch(pattern, _plain(name)))
