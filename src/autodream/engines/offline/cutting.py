"""Cutting a passage into sentences, without the stamps and labels around them."""

import re
from collections.abc import Iterator

from autodream.logs.passage import Passage
from autodream.memory.document import cells
from autodream.memory.markers import BOX
from autodream.text.languages import pooled

_STAMP = re.compile(r"[\[(*~]*\d\d?:\d\d(?::\d\d)?(?: ?(?:[AaPp][Mm]|UTC|GMT)\b)?[\])*]*(?: *[-–—:|] +| +)")
_RUN_IN_HEADING = re.compile(r"\*\*[^*]{1,40}(?:[.。]\*\*|\*\*[.。]) *(?=\S)")
_LABEL = re.compile(r"(?:\*\*)?([^\W\d_][^\s:：*,，。]{0,15}(?: [^\s:：*,，。]{1,15})?)(?:\*\*)?(?::(?:\*\*)? +|：)")
# A quotation, bracket or code span is passed over whole, so that no sentence ends inside one.
_BREAK = re.compile(
    r"`[^`]*`|\([^()]{0,200}\)|\"[^\"]{0,200}\"|“[^“”]{0,200}”|«[^«»]{0,200}»|「[^「」]{0,200}」|（[^（）]{0,200}）"
    r"|(?P<end>[.!?…]+ +|[。！？]+ *)"
)
_QUOTATION_END = re.compile(r"[.!?][\"”»)] +[A-ZÀ-ÞА-Я]")
_ABBREVIATION = re.compile(rf"(?:(?<![\w'’])[^\W\d_]|\b(?i:{pooled('writing', 'abbreviations')}))\.$")
_ORDINAL = re.compile(rf"\b(?i:{pooled('writing', 'before_ordinal')}) \d\d?\.$")


def body_of(passage: Passage) -> str:
    """A table row becomes each of its cells behind the name of its column."""
    text = passage.text
    if text.startswith("|"):
        values = [cell.strip() for cell in cells(text)]
        names = [cell.strip() for cell in cells(passage.parent)]
        if len(names) == len(values):
            return "; ".join(
                f"{name}: {value}".lstrip(": ") for name, value in zip(names, values, strict=True) if value
            )
        return "; ".join(filter(None, values))
    for opening in (_STAMP, _RUN_IN_HEADING):
        if found := opening.match(text):
            text = text[found.end() :]
    return text


def split_box(text: str) -> tuple[str, str]:
    """What stands in a task's box, if there is one, and the rest."""
    box = BOX.match(text)
    return (box[1].lower(), text[box.end() :]) if box else ("", text)


def split_label(text: str) -> tuple[str, str]:
    """The word or two before an opening colon, such as a speaker's name, and the rest."""
    label = _LABEL.match(text)
    return (label[1], text[label.end() :]) if label else ("", text)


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
