"""Rendering a batch's prompt. The owner's text enters only as values, never as template source."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import Any, NamedTuple

from autodream.edits.batch import Mode
from autodream.edits.contents import PageList
from autodream.edits.editor import Editor
from autodream.edits.staging import candidates_near
from autodream.engines.outlook import outlook
from autodream.engines.related import bearing_on, open_tasks, recent_readings
from autodream.engines.view import as_data, entry_line, is_offered, log_lines, page_lines
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.layout import ENTRY_ROLES, SERIES_FOLDER, Role
from autodream.memory.redactor import Redactor
from autodream.memory.scoring import decayed
from autodream.memory.search import whole_texts
from autodream.memory.series import readings_of, series_in
from autodream.package import bundled
from autodream.store.waiting import visible, without_forgotten
from autodream.text.lines import host_size
from autodream.text.templates import templates_in

_TEMPLATES = {Mode.FIRST: "first-dream.md.j2", Mode.LITE: "lite.md.j2", Mode.FULL: "full.md.j2"}
_MOST_PAGES, _MOST_SERIES, _MOST_DRAFTS = 30, 40, 15  # the latest, so that a prompt does not grow with the years
_RECHECKED = 10
_RELATED_CHARS = 1400


class Prompt(NamedTuple):
    instructions: str
    material: str


def render_prompt(editor: Editor, fits: Callable[[str], bool], most_related: int) -> Prompt:
    """`fits` says whether a text is small enough to be shown as the loaded memory."""
    draft, batch, workspace = editor.draft, editor.batch, editor.snapshot.workspace
    layout, is_full = draft.layout, batch.mode is Mode.FULL
    logs = "\n".join(log_lines(batch, draft.redact))
    reviewed = [entry.record for entry in map(draft.entry, batch.entries) if entry]
    since = min((passage.day for passage in batch.passages), default=date.max)
    unwanted = set(reviewed)
    others = [
        r for r in draft.index.records.values() if is_offered(r) and not (r.ended or r.is_reading or r in unwanted)
    ]

    def shown(path: str, only: Sequence[Record] | None) -> str:
        ids = None if only is None else {record.id for record in only}
        return "\n".join(page_lines(draft, path, ids, batch.curates, since))

    main = shown(layout.main, None)
    if is_partial := not fits(main):
        in_main = [record for record in others if not record.archived and record.path == layout.main]
        bearing = bearing_on(draft, batch.passages, in_main, len(logs) // 2)
        main = shown(layout.main, [*reviewed, *bearing, *open_tasks(in_main)])
    elsewhere = [record for record in others if record.archived or record.path != layout.main]
    room = min(most_related, _RELATED_CHARS + len(logs) // (6 if batch.mode is Mode.LITE else 4))
    related = bearing_on(draft, batch.passages, elsewhere, room)
    on_pages = [r for r in related if not r.archived and layout.role(r.path) in ENTRY_ROLES]
    on_pages = [*reviewed, *on_pages, *(open_tasks(elsewhere) if batch.passages else ())]
    archived = [record for record in related if record.archived]
    variables = {
        "today": workspace.today,
        "language": editor.assignment.language,
        "settings": workspace.settings,
        "layout": layout,
        "batch": batch,
        "size": host_size(draft.main.render()),
        "outlook": outlook(editor) if batch.curates else "",
        "main": main,
        "is_partial": is_partial,
        "pages": {as_data(p): shown(p, on_pages) for p in dict.fromkeys(r.path for r in on_pages) if p != layout.main},
        "map": _map(editor, {record.path for record in on_pages}),
        "series": _series(draft) + [f"[{r.id}] {as_data(r.summary)}" for r in recent_readings(draft, batch.passages)],
        "related": list(map(entry_line, archived, map(draft.redact, whole_texts(draft, archived)))),
        "episode_sections": editor.catalog["files"]["episode_sections"],
        "guidance": as_data(draft.redact(workspace.settings.guidance or "").strip()),
        "questions": _questions(editor),
        "logs": logs,
        "has_copies": any(r.is_copied for r in (*on_pages, *(entry.record for entry in draft.entries(layout.main)))),
        "has_marks": bool(editor.unanswered_marks),
        "candidates": [
            f"[{candidate.id}] {as_data(candidate.text)}"
            for candidate in (candidates_near(editor.staged, batch.passages) if editor.staged else ())
        ],
        "doubtful": [record.id for record in decayed(draft.index.notes, draft.today)[:_RECHECKED]] if is_full else [],
        "predictions": prediction_lines(draft) if is_full and workspace.settings.user_model else [],
        "drafts": [as_data(path) for path in draft.paths(Role.DERIVED) if "/skill-drafts/" in path][-_MOST_DRAFTS:],
    }
    return render(_TEMPLATES[batch.mode], variables, draft.redact)


def render(name: str, variables: dict[str, Any], redact: Redactor) -> Prompt:
    template = templates_in(bundled("prompts")).get_template(name)
    context = template.new_context(variables)
    instructions, material = ("".join(template.blocks[part](context)).strip() for part in Prompt._fields)
    return Prompt(instructions, redact.known(material))


def _questions(editor: Editor) -> list[str]:
    pending = without_forgotten(editor.snapshot.pending, editor.draft.index)
    waiting = visible(editor.snapshot, editor.draft.index) if pending.questions else []
    lines = [f"[{item.number}] {as_data(item.text)}" for item in waiting if item.kind == "question"]
    return lines + [f"(dismissed) {as_data(text)}" for text in pending.dismissed]


def _map(editor: Editor, shown: Collection[str]) -> list[str]:
    draft, layout = editor.draft, editor.draft.layout
    page = draft.page(layout.procedures)
    sections = [heading.masked for heading in page.headings if heading is not page.title][:8]
    procedures = f"{layout.procedures}: {'; '.join(sections or editor.catalog['files']['procedures_sections'])}"
    pages = [p for p in PageList(draft).without({layout.procedures, *shown}) if SERIES_FOLDER not in p.path]
    lines = [
        f"{p.path}: {p.title[-160:]}" + (f" ({p.state})" if "/episodes/" in p.path else "") for p in pages[:_MOST_PAGES]
    ]
    more = [f"and {len(pages) - _MOST_PAGES} more, which search finds"] if pages[_MOST_PAGES:] else []
    return [as_data(draft.redact(line)) for line in (procedures[:300], *lines, *more)]


def _series(draft: Draft) -> list[str]:
    """Each with its unit, and its goal as an entry."""
    lines = readings_of(draft.index.live)
    ids = {reading: record.id for record, reading in lines.items() if reading.bound}
    latest = sorted(series_in(lines.values()), key=lambda series: series.last_day, reverse=True)[:_MOST_SERIES]
    return [
        as_data(f"{series.name} ({series.unit}{', level' if series.is_level else ''})")
        + "".join(f", goal [{ids[goal]}] {as_data(goal.line)}" for goal in series.latest_goals)
        for series in sorted(latest, key=lambda series: series.name)
    ]


def prediction_lines(draft: Draft) -> list[str]:
    blocks = draft.page(draft.layout.user_model).entries
    return [f"[{block.written_id or 'owner'}] {as_data(block.masked)}" for block in blocks]
