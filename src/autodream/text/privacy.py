"""Plain requests not to remember something, in the nine languages.

These patterns catch the unmistakable wordings before any model sees them; the prompt asks a model to catch the rest.
"""

import functools
import re

# An order starts its clause: "I don't remember that" and "people don't save it" are statements.
_LEAD_INS = ("please", "pls", "but", "and", "so", "just", "oh", "actually", "also", "btw", "said", "says")
_ORDER = (
    r"(?=do|forget|never|no need|you don)(?:^|(?<=[^\w\s])|(?<=[^\w\s] )|(?<=:\d\d )|"
    + "|".join(rf"(?<=\b{word} )" for word in _LEAD_INS)
    + ")"
)
_DONT = rf"{_ORDER}(?:don['’]?t|do not|never|no need to|you don['’]?t (?:need|have) to)(?: ever)?"
_THIS = (
    r"(?:(?:any of )?(?:this|that)(?: one| part| bit| conversation)?|the following"
    r"|what i (?:just |am about to |['’]m about to )?(?:said|say|told you|tell you))"
)
_MEMORY = (
    r"(?:your |the |my |any |long[- ]term )*(?:memory(?:\.md)?|memories|notes)\b(?! (?:cache|store|app|field|for long))"
)
_CLAUSE_END = r"(?: down| anywhere| please| though| ok| okay)* ?(?:[.,;:!?—–)\"”-]|$)"
_NO_CORRECTION = r"(?![^.,;:—]{0,60}[,;:—] ?(?!please)\w+\W+\w+\W+\w)"

