"""Episodes: the story of one project or event, which only grows."""

import re
from collections.abc import Iterable
from datetime import date

from autodream.memory.blocks import EPISODE_LINE, Block
from autodream.memory.draft import Draft
from autodream.memory.index import Record

_DATED = re.compile(r"\*\*(\d{4}-\d\d-\d\d)\*\*")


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
