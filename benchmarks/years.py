"""Years of nights with a scripted model. This shows what code does with the budget, and no model's quality."""

import random
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import typer

from autodream.dream.night import Options
from autodream.dream.pipeline import run_night
from autodream.hosts.choice import open_workspace
from autodream.models.protocol import Call, Reply, Request
from autodream.models.tokens import estimate_tokens
from autodream.store.settings import Settings
from benchmarks.dreaming import KeepOption, scratch

_START = date(2026, 1, 1)
_SYLLABLES = ["ka", "lo", "mer", "vin", "sa", "tor", "bel", "ri", "dun", "pa", "quel", "os"]
# Each kind's section, its sentence, and its chance on a day with a log.
_NOTES = {
    "vital": ("Health", "{Name} must avoid {thing}.", 0.02),
    "rule": ("Rules", "Ask {Name} before touching {thing}.", 0.06),
    "standing": ("People", "{Name} looks after the {thing} account.", 0.4),
    "decision": ("Decisions", "Chose {thing} over the offer from {Name}.", 0.3),
    "fact": ("Events", "{Name} visited about the {thing} order.", 0.9),
    "plan": ("Plans", "Meeting {Name} about {thing} on {day}.", 0.15),
}
_DRAFTS = 0.1
_LINK = re.compile(r"memory/[\w./-]+\.md")


@dataclass
class Life:
    """It writes each day's log, and answers as a good model would."""

    name: str = "scripted/years"
    context_tokens: int = 128_000
    chance: random.Random = field(default_factory=lambda: random.Random(1))
    calls: list[Call] = field(default_factory=list)
    needed: list[str] = field(default_factory=list)
    plans: dict[str, date] = field(default_factory=dict)
    spent: dict[str, Decimal] = field(default_factory=dict)
    sent: list[int] = field(default_factory=list)

    def count_tokens(self, text: str) -> int:
        return estimate_tokens(text)

    def complete(self, request: Request) -> Reply:
        if request.tools[0].name == "review":
            return Reply(calls=[Call("all", "review", {"rejected": []})])
        self.sent.append(len(request.as_text()))
        return Reply(calls=[*self.calls, Call("end", "finish", {})])

    def log_of(self, day: date) -> str:
        notes = list(self._notes(day))
        self.calls = [
            Call(f"c{n}", tool, {**given, "sources": [f"p{n}"]}) for n, (_, tool, given) in enumerate(notes, 1)
        ]
        return "".join(f"- {line}\n" for line, _, _ in notes)

    def _notes(self, day: date) -> Iterator[tuple[str, str, dict[str, Any]]]:
        price = Decimal(self.chance.randint(100, 9999)).scaleb(-2)
        self.spent[f"{day:%Y-%m}"] = self.spent.get(f"{day:%Y-%m}", 0) + price
        reading = {"series": "Costs / Fuel", "value": str(price), "unit": "EUR", "date": str(day)}
        yield f"Fuel cost €{price}.", "record", reading
        for kind, (section, sentence, share) in _NOTES.items():
            if self.chance.random() < share:
                due = day + timedelta(self.chance.randint(2, 200))
                text = sentence.format(Name=self._word().title(), thing=self._word(), day=due)
                self.needed += [text] if kind in ("vital", "rule") else []
                self.plans |= {text: due} if kind == "plan" else {}
                yield text, "remember", {"text": text, "section": section, "kind": kind}
        title = f"Offer to {self._word().title()}"
        for part in ("Scope", "Terms", "Contact") if self.chance.random() < _DRAFTS else ():
            text = f"{part}: {' '.join(self._word() for _ in range(8))}."
            yield f"{title}. {text}", "remember", {"text": text, "section": f"Drafts > {title}", "kind": "fact"}

    def _word(self) -> str:
        return "".join(self.chance.choices(_SYLLABLES, k=4))


def years(
    count: Annotated[int, typer.Option("--years", min=1)] = 10,
    every: Annotated[int, typer.Option(min=1, metavar="N", help="A log on every Nth day; the others are quiet.")] = 1,
    max_chars: Annotated[int, typer.Option(min=1000)] = Settings().max_chars,
    keep: KeepOption = None,
) -> None:
    """Whether MEMORY.md stays a briefing, night after night."""
    with scratch("years", keep) as workspace:
        (workspace / ".autodream.json").write_text(f'{{"maxChars": {max_chars}}}', encoding="utf-8")
        life, faulty = Life(), 0
        for year in range(count):
            began, sent = time.perf_counter(), len(life.sent)
            found = [f for night in range(365 * year, 365 * (year + 1)) for f in live(life, workspace, night, every)]
            seconds = (time.perf_counter() - began) / 365
            pages = len(list(workspace.glob("memory/topics/**/*.md")))
            print(
                f"year {year + 1}: faults {len(found)}, vital facts and rules {len(life.needed)}, pages {pages}, "
                f"largest prompt {max(life.sent[sent:]):,} characters, {seconds:.2f} s a night",
                *found[:3],
                sep="\n  ! ",
                flush=True,
            )
            faulty += len(found)
    raise typer.Exit(bool(faulty))


def live(life: Life, root: Path, night: int, every: int) -> list[str]:
    """One day and its night. Returns what is wrong afterwards, read from the files as plain text."""
    day = _START + timedelta(night)
    if night % every == 0:
        (root / "memory" / f"{day}.md").write_text(life.log_of(day), encoding="utf-8")
    workspace = open_workspace(root, str(day))
    outcome = run_night(workspace, life, Options())
    main, budget = (root / "MEMORY.md").read_text(encoding="utf-8"), workspace.budget
    faults = [str(outcome.failure)] if outcome.failure else [refusal.message for refusal in outcome.refused]
    faults += [] if budget.holds(main) else ["over budget"]
    near = [text for text, due in life.plans.items() if 0 <= (due - day).days <= 14]
    # With ids and headings, a line takes under twice its text.
    fit = life.needed + near if 2 * len("".join(life.needed + near)) < budget.chars else []
    faults += [f"not loaded: {text}" for text in fit if text not in main]
    if absent := [text for text in life.needed if text not in main]:
        lesser = [line for line in main.splitlines() if "<!-- mem_" in line and not any(t in line for t in life.needed)]
        faults += (
            [f"not loaded, beside lesser entries: {absent[0]}"] if len("".join(lesser)) > 2 * len(absent[0]) else []
        )
    faults += [f"over, and loaded: {text}" for text, due in life.plans.items() if due < day and text in main]
    month, total = list(life.spent.items())[-1]
    ledger = (root / f"memory/topics/series/costs-{month[:4]}.md").read_text(encoding="utf-8")
    faults += [] if f"{month}: {total}" in ledger else [f"{month} does not come to {total}"]
    first = set(_LINK.findall(main))
    second = {link for path in first for link in _LINK.findall((root / path).read_text(encoding="utf-8"))}
    pages = {path.relative_to(root).as_posix() for path in root.glob("memory/topics/**/*.md")}
    return [f"{day}: {fault}" for fault in (*faults, *(f"out of reach: {path}" for path in pages - first - second))]
