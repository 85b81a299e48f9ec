"""Numbers in words, put into digits.

The digits are full-width ones. They compute like any others, yet show that the writer used words.
"""

import functools
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from autodream.text.language import detect_language

_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_LATIN = ("pt", "it", "es", "fr", "de", "en")
_WORD = re.compile(r"quatre[- ]vingts?|[a-zà-öø-ÿа-яё]+", re.I)
_JOINER = re.compile(r"[ -]?|[ -](?:y|e|et)[ -]|(?P<after_hundreds> and |und)", re.I)
_COMPOUNDING = re.compile("hundert|tausend|cent[ou]|mil[al]")
_SURELY_ENGLISH = re.compile(r"\b(?:the|and|is|of|to|for|with|at)\b", re.I)
_OTHER_WORDS = {
    "en": {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9},
    "de": {"dutzend": 12, "hundert": 100, "tausend": 10**3, "million": 10**6, "millionen": 10**6},
    "fr": {"douzaine": 12, "quatre-vingt": 80, "cents": 100, "mille": 10**3, "million": 10**6, "millions": 10**6},
    "es": {"docena": 12, "ciento": 100, "mil": 10**3, "millón": 10**6, "millones": 10**6},
    "it": {"dozzina": 12, "mille": 10**3, "mila": 10**3, "milione": 10**6, "milioni": 10**6},
    "pt": {"dúzia": 12, "cento": 100, "mil": 10**3, "milhão": 10**6, "milhões": 10**6},
    "ru": dict.fromkeys(("тысяча", "тысячу", "тысячи", "тысяч"), 10**3)
    | dict.fromkeys(("миллион", "миллиона", "миллионов"), 10**6)
    | {"двое": 2, "трое": 3, "четверо": 4},
}
_IDIOMS = [
    (re.compile(pattern, re.I), meaning)
    for pattern, meaning in (
        (r"\b(?:per[ -]?cento?|pour cent|por cie?nto)\b", "%"),
        (r"\b(?:a )?fortnight(?:ly)?\b|\bevery other week\b|\bquinzaine\b", "２ weeks"),
        (r"(?<=ty)[ -]second(?= (?!of|floor|birthday|anniversary)[a-z])", " seconds"),
        (r"\bonce(?= (?:an?|per|daily|weekly|monthly|every)\b)", "１"),
        (r"\bquarterly\b", "３ months"),
        (r"\bhalf of\b|\bhälfte\b|\bmoitié\b|\bmitad\b|\bmetà\b|\bmetade\b|一半|半分", "５０%"),
        (r"\ban hour and a half\b", "１.５ hours"),
        (r"\bhalf an? |\b(?:eine )?halben?s? (?=[SJM])|\bmedia (?=hora)|\bmeia (?=hora)|\bmezz'|\bdemi-", " ０.５ "),
        (r"\b(?:anderthalb|eineinhalb|полтор[аы])\b", "１.５"),
        (r"\bпол(?=часа|года)|(?<![点時个\d] )(?<![点時个\d])半(?=个|小时|年|天)", "０.５ "),
        (r"\b(?:twice|both|a (?:couple|pair) of|doubled?|zweimal|beiden?|дважды|об[ае])\b", "２"),
        (r"\b(?:an?|once|single|einmal)\b(?= [a-z])(?! (?:las?|partir|[ap]\.?m)\b)", "１"),
    )
]
_HAN_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_HAN_SCALES = {"十": 10, "百": 100, "千": 10**3, "万": 10**4, "亿": 10**8, "億": 10**8}
_HAN_NUMBER = re.compile(
    r"(?<![\d.,])(?:\d{1,9}(?:[.,]\d{1,3})? ?[百千万亿億]{1,2}){1,4}(?:\d{1,4}(?!\d))?"
    r"|(?!百分之|(?<=[\d百千万亿億])[百千万亿億]|(?<![点時])十分(?![钟間]))(?:(?<!周)(?<!星期|礼拜)|(?<=[一两每]周))[零〇一二两三四五六七八九十百千万亿億]{1,20}"
)


def source_in_digits(text: str) -> str:
    """Generous: whatever may be a number in any of our languages is one. An ordinal ends in °."""
    for idiom, meaning in _IDIOMS[:-1]:
        text = idiom.sub(meaning, text)
    is_english = detect_language(text) == "en" and _SURELY_ENGLISH.search(text)
    languages = (*(("en",) if is_english else _LATIN), *(("ru",) if re.search("[а-я]", text) else ()))
    text = _in_digits(_HAN_NUMBER.sub(_han_in_digits, text), languages, is_source=True)
    text = _IDIOMS[-1][0].sub(_IDIOMS[-1][1], text)
    return re.sub(r"(?<=\d)(?: and １ half| ?个半)", lambda half: ".５" + "个" * ("个" in half[0]), text)


def claim_in_digits(text: str) -> str:
    """Cautious: only what is surely a number in the text's own language. "One" is too often none."""
    language = detect_language(text) or "en"
    text = _IDIOMS[0][0].sub("%", text)
    text = _HAN_NUMBER.sub(
        lambda run: run[0] if re.fullmatch("[一零]|[百千万].*", run[0]) else _han_in_digits(run), text
    )
    return _in_digits(text, (language if language in _OTHER_WORDS else "en",), is_source=False)


