"""What is said after a run, in chat and in the dream log."""

import re
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from autodream.memory.conventions import NO_REPLY
from autodream.reports.facts import Facts
from autodream.reports.outcome import Outcome
from autodream.reports.quoting import plain
from autodream.store.history import command_of
from autodream.text.languages import Catalog
from autodream.text.phrases import Phrases
from autodream.text.templates import templates_in

_OPTIONAL = "\x01"  # encloses a part that a long message leaves out; no quoted text can hold it
_SHORT = 700  # characters
_CODE_OR_TAG = re.compile(r"(`[^`]*`)|<(?=[A-Za-z/!?])")


class _Length(NamedTuple):
    repeats: bool = False  # dates that the last message gave
    says_cost: bool = False
    most_news: int = 5


# Tried in turn, until the message is short enough.
_LENGTHS = (
    _Length(repeats=True, says_cost=True),
    _Length(says_cost=True),
    _Length(),
    _Length(most_news=2),
    _Length(most_news=1),
)


def message(outcome: Outcome, level: str = "summary") -> str:
    """`level` is silent, summary or full."""
    facts = Facts(outcome)
    if level == "silent" and not facts.needs_attention and not outcome.operation.dry_run:
        return NO_REPLY
    lines = _render(_template_for(outcome, facts), outcome, facts, in_log=False, whole=level == "full")
    redact = outcome.memory.redact
    # A quiet night quotes only memory, which the redactor has searched.
    return "\n".join(map(redact.known if outcome.status == "skipped" else redact, lines))


def dream_log_report(outcome: Outcome) -> str:
    lines = _render("report", outcome, Facts(outcome), in_log=True, whole=True)
    # The log is read as Markdown, where a quoted tag would be live HTML.
    escaped = (outcome.memory.redact(_CODE_OR_TAG.sub(lambda found: found[1] or "&lt;", line)) for line in lines)
    return "\n".join([f"## 🌙 Dream #{outcome.event.dream} — {outcome.memory.today}", "", *escaped, ""])


def undo_note(action: str, number: int | None, today: date, catalog: Catalog) -> str:
    words = Phrases(catalog)
    command = f"autodream {command_of(action)}"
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
    render = partial(
        template.render,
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
        optional=_OPTIONAL,
        # Markdown needs headings and bullets where a chat needs only line breaks.
        heading="### " if in_log else "",
        item="- " if in_log else "",
    )
    wants_all = whole or outcome.event.mode in ("first", "full")
    for length in _LENGTHS:
        text = _tidied(_with_extras(render(length._asdict()), wants_all))
        if wants_all or len(text) < _SHORT:
            break
    return text.split("\n")


def _with_extras(text: str, wants_all: bool) -> str:
    """With those of its optional parts, in turn, that leave it short enough for a phone."""
    parts = text.split(_OPTIONAL)
    chosen = [part if wants_all or not place % 2 else "" for place, part in enumerate(parts)]
    for place in range(1, len(parts), 2):
        longer = [*chosen[:place], parts[place], *chosen[place + 1 :]]
        chosen = longer if len(_tidied("".join(longer))) < _SHORT else chosen
    return "".join(chosen)


def _tidied(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).strip()
