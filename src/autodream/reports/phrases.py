"""Turning a catalog's phrases, and other people's text, into lines that are safe to show."""

import re
from unicodedata import east_asian_width

from babel import Locale

from autodream.memory.blocks import COMMENT
from autodream.memory.document import cells
from autodream.memory.markers import BOX
from autodream.text.languages import Catalog
from autodream.text.lines import shorten, tidy

LINE = 140  # narrow characters: about three lines on a phone
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_HEADING_SIGNS = re.compile(r"^(?:(?:[>*+-] ?|\d+[.)] )*#+(?: |$))+")
_INLINE_MARKUP = re.compile(r"```+|~~~+|\*\*(?=\w)|(?<=[^\s/])\*\*|<!--|!(?=\[)")


class Phrases:
    """Called with a phrase's key and its values. A phrase with plural forms is chosen by `count`."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._locale = Locale(catalog["language"])

    def __call__(self, key: str, /, **values: object) -> str:
        group, name = key.split(".")
        phrase = self.catalog[group][name]
        if not isinstance(phrase, str):
            count = values["count"]
            assert isinstance(count, int)
            phrase = phrase.get(self._locale.plural_form(count)) or phrase["other"]
        return str(phrase.format_map({name: self._shown(value) for name, value in values.items()}))

    def number(self, value: float, spec: str = ",.12g") -> str:
        signs = self._locale.number_symbols["latn"]
        return format(value, spec).translate({ord(","): signs["group"], ord("."): signs["decimal"]})

    def age(self, days: int) -> str:
        return self("time.days_ago", count=days) if days > 0 else self("time.today")

    def entry(self, text: str, limit: int = LINE) -> str:
        """An entry's text, with a task's box put into words."""
        box = BOX.match(text)
        if not box:
            return plain(text, limit)
        return self("entry.open" if box[1] == " " else "entry.done", text=plain(text[box.end() :], limit))

    def _shown(self, value: object) -> object:
        if isinstance(value, list):
            return self.catalog["separator"].join(value)
        return self.number(value) if isinstance(value, int | float) else value


def plain(text: object, limit: int = LINE) -> str:
    """One short line without markup. The text must be masked already: half a credential is not recognised."""
    line = tidy(COMMENT.sub("", _UNPRINTABLE.sub("", str(text))))
    if line.startswith("|"):
        line = " · ".join(filter(None, (cell.strip() for cell in cells(line))))
    line = _HEADING_SIGNS.sub("", tidy(_INLINE_MARKUP.sub("", line))).removeprefix("[ ] ")
    limit -= sum(east_asian_width(character) in "WF" for character in line[:limit]) // 2
    if len(line) > limit:
        last_space = line.rfind(" ", limit * 3 // 4, limit)
        line = line[:last_space].rstrip(",;:") + "…" if last_space > 0 else shorten(line, limit)
    return "".join(line.rsplit("`", 1)) if line.count("`") % 2 else line
