"""Numbers in words, put into digits.

The digits are full-width ones. They compute like any others, yet show that the writer used words.
"""

import functools
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from autodream.text.detection import detect_language, script_of
from autodream.text.languages import each, languages, pooled, table

_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_WORD = re.compile(r"quatre[- ]vingts?|[a-zà-öø-ÿа-яё]+", re.I)
_JOINER = re.compile(rf"[ -]?|[ -]{pooled('numbers', 'and')}[ -]|(?P<after_hundreds> and |und)", re.I)
_COMPOUNDING = re.compile(pooled("numbers", "compounding"))
_SURELY_ENGLISH = re.compile(r"\b(?:the|and|is|of|to|for|with|at)\b", re.I)
_OTHER_WORDS = each("numbers", "spelled")
_SCRIPTS = {code: script_of(" ".join(words)) for code, words in _OTHER_WORDS.items()}
_PERCENT = re.compile(rf"\b{pooled('numbers', 'percent')}\b", re.I)
_MEANINGS = dict.fromkeys(meaning for code in languages() for meaning in table(code, "idioms"))
_IDIOMS = {meaning: re.compile(pooled("idioms", meaning), re.I) for meaning in _MEANINGS}
_ONE = re.compile(rf"\b{pooled('numbers', 'one')}\b(?= [a-z])(?! {pooled('numbers', 'not_one')}\b)", re.I)
_HAN_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_HAN_SCALES = {"十": 10, "百": 100, "千": 10**3, "万": 10**4, "亿": 10**8, "億": 10**8}
_HAN_NUMBER = re.compile(
    r"(?<![\d.,])(?:\d{1,9}(?:[.,]\d{1,3})? ?[百千万亿億]{1,2}){1,4}(?:\d{1,4}(?!\d))?"
    r"|(?!百分之|(?<=[\d百千万亿億])[百千万亿億]|(?<![点時])十分(?![钟間]))(?:(?<!周)(?<!星期|礼拜)|(?<=[一两每]周))[零〇一二两三四五六七八九十百千万亿億]{1,20}"
)


def source_in_digits(text: str) -> str:
    """Generous: whatever may be a number in any of our languages is one. An ordinal ends in °."""
    text = _PERCENT.sub("%", text)
    for meaning, idiom in _IDIOMS.items():
        text = idiom.sub(meaning, text)
    is_english = detect_language(text) == "en" and _SURELY_ENGLISH.search(text)
    # Number words are slow to list, so only those of a script that the text has are.
    scripts = set() if is_english else {"latin"}
    if letter := re.search("[\u0370-\u1fff]", text):
        scripts.add(script_of(letter[0]))
    codes = [code for code in reversed(_SCRIPTS) if code == "en" or _SCRIPTS[code] in scripts]
    text = _ONE.sub("１", _in_digits(_HAN_NUMBER.sub(_han_in_digits, text), codes, is_source=True))
    return re.sub(r"(?<=\d)(?: and １ half| ?个半)", lambda half: ".５" + "个" * ("个" in half[0]), text)


def claim_in_digits(text: str) -> str:
    """Cautious: only what is surely a number in the text's own language. "One" is too often none."""
    language = detect_language(text) or "en"
    text = _PERCENT.sub("%", text)
    text = _HAN_NUMBER.sub(
        lambda run: run[0] if re.fullmatch("[一零]|[百千万].*", run[0]) else _han_in_digits(run), text
    )
    return _in_digits(text, (language if language in _OTHER_WORDS else "en",), is_source=False)


def _in_digits(text: str, codes: Sequence[str], is_source: bool) -> str:
    pieces, done = [], 0
    for start, end, value, is_ordinal in _numbers(text, tuple(codes)):
        if is_source or (value > 1 and not is_ordinal):
            pieces += [text[done:start], _in_place(f"{value}{'°' * is_ordinal}", text, start, end)]
            done = end
    return "".join(pieces) + text[done:]


def _numbers(text: str, codes: tuple[str, ...]) -> Iterator[tuple[int, int, int, bool]]:
    """Each run of number words that adds up to one number: its start, end and value, and whether it is an ordinal."""
    start, end, total, current, was_ordinal = 0, 0, 0, 0, False
    for word in _WORD.finditer(text):
        for place, (value, is_ordinal) in enumerate(_parts(word[0].lower().replace(" ", "-"), codes)):
            joiner = _JOINER.fullmatch(text, end if not place else word.end(), word.end() if place else word.start())
            scales = (value >= 1000 or value in (100, 12)) and 0 < current < value
            fits = value < _room(total + current) or (current % 100 in (60, 80) and value < 20)
            is_joined = joiner and (not joiner["after_hundreds"] or (total + current) % 100 == 0)
            if value == 12 and not any(word[0].lower() in words for words in _OTHER_WORDS.values()):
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


def _parts(word: str, codes: tuple[str, ...]) -> list[tuple[int, bool]]:
    """German and Italian write a whole number as one word."""
    lexicon = _lexicon(codes)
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
def _lexicon(codes: tuple[str, ...]) -> dict[str, tuple[int, bool]]:
    from unicode_rbnf import FormatPurpose, RbnfEngine

    wanted = {FormatPurpose.ORDINAL: range(1, 32), FormatPurpose.CARDINAL: (*range(101), *range(200, 1000, 100))}
    lexicon = {}
    for language in codes:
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
