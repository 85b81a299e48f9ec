"""The stretches of a line that could be a credential. Which of them is one is for the classifier to say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from autodream.text.credentials.shapes import PLAIN, Shape, shape_of, spelled_number
from autodream.text.credentials.vocabulary import FIRST_UNSPACED, UNSPACED, pattern
from autodream.text.masking import Span

_QUOTED = re.compile(
    r'"([^"\n]{1,200})"|(?<![^\W_])\'([^\'\n]{1,200})\'(?!\w)|`([^`\n]{1,200})`|[“„‘]([^“”’\n]{1,200})[”“’]'
    r"|« ?([^»\n]{1,200}?) ?»|[「『]([^」』\n]{1,200})[」』]"
)
_TOKEN = re.compile(rf"(?:[^\s\"`“”„«»→—–…\\{UNSPACED}]|\\(?![n\"]))+")
_GROUPED = re.compile(
    r"(?<![A-Za-z\d])(?:\d{1,6}(?:[ ・]\d{1,6}){1,11}(?![:./-]?[A-Za-z\d])"
    r"|(?![A-Z][a-z]{3} )(?=[A-Za-z ]{0,19}\d)[A-Za-z\d]{4}(?: [A-Za-z\d]{4}){1,15}(?: [A-Z\d]{1,3})?(?![A-Za-z\d]))"
    r"|(?:[左右]\d\d?[ ・、→]?){2,5}(?<=\d)|[〇零一二三四五六七八九]{4,8}"
)
_SETTING = re.compile(r"[;&,](?=[\w.-]{1,30}=)|</")
_LABEL = re.compile(r".{0,60}?(?:[A-Za-z_\]'](?:==|[=>])(?!$)|\w[:/,|;](?![/\\]|$))|-p(?=\S{4})|:")
_ASSIGNMENT = re.compile(r"[\w.\[\]'<>(-]+=?[=>]|:")
_OPENING_SIGN = re.compile(r"\*\*|__(?=\w)|'|\((?![^)]*\).)")
_CLAUSE_END = re.compile(r"\*{0,2}(?: *(?:$|[|(（，。、；！？]|<!--)|[.,;:!?)]+(?:\s|$)| [—–-] )")
_CURRENCY = re.compile(r" ?[£$€¥₽](?!\w)")
_HASHTAG = re.compile(r"#[^\W\d_]{2,}+(?!\w)")
_UNSPACED_RUN = re.compile("[\u3040-\u30ff\u3400-\u9fff]{2,}")
_UNSPACED_START = re.compile("[是为為成了はをが]|の(?=[\u3040-\u30ff])|填的?|密码|口令")
_UNSPACED_END = re.compile("です|だ|[にでとがを]|[是就吧]|当|作为")
_LONGEST_PHRASE, _LONGEST_UNSPACED, _MOST_LABELS = 9, 16, 4


class Candidate(NamedTuple):
    start: int
    end: int
    shape: Shape
    is_quoted: bool

    def overlaps(self, other: "Candidate") -> bool:
        return self.start < other.end and other.start < self.end


def candidates_in(line: str, with_words: bool) -> list[Candidate]:
    """Plain words are most of any text, so they are candidates only on request."""
    values = [span for token in _tokens(line) for span in _values_in(line[slice(*token)], token[0])]
    grouped = [found.span() for groups in (_GROUPED, spelled_number()) for found in groups.finditer(line)]
    is_quoted = dict.fromkeys([*values, *grouped], False)
    if with_words:
        is_quoted |= dict.fromkeys([*_phrases(line), *_unspaced(line)], False)
    is_quoted |= dict.fromkeys((found.span(found.lastindex or 0) for found in _QUOTED.finditer(line)), True)
    unwanted = {Shape.HARMLESS, Shape.SMALL} | (set() if with_words else PLAIN)
    found = (Candidate(*span, shape_of(line[slice(*span)]), is_quoted[span]) for span in sorted(is_quoted))
    return [each for each in found if each.shape not in unwanted and not _is_told_apart(line, each)]


def _is_told_apart(line: str, candidate: Candidate) -> bool:
    """By what stands beside it: a number before a currency, or a hashtag among others or after no lead-in."""
    if candidate.shape is Shape.NUMBER:
        return bool(_CURRENCY.match(line, candidate.end))
    if not _HASHTAG.fullmatch(line, candidate.start, candidate.end):
        return False
    before = line[: candidate.start].lower().split()[-1:]
    is_led_to = not before or re.search("[:=]", before[0]) or pattern("is", "to").fullmatch(before[0])
    return len(_HASHTAG.findall(line)) > 1 or not (is_led_to or candidate.is_quoted)


def ends_clause(line: str, position: int) -> bool:
    return bool(_CLAUSE_END.match(line, position))


def _tokens(line: str) -> Iterator[Span]:
    """A line end that was pasted as a backslash and an n parts them too."""
    for token in _TOKEN.finditer(line):
        yield token.start() + line.endswith("\\", 0, token.start()), token.end()


def _values_in(token: str, start: int) -> Iterator[Span]:
    """The token, and what follows a name or a user within it."""
    for part in _SETTING.split(token):
        offset = start + token.index(part)
        for _ in range(_MOST_LABELS):
            label = _LABEL.match(part)
            if not label or not _ASSIGNMENT.fullmatch(label[0]):
                yield _trimmed(part, offset)
            if not label or (shape_of(part) is Shape.HARMLESS and not re.search("[=>]", part)):
                break
            yield _trimmed(label[0][:-1], offset)
            part, offset = part[label.end() :], offset + label.end()


def _trimmed(word: str, start: int) -> Span:
    """Without the punctuation and emphasis around it. Brackets that it opens itself are part of it."""
    if opening := _OPENING_SIGN.match(word):
        start, word = start + opening.end(), word[opening.end() :]
    closing = ".,;:'?" if re.search(r"[(\[{]", word) else ".,;:'?)]}"
    return start, start + len(word.rstrip(closing).removesuffix("**").removesuffix("__").rstrip(closing))


def _phrases(line: str) -> Iterator[Span]:
    """Runs of words that start where a value can, and end with their clause or before a small word."""
    spans = [_trimmed(line[start:end], start) for start, end in _tokens(line)]
    words = [line[start:end].lower() for start, end in spans]
    leads_in = pattern("is", "to", "with", "setting", "filler", "password", "compound", "vague", "entering", "answer")
    for first, (start, _) in enumerate(spans):
        follows_word = first and words[first - 1].isalnum() and line[spans[first - 1][1] : start].isspace()
        if not any(map(str.isalnum, words[first])) or (follows_word and not leads_in.search(words[first - 1])):
            continue
        for last in range(first + 1, min(len(spans), first + _LONGEST_PHRASE)):
            end = spans[last][1]
            if line[spans[last - 1][1] : spans[last][0]] != " " or not any(map(str.isalnum, words[last])):
                break
            is_at_an_end = (
                last + 1 == len(spans) or ends_clause(line, end) or line[end : end + 2].strip() >= FIRST_UNSPACED
            )
            if is_at_an_end or pattern("is", "to", "with", "of").fullmatch(words[last + 1]):
                yield start, end


def _unspaced(line: str) -> Iterator[Span]:
    """In Chinese and Japanese, from a particle or a sign to the next."""
    for run in _UNSPACED_RUN.finditer(line):
        starts = [run.start(), *(found.end() for found in _UNSPACED_START.finditer(line, *run.span()))]
        ends = [*(found.start() for found in _UNSPACED_END.finditer(line, *run.span())), run.end()]
        yield from ((start, end) for start in starts for end in ends if 2 <= end - start <= _LONGEST_UNSPACED)
