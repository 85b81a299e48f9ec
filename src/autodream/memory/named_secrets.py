"""Credentials that have no format of their own, and are known by the word that introduces them."""

import re
from collections.abc import Iterator

from autodream.memory.language import FUNCTION_WORDS
from autodream.memory.secret_names import KEYWORD, Name, Span, name_of
from autodream.memory.secret_values import Tie, is_credential, is_remark

_SHORT_FOR_PASSWORD = frozenset({"pass", "pw", "clave"})
_OTHER_KEY = re.compile(r"(?:cache|primary|foreign|public|sort|partition|idempotency|session|object|s3|host)[ _-]$")

_IS = (
    r"(?:[:=：＝→]|->|=>|(?<= )[—–-](?= )|是|为|為|改成|设成|[はが]"
    r"|(?<![^\W_])(?:is|was|to|ist|lautet|auf|est|es|è|é|это"
    r"|на)(?: (?:now|still|just|jetzt|maintenant|ahora|ora|agora))?(?= |:)|теперь)"
)
_PADDING = r"[\s\"'`*_“”‘«»„「『(（,，:：]{0,8}"
_FOR = (
    r"(?:\((?:[^()\n]{1,40})\)|(?:for|of|on|to|at|für|vom|zum|des|pour|du|de|para|del|della|per|di|do|da|от|для|к) "
    r"[^,;:=\n]{1,40}?|(?:(?:was|has been|is|got) )?(?:changed|reset|set|updated|rotated)|api|已经?|现在|改|设置?)"
)
_ASSIGNS = re.compile(rf"[\"'`*_ ]{{0,4}}(?:{_FOR}[*_ ]{{0,3}})?{_IS}{_PADDING}|['’]s ")
_CHANGE = re.compile("chang|set|updat|änder|мени|меня")
_ENDS_ASSIGNING = re.compile(rf"{_IS}{_PADDING}$")
_ADJOINS = re.compile(rf"{_PADDING}|[*` ]{{0,3}}\|[*` ]{{0,30}}")
_UNSPACED = r"\u2e80-\ud7ff\uff00-\uffef"
_VALUE = re.compile(
    r"(?<!\w['’])(?:(?<=[\"`“«„「『])|(?<=\W'))(?=\S)(?P<quoted>[^\"'`“”«»「」『』\n]{4,200})(?=[\"'`“”»」』](?![a-z]))"
    rf"|(?<!\w['’])[^\s\"'’`*(:=,|“”«»{_UNSPACED}][^\s\"`|“”«»{_UNSPACED}]{{3,}}"
)
_GOES_ON = re.compile(r" +(?!(?:and|but|und|et|y|e|и|for|if|btw|now|until)\b)[^\W_]")
_NAME_TAIL = re.compile(r"(?:_[a-z\d]+)*")  # as in PASSWORD_FILE
_NAMES_A_THING = re.compile(r" (?:on|in|for|from|by|via|uses|of|the) $")
_SENTENCE_END = re.compile(r"[.!?;]\s|[。！？；\n]")
_PHRASE = re.compile(r"[a-z]{2,12}(?: [a-z]{2,12}){2,23}(?=[.,;]|[ \r]*$)", re.M)
_PIN = re.compile(
    r"(?:[ -]?(?:code|number|码))?(?: for [\w ]{1,30}?)?[* ]{0,3}"
    r"(?:is|ist|est|es|[:=：是はèé])?[*` ]{0,4}(\d{4,8})(?![\w-]| \w)"
)
_PAIR = re.compile(
    rf"[^\n/:]{{0,30}}?(?:[:：]| is| are| with)?[*` ]{{1,4}}[\w.@-]{{2,60}}`?"
    rf"(?: / |[/:])`?([^\s`/{_UNSPACED}]{{6,100}})"
)
_NAMED_AFTER = re.compile(r"([^\s\"'`]{6,100})[\"'`]? (?:is|as) (?:the|my|our|his|her|their) (?:[\w-]{1,20} ){0,2}$")
_NEXT_LINE = re.compile(r"[*_ \r]{0,6}\n(?:[ \r]*\n)?(?: *```\w*\r?\n)?[ \t>]{0,12}(?:[-*+] )?[`\"']?")
_LABEL_END = re.compile(r"[^\n:：|.]{0,40}(?:[:：]| is)(?=[*_ \r]{0,6}\n)|(?=[*_ \r]{0,6}\n)")
_LISTED = re.compile(r"[ \t]{0,12}(?:[-*+] )?[^\n:：]{1,40}[:：][*` \"]{0,4}([^\s`\"]{4,200})[`\"]?[ \r]*(?:\n|$)")
_TABLE_RULE = re.compile(r"\n[ \t]{0,8}\|?[ :]{0,4}-[-:| \t\r]*\n")
_CELL = re.compile(r"(?:\\\||[^|])+")
_REACH = 60
_JUDGED = 200  # characters of a value, which tell what it is
_LONGEST_VALUE = 4000