def _in_digits(text: str, languages: Sequence[str], is_source: bool) -> str:
    pieces, done = [], 0
    for start, end, value, is_ordinal in _numbers(text, tuple(languages)):
        if is_source or (value > 1 and not is_ordinal):
            pieces += [text[done:start], _in_place(f"{value}{'°' * is_ordinal}", text, start, end)]
            done = end
    return "".join(pieces) + text[done:]


def _numbers(text: str, languages: tuple[str, ...]) -> Iterator[tuple[int, int, int, bool]]:
    """Each run of number words that adds up to one number: its start, end and value, and whether it is an ordinal."""
    start, end, total, current, was_ordinal = 0, 0, 0, 0, False
    for word in _WORD.finditer(text):
        for place, (value, is_ordinal) in enumerate(_parts(word[0].lower().replace(" ", "-"), languages)):
            joiner = _JOINER.fullmatch(text, end if not place else word.end(), word.end() if place else word.start())
            scales = (value >= 1000 or value in (100, 12)) and 0 < current < value
            fits = value < _room(total + current) or (current % 100 in (60, 80) and value < 20)
            is_joined = joiner and (not joiner["after_hundreds"] or (total + current) % 100 == 0)
            if value == 12 and not word[0].lower().startswith(("doz", "dut", "douzai", "docen", "dúz")):
                scales = False
            if not (end and is_joined and not was_ordinal and (scales or fits)):
                if end:
                    yield start, end, total + current, was_ordinal
                start, end, total, current, scales = word.start(), 0, 0, 0, False
                if value >= 1000 and re.search(r"\d ?$", text[max(0, start - 2) : start]):
                    continue  # as in "2 million"
            current = current * value if scales else current + value
            if value >= 1000:
                total, current = total + current, 0
            end, was_ordinal = word.end(), is_ordinal
    if end:
        yield start, end, total + current, was_ordinal


def _room(number: int) -> int:
    """What may still be added: up to 9 after twenty, and up to 99 after three hundred."""
    return 10 ** (len(str(number)) - len(str(number).rstrip("0"))) if number else 0


def _parts(word: str, languages: tuple[str, ...]) -> list[tuple[int, bool]]:
    """German and Italian write a whole number as one word."""
    lexicon = _lexicon(languages)
    if word in lexicon:
        return [lexicon[word]]
    parts = []
    rest = word if len(word) < 80 and _COMPOUNDING.search(word) else ""
    while rest:
        head = next((rest[:size] for size in range(len(rest), 1, -1) if rest[:size] in lexicon), None)
        if head is None:
            return []
        parts.append(lexicon[head])
        rest = rest[len(head) :].removeprefix("und")
    return parts


@functools.cache
def _lexicon(languages: tuple[str, ...]) -> dict[str, tuple[int, bool]]:
    from unicode_rbnf import FormatPurpose, RbnfEngine

    wanted = {FormatPurpose.ORDINAL: range(1, 32), FormatPurpose.CARDINAL: (*range(101), *range(200, 1000, 100))}
    lexicon = {}
    for language in languages:
        engine = RbnfEngine.for_language(language)
        for purpose, numbers in wanted.items():
            for number in numbers:
                for form in engine.format_number(number, purpose).text_by_ruleset.values():
                    lexicon[form.replace("\xad", "").lower()] = (number, purpose == FormatPurpose.ORDINAL)
        lexicon |= {word: (number, False) for word, number in _OTHER_WORDS[language].items()}
    return lexicon


def _han_in_digits(run: re.Match[str]) -> str:
    signs = re.findall(r"[\d.]+|[^\d ]", run[0].replace(",", ""))
    if all(sign in _HAN_DIGITS for sign in signs):  # a year, digit by digit, or "two or three"
        digits = ("" if len(signs) > 2 else "-").join(str(_HAN_DIGITS[sign]) for sign in signs)
        return _in_place(digits, run.string, *run.span())
    total = section = current = Decimal(0)
    for sign in signs:
        scale = _HAN_SCALES.get(sign)
        if scale is None:
            current = Decimal(_HAN_DIGITS.get(sign, sign))
        elif scale >= 10**4:
            total, section, current = total + (section + current or 1) * scale, Decimal(0), Decimal(0)
        else:
            section, current = section + (current or 1) * scale, Decimal(0)
    if len(signs) > 2 and signs[-2] in _HAN_SCALES and len(signs[-1]) == 1:  # 三万五 is 35,000
        current *= _HAN_SCALES[signs[-2]] // 10
    return _in_place(f"{(total + section + current).normalize():f}", run.string, *run.span())


def _in_place(digits: str, text: str, start: int, end: int) -> str:
    """Set apart from any digits beside it, with which it would make another number."""
    before = re.search(r"\d[.,]?$", text[max(0, start - 2) : start])
    after = re.match(r"[.,]?\d", text[end : end + 2])
    return " " * bool(before) + digits.translate(_FULL_WIDTH) + " " * bool(after)
