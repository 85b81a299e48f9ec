"""The pages that code lays out, in the owner's language: a new workspace's, and episodes, which only grow."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from autodream.edits.placement import is_off_limits
from autodream.memory.blocks import EPISODE_LINE, Block
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.layout import Role
from autodream.memory.scoring import days_unmentioned, has_expired
from autodream.store.snapshot import Snapshot
from autodream.text.languages import Catalog

_IDLE_EPISODE_DAYS = 60
_DATED = re.compile(r"\*\*(\d{4}-\d\d-\d\d)\*\*")


def set_up(draft: Draft, snapshot: Snapshot, catalog: Catalog) -> None:
    """Create what every workspace should have. Nothing that exists is touched."""
    layout, words, workspace = draft.layout, catalog["files"], snapshot.workspace
    if not draft.exists(layout.main):
        whole = _page(draft, catalog, words["memory_title"], workspace.settings.categories or words["memory_sections"])
        draft.create(layout.main, whole if workspace.budget.holds(whole) else f"# {words['memory_title']}\n")
    draft.files.setdefault(layout.archive, f"# {words['archive_title']}\n\n")
    if not is_off_limits(layout.procedures, snapshot.off_limits):
        ensure_page(draft, layout.procedures, catalog)


def ensure_page(draft: Draft, path: str, catalog: Catalog) -> None:
    if draft.exists(path):
        return
    words = catalog["files"]
    name = path.rpartition("/")[2].removesuffix(".md").replace("-", " ").title()
    if path == draft.layout.procedures:
        draft.create(path, _page(draft, catalog, words["procedures_title"], words["procedures_sections"]))
    elif draft.layout.role(path) is Role.EPISODE:
        draft.create(path, f"# Episode: {name}\n\n_Period: —_\n_Status: active_\n_Related: —_\n")
    else:
        draft.create(path, f"# {name}\n")


def _page(draft: Draft, catalog: Catalog, title: str, sections: Sequence[str]) -> str:
    headings = "".join(f"\n## {' '.join(section.split())}\n" for section in sections)
    return f"# {title}\n\n_{catalog['files']['last_updated']}: {draft.today}_\n{headings}"


def episode_line(text: str, day: date, is_lesson: bool) -> str:
    """Everything but a lesson starts with its date."""
    if is_lesson or _DATED.match(text):
        return text
    own = re.match(r"(\d{4}-\d\d-\d\d)[:：\s—–-]+", text)
    return f"**{own[1]}** — {text[own.end() :]}" if own else f"**{day}** — {text}"


def append_to_episode(draft: Draft, path: str, section: str, line: str) -> Record:
    page, record = draft.page(path), draft.episode_record(path)
    if all(block.text != line for block in page.entries):
        heading = page.ensure_section(section)
        page.append(heading, [Block("bullet", page.bullet_prefix(heading) + line + page.newline, id=record.id)])
        record.updated = draft.today
    return record


def close_episode(draft: Draft, record: Record) -> None:
    """It is completed after its last day, and paused once nothing has been added for long."""
    is_over = has_expired(record, draft.today)
    if is_over or days_unmentioned(record, draft.today) > _IDLE_EPISODE_DAYS:
        record.expires = None if is_over else record.expires
        if "_Status: active_" in draft.text_of(record.path) and not record.expires:
            refresh_header(draft, record.path, "completed" if is_over else "paused")


def refresh_header(draft: Draft, path: str, status: str | None = None) -> None:
    """Keep the Period, Status and Related lines current, where the episode has them."""
    page = draft.page(path)
    days = [found[1] for block in page.entries if (found := _DATED.match(block.text))]
    for block in page.blocks:
        if block.shape == "meta" and (line := EPISODE_LINE.match(block.raw)):
            values = {
                "Period": _period([*days, *re.findall(r"\d{4}-\d\d-\d\d", line["value"])]),
                "Status": status,
                "Related": ", ".join(
                    sorted({*draft.episode_record(path).related, *re.findall(r"mem_\d+", line["value"])})
                ),
            }
            page.rewrite(block, f"_{line['key']}: {values[line['key']] or line['value']}_")


def _period(days: Iterable[str]) -> str:
    ordered = sorted(days)
    return f"{ordered[0]} ~ {ordered[-1]}" if ordered else ""
