"""The words that people use in column names. A word is a hint, and never proof by itself."""

import re
import unicodedata
from functools import lru_cache


def either(words: str) -> str:
    """A pattern for any of the words, in which "_" stands for a space."""
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


def folded(text: str) -> str:
    """Lower case, without accents."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in folded(text).split())


PARTS = {
    "year": _words(
        "year yr yyyy jahr année año ano anno jaar år rok vuosi yıl év tahun год рік"
        " 年 年份 年度 연도 년"
    ),
    "quarter": _words(
        "quarter qtr quartal trimestre kwartaal kvartal kwartał çeyrek квартал 季度 四半期 분기"
    ),
    "month": _words(
        "month mm mo mn mon monat mois mes mese maand månad måned miesiąc měsíc kuukausi ay hónap"
        " bulan месяц місяць 月 月份 월"
    ),
    "week": _words(
        "week wk woche kw kalenderwoche semaine semana settimana vecka uge uke tydzień týden viikko"
        " hafta неделя 周 週 주"
    ),
    "day": _words(
        "day day_of_month dd dy tag jour día giorno dag dzień den päivä gün hari день 日 일"
    ),
    "day of year": _words("doy yday jday day_of_year dayofyear julian_day"),
    "hour": _words("hour hr hh hour_ending stunde heure hora ora uur timme godzina saat час 時 时"),
    "minute": _words("minute min minuto minuut minuta минута 分"),
    "clock": _words("time hour clock zeit uhrzeit heure hora ora tijd czas saat время 時刻 时间"),
    "duration": _words("duration elapsed pace lap split runtime dauer durée duración durata"),
}
DATE = _words("date dates datum dato fecha datetime timestamp tarih дата 日付 日期 年月日 날짜")
_MONTH_OF_A_YEAR = _words("period periode periodo yyyymm yearmonth year_month 年月")
_DAY_OF_A_YEAR = _words("week_ending week_starting when yyyymmdd yymmdd")
_TIME = _words("time zeit data")
_IN_HOURS = _words("h hh hr hrs hour hours clock uhrzeit heure hora")
_IN_MINUTES = _words("ss min mins minutes pace lap")
_CALENDAR = PARTS["quarter"] | PARTS["month"] | PARTS["week"] | PARTS["day"]
# Short words are left out, since they are ambiguous: "mm" may be millimetres.
PERIOD = frozenset(
    word for word in _CALENDAR | _MONTH_OF_A_YEAR if len(word) > 3 or not word.isascii()
).union(PARTS["year"], DATE, _words("day tag mes dia time zeit epoch t"))
YEAR = PARTS["year"]
_LABEL = _words(
    "name names id nr number index row item label key code sample subject student pupil person"
    " participant patient country region state city area county group category type product company"
    " model class team player species site station variable series indicator land pays pais nom"
    " nombre nome"
)
CODE = _words("id uid uuid code zip zipcode postcode postal phone sku isbn fips plz barcode")
NUMBERING = _words("no nr num number # № nº index idx row serial sn obs unnamed key roll record")
MEASURE = _words(
    "x y hours hour minutes seconds days weeks months years age dose size level distance length"
    " height weight mass volume temperature temp concentration conc price quantity units count"
    " experience speed load depth voltage current"
)
SHARE = _words("% percent percentage pct score scores mark marks grade grades")
LEVEL = _words(
    "price rate ratio index level average avg mean median temperature temp humidity pressure speed"
    " weight height close open high low balance stock inventory population rating concentration"
    " reading"
)
FLOW = _words(
    "sales sold revenue turnover amount units quantity qty orders count visits visitors"
    " passengers calls spend spent cost costs expenses income profit rainfall demand"
    " takings tickets bookings transactions signups deaths births cases"
    " downloads clicks views umsatz absatz menge ventas ventes vendite"
)
# Words that fit an amount for each period as well as a running level.
TALLY = _words("total count cases")
# Levels that add up across shops or regions, though not over time.
STOCK = _words("balance stock inventory population subscribers members headcount followers")
CUMULATIVE = _words("cumulative cum ytd running")
WHOLE = _words(
    "total totals totaal totale all overall world gesamt insgesamt итого всего 合计 合計"
)
MONEY = _words(
    "price prices prix preis precio preço prezzo prijs cost costs fee amount balance profit sales"
    " revenue pay"
)
# Words that suggest an outcome, from the surest (RESPONSE) to the weakest (MAYBE_OUTCOME).
RESPONSE = _words("y target outcome response result dependent ergebnis resultado résultat")
TAKINGS = _words(
    "sales sold revenue revenues turnover takings demand yield umsatz absatz ertrag ventas ventes"
    " vendite vendas omzet rendement rendimiento выручка продажи 销量 销售额 売上 매출"
)
PRICE = _words("price prices fare preis prix precio preço prezzo prijs цена 价格 価格 가격")
OUTCOME = _words(
    "rent charges premium profit profits wage wages salary salaries earnings pay score scores"
    " mark marks grade gpa performance satisfaction happiness quality efficiency mortality deaths"
    " fatalities fatal casualties accidents crime crimes murder murders survival lifespan"
    " longevity expectancy loss damage consumption usage emissions mpg strength absorbance signal"
    " wins close final tip conversions visits trips rentals delay miete gewinn gehalt lohn"
    " verbrauch punkte loyer salaire bénéfice consommation alquiler salario sueldo beneficio"
    " consumo nota stipendio huur прибыль зарплата"
).union(TAKINGS, PRICE)
HOW_MANY = _words("units quantity qty orders menge quantité cantidad quantità quantidade")
MAYBE_OUTCOME = HOW_MANY | _words(
    "cost costs income expenditure expenditures expenses spending savings balance value amount"
    " total count cases rate rating points output production growth change"
    " diff difference gain return returns gross weight wt mass volume time duration concentration"
    " conc pressure bp rainfall users visitors customers passengers clicks views downloads votes"
    " kosten wert gewicht coût valeur poids coste costo valor peso"
)
# Words that suggest an input: something that is set, or known beforehand.
INPUT = _words(
    "x age dose temperature temp size area length height width depth distance dist altitude"
    " elevation experience exper tenure education educ school schooling hours years days population"
    " pop advertising adverts ads marketing budget discount promotion rooms bedrooms bathrooms"
    " children kids treatment trt baseline base initial pre prior previous lag input"
    " alter dosis temperatur größe fläche werbung stunden âge température taille surface heures"
    " publicité edad temperatura tamaño superficie horas publicidad idade età leeftijd возраст"
)
# Words for a sample's size or uncertainty, which are not outcomes.
SAMPLING = _words("n se sd std stderr error err ci lower upper lo hi weights pweight fold seed")
COORDINATE = _words(
    "lat latitude lon lng long longitude easting northing utm coord coordinate breitengrad"
    " längengrad latitud longitud latitudine longitudine широта долгота 纬度 经度 緯度 経度"
)
# Things that a study identifies by number.
NUMBERED = _words(
    "subject participant patient person student pupil sample case trial run rep replicate block"
    " batch lot plot site station group cluster stratum firm company store shop customer state"
    " county district region country team type class category wave version rownames"
)
CALENDAR_PART = _CALENDAR.union(
    YEAR, PARTS["day of year"], PARTS["hour"], _words("minute weekday dow season wochentag")
)
_PART_TRIMMINGS = re.compile(r"^(?:iso|calendar|fiscal) | (?:no|nr|num|number|name)$")


@lru_cache(maxsize=4096)
def name_words(name: object) -> tuple[str, ...]:
    """The words of a column's name: "StudentID" gives "student" and "id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)[:200])
    return tuple(re.findall(r"[^\W\d_]+|[#%№]", folded(spaced)))


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    """A name as lower-case words, without a bracketed part: "OrderDate (UTC)" is "order date"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)\(.*\)", " ", name[:80])
    return " ".join(re.findall(r"[^\W_]+", folded(spaced)))


def names_part(name: str, part: str) -> bool:
    """Whether a header says that its column holds one of `PARTS`, and nothing more."""
    plain = _PART_TRIMMINGS.sub("", _plain(name))
    return plain in PARTS[part] or (part == "clock" and plain.startswith("time "))


def clock_unit(name: str) -> str:
    """The unit of a in a:b cells, according to the header: "hours", "minutes" or ""."""
    words = set(name_words(name))
    if words & _IN_HOURS or names_part(name, "hour") or {"time", "day"} <= words:
        return "hours"
    return "minutes" if words & _IN_MINUTES or names_part(name, "minute") else ""


def names_dates(name: str) -> bool:
    """Whether a header names a date column: "Order date" does, "Sales to date" does not."""
    plain = _plain(name)
    *before, last = plain.split() or [""]
    ends_so = last in DATE and not {"to", "per", "by"} & set(before[-1:])
    is_period = plain in _MONTH_OF_A_YEAR or plain in _DAY_OF_A_YEAR
    is_part = plain in _CALENDAR and plain in PERIOD
    return ends_so or is_period or is_part or last.endswith("datum") or bool(DATE & set(before[:1]))


def names_months(name: str) -> bool:
    return _plain(name) in _MONTH_OF_A_YEAR or (names_part(name, "month") and names_dates(name))


def names_years(name: str) -> bool:
    return names_part(name, "year")


def names_time(name: str) -> bool:
    return names_dates(name) or names_years(name) or _plain(name) in _TIME


def names_kelvin_or_molar(name: str) -> bool:
    return bool(re.search(r"(?i:temp|kelvin|molar|conc)|^T$|[(\[][KM][)\]]", name))


def names_labels(name: str) -> bool:
    """Whether a header is typical of a label column, such as Name, Country or Date."""
    words = _plain(name).split()
    return names_time(name) or (0 < len(words) <= 2 and words[-1] in _LABEL)


# In Bestfit's own exported rows, the results start at PREDICTED and include LEFT_OUT_BECAUSE.
PREDICTED, LEFT_OUT_BECAUSE = "Predicted ", "Left out because"
