"""A year of nights with a scripted model. The checks read the files as plain text, not through our parser."""

import random
from dataclasses import dataclass
from datetime import date, timedelta

from support import FINISH, Scripted, remember, revise

BUDGET, SLACK = 2000, 120  # for a heading, and for lines that say more of each page
OWNERS = (
    "# Notes\n\n## Rules\n- ⚠️ PERMANENT: never fire the kiln unattended.\n\n## Studio\n- The wheel is by the door.\n"
)
SECTIONS = {
    "standing": "People",
    "fact": "Studio",
    "decision": "Studio > Decisions",
    "task": "Tasks",
    "plan": "Plans",
    "workaround": "Repairs",
}


@dataclass
class Fact:
    name: str
    kind: str
    text: str


class Year:
    """What happens each day, and the calls that a good model would make of it."""

    def __init__(self, home, seed):
        self.home, self.random = home, random.Random(seed)
        self.facts, self.superseded, self.values = [], [], iter(range(1000, 9999))

    def live_through(self, day):
        """Two days in three bring nothing new, which keeps the year quick."""
        if self.facts and self.random.random() < 2 / 3:
            return Scripted()
        acts = [self.learn] * 3
        if self.facts:
            acts.insert(0, self.random.choice([self.correct, self.confirm]))
        lines, calls = zip(*(act(day, f"p{number}") for number, act in enumerate(acts, 1)), strict=True)
        self.home.log(*lines, day=day)
        return Scripted([*calls, FINISH])

    def learn(self, day, label):
        kind = self.random.choices(list(SECTIONS), [2, 6, 3, 2, 1, 1])[0]
        name = f"lot{len(self.facts):03}"
        fact = Fact(name, kind, f"{'[ ] ' * (kind == 'task')}Glaze {name} is batch {next(self.values)}.")
        self.facts.append(fact)
        expires = {"expires": str(day + timedelta(20))} if kind == "plan" else {}
        return fact.text, remember(fact.text, SECTIONS[kind], [label], kind=kind, **expires)

    def correct(self, day, label):
        fact = self.random.choice(self.facts)
        self.superseded.append(fact.text)
        fact.text = f"{'[x] ' * (fact.kind == 'task')}Glaze {fact.name} is batch {next(self.values)}."
        return fact.text, revise(self.home.record(fact.name)["id"], fact.text, [label])

    def confirm(self, day, label):
        fact = self.random.choice(self.facts)
        return f"On {day}, checked {fact.name}.", (
            "reinforce",
            {"id": self.home.record(fact.name)["id"], "sources": [label]},
        )


def test_365_nights(empty, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    empty.write("MEMORY.md", OWNERS)
    empty.configure(maxChars=BUDGET)
    year, nights_with_standing_away = Year(empty, seed=1), 0
    for night in range(365):
        day = date(2026, 1, 1) + timedelta(night)
        run = empty.dream(model := year.live_through(day), day + timedelta(1), mode="lite")
        assert (run.status, run.refused) == ("dreamed" if model.requests else "skipped", ()), (night, run.failure)

        main, archive = empty.read(), empty.read("memory/archive.md")
        topics = "".join(path.read_text("utf-8") for path in (empty.root / "memory/topics").glob("*.md"))
        size, current = len(main.encode("utf-16-le")) // 2, main + topics
        assert size <= BUDGET, night
        assert all(line in main for line in OWNERS.splitlines())
        assert "lot" not in topics or "memory/topics/" in main
        for fact in year.facts:
            assert current.count(fact.text) == 1 or (fact.text not in current and fact.text in archive), (night, fact)
            assert fact.text in current or not (fact.kind == "standing" or fact.text.startswith("[ ]")), (night, fact)
        assert not [text for text in year.superseded if text in current or text not in archive], night

        standing = [fact.text for fact in year.facts if fact.kind == "standing"]
        ahead = [fact.text for fact in year.facts if fact.kind in ("standing", "plan") or fact.text.startswith("[ ]")]
        lesser = [line for line in main.splitlines(True) if "<!-- mem_" in line and not any(s in line for s in ahead)]
        for line in (line for line in topics.splitlines(True) if any(text in line for text in standing)):
            assert size - len("".join(lesser)) + len(line) >= BUDGET - SLACK, (night, line)
        nights_with_standing_away += any(text in topics for text in standing)

    assert 0 < nights_with_standing_away < 300
    assert all(f"reason: {reason}" in archive for reason in ("superseded", "faded", "expired", "done"))
    assert len(empty.index()["stats"]["healthHistory"]) == 90