def named_spans(text: str, lower: str) -> Iterator[Span]:
    for keyword in KEYWORD.finditer(lower):
        word, (start, end) = keyword[0], keyword.span()
        name = name_of(word)
        if name is Name.VAGUE:
            before = lower[max(0, start - 14) : start]
            is_inside_word = before[-1:].isalpha() and before[-1].isascii() and not text[start].isupper()
            if (is_inside_word and word != "schlüssel") or _OTHER_KEY.search(before):
                continue
        if word == "pin":
            if "📌" not in text[max(0, start - 5) : start] and (pin := _PIN.match(lower, end)):
                yield pin.span(1)
        elif text[start - 1 : end + 1] != "[secret]":
            yield from _introduced(text, lower, keyword, name)
    if "|" in text:
        for rule in _TABLE_RULE.finditer(text):
            yield from _in_columns(text, lower, rule)


def _introduced(text: str, lower: str, keyword: re.Match[str], name: Name) -> Iterator[Span]:
    word, (start, end) = keyword[0], keyword.span()
    if word.startswith(("cred", "login")) and (pair := _PAIR.match(text, end)):
        yield from _judged(text, pair.start(1), pair[1], Name.PASSWORD, Tie.LOOSE)
    if word == "login":
        return
    if name is not Name.VAGUE:
        lead = max(0, start - 100)
        if (" is " in text[lead:start] or " as " in text[lead:start]) and (
            before := _NAMED_AFTER.search(text, lead, start)
        ):
            yield from _judged(text, before.start(1), before[1], name, Tie.LOOSE)
        yield from _on_later_lines(text, keyword, name)
    stop = _SENTENCE_END.search(text, end, end + _REACH)
    position, reach = end + len(_NAME_TAIL.findall(lower, end, end + _REACH)[0]), stop.start() if stop else end + _REACH
    while (value := _VALUE.search(text, position, reach + _LONGEST_VALUE)) and value.start() <= reach:
        between, position = lower[end : value.start()], value.end()
        if between.strip() in ("to", "auf", "на") and not _CHANGE.search(lower, max(0, start - 40), start):
            tie = Tie.LOOSE
        elif _ASSIGNS.fullmatch(between):
            tie = Tie.ASSIGNED
        elif _ADJOINS.fullmatch(between):
            tie = Tie.ADJACENT
        else:
            tie = Tie.LOOSE if _ENDS_ASSIGNING.search(between) else Tie.NEARBY
        if (
            name is Name.PASSWORD
            and tie is Tie.ASSIGNED
            and (phrase := _passphrase(text, value.start(), word, between))
        ):
            yield phrase
        elif value["quoted"] and name is Name.PASSWORD and tie is Tie.ASSIGNED:
            yield from [value.span()] if is_credential(value[0], name, tie, stands_alone=True) else []
        elif value["quoted"] and " " in value[0]:
            position = value.start() + value[0].index(" ")
        elif name is Name.PASSWORD and tie is Tie.NEARBY and _NAMES_A_THING.search(between):
            continue
        elif word in _SHORT_FOR_PASSWORD and tie >= Tie.ADJACENT:
            yield from _judged(text, value.start(), value[0], Name.PASSWORD, Tie.LOOSE)
        elif tie < Tie.ADJACENT and (inner := re.match(r"[^:=]{1,40}[:=](?!//)(?=.{4})", value[0])):
            position = value.start() + inner.end()
        else:
            yield from _judged(text, value.start(), value[0], name, tie)


