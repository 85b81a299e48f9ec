"""Which language a text is in, judged by its script and its commonest words."""

import re
from collections import Counter

from autodream.text.words import terms, words

_COMMONEST = {
    "en": "the and is are was were be been to of in on at for with that this it its not no has have had a an as by"
    " from or but she he they we you i her his their our my will would does do so if",
    "de": "der die das und ist sind war nicht ein eine einen mit für auf den dem des zu von im ich sie er wir es"
    " wird hat auch bei nach am um in an",
    "fr": "le la les et est sont un une des du de pour avec dans sur pas que qui il elle nous je ne au aux ce en à a",
    "es": "el la los las y es son un una de del para con en por no que se su al lo está como pero más a",
    "it": "il lo la gli le e è sono un una di del della per con in non che si al alla ha anche nel più i a",
    "pt": "o a os as e é são um uma de do da dos das para com em não que se no na ao está mais foi por",
    "ru": "и в не на что с по это как для он она мы я к из но у за от был была все его так",
}
_VOCABULARY = {language: frozenset(text.split()) for language, text in _COMMONEST.items()}
FUNCTION_WORDS = frozenset[str]().union(*_VOCABULARY.values())
_FUNCTION_TERMS = terms(" ".join(_COMMONEST.values()))
_SCRIPTS = {
    "latin": re.compile("[A-Za-z\u00c0-\u024f]+"),
    "cyrillic": re.compile("[\u0400-\u04ff]+"),
    "han": re.compile("[\u3040-\u30ff\u3400-\u9fff]{1,2}"),
    "other": re.compile("[\u0370-\u03ff\u0530-\u1fff\uac00-\ud7af]+"),
}
_KANA = re.compile("[\u3040-\u30ff]")
_SAMPLE = 20_000


def script_of(text: str) -> str:
    sample = text[:_SAMPLE]
    if sample.isascii():
        return "latin"
    return max(_SCRIPTS, key=lambda script: len(_SCRIPTS[script].findall(sample)))


def detect_language(text: str) -> str | None:
    """One of the nine languages that we have words for, or None if the text gives no clear sign."""
    sample = text[:_SAMPLE]
    if script_of(sample) == "han":
        return "ja" if len(_KANA.findall(sample)) * 10 > len(_SCRIPTS["han"].findall(sample)) else "zh"
    counts = Counter(words(sample))
    hits = {language: sum(counts[word] for word in known) for language, known in _VOCABULARY.items()}
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] * 12 > counts.total() else None


def content_terms(text: str) -> set[str]:
    return terms(text) - _FUNCTION_TERMS
