"""The words that tables use, in the common languages. No rule rests on a word alone."""

import re
import unicodedata


def _either(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


def folded(text: str) -> str:
    """Lower case, without accents."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


MISSING_MARK = re.compile(
    r"[-–—−.…:?*_/x]{1,5}|:\s?[a-z]{1,2}|\[[a-z]\]|\((?:na|d|x|s|z)\)|#[a-z/9]+[!?]|#n/?[adv]|#{3,}|<na>|\\n|"
    + _either(
        r"""n[./]?\s?[adr]\.? nan nat null none nil missing unknown suppressed confidential no_data
        not_(?:available|applicable) k\.\s?a\. s/[do] н/д"""
    ),
    re.IGNORECASE,
)
# In a column of text, "NA" and "None" may be answers. These cannot.
MISSING_TEXT = ("N/A", "n/a", "#N/A", "NaN", "NULL", "null", "<NA>")

CURRENCY = (
    r"(?:[A-Z]{0,3}[$£€¥￥₹₽₩₦₺₪₫₱฿₴]|"
    + _either(
        r"""USD EUR GBP JPY CHF CAD AUD NZD CNY RMB INR BRL MXN ZAR SEK NOK DKK PLN CZK HUF RUB TRY
    NGN KES SGD HKD AED SAR PKR IDR PHP Rs\.? Rp\.? kr\.? Fr\. zł Kč"""
    )
    + ")"
)

POWERS = {"K": 3, "k": 3, "M": 6, "m": 6, "B": 9, "T": 12, "bn": 9, "mn": 6, "Mio": 6, "Mrd": 9}
POWERS |= {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}

_MONTHS = (
    "january januar janner janvier enero gennaio janeiro januari styczen январь января ocak",
    "february februar fevrier febrero febbraio fevereiro februari luty февраль февраля subat",
    "march marz maerz mrz mars marzo marco maart mrt marts marzec март марта mart",
    "april avril abril aprile kwiecien апрель апреля nisan",
    "may mai mayo maggio maio mei maj маи мая mayis",
    "june juni juin junio giugno junho czerwiec июнь июня haziran",
    "july juli juillet julio luglio julho lipiec июль июля temmuz",
    "august aout agosto augustus augusti sierpien август августа agustos",
    "september septembre septiembre settembre setembro wrzesien сентябрь сентября eylul",
    "october oktober octobre octubre ottobre outubro pazdziernik октябрь октября ekim",
    "november novembre noviembre novembro listopad ноябрь ноября kasim",
    "december dezember decembre diciembre dicembre dezembro desember grudzien декабрь декабря",
)
_MONTH_NUMBERS = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, start=1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"  # juin or juillet
}


def month_number(word: str) -> int | None:
    return _MONTH_NUMBERS.get(folded(word).rstrip("."))


# Hours ahead of UTC.
ZONES = {"Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9}
ZONES |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}

_DATE = _either("date dates datum dato fecha datetime timestamp tarih дата 日付 日期 年月日 날짜")
_MONTH = _either("month monat mois mes mese maand period periode periodo yyyymm yearmonth 年月")
_DAY = _either("day tag jour dia week week_ending week_starting quarter when yyyymmdd yymmdd")
_YEAR = _either("year yr yyyy jahr annee ano anno jaar год 年 年份")
_TIME = _either(f"time zeit data {_YEAR}")
_PARTS = {
    "month": _either(
        r"month(?:_(?:no|num|number))? mm mo mn mon monat mois mes mese maand месяц 月"
    ),
    "day": _either("day(?:_of_month)? dd dy tag jour dia giorno dag день 日"),
    "clock": _either(r"time(?:_.*)? hour clock zeit uhrzeit heure hora ora tijd время 時刻 时间"),
}
_LABEL = _either(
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


DETAIL_KEY = re.compile(
    r"\b"
    + _either(
        """units? einheit unite notes? release updated? source sourcekey frequency decimals type
        multiplier description series_id publication ticker comments? dimension stand"""
    )
    + r"\b",
    re.IGNORECASE,
)

_UNIT = _either(
    r"""[kmcnµμudhMG]?(?:m|g|s|l|L|V|A|W|Wh|J|N|Pa|Hz|mol|bar|Ω)[23²³]? K C F M h t d min sec hrs?
    yrs? ft in lbs? oz mph ppm ppb psi rpm bpm dB kcal AU pH deg years days hours minutes
    seconds months count counts points marks units percent pct index number thousands? millions?
    Anzahl Prozent tonnes dollars euros [Vv]olts [Dd]eg_?[CF] (?:10\^\d_)?sq_km"""
)
NO_UNIT = ("-", "–", "[-]", "(-)")
UNIT_CELL = re.compile(
    rf"[(\[].*[)\]]|(?:in )?(?:{_UNIT}|{CURRENCY})(?:\s?[/·*]\s?\S+)*|(?:in )?\(?[%‰°℃].{{0,12}}"
    r"|\d{4}\s?=\s?100|(?i:[ymdhs:/. -]{6,}|yyyy)|\d+[sdn]"
)

_TOTALS = _either(
    """totals? subtotals? totale totali totaal totalt totaux sum summe summa suma soma somme gesamt
    gesamtsumme gesamtergebnis zwischensumme insgesamt zusammen ensemble razem ogółem celkem
    yhteensä összesen toplam jumlah i_alt итого всего σύνολο overall"""
)
_AVERAGES = _either(
    """averages? avg mean mittel mittelwert durchschnitt moyenne media média promedio gemiddelde
    średnia среднее"""
)
_OTHER_SUMMARIES = _either(
    r"""highest lowest median min max minimum maximum count n range mode iqr variance var sem? cv
    rsd s\.?d\.? (?:st|std|standard)\.?_?(?:dev|deviation|err|error) std skew(?:ness)? kurtosis"""
)
# Written for both Python's and Arrow's regular expressions.
_EDGE = r"[\s:.()*-]"
SUMMARY_LABEL = (
    rf"(?i)(?:^|{_EDGE})(?:{_TOTALS}|{_AVERAGES})(?:$|{_EDGE})|^\s*all\s*$"
    "|合计|总计|小计|合計|総計|小計|總計|平均|합계|평균"
)
STATISTIC_LABEL = re.compile(rf"%?{_OTHER_SUMMARIES}[ (%):.]*", re.IGNORECASE)
# "Grand Total" can mean nothing else. "Total Recall" can.
PLAIN_SUMMARY_LABEL = re.compile(
    rf"(?:(?:{_TOTALS}|{_AVERAGES}|all|grand|sub|g[eé]n[eé]ral|geral)\b|\([^()]*\)|[^a-z(])+",
    re.IGNORECASE,
)
# An average in Spanish and Italian, and an industry in English.
EVERYDAY_LABEL = re.compile(r"\bmedia\b", re.IGNORECASE)
