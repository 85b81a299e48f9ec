"""Credentials that need no weighing: tokens of a known format, private keys, cards, wallets and safes."""

import re
from collections.abc import Iterator, Sequence

from autodream.text.credentials.formats import formatted_spans, private_keys
from autodream.text.credentials.mentions import Naming, Text
from autodream.text.credentials.vocabulary import pattern
from autodream.text.masking import Span

_CARD = (
    r"(?a)(?<![\w-])(?<!\w\d )(?:[2-6]\d{3}([ -]?)\d{4}\1\d{4}\1\d{4}(?:\d{3})?|3[47]\d\d ?\d{6} ?\d{5})"
    r"(?![ -]?\d{2}(?!/)|[a-z])"
)
_EXPIRY = r"(?a)\b[01]\d ?/ ?(?:20)?\d\d\b(?:\D{1,30}(\d{3,4})\b)?"
# A long run of words, perhaps numbered, without the small ones that a sentence needs.
_SEED_WORD = (
    r"(?:\d\d?[.)] ?)?(?!(?:the|and|und|der|die|das|les|que|con|per|una|com|for|was|are|sind|sont|son|sono|são)\b)"
    r"(?:[^\W\d_]{3,12}|[\u3400-\u9fff])"
)
_SEED = rf"(?<![^\W_])(?:{_SEED_WORD}(?:[,、]? +|[,、]|[^\S\n]*\n\s*)){{11,30}}{_SEED_WORD}(?![^\W_])"


def certain_spans(text: Text, mentions: Sequence[Naming]) -> Iterator[Span]:
    yield from private_keys(text.written)
    for start, end in formatted_spans(text.written):
        is_pattern = pattern("password", "compound", "vague").fullmatch(text.lower[start:end])  # ://USER:PASSWORD@
        if not is_pattern:
            yield start, end
    yield from _cards(text)
    for mention in mentions:
        if mention.kind == "seed":
            yield from _seed_words(text, mention)
        elif mention.kind in ("lock", "pin"):
            yield from _dial_numbers(text, mention)


def _cards(text: Text) -> Iterator[Span]:
    """A payment card's number, with the digits that follow its expiry date."""
    for card in re.finditer(_CARD, text.lower) if re.search(r"\d{4}[ -]?\d{4}", text.lower) else ():
        start, end = text.line_around(*card.span())
        expiry = re.compile(_EXPIRY).search(text.lower, card.end(), end + 40)
        if expiry or text.has("card", start - 60, end) or (card[1] and _passes_luhn_check(card[0])):
            yield card.span()
            if expiry and expiry[1]:
                yield expiry.span(1)


def _passes_luhn_check(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _dial_numbers(text: Text, mention: Naming) -> Iterator[Span]:
    """A safe's combination: three turns or more, each to a number."""
    start, end = text.line_around(mention.start, mention.end)
    if len(pattern("direction").findall(text.lower, start, end)) >= 3:
        numbers = [found.span() for found in re.compile(r"(?<![\d:])\d\d?(?![\d:])").finditer(text.lower, start, end)]
        if len(numbers) >= 3:
            yield from numbers


def _seed_words(text: Text, mention: Naming) -> Iterator[Span]:
    end = text.line_around(mention.start, mention.end)[1]
    found = re.compile(_SEED).search(text.written, max(0, mention.start - 200), end + 400)
    if not found or found.start() > end + 40:
        return
    words = re.findall(r"[^\W\d]+", found[0])
    is_a_list_of_names, is_repetitive = 3 <= sum(map(str.istitle, words)) < 10, len(set(words)) < 3
    is_of_a_wallet = not text.has("about", mention.end, found.start())
    if is_of_a_wallet and not is_a_list_of_names and not is_repetitive:
        yield found.span()