def _judged(text: str, start: int, value: str, name: Name, tie: Tie) -> Iterator[Span]:
    if name is not Name.PASSWORD:
        value = re.split("[&,;]", value)[0]
    stands_alone = not _GOES_ON.match(text, start + len(value)) or value.endswith((".", ",", ";"))
    value = value.rstrip(".,;:)]}*'?")
    if is_credential(value.rstrip("!")[:_JUDGED], name, tie, stands_alone):
        yield start, start + len(value)


def _passphrase(text: str, start: int, word: str, between: str) -> Span | None:
    """Several plain words, with none of the small ones that a sentence needs."""
    phrase = _PHRASE.match(text, start)
    if phrase and "phrase" not in word and ":" not in between and not re.fullmatch(r"\w{4}(?: \w{4}){3}", phrase[0]):
        return None
    if not phrase or not FUNCTION_WORDS.isdisjoint(words := phrase[0].split()):
        return None
    return phrase.span() if len(words) > 3 or not is_remark(words[0]) else None


def _on_later_lines(text: str, keyword: re.Match[str], name: Name) -> Iterator[Span]:
    """The value on the line below a label or heading, or the `name: value` lines listed there."""
    label = _LABEL_END.match(text, keyword.end())
    below = _NEXT_LINE.match(text, label.end()) if label else None
    if not label or not below:
        return
    opening = text[max(0, keyword.start() - 45) : keyword.start()].rpartition("\n")[2]
    if not label[0] and (not opening.startswith(("#", "**")) or ":" in opening or "：" in opening):
        return
    tie = Tie.ASSIGNED if _ASSIGNS.fullmatch(label[0].lower()) else Tie.LOOSE
    value = _VALUE.match(text, below.end(), below.end() + _LONGEST_VALUE)
    if value and re.match(r"[`\"']?[ \r]*(?:\n|$)", text[value.end() : value.end() + 8]):
        yield from _judged(text, value.start(), value[0], name, tie)
    position = text.rfind("\n", 0, below.end()) + 1
    # A line that is a label itself takes over from here.
    while (listed := _LISTED.match(text, position)) and not listed[1].rstrip("*_").endswith((":", "：")):
        yield from _judged(text, listed.start(1), listed[1], name, Tie.LOOSE)
        position = listed.end()


def _in_columns(text: str, lower: str, rule: re.Match[str]) -> Iterator[Span]:
    """The cells of a table that stand under a name such as "Password"."""
    head = lower[lower.rfind("\n", 0, rule.start()) + 1 : rule.start()].strip()
    names = {}
    for column, title in enumerate(_CELL.findall(head)):
        if keyword := KEYWORD.search(title):
            is_whole = not title[keyword.end() :].strip("*_` ")
            is_password = title.strip("*_` ") in ("pin", "pw", "clave")
            names[column] = (Name.PASSWORD if is_password else name_of(keyword[0]), is_whole)
    start = rule.end()
    while names and start < len(text):
        end = found if (found := text.find("\n", start)) >= 0 else len(text)
        row = text[start:end]
        if "|" not in row or _TABLE_RULE.match(text, start - 1):
            return
        for column, cell in enumerate(_CELL.finditer(text, end - len(row.lstrip()), end)):
            value = cell[0].partition("<!--")[0].strip("*`\r\t ")
            if column in names and " " not in value:
                name, is_whole = names[column]
                tie = Tie.ASSIGNED if is_whole else Tie.NEARBY
                yield from _judged(text, cell.start() + cell[0].find(value), value, name, tie)
        start = end + 1
