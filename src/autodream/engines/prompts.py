"""Rendering a batch's prompt. The owner's text enters only as values, never as template source."""

from collections.abc import Callable
from datetime import date
from itertools import groupby
from typing import NamedTuple

from autodream.edits.batch import Mode
from autodream.edits.editor import Editor
from autodream.edits.staging import candidates_near
from autodream.engines.view import as_data, bearing_on, entry_line, is_offered, log_lines, page_lines
from autodream.memory.draft import Draft
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.scoring import decayed
from autodream.memory.search import whole_texts
from autodream.package import bundled
from autodream.text.lines import host_size
from autodream.text.templates import templates_in

_TEMPLATES = {Mode.FIRST: "first-dream.md.j2", Mode.LITE: "lite.md.j2", Mode.FULL: "full.md.j2"}
_FILES_NAMED = 15
_RECHECKED = 10
_RELATED_CHARS = 1400


class Prompt(NamedTuple):
    instructions: str
    material: str


def render_prompt(editor: Editor, fits: Callable[[str], bool]) -> Prompt:
    """`fits` says whether a text is small enough to be shown as the loaded memory."""
    draft, batch, workspace = editor.draft, editor.batch, editor.snapshot.workspace
    layout, is_full = draft.layout, batch.mode is Mode.FULL
    logs = "\n".join(log_lines(batch, draft.redact))
    reviewed = set(batch.entries)
    since = min((passage.day for passage in batch.passages), default=date.max)
    main = "\n".join(page_lines(draft, layout.main, with_kinds=is_full, edits_since=since))
    others = [record for record in draft.index.records.values() if is_offered(record) and record.id not in reviewed]
    in_main = [record for record in others if not record.archived and record.path == layout.main]
    is_partial = not fits(main)
    if is_partial:
        shown = reviewed | {record.id for record in bearing_on(draft, batch.passages, in_main, len(logs) // 2)}
        main = "\n".join(page_lines(draft, layout.main, shown, is_full, since))
    elsewhere = [record for record in others if record.archived or record.path != layout.main]
    related = bearing_on(
        draft, batch.passages, elsewhere, _RELATED_CHARS + len(logs) // (10 if batch.mode is Mode.LITE else 4)
    )
    review_paths = [path for path, _ in groupby(draft.index.records[i].path for i in batch.entries if draft.entry(i))]
    variables = {
        "today": workspace.today,
        "language": editor.assignment.language,
        "settings": workspace.settings,
        "layout": layout,
        "batch": batch,
        "share": max(0, workspace.budget.chars - host_size(draft.main.render())) // (batch.total - batch.number + 1),
        "main": main,
        "is_partial": is_partial,
        "pages": {
            as_data(p): "\n".join(page_lines(draft, p, reviewed, True)) for p in review_paths if p != layout.main
        },
        "files": _other_files(editor),
        "related": [
            entry_line(r, draft.redact(text)) for r, text in zip(related, whole_texts(draft, related), strict=True)
        ],
        "logs": logs,
        "candidates": [
            f"[{candidate.id}] {as_data(candidate.text)}"
            for candidate in (candidates_near(editor.staged, batch.passages) if editor.staged else ())
        ],
        "doubtful": [record.id for record in decayed(draft.index.live, draft.today)[:_RECHECKED]] if is_full else [],
        "predictions": prediction_lines(draft) if is_full and workspace.settings.user_model else [],
        "drafts": [as_data(path) for path in draft.paths(Role.DERIVED) if "/skill-drafts/" in path][-_FILES_NAMED:],
    }
    template = templates_in(bundled("prompts")).get_template(_TEMPLATES[batch.mode])
    context = template.new_context(variables)
    instructions, material = ("".join(template.blocks[part](context)).strip() for part in Prompt._fields)
    return Prompt(instructions, draft.redact.known(material))


def _other_files(editor: Editor) -> list[str]:
    """The most recently used, so that the list does not grow with the workspace."""
    draft, layout = editor.draft, editor.draft.layout
    used = {record.path: record.last_referenced for record in sorted(draft.index.live, key=lambda r: r.last_referenced)}
    paths = [path for path in draft.paths(*MEMORY_ROLES) if path not in (layout.main, layout.procedures)]
    recent = sorted(paths, key=lambda path: used.get(path, draft.today), reverse=True)[:_FILES_NAMED]
    page = draft.page(layout.procedures)
    sections = [heading.masked for heading in page.headings if heading is not page.title][:8]
    procedures = f"{layout.procedures}: {'; '.join(sections or editor.catalog['files']['procedures_sections'])}"
    return [as_data(draft.redact(line)) for line in (procedures[:300], *sorted(recent))]


def prediction_lines(draft: Draft) -> list[str]:
    blocks = draft.page(draft.layout.user_model).entries
    return [f"[{block.written_id or 'owner'}] {as_data(block.masked)}" for block in blocks]
