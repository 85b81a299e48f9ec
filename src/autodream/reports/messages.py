"""What is said after a run, in chat and in the dream log."""

from datetime import date

from autodream.memory.text import shorten
from autodream.reports.story import Story


def message(story: Story, level: str = "summary") -> str:
    """`level` is silent, summary or full."""
    if level == "silent" and not story.failure and not story.warnings:
        return "NO_REPLY"
    head = story.failure or ("Nothing new tonight." if story.status == "skipped" else f"🌙 Dream #{story.number}")
    return "\n".join([head, *_changes(story)[:5], *story.warnings, f"Model: {story.model}"])


def dream_log_report(story: Story) -> str:
    return "\n".join([f"## 🌙 Dream #{story.number} — {story.memory.today}", "", *_changes(story), ""])


def undo_note(action: str, number: int | None, today: date) -> str:
    return f"### ↩️ {today}: undid {action}{f' #{number}' if number else ''}\n"


def _changes(story: Story) -> list[str]:
    return [f"- {change.kind}: {shorten(change.text, 120)}" for change in story.changes]
