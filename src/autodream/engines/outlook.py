"""Telling a model what code would do with MEMORY.md after its edits, by doing it on a draft that is thrown away."""

from collections import Counter, defaultdict
from dataclasses import replace

from msgspec import structs

from autodream.edits.applying import apply_proposal, proposal_of
from autodream.edits.batch import Mode
from autodream.edits.contents import records_by_page, title_of
from autodream.edits.editor import Editor
from autodream.engines.view import as_data
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.text.lines import host_size, shorten

_MOST_SUBJECTS, _MOST_STAYING, _MOST_IDS = 60, 20, 6


def outlook(editor: Editor) -> str:
    main, batch = editor.draft.layout.main, replace(editor.batch, mode=Mode.FULL, leaves_review=False)
    after = apply_proposal(structs.replace(editor.assignment, batch=batch), proposal_of(editor), (), False).draft
    records, leaving = records_by_page(after), defaultdict(list)
    for entry in editor.draft.entries(main):
        if (record := after.index.records.get(entry.id)) and not record.archived and record.path != main:
            leaving[record.path].append(entry)
    staying = defaultdict(list)
    for block in after.main.entries:
        staying[after.main.section_of(block)].append(block.id)
    lines = []
    for path, entries in list(leaving.items())[:_MOST_SUBJECTS]:
        sections = dict.fromkeys(editor.draft.main.section_of(entry.block) for entry in entries)
        left = [entry_id for section in sections for entry_id in staying[section] if editor.draft.entry(entry_id)]
        title, size = title_of(after, path, records[path]), sum(len(entry.block.source) for entry in entries)
        note = f"; in pieces: {_listed([entry.id for entry in entries])} would go, {_listed(left)} stay" if left else ""
        lines.append(_line(after, title, size, note))
    lines += [f"- and {len(leaving) - _MOST_SUBJECTS} more"] if len(leaving) > _MOST_SUBJECTS else []
    told = f"{main} would have {host_size(after.main.render())} characters"
    if not lines:
        return f"{told}; nothing would leave."
    return "\n".join(
        [f"{told}, and these would leave it for pages:", *lines, "The largest that would stay:", *_largest(after)]
    )


def _largest(after: Draft) -> list[str]:
    sizes = Counter[str]()
    for block in after.main.entries:
        sizes[after.main.section_of(block)] += len(block.source)
    return [_line(after, title, size) for title, size in sizes.most_common(_MOST_STAYING)]


def _line(after: Draft, title: str, size: int, note: str = "") -> str:
    own = SECTION_SEPARATOR.join(after.redact(title).split(SECTION_SEPARATOR)[-2:])
    return f"- {as_data(shorten(own, 100))} ({size} characters{note})"


def _listed(ids: list[str]) -> str:
    return ", ".join(ids[:_MOST_IDS]) + (", …" if ids[_MOST_IDS:] else "")
