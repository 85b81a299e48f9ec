"""The lines in which a credential may stand: those that speak of one, and those that such a line introduces."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from autodream.text.credentials.candidates import Candidate, candidates_in, ends_clause
from autodream.text.credentials.mentions import CLEAR_NAMES, Naming, Text
from autodream.text.credentials.roles import Word, words_of
from autodream.text.credentials.shapes import PLAIN, Shape
from autodream.text.credentials.vocabulary import pattern
from autodream.text.detection import FUNCTION_WORDS

_PART, _OVERLAP, _LONGEST_TOKEN = 600, 150, 4000  # a long line is looked at in parts
_MOST_BELOW = 40
_SAYS_NOTHING = re.compile(r"\s*+(?:#|```\w*|(?:user|assistant):|[-=]{3,})?\s*")
_TABLE_RULE = re.compile(r"[\s|:]*+-[-\s|:]*")
_LISTED = re.compile(r"\s*+(?:[-*+・|]|\d\d?[.)] |[^:]{1,40}: |\S++\s*$|[\w -]{8,20}$)")
_LEADS_ON = re.compile(r"^(?:[#|]|\W*\*\*|user:|assistant:)|[?？]|:\W*$", re.I)
_OFTEN_INNOCENT = frozenset({"vague", "opening", "login", "lock", "code"})
_CELL_SIGNS = "|,;\t"
_NEVER_A_WORD = frozenset({"lock", "code"})
_OFTEN_WORDS = frozenset({"password", "question"})
_REACH, _SHORT_REACH = 100, 45  # in characters
# What is looked at although nothing names it: a word with both a digit and a sign, or a user beside something.
_NEEDS_NO_NAME = re.compile(
    r"[!#$%&*@^](?:(?<=[a-z\d].)(?=[a-z!#$%&]{0,12}\d)|(?<=\d.)(?=[a-z\s]|$)|(?<=\d[a-z].)|(?<=\d[a-z]{2}.)"
    r"|(?<=\d[a-z]{3}.))| / (?=\S{0,20}\d)|\b(?:admin|[up]) ?[:/]"
)


@dataclass
class Place:
    """A line, a part of one or a cell, with what stands above it."""

    offset: int
    line: str
    mentions: Sequence[Naming]
    above: str = ""  # the line that names a credential and may introduce this one, or the title of its column
    above_mentions: Sequence[Naming] = ()
    relation: str = ""  # how far above that is, or "column"

    @cached_property
    def kinds(self) -> set[str]:
        """Of the names in it and above it."""
        return {mention.kind for mention in (*self.mentions, *self.above_mentions)}

    @cached_property
    def candidates(self) -> list[Candidate]:
        kinds = self.kinds
        found = candidates_in(self.line, with_words=bool(kinds - _NEVER_A_WORD) and not self._is_prose)
        if self.relation == "column" and kinds == {"vague"}:  # a column of keys is mostly one of settings
            found = [each for each in found if each.shape is not Shape.IDENTIFIER]
        if kinds <= {"token", "login", "vague"} and pattern("counted").search(self.line.lower()):
            found = [each for each in found if not re.match(r"[\d ]+(?: |$)", self.line[each.start : each.end])]
        return [each for each in found if each.shape not in PLAIN or each.is_quoted or self._could_be_meant(each)]

    @cached_property
    def odd_candidates(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.shape not in PLAIN][:30]

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.line, self.mentions)

    @cached_property
    def above_words(self) -> list[Word]:
        return words_of(self.above, self.above_mentions)

    @property
    def _is_prose(self) -> bool:
        """A sentence on the user, or one that only happens to follow a remark on a key or a pass."""
        if not self.above_mentions:
            return _is_about_the_user(self.line, self.mentions)
        is_remark = self.above.endswith(".") or (self.above.startswith("- ") and self.line.startswith("- "))
        is_remark = is_remark and not _LEADS_ON.search(self.above)
        return is_remark and not self.mentions and self.kinds <= _OFTEN_INNOCENT and self.line.count(" ") > 3

    def _could_be_meant(self, plain: Candidate) -> bool:
        """Plain words are weighed only near a name, and where a value can stand: the vaguer the name, the stricter."""
        if self.line[plain.start : plain.end].lower() in FUNCTION_WORDS:
            return False
        before = bisect_right(self.words, plain.start, key=lambda word: word.end)
        is_led_in = not before or self.words[before - 1].roles[0] not in ("word", "small", "remark", "of")
        is_last = ends_clause(self.line, plain.end)
        distances = [(kind, max(plain.start - end, 2 * (start - plain.end))) for kind, start, end in self.mentions]
        distances += [(mention.kind, plain.end) for mention in self.above_mentions]
        return any(
            distance < _REACH and (is_led_in or is_last or distance < _SHORT_REACH)
            if kind in _OFTEN_WORDS
            else distance < _SHORT_REACH and is_led_in and (is_last or plain.shape is Shape.WORD)
            for kind, distance in distances
        )


def places(text: Text, mentions: Sequence[Naming]) -> Iterator[Place]:
    lines = text.written.split("\n")
    starts = [0, *(found.end() for found in re.finditer("\n", text.written))]
    named = {
        number: [mention.moved(-starts[number]) for mention in group]
        for number, group in groupby(mentions, lambda mention: bisect_right(starts, mention.start) - 1)
    }
    hinted = {bisect_right(starts, found.start()) - 1 for found in _NEEDS_NO_NAME.finditer(text.lower)}
    heads = [number for number in named if len(lines[number]) <= _PART]
    columns: dict[int, int] = {}
    for number in heads:
        if number not in columns:
            columns |= dict.fromkeys(_rows(lines, number), number)
    heads = [number for number in heads if _may_introduce(lines[number], named[number])]
    introduced = {below: (number, relation) for number in heads for below, relation in _below(lines, number)}
    for number in sorted({*named, *hinted, *columns, *introduced}):
        place = Place(starts[number], lines[number], named.get(number, []))
        if number in columns:
            yield from _cells(place, lines[columns[number]], named[columns[number]])
            if number not in named and number not in hinted:
                continue
        elif number in introduced and not _stands_alone(place, introduced[number][1]):
            above, place.relation = introduced[number]
            place.above, place.above_mentions = lines[above], named[above]
        yield from [place] if len(place.line) <= _PART else _parts(place)


def _rows(lines: list[str], number: int) -> Iterator[int]:
    """Those under the head of a table, in Markdown or as a spreadsheet exports it."""
    head, sign = lines[number], _separator(lines[number])
    is_head = _TABLE_RULE.fullmatch("".join(lines[number + 1 : number + 2])) if sign == "|" else f"{sign} " not in head
    for row in range(number + 1, len(lines)) if sign and is_head else ():
        if sign not in lines[row] or (sign != "|" and row > number + 1 and lines[row] == head):
            return
        if not _TABLE_RULE.fullmatch(lines[row]):
            yield row


def _may_introduce(line: str, names: Sequence[Naming]) -> bool:
    """A long sentence that only speaks of a door says nothing about the next line."""
    if _is_about_the_user(line, names):
        return False
    return len(line) <= 60 or bool(re.search(r"[?？]|:\W*$", line)) or any(name.kind in CLEAR_NAMES for name in names)


def _is_about_the_user(line: str, names: Sequence[Naming]) -> bool:
    """A sentence on the person, which logs are full of, and not on an account."""
    return line.endswith(".") and all(line[start:end].lower() == "user" for _, start, end in names)


def _stands_alone(place: Place, relation: str) -> bool:
    """Further down a list, a line that names a credential itself needs no introduction."""
    return relation == "3" and any(mention.kind in CLEAR_NAMES for mention in place.mentions)


def _below(lines: list[str], number: int) -> Iterator[tuple[int, str]]:
    """The next two lines, and under a label or a heading the whole list."""
    head, count = lines[number], 0
    opens_list = head.rstrip("* ").endswith(":") or head.startswith(("#", "**")) or len(head) <= 40
    for below in range(number + 1, min(len(lines), number + _MOST_BELOW)):
        line = lines[below]
        if _SAYS_NOTHING.fullmatch(line) or _TABLE_RULE.fullmatch(line):
            continue
        count += 1
        if re.match("#+ ", line) or (count > 2 and not (opens_list and _LISTED.match(line))):
            return
        yield below, str(min(count, 3))


def _separator(head: str) -> str:
    return next((sign for sign in _CELL_SIGNS if sign in head), "")


def _cells(row: Place, head: str, names: Sequence[Naming]) -> Iterator[Place]:
    """Each cell under a title that names a credential."""
    sign = _separator(head)
    shift = row.line.lstrip().startswith("|") - head.lstrip().startswith("|")
    cells = row.line[:_LONGEST_TOKEN].split(sign)
    for title in re.finditer(f"[^{sign}]+", head):
        column = head.count(sign, 0, title.start()) + shift
        inside = [name.moved(-title.start()) for name in names if title.start() <= name.start < title.end()]
        if not inside or not 0 <= column < len(cells):
            continue
        is_about_one = any("about" in word.roles for word in words_of(title[0], inside))  # as "Token limit" is
        if not is_about_one:
            offset = row.offset + sum(map(len, cells[:column])) + column
            yield Place(offset, cells[column][:_PART], [], title[0], inside, "column")


def _parts(whole: Place) -> Iterator[Place]:
    """They overlap, and are cut at spaces where there are any."""
    line = whole.line
    for at in range(0, len(line) - _OVERLAP, _PART - _OVERLAP):
        first = max(at, line.find(" ", at, at + 60) + 1) if at else 0
        last = re.compile(rf"[!-~]{{0,{_LONGEST_TOKEN}}}").match(line, at + _PART).end()  # type: ignore[union-attr]
        since = bisect_left(whole.mentions, first, key=lambda mention: mention.start)
        until = bisect_right(whole.mentions, min(last, at + _PART), key=lambda mention: mention.end)
        inside = [mention.moved(-first) for mention in whole.mentions[since:until]]
        if at == 0:
            yield Place(whole.offset, line[:last], inside, whole.above, whole.above_mentions, whole.relation)
        elif inside or _NEEDS_NO_NAME.search(line[first:last].lower()):
            yield Place(whole.offset + first, line[first:last], inside)
