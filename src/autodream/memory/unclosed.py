"""Marks in a memory file that hide or spoil what follows them. Found without a parser, so on quiet nights too."""

import re
from collections.abc import Iterator

from autodream.text.lines import split_lines
from autodream.text.masking import is_left_open, private_spans

_FENCE = r"\s*(?:[-*+] +)?(`{3,}(?=[^`]*$)|~{3,})(.*)"


def unclosed(text: str) -> Iterator[tuple[int, str]]:
    """The line and the name of each thing that is opened and never closed."""
    for span in private_spans(text):
        if is_left_open(text, span):
            yield len(split_lines(text[: span[0] + 1])), "`<private>`"
    if open_at := [first for first, last in fenced_lines(text) if last is None]:
        yield open_at[0], "code fence"
    comment = text.rfind("<!--")
    if comment >= 0 and "-->" not in text[comment:] and not text[:comment].rpartition("\n")[2].strip():
        yield len(split_lines(text[: comment + 1])), "HTML comment"


def fenced_lines(text: str) -> Iterator[tuple[int, int | None]]:
    """The first and last line of each fenced block. The last is None for one that is left open."""
    if "```" not in text and "~~~" not in text:
        return
    first, fence = 0, ""
    for number, line in enumerate(split_lines(text), 1):
        found = re.match(_FENCE, line) if "```" in line or "~~~" in line else None
        if found and not first:
            first, fence = number, found[1]
        elif found and found[1].startswith(fence) and not found[2].strip():
            yield first, number
            first = 0
    if first:
        yield first, None
