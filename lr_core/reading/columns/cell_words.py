"""Patterns for the missing-value marks, currencies and units that cells hold."""

import re

from lr_core.table.vocabulary import either

MISSING_MARK = re.compile(
    r"[-–—−.…:?*_/x]{1,5}|:\s?[a-z]{1,2}|\[[a-z]\]|\((?:na|d|x|s|z)\)|#[a-z/9]+[!?]|#n/?[adv]|#{3,}|<na>|\\n|"
    + either(
        r"""n[./]?\s?[adr]\.? nan nat null none nil missing unknown suppressed confidential no_data
        not_(?:available|applicable) k\.\s?a\. s/[do] н/д"""
    ),
    re.IGNORECASE,
)
# The marks that mean missing in a text column. "NA" and "None" may be real answers there.
MISSING_TEXT = ("N/A", "n/a", "#N/A", "NaN", "NULL", "null", "<NA>")

CURRENCY = (
    r"(?:[A-Z]{0,3}[$£€¥￥₹₽₩₦₺₪₫₱฿₴]|"
    + either(
        r"""USD EUR GBP JPY CHF CAD AUD NZD CNY RMB INR BRL MXN ZAR SEK NOK DKK PLN CZK HUF RUB TRY
    NGN KES SGD HKD AED SAR PKR IDR PHP Rs\.? Rp\.? kr\.? Fr\. zł Kč"""
    )
    + ")"
)

POWERS = {"K": 3, "k": 3, "M": 6, "m": 6, "B": 9, "T": 12, "bn": 9, "mn": 6, "Mio": 6, "Mrd": 9}
POWERS |= {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}

DETAIL_KEY = re.compile(
    r"\b"
    + either(
        """units? einheit unite notes? release updated? source sourcekey frequency decimals type
        multiplier description series_id publication ticker comments? dimension stand"""
    )
    + r"\b",
    re.IGNORECASE,
)

_UNIT = either(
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
