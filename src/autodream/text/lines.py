"""Lines, sizes and hashes of text."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from typing import Any

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, only CR and LF end a line, as in Markdown."""
    return _LINE.findall(text)


def bare_lines(text: str) -> list[str]:
    """The lines that hold something, without their ends or a byte order mark."""
    return [line.rstrip("\r\n") for line in split_lines(text.removeprefix("\ufeff")) if line.strip()]


def newline_of(text: str) -> str:
    first = re.search(r"\r\n|\r|\n", text)
    return first[0] if first else "\n"


def indent_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" \t"))]


def append_to(text: str, addition: str) -> str:
    """The text with lines added at its end, in its own line ends."""
    newline = newline_of(text)
    is_open = text.removeprefix("\ufeff") and not text.endswith(("\n", "\r"))
    return text + (newline if is_open else "") + addition.replace("\n", newline)


def tidy(text: str) -> str:
    """One line, with composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()


def fingerprint(text: str) -> str:
    return digest(tidy(text))


def host_size(text: str) -> int:
    """Length as the host counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shorten(text: str, limit: int) -> str:
    line = tidy(text)
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def map_texts(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of some JSON, with each text in it changed."""
    if isinstance(value, dict):
        return {key: map_texts(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [map_texts(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def encodable(text: str) -> str:
    """A file's name, or a model's reply, can hold code points that are no text."""
    return text.encode("utf-8", "replace").decode()
