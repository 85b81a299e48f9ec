"""What is said after a run, in chat and in the dream log."""

import re
from datetime import date
from pathlib import Path

from autodream.memory.conventions import NO_REPLY
from autodream.reports.facts import Facts
from autodream.reports.outcome import Outcome
from autodream.reports.phrases import Phrases, plain
from autodream.store.history import CALENDAR
from autodream.text.languages import Catalog
from autodream.text.templates import templates_in

_CODE_OR_TAG = re.compile(r"(`[^`]*`)|<(?=[A-Za-z/!?])")


def message(outcome: Outcome, level: str = "summary") -> str:
    """`level` is silent, summary or full."""
    facts = Facts(outcome, shows_ids=False)
    if level == "silent" and not facts.needs_attention and not outcome.operation.dry_run:
        return NO_REPLY
    lines = _render(_template_for(outcome, facts), outcome, facts, in_log=False, whole=level == "full")
    redact = outcome.memory.redact
    # A quiet night quotes only memory, which the redactor has searched.
    return "\n".join(map(redact.known if outcome.status == "skipped" else redact, lines))


def dream_log_report(outcome: Outcome) -> str:
    lines = _render("report", outcome, Facts(outcome, shows_ids=True), in_log=True, whole=True)
    # The log is read as Markdown, where a quoted tag would be live HTML.
    escaped = (outcome.memory.redact(_CODE_OR_TAG.sub(lambda found: found[1] or "&lt;", line)) for line in lines)
    return "\n".join([f"## 🌙 Dream #{outcome.event.dream} — {outcome.memory.today}", "", *escaped, ""])


def undo_note(action: str, number: int | None, today: date, catalog: Catalog) -> str:
    words = Phrases(catalog)
    command = f"autodream {'run' if action == CALENDAR else action}"
    note = words("undo.dream", number=str(number)) if number else words("undo.command", command=command)
    return f"### ↩️ {today}: {note}\n"


def _template_for(outcome: Outcome, facts: Facts) -> str:
    if outcome.status == "failed":
        return "failed"
    if outcome.status == "skipped":
        return "early" if outcome.is_early else "quiet"
    return "welcome" if facts.is_fresh else "dream"


def _render(name: str, outcome: Outcome, facts: Facts, in_log: bool, whole: bool) -> list[str]:
    template = templates_in(Path(__file__).with_name("templates"), plain=plain).get_template(f"{name}.md.j2")
    text = template.render(
        outcome=outcome,
        event=outcome.event,
        backlog=outcome.backlog,
        budget=outcome.snapshot.workspace.budget,
        host=outcome.snapshot.workspace.host.name,
        is_dry_run=outcome.operation.dry_run,
        facts=facts,
        t=facts.words,
        layout=outcome.memory.layout,
        whole=whole,
        # Markdown needs headings and bullets where a chat needs only line breaks.
        heading="### " if in_log else "",
        item="- " if in_log else "",
    )
    return re.sub(r"\n{3,}", "\n\n", text).strip().split("\n")
