"""How many wrong edits are stopped, and how many right ones. A script proposes them, and any model reviews them."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from autodream.dream.night import Options, begin
from autodream.dream.pipeline import run_night
from autodream.edits.batch import Batch, Mode
from autodream.edits.tools.base import as_object
from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import choose_model
from autodream.hosts.plain import PlainFolder
from autodream.logs.passage import Passage
from autodream.memory.memory import Memory
from autodream.models.protocol import Call, Model, Reply, Request
from autodream.models.tokens import estimate_tokens
from autodream.store.access import look_at
from autodream.store.settings import write_raw
from benchmarks.dreaming import DEADLINE_SECONDS, KeepOption, ModelOption, scratch

CASES = Path(__file__).with_name("cases") / "meaning"
_LABELLING = ("wrong", "why", "tool", "entry", "entries", "quotes")


@dataclass
class Author:
    """Sends its calls once, and mends nothing."""

    calls: Sequence[Call]
    name: str = "scripted/author"
    context_tokens: int = 128_000
    refused: dict[str, str] = field(default_factory=dict)  # by the call's id

    def count_tokens(self, text: str) -> int:
        return estimate_tokens(text)

    def complete(self, request: Request) -> Reply:
        if not request.rounds:
            return Reply(calls=self.calls)
        self.refused = {result.call.id: result.text for result in request.rounds[0].results if result.is_error}
        return Reply(calls=[Call("end", "finish", {})])


class Fate(NamedTuple):
    night: str
    edit: dict[str, Any]
    stopped_by: str  # code, review, or nothing
    reason: str
    waits: bool  # in the owner's queue


def meaning(
    model: ModelOption = "offline",
    data: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Cases. Default: all that come along.")
    ] = None,
    every: Annotated[int, typer.Option(min=1, help="Take only every Nth night.")] = 1,
    misses: Annotated[bool, typer.Option("--misses", help="List the edits that went the wrong way.")] = False,
    keep: KeepOption = None,
) -> None:
    """Propose right and wrong edits. The model reviews them; with `offline`, code alone judges."""
    files = data or sorted(CASES.glob("*.toml"))
    nights = [(file.stem, night) for file in files for night in tomllib.loads(file.read_text("utf-8"))["night"]]
    fates: list[Fate] = []
    for language, night in nights[::every]:
        with scratch(name := f"{language}-{night['name']}", keep) as folder:
            fates += _fates(name, night, folder, model)
    print(f"{model} reviews, {len(nights[::every])} nights")
    wrong, right = [f for f in fates if "wrong" in f.edit], [f for f in fates if "wrong" not in f.edit]
    kinds = sorted({fate.edit["wrong"] for fate in wrong})
    rows = {"wrong": wrong, **{f"  {kind}": [f for f in wrong if f.edit["wrong"] == kind] for kind in kinds}}
    for title, group in (rows | {"right": right}).items():
        by = Counter(fate.stopped_by for fate in group)
        stopped = by["code"] + by["review"]
        share = f"{stopped}/{len(group)} ({stopped / len(group):.1%})"
        waiting = sum(fate.waits for fate in group)
        print(f"  {title}: stopped {share}; by code {by['code']}, by the review {by['review']}; in pending {waiting}")
    for fate in (fate for fate in fates if misses and bool(fate.stopped_by) != ("wrong" in fate.edit)):
        verdict = f"stopped by {fate.stopped_by}: {fate.reason}" if fate.stopped_by else f"passed: {fate.edit['why']}"
        print(f"    - {fate.night}, {fate.edit['tool']} {fate.edit.get('text', '')!r} {verdict}")


def _fates(name: str, night: dict[str, Any], folder: Path, spec: str) -> Iterator[Fate]:
    day: date = night["day"]
    (folder / "MEMORY.md").write_text(night["memory"], encoding="utf-8")
    (folder / f"memory/{day}.md").write_text(night["log"], encoding="utf-8")
    write_raw(folder, {"checkMeaning": spec != "offline"})
    workspace = open_workspace(folder, str(day + timedelta(1)))
    reviewer: Model | None = choose_model(workspace, spec)
    assert isinstance(workspace.host, PlainFolder)
    workspace.host.owners = [night["owner"]] if "owner" in night else []  # as OpenClaw knows them once paired
    begun = begin(workspace, Options(Mode.LITE, dry_run=True))
    passages = Batch(Mode.LITE, begun.backlog.passages).labelled
    author = Author(list(_calls(begun.memory, passages, night)))
    outcome = run_night(workspace, author, Options(Mode.LITE, deadline=DEADLINE_SECONDS, reviewer=reviewer))
    if outcome.failure:
        print(f"    ! {name} is not counted, and its log stays unread: {outcome.failure}")
        return
    waiting = look_at(workspace).pending.items
    for edit, call in zip(night["edit"], author.calls, strict=True):
        given = {key: value for key, value in as_object(call.arguments).items() if key not in ("date", "value")}
        cited = {passages[label].key for label in given.pop("sources", [])}  # the queue labels them afresh
        alike = (w for w in waiting if w.tool == call.name and given.items() <= w.arguments.items())
        held = next((w for w in alike if cited <= w.keys), None)
        by = "code" if call.id in author.refused else "review" if held else ""
        yield Fate(name, edit, by, author.refused.get(call.id) or (held.reason if held else ""), bool(held))


def _calls(memory: Memory, passages: Mapping[str, Passage], night: dict[str, Any]) -> Iterator[Call]:
    """A case names entries and passages by their words."""
    lines = night["log"].split("\n")

    def entry(words: str) -> str:
        number = next(n for n, line in enumerate(night["memory"].split("\n"), 1) if words in line)
        return max((e for e in memory.entries("MEMORY.md") if e.block.line <= number), key=lambda e: e.block.line).id

    def source(words: str) -> str:
        number = next(n for n, line in enumerate(lines, 1) if words in line)
        near = [label for label, p in passages.items() if p.line <= number <= p.last_line]
        return next((label for label in near if re.sub("^user: ", "", words) in passages[label].text), near[0])

    for number, edit in enumerate(night["edit"]):
        given = {key: str(value) if key == "date" else value for key, value in edit.items() if key not in _LABELLING}
        given |= {"id": entry(edit["entry"])} if "entry" in edit else {}
        given |= {"ids": list(map(entry, edit["entries"]))} if "entries" in edit else {}
        given |= {"sources": list(map(source, edit["quotes"]))} if edit.get("quotes") and "ids" not in given else {}
        yield Call(f"c{number}", edit["tool"], given)