# Each pattern after the texts that it cannot match without, all in lower case.
_REQUESTS = {
    ("remember", "memori"): (
        rf"{_DONT} (?:remember|memori[sz]e) (?:{_THIS}|it\b|anything (?:i|about|from|of)\b)"
        r"|\b(?:rather|prefer) (?:that )?you (?:didn['’]?t|not|don['’]?t) remember"
        r"|\bdon['’]?t want you (?:to remember|remembering)"
        r"|\bnot (?:to )?be remembered|\b(?:ask(?:ed|s)?|told) (?:me |us )?(?:not to|to not) remember"
    ),
    ("don't", "don’t", "dont", "you didn", "do not", "never ", "no need"): (
        rf"{_DONT} (?:(?:save|store|record|log|note|write|keep) {_THIS}{_CLAUSE_END}"
        rf"|(?:write|note) (?:it down|down {_THIS})"
        rf"{_CLAUSE_END}|(?:make|keep) a (?:note|record) of {_THIS}"
        rf"|(?:put|keep|add|save|store|write|commit|record) (?:{_THIS}|it) (?:down )?(?:in|to|into) {_MEMORY})"
        rf"|\b(?:rather you didn['’]?t|don['’]?t want you to) (?:save|store|record|log|note|write|keep) {_THIS}"
        rf"|\bdon['’]?t want {_THIS} (?:saved|stored|recorded|written down|in {_MEMORY})"
    ),
    ("not to ",): (
        r"\b(?:ask(?:ed|s)?|told) (?:me )?not to (?:record|note|save|store|log|write|keep) "
        rf"(?:{_THIS}|it){_CLAUSE_END}"
    ),
    ("the record",): r"\boff the record\b(?! (?:player|label|book|store))|\bnot for the record\b",
    ("-the-record",): r"\boff-the-record\b",
    ("memor", "notes"): rf"\bnot for {_MEMORY}|\b(?:keep|leave) (?:{_THIS}|it) out of {_MEMORY}",
    ("forget",): (
        rf"{_ORDER}forget (?:that |what |everything )?i (?:just |ever )?(?:said|told|mentioned){_NO_CORRECTION}"
        rf"|\bplease forget (?:about )?(?:{_THIS}|it)\b{_NO_CORRECTION}|{_ORDER}forget (?:this|that),? please"
    ),
    ("between ",): r"\b(?:this|that|it) stays between (?:us|you and me)|\bkeep (?:this|that) between (?:us|you and me)",
    ("记", "記", "忘"): (
        r"(?:(?<![分特区區识識个個级級类類性告差辨])[别別]|不要|不用|不必|请勿|請勿)(?:把.{1,12}?)?"
        r"(?:[记記](?:[录錄])?(?:下|[进進到入](?:长期)?(?:[记記][忆憶]|笔记|memory))"
        r"|[记記](?:住|[录錄])?(?:[这這那它]|我|刚才|了|[。，！：,.!:]|$)"
        r"|(?:[写寫存][进進入到]|保存到)(?:长期)?[记記][忆憶])"
        r"|忘[掉了](?:我)?[刚剛]才[说說]的(?:吧|[。！]|$)"
        r"|(?:記録|記憶)(?:しないで|に残さないで)|忘れて(?:ください|ね|[。！])"
    ),
    ("覚え", "メモし", "オフレコ"): r"覚え(?:ないで|なくていい|ておかないで)|メモしないで|オフレコ",
    ("не ", "забудь"): (
        r"\bне (?:запоминай(?:те)?|(?:надо|нужно) (?:это )?запоминать|(?:записывай|сохраняй)(?:те)? это|для записи)"
        r"|\bэто не (?:записывай|сохраняй)|\bзабудь(?:те)?,? (?:то, )?что я (?:сейчас |только что )?сказал"
    ),
    ("nicht", "vergiss"): (
        r"\b(?:merke? dir|speichere?|notiere?(?: dir)?) (?:das|dies) (?:bitte )?nicht(?! (?:im|in|auf|unter) (?!dein))"
        r"|\b(?:das|bitte) (?:bitte )?nicht (?:merken|speichern|notieren|aufschreiben)"
        r"|\bschreib das (?:bitte )?nicht auf"
        r"|\bvergiss,? (?:bitte,? )?(?:was|dass) ich (?:das |gerade |eben )*gesagt"
    ),
    (" pas ", " pas.", " pas,", " pas!", "oublie"): (
        r"(?<!je )(?<!tu )(?<!il )(?<!elle )(?<!on )(?<!vous )\b(?:ne (?:le |la )?(?:retiens|retenez|mémorisez?) pas"
        r"|(?:ne (?:note|garde)z?|n['’]enregistrez?) pas (?:ça|cela|ceci))"
        r"|\boubliez? ce que je (?:viens de|t['’]ai|vous ai)"
    ),
    ("recuerdes", "memorices", "guardes", "anotes", "apuntes", "olvida"): (
        r"(?<!que )\bno (?:lo )?(?:recuerdes|memorices)|\bno (?:guardes|anotes|apuntes) est?o"
        r"|\bno lo (?:anotes|apuntes)"
        r"|\bolvida lo que (?:te )?(?:dije|he dicho|acabo de)"
    ),
    ("non ", "dimentica"): (
        r"\bnon (?:ricordar|memorizzar|annotar)(?:lo|telo|e quest[oa])|\bnon salvare questo"
        r"|\bdimentica (?:quello|ciò) che (?:ti )?ho"
    ),
    ("não ", "esque"): (
        r"\bnão (?:se )?(?:lembre|memorize|guarde|anote|registre|salve|grave) d?is[st]o"
        r"|\besque(?:ça|ce) o que (?:eu )?(?:disse|falei|acabei)"
    ),
}


def possible_requests(lower: str) -> list[tuple[str, ...]]:
    """The kinds of request worth looking for in the parts of this text."""
    return [signs for signs in _REQUESTS if any(map(lower.__contains__, signs))]


def find_request(lower: str, kinds: list[tuple[str, ...]]) -> re.Match[str] | None:
    for signs in kinds:
        for sign in signs:
            if sign in lower:
                if found := _compiled(signs).search(lower):
                    return found
                break
    return None


@functools.cache
def _compiled(signs: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(_REQUESTS[signs])
