"""What a value looks like, whatever it is called."""

import functools
import re
from enum import StrEnum

from autodream.text.credentials.vocabulary import FIRST_UNSPACED, anywhere


class Shape(StrEnum):
    HARMLESS = "harmless"  # a pointer to a credential, or a value of another sort
    SMALL = "small"
    WORD = "word"
    PHRASE = "phrase"
    NUMBER = "number"  # perhaps in groups, or with a letter or a key of the keypad
    IDENTIFIER = "identifier"  # like a ticket, a commit, a host or a branch
    MIXED = "mixed"  # letters with digits or signs, as people make passwords
    RANDOM = "random"


PLAIN = frozenset({Shape.WORD, Shape.PHRASE})
_JUDGED = 200  # characters, which tell what a value is
_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[012])"
_HARMLESS = re.compile(
    # Variables, placeholders and our own marks:
    r"\$[{(].*|\$[A-Z_][A-Z\d_]*|%\w+%|%[({].*|\{\{.*|\{\w*\}|<[^<>]*>?|\[[^\[\]\d]*\]?|.*\[secret\].*|mem_\d+"
    r"|[A-Z]+\d?(?:_[^\W_a-z]+)*_[^\W\d_a-z]+\d?|!secret|!ENV|[*xX•●.…_ -]+|[\W_]{1,3}|[-|: ]+|\[?\d\d?:\d\d\]?"
    # Options and addresses, dates, and amounts:
    r"|--?[a-z][a-z-]*|\w+://.*|[\w.+-]+@[\w-]+(?:\.[a-z]+)+|0x[\da-fA-F]{40}|@[a-z_]+|@[\w.-]+:\d+\S*"
    r"|[\w.-]+\.[a-z]{2,12}:\d{2,5}|\w*\\u[\da-f]{4}.*"
    rf"|(?:19|20)\d\d[-/.]{_MONTH}(?:[-/.]{_DAY}(?:T[\d:.Z+-]+)?)?|{_DAY}[/.]{_DAY}(?:[/.](?:20)?\d\d)?|{_DAY}-{_DAY}-20\d\d"
    r"|v?\d+(?:[.,:/]\d+)+\w{0,2}|[£$€¥]\d[\d.,]*k?|\d[\d.,]*[%€]|\+\d[\d -]*|\d+[kKM]?-[^\W\d_]+"
    r"|\d{1,4}(?:[kmbdhsx]|bits?|chars?|days?|mins?|th|st|nd|rd|fa|FA|pins?|[ap]m|h\d\d|[KMGT][Bo]|[mc]m)"
    # Code, files, keys of the keyboard, digests, and the names of standards and models:
    r"|ENV\[.*|(?:request|process\.env|os\.environ|secrets|env|settings|config|self|var|args|this)[.\[].*|\.env\S*|[a-zA-Z_.]+\((?:\D*\)?)?"
    r"|[\w./~-]+\.(?:txt|md|json5?|ya?ml|toml|env|ini|conf|pem|key|pub|kdbx|gpg|pdf|xlsx?|csv|zip|py|js|sh|log|p12)"
    r"|(?:Ctrl|Cmd|Alt|Win|Shift|Strg)\+.*|[A-Z]:\\.*|(?:SHA256|MD5|sha256|arn|urn):.*|(?:[\da-fA-F]{2}:){5,}[\da-fA-F]{2}"
    r"|(?i:1password|(?:oauth|sha|aes|ed|rsa|base|argon|pbkdf|fido|pkcs|wpa|tls|utf|iso|rfc|gpio|[her]s)-?\d+(?:-?[a-z]{1,10}\d{0,3})?"
    r"|(?:[\w.-]+/){0,2}(?:claude|gpt|gemini|gemma|llama|qwen|mi[sx]tral|deepseek|grok|kimi|glm|minimax|o\d|sonnet|opus"
    r"|haiku|whisper|text-embedding|[oc]l?\d+k)[\d.]*[-_][\w.:-]+)"
)
_PATH = re.compile(r"(?:~|\.{0,2})(?:/[\w.@-]+)+/?")
_IDENTIFIER = re.compile(
    r"[\da-f]{7,12}|[\da-f]{40}|#?[A-Z]{1,10}-?\d+(?:-\d+)*|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
    r"|[a-zà-ÿа-я]+\d{0,2}(?:[-_/.'’](?:[a-zà-ÿа-я]+\d{0,2}|\d{1,2}|20\d\d))+|[^\W\d_]+(?:[-/'’][^\W\d_]+){1,2}"
    r"|[A-Za-z]+\d+(?:\.\d+)+|(?:[A-Z]?[a-z]{2,}+)+V?\d(?:[A-Z][a-z]+)+|[a-z]{2,8}0\d|[\w./@-]+\.[a-z]{2,7}(?:[/:][\w./-]*)?"
)
_NUMBER = re.compile(r"[#*左右]?\d(?:[ ・、→-]?[A-ZА-Я#*左右]?\d)*[A-ZА-Я#*]?|[〇零一二三四五六七八九]+")
_BASE32_OR_GROUPS = re.compile(r"[A-Z2-7]{16,}=*|[A-Za-z\d]{4}(?: [A-Za-z\d]{4}){3,}(?: [A-Z\d]{1,3})?")
_SWITCH = re.compile(r"[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])")


@functools.lru_cache(maxsize=8192)
def shape_of(value: str) -> Shape:
    word = value[:_JUDGED].rstrip("!")
    if len(word) < (2 if word > FIRST_UNSPACED else 3):
        return Shape.SMALL
    if word.isalpha() and len(word) < 16 and not _NUMBER.fullmatch(word):
        return Shape.WORD
    if _HARMLESS.fullmatch(word) or _is_placeholder(word) or _is_path(word):
        return Shape.HARMLESS
    if len(word) < 60 and (_NUMBER.fullmatch(word) or spelled_number().fullmatch(word)):
        return Shape.NUMBER
    if _is_random(word):
        return Shape.RANDOM
    if " " in word:
        return Shape.PHRASE
    if word.isalpha():
        return Shape.WORD
    return Shape.IDENTIFIER if _IDENTIFIER.fullmatch(word) else Shape.MIXED


def switches(value: str) -> int:
    """How often it goes from letters to digits or from small letters to capitals."""
    return len(_SWITCH.findall(value))


@functools.cache
def spelled_number() -> re.Pattern[str]:
    numeral = f"(?:{anywhere('numeral')})"
    return re.compile(rf"\b{numeral}(?:(?:,? |-){numeral}\b){{2,12}}")


def _is_path(value: str) -> bool:
    """A password may start with a slash too."""
    if not _PATH.fullmatch(value) or re.fullmatch(r"/[^/]*\d[^/]*", value):
        return False
    return not any(switches(part) >= 4 and not part.islower() for part in value.split("/"))


def _is_random(value: str) -> bool:
    has_digit = re.search(r"\d", value)
    if has_digit and _BASE32_OR_GROUPS.fullmatch(value):
        return True
    is_jumbled = switches(value) >= (5 if has_digit else len(value) / 4)
    return len(value) >= 16 and is_jumbled and not re.search(r" |\w\.[a-z]+/", value)


def _is_placeholder(value: str) -> bool:
    is_worded = not re.search(r"[\d ]", value) and re.search("[_-]", value)
    return "..." in value or "xxxx" in value.lower() or bool(is_worded and _placeholders().search(value.lower()))


@functools.cache
def _placeholders() -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{anywhere('placeholder')})(?:(?![a-z])|(?<=[_-]))")
