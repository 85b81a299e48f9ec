"""The unit that a number is counted in, where we know it."""

import functools
import re
from decimal import Decimal
from typing import NamedTuple

from autodream.text.values.dates import whole_words


class Unit(NamedTuple):
    measure: str
    size: Decimal  # in the measure's smallest unit


DAY, MONTH = Unit("time", Decimal(86_400)), Unit("calendar", Decimal(1))
YEAR, PERCENT = Unit("calendar", Decimal(12)), Unit("percent", Decimal(1))
_NAMES = {
    "time": {
        "0.001": "ms|milliseconds?|毫秒",
        "1": "s|secs?|seconds?|sekunden?|secondes?|segundos?|second[oi]|секунд[аыу]?|秒",
        "60": "mins?|minut(?:es?|en|os?|i)|минут[аыу]?|分钟|分間?",
        "3600": "h|hrs?|hours?|stunden?|std|heures?|horas?|or[ae]|час(?:а|ов)?|个?小时|時間",
        "86400": "d|days?|nights?|tage?n?|jours?|d[ií]as?|giorn[oi]|дн(?:я|ей)|день|суток|天|日間",
        "604800": "wks?|weeks?|wochen?|semaines?|semanas?|settiman[ae]|недел[ьяиюе]|周|个?星期|个?礼拜|週間?",
    },
    "calendar": {
        "1": "months?|monate?n?|mois|m[eê]s(?:es|e|i)?|месяц(?:а|ев)?|个月|[ヶかカ]月",
        "12": "yrs?|years?|jahre?n?|ans?|années?|a[ñn]os?|ann[oi]|года?|лет|年",
    },
    "mass": {
        "0.001": "mg|milligrams?|мг|毫克",
        "1": "g|grams?|gramm(?:es?|i)?|gram[oa]s?|г|грамм(?:а|ов)?|克|グラム",
        "500": "斤",
        "1000": "kg|kilos?|kilogram\\w{0,3}|chili|quilos?|кг|公斤|千克",
    },
    "length": {
        "1": "mm|мм|毫米",
        "10": "cm|см|厘米",
        "1000": "met(?:re|er)s?|mètres?|metros?|metri|метр(?:а|ов)?|米",
        "1000000": "km|kilomet(?:re|er)s?|км|公里",
    },
    "miles": {"1": "miles"},
    "volume": {"1": "ml|мл|毫升", "1000": "l|lit(?:re|er)s?|litros?|litri|л|升"},
    "data": {"1": "ki?b|кб", "1000": "mi?b|мб", "1000000": "gi?b|gigs?|гб", "1000000000": "ti?b|тб"},
    "percent": {"1": "%|prozent|процент(?:а|ов)?|パーセント"},
    "GBP": {"0.01": "p|pence", "1": "£|gbp|quid|英镑"},
    "USD": {"1": r"\$|usd|dollars?|bucks|dólares|dollari|доллар(?:а|ов)?|美元|ドル"},
    "EUR": {"1": "€|eur|euros?|евро|欧元|ユーロ"},
    "RUB": {"1": "₽|rub|ro?ubles?|руб(?:ль|ля|лей)?|卢布"},
    "yuan or yen": {"1": "¥|cny|rmb|jpy|yuan|yen|日元|元|円"},
}
_UNITS = [Unit(measure, Decimal(size)) for measure, sizes in _NAMES.items() for size in sizes]
_LEADING = re.compile(r"(?:[£$€₽¥]|\b(?:GBP|USD|EUR|RUB|CNY|RMB|JPY)|百分之) ?$")


def unit_of(text: str, start: int, end: int) -> Unit | None:
    """The unit of the number at this place."""
    if leading := _LEADING.search(text, max(0, start - 4), start):
        return PERCENT if "百" in leading[0] else unit_at(leading[0], 0)
    return unit_at(text, end)


def unit_at(text: str, place: int) -> Unit | None:
    found = _pattern().match(text, place)
    return _UNITS[found.lastindex - 1] if found and found.lastindex else None


@functools.cache
def _pattern() -> re.Pattern[str]:
    names = "|".join(f"({names})" for sizes in _NAMES.values() for names in sizes.values())
    return re.compile(rf"[ -]?{whole_words(names)}(?!['’][a-zé]{{2}}| ?[£$€]\d)", re.I)
