"""Month names and time zones as cells spell them."""

from lr_core.table.vocabulary import folded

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
