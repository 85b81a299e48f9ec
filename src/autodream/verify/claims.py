"""Checks of one piece of new text. The tools run them early; the rules run them again on what was written."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal

from autodream.errors import Violation
from autodream.memory.blocks import COMMENT
from autodream.memory.conventions import HOST_SCORES
from autodream.memory.markers import ENTRY_MARKS, Mark, marks_in, patterns_in
from autodream.memory.series import Reading
from autodream.text.detection import content_terms, detect_language, script_of
from autodream.text.lines import shorten
from autodream.text.masking import MASK, has_secret
from autodream.text.values.dates import is_calendar_word, written_dates
from autodream.text.values.days import only_day_ahead
from autodream.text.values.literals import literals
from autodream.text.values.support import Support
from autodream.text.words import terms
from autodream.verify.change import Claim

_NAME = re.compile(r"(?<=[^\W\d_A-Z] )[A-Z][a-z]{2,}")
_PAGE = re.compile(r"(?<![\w./~`-])(`?)[\w/-]+\.md\1(?![\w/-]|\.\w)")


def ungrounded(claim: Claim, files: Collection[str] = (), today: date | None = None) -> Iterator[Violation]:
    """Any text may point to one of memory's own `files`."""
    held = [*claim.replaces, *claim.sums_up]
    sources = [passage.in_context for passage in claim.passages] + held
    if not claim.passages and len(claim.replaces) < 2 and not claim.sums_up:
        yield Violation("grounded", f"“{shorten(claim.text, 60)}” cites no passage")
        return
    dated = [(passage.in_context, seen.day) for passage in claim.passages for seen in (passage, *passage.repeats[-1:])]
    support, said = Support(dated, held, today), claim.text.removesuffix(f" → {claim.page}")
    # Of a reading only the day and the amount are claimed. Its series may have been named long ago.
    reading = Reading.parse(said) if claim.is_reading else None
    lacking = (value for text in (_without_pointers(said, files), *claim.new_headings) for value in support.lacks(text))
    if missing := _lacking_in(reading, support) if reading else list(lacking):
        yield Violation(
            "grounded", f"{', '.join(missing[:5])}: not in the cited text; give each value as its source has it"
        )
    elif meant := _day_mistaken(claim, said):
        yield Violation("grounded", f"the source was written on {claim.passages[0].day}, and speaks of {meant}")
    elif not reading and is_unrelated(said, "\n".join(sources)):
        yield Violation("grounded", f"“{shorten(claim.text, 60)}” shares nothing with the cited text")
    if not claim.passages and not claim.sums_up and (lost := _dropped_values(claim)):
        yield Violation("grounded", f"a merge keeps every value, and this one drops {', '.join(lost[:5])}")
    newest = max((passage.last_day for passage in claim.passages), default=None)
    if newest and claim.replaced_evidence_day and newest < claim.replaced_evidence_day:
        yield Violation(
            "grounded", f"the entry has later evidence ({claim.replaced_evidence_day}) than this ({newest})"
        )


def _without_pointers(text: str, files: Collection[str]) -> str:
    def is_ours(name: str) -> bool:
        return any(f"/{path}".endswith(f"/{name.strip('`')}") for path in files)

    return _PAGE.sub(lambda found: "" if is_ours(found[0]) else found[0], text) if ".md" in text else text


def _day_mistaken(claim: Claim, said: str) -> date | None:
    """The day that is meant, where the text names only the one on which it was said."""
    if len(claim.passages) != 1 or claim.replaces or claim.is_reading or claim.passages[0].repeats:
        return None
    passage, dates = claim.passages[0], [found for found in written_dates(said) if found.day]
    # A date at the start or in brackets says when it was noted.
    in_the_text = [found for found in dates if found.span[0] and not said[found.span[1] :].startswith((")", "）"))]
    is_mistaken = in_the_text and all(found.fits(passage.day) for found in dates)
    return only_day_ahead(passage.text, passage.day) if is_mistaken else None


def _lacking_in(reading: Reading, support: Support) -> list[str]:
    """A number in JSON has lost its last zeros, and a refund its sign."""
    spellings = (f"{abs(reading.value):{form}} {reading.unit}" for form in ("f", ".2f"))
    is_exact = (text for text in spellings if Decimal(text.split()[0]) == abs(reading.value))
    is_given = not all(map(support.lacks, is_exact)) or not support.lacks(reading.amount)
    return support.lacks(str(reading.day)) + ([] if is_given else [reading.amount])


def _dropped_values(merge: Claim) -> list[str]:
    """Comments and the host's scores say nothing of the fact itself, and the archive keeps them."""
    kept = Support([], [merge.text])
    return [value for old in merge.replaces for value in kept.lacks(HOST_SCORES.sub("", COMMENT.sub("", old)))]


def unfounded_values(headings: Iterable[str], known: Callable[[], str]) -> Iterator[Violation]:
    """For a heading or header line, which cites nothing: its numbers and addresses must occur in what is known."""
    for heading in headings:
        text = re.sub(r"\S*…", "", heading)  # a value that code cut short
        numbers = set(re.findall(r"\d+", text))
        if numbers or any(literals(text, "")):
            source = known()
            missing = sorted(numbers.difference(re.findall(r"\d+", source))) if numbers else []
            missing += [text[start:end] for (start, end), is_known in literals(text, source) if not is_known]
            if missing:
                yield Violation("grounded", f"{', '.join(missing[:5])} in “{shorten(heading, 60)}”: not in memory")


def is_unrelated(text: str, source: str) -> bool:
    """Whether two texts in one language have no word in common. A translation is given the benefit of the doubt."""
    if (content_terms(text) or terms(text)) & terms(source) or script_of(text) != script_of(source):
        return False
    languages = {detect_language(text), detect_language(source)}
    return len(languages) == 1 or None in languages


def unearned_marks(
    claim: Claim, marks: Iterable[Mark], held: Collection[Mark], preserve: Sequence[str]
) -> Iterator[Violation]:
    """`marks` are those the text would have, and `held` those of the entries that it replaces."""
    earned = {*held, *(mark for passage in claim.passages if passage.voice.has_authority for mark in passage.marks)}
    written = "\n".join([claim.text, *(f"# {heading}" for heading in claim.new_headings)])
    trusted = [passage.in_context for passage in claim.passages if not passage.is_quoted]
    unearned = sorted(ENTRY_MARKS.intersection({*marks, *marks_in(written)}) - earned)
    known = "\n".join([*trusted, *claim.replaces, *claim.sums_up, *earned]).replace("`", "")
    patterns = patterns_in(written, preserve) - patterns_in(known, preserve)
    if unearned or patterns:
        named = ", ".join([mark.name for mark in unearned] or sorted(patterns))
        yield Violation("permanent", f"only the owner grants the mark {named}, and the cited text does not have it")


def leaked_secrets(claim: Claim, holds_secret: Callable[[str], bool] = has_secret) -> Iterator[Violation]:
    if any(MASK in text or holds_secret(text) for text in (claim.text, *claim.new_headings)):
        yield Violation("secrets", "a credential is never stored, masked or not; keep the fact without it")


def unknown_names(claim: Claim, memory: Collection[str]) -> list[str]:
    sources = "\n".join([*(p.in_context for p in claim.passages), *claim.replaces, *claim.sums_up]).casefold()
    unknown = [name for name in _NAME.findall(claim.text) if name.casefold()[:5] not in sources]
    if not unknown or claim.is_reading or detect_language(claim.text) == "de":  # where every noun has a capital
        return []
    return [name for name in unknown if not any(name in text for text in memory) and not is_calendar_word(name)]
