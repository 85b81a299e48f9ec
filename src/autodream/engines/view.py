"""Memory and logs as the model sees them: labelled, masked, and no larger than they need be."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date

from autodream.edits.batch import Batch
from autodream.edits.contents import TOP_OF_MAIN
from autodream.logs.passage import Passage
from autodream.memory.annotations import project_of
from autodream.memory.blocks import COMMENT, Block
from autodream.memory.conventions import HOST_SCORES
from autodream.memory.document import SECTION_SEPARATOR, Document
from autodream.memory.index import ESSENTIAL, Record, Voice
from autodream.memory.layout import Role
from autodream.memory.log_names import TEXT_SUFFIXES
from autodream.memory.markers import PROTECTING_MARKS, marks_in
from autodream.memory.memory import Memory
from autodream.text.lines import shorten, split_lines, tidy

_OUR_SYNTAX = re.compile(
    r"\[((?:p|c|e|mem_)\d+)\]|<(/?(?:memory|logs|edits|related|pages|series|outlook|staged|predictions|skill-drafts"
    r"|questions|guidance)\b)",
    re.I,
)
_LONGEST_SHOWN = 4000
_MOST_HEADINGS = 80


def as_data(text: str) -> str:
    """Text that cannot pass for a label or for the end of its part of the prompt."""
    return _OUR_SYNTAX.sub(lambda found: f"({found[1]})" if found[1] else f"‹{found[2]}", text).replace("\n", "\n    ")


def page_lines(
    memory: Memory,
    path: str,
    only: Collection[str] | None = None,
    with_kinds: bool = False,
    edits_since: date = date.max,
) -> Iterator[str]:
    """A file's headings, with all its entries or just those named."""
    if only and path not in memory.pages and not with_kinds and (lines := _from_the_index(memory, path, only)):
        yield from lines
        return
    has_ids = memory.layout.role(path) in (Role.MAIN, Role.PAGE)
    page = memory.page(path)
    outline = set(page.blocks) if only is None else _outline(page, only, path == memory.layout.main)
    for block in page.blocks:
        if block not in outline:
            continue
        if block.shape == "heading":
            yield f"{'#' * block.level} {as_data(shorten(block.masked, 200))}"
        elif block.shape == "table-head":
            yield as_data(split_lines(block.masked)[0].strip())
        elif block.is_entry and (only is None or block.id in only):
            indent = "  " * sum(above.shape == "bullet" for above in list(block.lineage())[1:])
            shown = memory.shown(block)
            text = _cut(as_data(HOST_SCORES.sub("", COMMENT.sub("", shown)).strip()))
            note = _note(memory.index.records[block.id], block, with_kinds, edits_since) if has_ids else ""
            text += f" (only in {as_data(project)})" if (project := project_of(shown)) else ""
            yield f"{indent}[{block.id}] {text}{note}" if has_ids else f"{indent}- {text}"


def _from_the_index(memory: Memory, path: str, ids: Collection[str]) -> list[str]:
    """The same lines without parsing the page, if these are plain bullets that dreams wrote. Otherwise none."""
    text, lines, above = memory.files.get(path, ""), list[str](), list[str]()
    records = (record for record in map(memory.index.records.__getitem__, ids) if record.path == path)
    places = {record: text.find(f"\n- {record.summary} <!-- {record.id} -->") for record in records}
    for record in sorted(places, key=places.__getitem__):
        is_plain = places[record] >= 0 and not (record.home_parent or record.marks or record.edited)
        if not is_plain or record.home in ("", TOP_OF_MAIN):
            return []
        titles = record.home.split(SECTION_SEPARATOR)
        lines += [f"{'#' * n} {as_data(title)}" for n, title in enumerate(titles, 1) if titles[:n] != above[:n]]
        lines.append(f"[{record.id}] {as_data(record.summary)}{' (copied)' if record.is_copied else ''}")
        above = titles
    return lines


def _outline(page: Document, only: Collection[str], is_main: bool) -> set[Block]:
    """The entries named and all that they stand under, and in MEMORY.md the highest of the other headings."""
    named = {above for block in page.entries if block.id in only for above in block.lineage()}
    return named.union(sorted(page.headings, key=lambda heading: heading.level)[: _MOST_HEADINGS if is_main else 0])


