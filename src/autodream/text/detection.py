"""Which language a text is in, judged by its script and its commonest words."""

import re
from collections import Counter

from autodream.text.languages import each
from autodream.text.words import terms, words

_VOCABULARY = {language: frozenset(text.split()) for language, text in each("writing", "common").items()}
FUNCTION_WORDS = frozenset[str]().union(*_VOCABULARY.values())
_FUNCTION_TERMS = terms(" ".join(FUNCTION_WORDS))
_SCRIPTS = {
    "latin": re.compile("[A-Za-z\u00c0-\u024f]+"),
    "cyrillic": re.compile("[\u0400-\u04ff]+"),
    "han": re.compile("[\u3040-\u30ff\u3400-\u9fff]{1,2}"),
    "other": re.compile("[\u0370-\u03ff\u0530-\u1fff\uac00-\ud7af]+"),
}
_NOT_LATIN = re.compile("[\u0370-\u1fff\u3040-\ud7af]")
_KANA = re.compile("[\u3040-\u30ff]")
_SAMPLE = 20_000


def script_of(text: str) -> str:
    sample = text[:_SAMPLE]
    if sample.isascii() or not _NOT_LATIN.search(sample):
        return "latin"
    return max(_SCRIPTS, key=lambda script: len(_SCRIPTS[script].findall(sample)))


def detect_language(text: str) -> str | None:
    """One of the languages that we have words for, or None if the text gives no clear sign."""
    sample = text[:_SAMPLE]
    if script_of(sample) == "han":
        return "ja" if len(_KANA.findall(sample)) * 10 > len(_SCRIPTS["han"].findall(sample)) else "zh"
    counts = Counter(words(sample))
    hits = {language: sum(counts[word] for word in known) for language, known in _VOCABULARY.items()}
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] * 12 > counts.total() else None


def content_terms(text: str) -> set[str]:
    return terms(text) - _FUNCTION_TERMS


def share_in_common(one: str, other: str) -> float:
    """Of their telling words, as a share of the mean number that they have."""
    first, second = content_terms(one), content_terms(other)
    return 2 * len(first & second) / (len(first) + len(second) or 1)
