"""Which parts of a text are credentials: those that are certain, plainly called a password, or likely enough."""

import re
from collections.abc import Iterator

from autodream.text.credentials.candidates import Candidate, ends_clause
from autodream.text.credentials.certain import certain_spans
from autodream.text.credentials.classifier import chance_of
from autodream.text.credentials.mentions import Text, mentions
from autodream.text.credentials.places import Place, places
from autodream.text.credentials.roles import is_remark
from autodream.text.credentials.shapes import PLAIN, Shape
from autodream.text.credentials.vocabulary import FIRST_UNSPACED
from autodream.text.masking import Span

# A leak costs more than a hidden word, so the clearer the name, the smaller the chance that is enough.
_ENOUGH = {"password": 0.25, "question": 0.25, "codes": 0.25, "pin": 0.4, "token": 0.4}
_ENOUGH_OTHERWISE, _NEGLIGIBLE = 0.5, 0.02
_ENOUGH_AGAINST_THE_SIGNS = 0.7  # where nothing names it, or it reads as a remark
_SHARE_OF_BEST = 0.15
_WORDS_TO_A_QUOTE = 16
_AFTER_LABEL = re.compile(r"""[*_"' ]*[:=][*_`"'“„«「 ]*""")


def find_credentials(source: str) -> Iterator[Span]:
    text = Text(source)
    named = list(mentions(text))
    certain = set(certain_spans(text, named))
    yield from certain
    ends = {end: start for start, end in certain}
    for place in places(text, named):
        for candidate in credentials_among(place):
            start, end = place.offset + candidate.start, place.offset + candidate.end
            only_adds_words = end in ends and source[start : ends[end]].endswith(" ")
            if not only_adds_words:
                yield start, end


def credentials_among(place: Place) -> Iterator[Candidate]:
    """Candidates that overlap are readings of one value. Their chances add up, and each fair reading is hidden."""
    for is_certain in (_is_given_as_password, _is_quoted_as_password):
        yield from (candidate for candidate in place.candidates if is_certain(candidate, place))
    weighed = [(candidate, chance_of(candidate, place)) for candidate in place.candidates]
    chances = {candidate: chance for candidate, chance in weighed if chance > _NEGLIGIBLE}
    for candidate, chance in chances.items():
        readings = [its_chance for other, its_chance in chances.items() if other.overlaps(candidate)]
        if sum(readings) > _enough(candidate, place) and chance >= max(readings) * _SHARE_OF_BEST:
            yield candidate
            yield from (whole for whole in place.candidates if _is_the_rest_of(candidate, whole, place))


def _is_the_rest_of(part: Candidate, whole: Candidate, place: Place) -> bool:
    """Half a passphrase is a leak: it runs to the end of its quotation, or of its clause."""
    if part.is_quoted or not whole.start <= part.start < part.end <= whole.end or whole.shape is not Shape.PHRASE:
        return False
    if whole.is_quoted:
        return part.shape in {*PLAIN, Shape.IDENTIFIER} and not re.search("[:=]", place.line[whole.start : whole.end])
    is_cut_short = part.shape is Shape.PHRASE and part.start == whole.start and not ends_clause(place.line, part.end)
    return is_cut_short and ends_clause(place.line, whole.end)


def _is_quoted_as_password(candidate: Candidate, place: Place) -> bool:
    """As in: the password for the vault is "…"."""
    if not candidate.is_quoted or candidate.shape is not Shape.PHRASE:
        return False
    before = [word for word in place.words if word.end < candidate.start][-_WORDS_TO_A_QUOTE:]
    names = [at for at, word in enumerate(before) if word.roles == ("<password>",)]
    if not names:
        return False
    roles = {role for word in before[names[-1] :] for role in word.roles}
    is_set = "to" in before[-1].roles and any("setting" in word.roles for word in before)
    is_about_one = any("about" in word.roles for word in before[names[-1] + 1 :][:1])
    return (is_set or "is" in before[-1].roles) and not is_about_one and not roles & {".", "?", "!", ";"}


def _is_given_as_password(candidate: Candidate, place: Place) -> bool:
    """All that follows "Password:" is hidden, whatever its chance, unless a word of it says something else."""
    labels = (mention for mention in place.mentions if mention.kind == "password" and mention.end < candidate.start)
    if not any(_AFTER_LABEL.fullmatch(place.line, label.end, candidate.start) for label in labels):
        return False
    is_whole = candidate.is_quoted or not place.line[candidate.end :].strip(" .*")
    if candidate.shape not in PLAIN:
        return (is_whole or candidate.shape in (Shape.MIXED, Shape.RANDOM)) and not _reads_as_remark(candidate, place)
    words = [word for word in place.words if candidate.start <= word.start < candidate.end and word.text.isalpha()]
    is_short = len(words) <= 3 and all(word.text < FIRST_UNSPACED for word in words)
    return is_whole and is_short and all(word.roles == ("word",) for word in words)


def _enough(candidate: Candidate, place: Place) -> float:
    kinds = place.kinds
    is_vague = not kinds or (candidate.shape in PLAIN and kinds == {"opening"})
    if is_vague or _reads_as_remark(candidate, place):
        return _ENOUGH_AGAINST_THE_SIGNS
    if candidate.shape in PLAIN and not candidate.is_quoted and _is_amid_words(candidate, place):
        return _ENOUGH_OTHERWISE
    return min((_ENOUGH[kind] for kind in kinds if kind in _ENOUGH), default=_ENOUGH_OTHERWISE)


def _is_amid_words(candidate: Candidate, place: Place) -> bool:
    """Nothing leads up to it, and its clause goes on."""
    before = [word for word in place.words if word.end <= candidate.start][-1:]
    return [word.roles[0] for word in before] == ["word"] and not ends_clause(place.line, candidate.end)


def _reads_as_remark(candidate: Candidate, place: Place) -> bool:
    """As "unchanged" and "ask the office" do, and "correct horse battery staple" does not."""
    value = place.line[candidate.start : candidate.end]
    if candidate.is_quoted or candidate.shape not in {*PLAIN, Shape.IDENTIFIER} or value >= FIRST_UNSPACED:
        return False
    if " " not in value:
        return is_remark(value)
    roles = [word.roles for word in place.words if candidate.start <= word.start < candidate.end]
    return is_remark(value.split()[0]) and any(each != ("word",) for each in roles[1:])