def log_lines(batch: Batch, redact: Callable[[str], str]) -> Iterator[str]:
    """Each passage after its label. File, heading, parent and voice are given only where they change."""
    within = {passage for run in batch.pasted.values() for passage in run[1:]}
    return passage_lines((("" if p in within else label, p) for label, p in batch.labelled.items()), redact)


def passage_sizes(passages: Sequence[Passage], count: Callable[[str], int]) -> dict[Passage, int]:
    """What each passage adds to a prompt, with the lines that place it."""
    texts = passage_lines(("p100", passage) for passage in passages)
    return {passage: count(text) + 1 for passage, text in zip(passages, texts, strict=True)}


def passage_lines(
    labelled: Iterable[tuple[str, Passage]], redact: Callable[[str], str] = str, names_all: bool = False
) -> Iterator[str]:
    """Unless `names_all`, notes name no voice, and the owner and the assistant theirs only as they begin to speak."""
    file, day, heading = "", date.min, ""
    known: set[str] = set()
    last: Passage | None = None
    for label, passage in labelled:
        lines = []
        if (passage.file, passage.day) != (file, day):
            file, day, heading, known = passage.file, passage.day, "", set()
            lines.append(f"# {day} {day:%A}{_subject(redact(file))}")
        if passage.heading != heading:
            heading = passage.heading
            lines.append(f"## {as_data(heading.removeprefix(f'{day} > '))}".rstrip())
        if not passage.parent:
            known = set()
        elif passage.parent[:60] not in known:
            lines.append(f"under: {as_data(passage.parent)}")
            known = {passage.parent[:60]}
        known.add(passage.text[:60])
        before = last.said_by if last and last.file == file else Voice.NOTE
        is_new = before != passage.said_by or (passage.turn and last and last.turn != passage.turn)
        is_strangers = passage.voice in (Voice.OTHER, Voice.QUOTED) and label
        text, last = _passage_text(passage, bool(names_all or is_new or is_strangers)), passage
        opening = f"{'  ' if passage.parent else ''}[{label}] " if label else "" if names_all else "    "
        yield "\n".join([*lines, opening + text])


def is_offered(record: Record) -> bool:
    """What the owner deleted, and what another entry took in, is never shown again."""
    return not record.forgotten and not (record.archived and record.successor)


def entry_line(record: Record, masked: str) -> str:
    """An entry away from its page."""
    place = "archived" if record.archived else as_data(record.path)
    return f"[{record.id}] {_cut(as_data(tidy(COMMENT.sub('', masked))))} ({place})"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + " (cut short; do not revise)"


def _passage_text(passage: Passage, names_voice: bool) -> str:
    notes = [f"marked {mark.name}" for mark in sorted(passage.sure_marks - marks_in(passage.text))]
    notes += [f"perhaps marked {mark.name}" for mark in sorted(passage.marks - passage.sure_marks)]
    notes += ["its mark does not count"] if passage.has_void_mark else []
    if passage.repeats:
        notes.append(f"on {len(passage.repeats) + 1} days, last {passage.last_day}")
    return as_data(f"{passage.said_by}: {passage.text}" if names_voice else passage.text) + (
        f" ({'; '.join(notes)})" if notes else ""
    )


def _subject(file: str) -> str:
    """What a log's name says besides its day."""
    name = file.rpartition("/")[2].rpartition(".")[0] if file.lower().endswith(TEXT_SUFFIXES) else "conversation"
    subject = re.sub(r"\d{4}[-_.]?\d\d[-_.]?\d\d|^\d\d?$", "", name, count=1).strip("-_ ")
    return f" ({as_data(shorten(subject, 60))})" if subject else ""


def _note(record: Record, block: Block, with_kind: bool, edits_since: date) -> str:
    """Only what its text does not show."""
    notes = [str(record.kind)] if with_kind and record.kind else []
    notes += [mark.name for mark in sorted(block.marks - marks_in(block.text)) if mark in PROTECTING_MARKS]
    notes += ["essential"] if with_kind and record.weight == ESSENTIAL else []
    notes += ["preserved"] if record.preserved else []
    notes += ["copied"] if record.is_copied else []
    notes += [f"until {record.expires}"] if with_kind and record.expires else []
    if record.edited and (with_kind or record.edited.date() >= edits_since):
        notes.append(f"edited by hand on {record.edited.date()}")
    elif with_kind and record.evidence_day:
        notes.append(f"as of {record.evidence_day}")
    return f" ({', '.join(notes)})" if notes else ""
