"""Honouring `<private>` spans and plain requests not to remember something.

These patterns catch the unmistakable wordings before any model sees them; the prompt asks a model to catch the rest.
"""

import re
from collections.abc import Iterator, Sequence

from autodream.logs.passage import Passage

_SPAN = re.compile(r"(?<!`)<private>.*?(?:</private>|\Z)", re.S | re.I)
_KEEP = r"(?:remember|memori[sz]e|save|store|record|log|note|write)"
_REQUEST = re.compile(
    rf"(?<!\bi )(?<!\bwe )(?<!they )(?<!you )\b(?:don['’]?t|do not) (?:{_KEEP} (?:any of )?(?:this|that|it)"
    r"(?: down| anywhere| one| part| bit| please)?\s*(?:[.,;:!—–)\"”-]|$)|(?:put|keep|add|save|store) (?:this|that|it) "
    r"(?:in|to|into) (?:your |long-term )*(?:memory|notes))"
    r"|\boff the record\b|\bnot for (?:your |long-term )*memory|\b(?:keep|leave) (?:this|that|it) out of (?:your |the "
    r"|long-term )*(?:memory|notes)|\bforget (?:that |what )?i (?:just )?(?:said|told|mentioned)"
    r"|\b(?:asked|told) (?:me )?not to (?:remember|(?:record|note|save|store) (?:this|that|it)\b)"
    r"|(?:别|不要|不用|请勿)(?:把.{1,12})?(?:记下|记住|记录下|记进|记到|写进记忆|存进记忆)|(?:别|不要)记(?:了|[。，！]|$)"
    r"|(?:覚え|記録し|記憶し|メモし)ないで|オフレコ"
    r"|\bне (?:запоминай|записывай это|сохраняй это)|\bне для записи"
    r"|\bmerke? dir das (?:bitte )?nicht|\bdas (?:bitte )?nicht (?:merken|speichern|notieren)"
    r"|\bne (?:le |la )?(?:retiens|retenez|mémorise[sz]?) pas|\bne note[sz]? pas (?:ça|cela|ceci)"
    r"|\bno (?:lo )?(?:recuerdes|memorices)|\bno (?:guardes|anotes|apuntes) es[t]?o"
    r"|\bnon (?:ricordar|memorizzar)(?:lo|e quest[oa])|\bnon (?:salvare|annotare) questo"
    r"|\bnão (?:se )?(?:lembre|memorize|guarde|anote) d?is[st]o",
    re.I,
)
_BARE_REQUEST = 30  # characters beside the request, below which it speaks of a neighbouring passage


def private_spans(text: str) -> Iterator[tuple[int, int]]:
    """An unclosed span runs to the end of the log."""
    return (match.span() for match in _SPAN.finditer(text))


def withheld(passages: Sequence[Passage]) -> set[Passage]:
    """Each request not to remember, with what it refers to and the agent's answer, which tends to repeat it."""
    private: set[Passage] = set()
    covered = {heading for heading in {passage.heading for passage in passages} if _REQUEST.search(heading)}
    for position, passage in enumerate(passages):
        if passage.heading in covered or (passage.parent and _REQUEST.search(passage.parent)):
            private.add(passage)
        request = None if passage.is_quoted else _REQUEST.search(passage.text)
        if not request:
            continue
        private.add(passage)
        following = passages[position + 1 : position + 2]
        if passage.text.endswith((":", "：")):
            private.update(following)
        elif len(passage.text.encode()) - len(request[0].encode()) < _BARE_REQUEST:
            for earlier in reversed(passages[max(0, position - 3) : position]):
                private.add(earlier)
                if earlier.speaker == passage.speaker:
                    break
        private.update(reply for reply in following if reply.speaker == "assistant")
    return private
