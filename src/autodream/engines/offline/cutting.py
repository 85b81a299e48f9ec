"""Cutting a passage into sentences, without the stamps and labels around them."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from autodream.logs.passage import Passage
from autodream.memory.annotations import without_annotations
from autodream.memory.markers import BOX
from autodream.text.languages import pooled
from autodream.text.sentences.sentence import Sentence

COLONS = tuple(colon + bold for colon in ":：" for bold in ("", "**"))
CLAUSE_END = re.compile("[.,;:] |[。，；：、]")
_STAMP = re.compile(r"[\[(*~]*\d\d?:\d\d(?::\d\d)?(?: ?(?:[AaPp][Mm]|UTC|GMT)\b)?[\])*]*(?: *[-–—:|] +| +)")
_RUN_IN_HEADING = re.compile(r"^\*\*([^*.。]{1,40})(?:[.。]\*\*|\*\*[.。]) *(?=\S)")
_MOMENT = r"[(\[]?(?:\d{4}-\d\d-\d\d|~?\d\d?:\d\d(?::\d\d)?(?: ?(?:[AaPp][Mm]|[A-Z]{3,4})\b)?)[)\]]?"
_WHEN = re.compile(rf"^(?:\W*{_MOMENT})+|(?:(?:[,:—–-] ?| (?=[(\[]))|(?<=-\d\d) )(?:{_MOMENT} ?)+$")
_LABEL = re.compile(r"\W{0,3}([^\W\d_][^\s:：,，。]{0,19}(?: [^\s:：,，。]{1,19}){0,3})(?:: +|：)")
# A quotation, bracket or code span is passed over whole, so that no sentence ends inside one.
_BREAK = re.compile(
    r"`[^`]*`|\([^()]{0,200}\)|\"[^\"]{0,200}\"|“[^“”]{0,200}”|«[^«»]{0,200}»|「[^「」]{0,200}」|（[^（）]{0,200}）"
    r"|(?P<end>[.!?…]+ +|[。！？]+ *)"
)
_QUOTATION_END = re.compile(r"[.!?][\"”»)] +[A-ZÀ-ÞА-Я]")
_ABBREVIATION = re.compile(rf"(?:(?<![\w'’])[^\W\d_]|\b(?i:{pooled('writing', 'abbreviations')}))\.$")
_ORDINAL = re.compile(rf"\b(?i:{pooled('writing', 'before_ordinal')}) \d\d?\.$")


class Line(NamedTuple):
    """A passage as sentences."""

    passage: Passage
    box: str  # what stands in its checkbox
    label: Sentence | None  # the few words before an opening colon, which its first sentence also has
    sentences: list[Sentence]


def cut(passage: Passage, language: str | None) -> Line:
    box, body = split_box(_body_of(passage))
    texts, label = [body] if box else list(sentences_of(body)), _LABEL.match(body)
    sentences = [Sentence(text, language, "later" if place else "") for place, text in enumerate(texts)]
    return Line(passage, box, title_of(label[1], language) if label else None, sentences)


@functools.lru_cache(maxsize=1024)
def title_of(text: str, language: str | None) -> Sentence:
    """A heading, lead-in or label, without its markup, or the time that opens or ends it."""
    bare = _WHEN.sub("", without_annotations(split_box(text)[1]).replace("**", ""))
    return Sentence(re.sub(r"^[^\w`(\[\"“«「]+|[\s*_:：.。,，—–-]+$", "", bare), language, "title")


def split_box(text: str) -> tuple[str, str]:
    """What stands in a task's box, if there is one, and the rest."""
    box = BOX.match(text)
    return (box[1].lower(), text[box.end() :]) if box else ("", text)


def sentences_of(text: str) -> Iterator[str]:
    start = 0
    for found in _BREAK.finditer(text):
        if found["end"]:
            before = text[max(start, found.start() - 12) : found.start() + 1]
            is_end = not (_ABBREVIATION.search(before) or _ORDINAL.search(before))
        else:
            is_end = bool(_QUOTATION_END.match(text, found.end() - 2))
        if is_end:
            yield text[start : found.end()].strip()
            start = found.end()
    if rest := text[start:].strip():
        yield rest


def _body_of(passage: Passage) -> str:
    stamp = _STAMP.match(passage.text)
    text = _RUN_IN_HEADING.sub(r"\1: ", passage.text[stamp.end() if stamp else 0 :])
    return re.sub(r"(`[^`]*`)|\*\*", r"\1", without_annotations(text)).strip() if "**" in text or "<" in text else text
