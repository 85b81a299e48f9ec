"""Small measures of text that hold in any script."""

import hashlib
import re
import unicodedata

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# Wide character classes are slow to compile, so these are left to `re` to compile when first used.
_WORD = rf"[{UNSPACED}]+|(?:[^\W_{UNSPACED}]+|[\u0900-\u0963\u0980-\u0dff])+"
_UNSPACED = f"[{UNSPACED}]"
_STEM_LENGTH = 5


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, only CR and LF end a line, as in Markdown."""
    return _LINE.findall(text)


def bare_lines(text: str) -> list[str]:
    """The lines that hold something, without their ends or a byte order mark."""
    return [line.rstrip("\r\n") for line in split_lines(text.removeprefix("\ufeff")) if line.strip()]


def newline_of(text: str) -> str:
    first = re.search(r"\r\n|\r|\n", text)
    return first[0] if first else "\n"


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
    """Length as OpenClaw counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shorten(text: str, limit: int) -> str:
    line = tidy(text)
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def words(text: str) -> list[str]:
    """Lower-case words. A run of a script written without spaces counts as one."""
    return re.findall(_WORD, unicodedata.normalize("NFKC", text).casefold())


def terms(text: str) -> set[str]:
    """Units for comparing texts: crude word stems, and character pairs where there are no spaces."""
    found: set[str] = set()
    for word in words(text):
        if not word.isascii() and re.match(_UNSPACED, word):
            found.update(word[i : i + 2] for i in range(max(1, len(word) - 1)))
        elif word.isalpha():
            found.add((word.removesuffix("s") if len(word) > 3 else word)[:_STEM_LENGTH])
        else:
            found.add(word)
    return found


def slug(text: str) -> str:
    return "-".join(words(text))[:48].strip("-")
