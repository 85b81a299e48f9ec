"""What the classifier knows of a candidate: how it looks, the words beside it, and how it stands to a name."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from autodream.text.credentials.candidates import Candidate, ends_clause
from autodream.text.credentials.mentions import CLEAR_NAMES
from autodream.text.credentials.places import Place
from autodream.text.credentials.roles import Word, is_remark
from autodream.text.credentials.shapes import PLAIN, Shape, shape_of, switches
from autodream.text.credentials.vocabulary import FIRST_UNSPACED

_WINDOW = 24  # words on each side
_CLEAR_NAMES = frozenset(f"<{kind}>" for kind in CLEAR_NAMES)
_SENTENCE_END = re.compile(r"[.!?;]\s|[。！？；]")
_YEAR = re.compile(r"(?:19[4-9]|20[0-3])\d")


def features_of(candidate: Candidate, place: Place) -> dict[str, set[str]]:
    """In groups. The model is linear, so it has separate weights for each sort of candidate and of name."""
    value = place.line[candidate.start : candidate.end][:200]
    first = bisect_right(place.words, candidate.start, key=lambda word: word.end)
    last = bisect_right(place.words, candidate.end - 1, key=lambda word: word.start)
    left, right = place.words[max(0, first - _WINDOW) : first][::-1], place.words[last : last + _WINDOW]
    names = [word for word in (*left, *right, *place.above_words) if word.is_name]
    name = next((word for word in names if word.roles[0] in _CLEAR_NAMES), names[0] if names else None)
    kind = name.roles[0] if name else "unnamed"
    standing = list(_standing(candidate, place, left, right))
    near = [*_beside(left, "<"), *_beside(right, ">"), *standing, *_from_above(place, left, right)]
    near += [
        *_to_name(candidate, place, left, "<"),
        *_to_name(candidate, place, right, ">"),
        *_rivals(candidate, place),
    ]
    wide = [f"line {text}" for side in (left[:12][::-1], right[:12]) for text in _texts(side)]
    outline = list(_outline(value, candidate))
    broad = "plain" if candidate.shape in PLAIN else "valued"
    sort = _sort(value, candidate.shape)
    return {
        "any": {*near, *outline},
        broad: {*near, *wide},
        sort: {*near, *outline, *_content(value, place.words[first:last], candidate)},
        f"{sort} {kind}": {"", *standing, *outline[:4]},
        f"{broad} {kind}": {feature for feature in near if " role " in feature},
    }


def _sort(value: str, shape: Shape) -> str:
    if shape is Shape.NUMBER:
        return "year" if _YEAR.fullmatch(value) else "long number" if len(value) > 9 else shape
    return "phrase with digits" if shape is Shape.PHRASE and re.search(r"\d", value) else shape


def _outline(value: str, candidate: Candidate) -> Iterator[str]:
    form = "".join(map(_sign_of, value[:60]))
    yield f"length {len(value) if len(value) < 10 else min(len(value) // 4 * 4, 44)}"
    yield f"signs {''.join(sorted(set(re.sub('[!#$%&*@?+^~]', '!', form))))}"
    yield f"switches {min(switches(value), 6)}"
    yield f"quoted {candidate.is_quoted}"
    yield "form " + re.sub(r"(.)\1+", r"\1\1", form)[:14]
    yield "outline " + re.sub(r"(.)\1+", r"\1", form)[:8]
    yield from (f"sign {sign}" for sign in set(form))
    yield f"opens {form[0]}, closes {form[-1]}"
    yield f"round {value.endswith('00')}"


def _sign_of(character: str) -> str:
    if not character.isalpha():
        return "0" if character.isdigit() else character
    if character > FIRST_UNSPACED:
        return "字" if character > "\u3400" else "か"
    return "A" if character.isupper() else "a"


def _content(value: str, words: Sequence[Word], candidate: Candidate) -> Iterator[str]:
    lower = value.lower()
    yield f"beginning {lower[:3]}"
    if candidate.shape is Shape.RANDOM or not words:
        return
    yield from (f"has {text}" for text in (*_texts(words[:12]), *re.findall(r"[^\W\d_]{2,}", lower)[:4]))
    yield from (f"has role {role}" for word in words[:12] for role in word.roles)
    if candidate.shape in PLAIN:
        yield from (f"first {each}" for each in (words[0].text, *words[0].roles))
        yield from (f"last {each}" for each in (words[-1].text, *words[-1].roles))
        yield from (f"ending {lower[-count:]}" for count in (2, 3, 4))
        yield f"remark {is_remark(value)}"
        yield f"{len(value.split())} words, {sum(word.roles == ('word',) for word in words) * 3 // len(words)} plain"


def _beside(words: Sequence[Word], side: str) -> Iterator[str]:
    """The nearest comes first."""
    texts, roles = [*(word.text for word in words[:3]), "|"], [*(word.roles[0] for word in words[:4]), "|"]
    for distance, word in enumerate(words[:3]):
        yield f"{side}{distance} {word.text}"
        yield from (f"{side}{distance} role {role}" for role in word.roles)
    yield from (f"{side} {' '.join(texts[:count])}" for count in (2, 3))
    yield from (f"{side} role {' '.join(roles[:count])}" for count in (1, 2, 3, 4))
    yield from (f"{side} near role {role}" for word in words[:6] for role in word.roles)
    yield from (f"{side} stem {word.text[:4]}" for word in words[:4] if len(word.text) > 4)


def _standing(candidate: Candidate, place: Place, left: Sequence[Word], right: Sequence[Word]) -> Iterator[str]:
    line, start, end = place.line, candidate.start, candidate.end
    before = next((word.roles[0] for word in left[candidate.is_quoted :] if word.roles[0] != "filler"), "|")
    touched = [sign if sign < FIRST_UNSPACED else "" for sign in (line[max(0, start - 1) : start], line[end : end + 1])]
    yield f"after {before}, last {ends_clause(line, end + candidate.is_quoted)}"
    yield f"touches {touched}"
    yield f"{min(len(left), 5)} words before, {min(len(right), 3)} after"
    opening = [word.roles[0] for word in left[::-1] if word.text.isalpha() or word.is_name][:3]
    yield f"line opens about {'about' in opening[:2]}, then {before}"
    yield f"line opens {' '.join(opening[:2])}"
    yield f"question {line.rstrip().endswith(('?', '？'))}"


def _to_name(candidate: Candidate, place: Place, words: Sequence[Word], side: str) -> Iterator[str]:
    """The way to the nearest name on one side, and to the nearest that can mean nothing else."""
    names = [at for at, word in enumerate(words) if word.is_name]
    yield from (f"{side} names {words[at].roles[0]}" for at in names) if names else [f"{side} no name"]
    for at in {*names[:1], *[at for at in names if words[at].roles[0] in _CLEAR_NAMES][:1]}:
        name, between = words[at], words[:at]
        first, last = (name.end, candidate.start) if side == "<" else (candidate.end, name.start)
        passed = {other.shape for other in place.odd_candidates if first <= other.start and other.end <= last}
        way, gap = f"{side} {name.roles[0]}", place.line[first:last]
        yield f"{way} at {at if at < 4 else min(at // 4 * 4, 16)}"
        yield f"{way} across {bool(_SENTENCE_END.search(gap))} {bool(re.search('[,，、]', gap))}"
        yield f"{way} past {candidate.shape in passed} {bool(passed)}"
        yield f"{way} by {' '.join([role for role, _ in groupby(word.roles[0] for word in between)][:6])}"
        yield f"{side} name {name.text}"
        yield from (f"{side} between {text}" for text in _texts(between[:10]))
        yield from (f"{side} between role {role}" for word in between[:10] for role in word.roles)
        for where, beside in (("inner", between[-2:]), ("outer", words[at + 1 : at + 3])):
            yield from (f"{way} {where} {each}" for word in beside for each in (word.text, *word.roles))
            yield from (f"{side} {name.text} {where} {word.text}" for word in beside)


def _rivals(candidate: Candidate, place: Place) -> Iterator[str]:
    for other in place.odd_candidates:
        if other != candidate:
            is_around = other.start <= candidate.start and candidate.end <= other.end
            yield f"{'part of' if is_around else 'holds' if other.overlaps(candidate) else 'rival'} {other.shape}"


def _from_above(place: Place, left: Sequence[Word], right: Sequence[Word]) -> Iterator[str]:
    names = [word for word in place.above_words if word.is_name]
    if not names:
        return
    name, has_own = max(names[::-1], key=lambda word: word.roles[0] in _CLEAR_NAMES), bool(place.mentions)
    has_value = any(
        shape_of(word) in (Shape.MIXED, Shape.RANDOM, Shape.NUMBER) for word in place.above[name.end :].split()
    )
    way, sort = f"below {place.relation} {has_own}", _sort_of_line(place.above)
    yield from (f"{way} {each}" for each in (name.roles[0], sort, f"{name.roles[0]} {sort}", f"{sort} {has_value}"))
    yield f"{way} {sort} {min(len(left), 4)} {min(len(right), 2)}"
    if not has_own:
        yield from (f"below {text}" for text in _texts(place.above_words[-_WINDOW:]))
        yield from (f"below {place.relation} has {role}" for word in place.above_words[-8:] for role in word.roles)


def _sort_of_line(line: str) -> str:
    if re.search("[?？]", line):
        return "question"
    if line.rstrip("* ").endswith(":"):
        return "label"
    return "heading" if line.startswith(("#", "**")) else "short" if len(line) < 40 else "note"


def _texts(words: Sequence[Word]) -> list[str]:
    """Where a word is one character, two of them say more."""
    texts = [word.text for word in words]
    return texts + [one + other for one, other in pairwise(texts) if min(one, other) > FIRST_UNSPACED]
