"""An erratic model, hand edits, damage, merges, undo and import, in any order. The invariants use none of our code."""

import copy
import json
import random
import re
import shutil
from collections import Counter
from datetime import date, timedelta

from autodream.edits import applying
from autodream.errors import Unsafe
from autodream.models.protocol import ModelError
from git_support import commit, git
from support import FINISH, MEMORY, Home, Scripted

FORGOTTEN = "memory/.autodream/forgotten.txt"
SECRET, INVENTED = "kiln-Secret-48151623", "7777777"
THINGS = ["kiln", "glaze", "wheel", "窑炉", "étagère"]
SHAPES = [
    *("- {}", "- {}", "  - {}", "- [ ] {}", "1. {}", "\n{}\n", "\n## Part {}\n", "- 📌 PIN: {}", "- ⚠️ PERMANENT: {}"),
    *("\n| a | b |\n|---|---|\n| {} | c |\n", "\n```\n{}\n```\n", f"- {{}} password: {SECRET}"),
]
STEPS_A_LIFE = 40


def lines(*texts):
    return Counter(line.strip() for text in texts for line in text.splitlines() if line.strip())


class Life:
    """One workspace's history."""

    def __init__(self, root, seed):
        self.home, self.random = Home(root), random.Random(seed)
        self.today, self.serial = date(2026, 3, 1), 1000
        self.budget = self.random.choice([600, 1200, 18_000])
        self.home.write("MEMORY.md", MEMORY.replace("\n", self.random.choice(["\n", "\r\n"])))
        self.home.configure(maxChars=self.budget, approval=self.random.choice(["never", "never", "removals", "always"]))
        self.past = []  # for each thing that can be undone: the files before and after it
        self.by_hand, self.deleted = set(), set()
        self.is_undoable = True  # past the first of `past`
        self.dreamed = False  # the last dream did

    def fact(self):
        self.serial += 1
        return f"The {self.random.choice(THINGS)} has number {self.serial}."

    def texts(self):
        files = (path for path in self.home.root.rglob("*.*") if path.suffix in (".md", ".txt") and path.is_file())
        return {path.relative_to(self.home.root).as_posix(): path.read_bytes().decode() for path in files}

    def events(self):
        return len(list(self.home.root.glob("memory/.autodream/history/*")))

    def step(self):
        weights = {self.dream: 8, self.edit: 5, self.delete: 2, self.undo: 3, self.import_: 2, self.amend: 6}
        weights |= {
            self.lose_and_restore: 1,
            self.damage_state: 1,
            self.pull_and_repair: 1 if shutil.which("git") else 0,
        }
        action = self.random.choices(list(weights), list(weights.values()))[0]
        action()
        return action.__name__

    def command(self, *words):
        result = self.home.cli(*words, "--today", self.today)
        assert "unexpected error" not in result.output
        return result

    def amend(self):
        """One of the owner's commands, on any entry or waiting item."""
        self.accept_losses()
        entry, number = f"mem_{self.random.randint(1, 20):03}", str(self.random.randint(1, 6))
        on_entries = ([name, entry] for name in ("done", "pin", "unpin", "forget", "restore", "why", "show"))
        with_words = ["remember", self.fact()], ["correct", entry, self.fact()]
        on_queue = ([name, which] for name in ("approve", "approve", "reject") for which in (number, "all"))
        words = self.random.choice([*with_words, ["undo", "--only", entry], *on_entries, *on_queue])
        before, events = self.texts(), self.events()
        self.command(*words)
        self.check_change(before, self.events() > events, may_return=self.deleted if words[0] == "restore" else ())

    def accept_losses(self):
        """Lines deleted one by one can add up to a large loss."""
        before, events = self.texts(), self.events()
        assert self.command("repair", "--accept-loss").exit_code == 0
        self.check_change(before, has_changed=self.events() > events)

    def lose_and_restore(self):
        self.dream()
        if not self.past or not self.dreamed or self.home.read() != self.past[-1][1]["MEMORY.md"]:
            return
        good, fact, backup = self.home.read(), self.fact(), self.home.files().get("memory/MEMORY.md.bak")
        self.home.write("MEMORY.md", self.random.choice(["", f"- {fact}\n"]))
        before = self.texts()
        if self.command("restore", "MEMORY.md").exit_code:
            assert not good.strip()
        assert not lines(good, before["MEMORY.md"]) - lines(self.home.read())
        assert backup is None or self.home.files()["memory/MEMORY.md.bak"] == backup
        self.past = []  # undoing it would only bring the damage back
        self.is_undoable = False

    def damage_state(self):
        files = [
            path
            for name in ("state", "ledger", "protected")
            if (path := self.home.root / f"memory/.autodream/{name}.json").exists()
        ]
        if files:
            file, before = self.random.choice(files), self.texts()
            file.write_bytes(file.read_bytes()[:40])
            assert file.name in self.command("repair", "--accept-loss").stdout
            assert memory_of(self.texts()) == memory_of(before)
            self.past, self.is_undoable = [], False

    def pull_and_repair(self):
        """A second machine lives its own life for a while."""
        git(self.home, "init", "-b", "main")
        commit(self.home)
        other, parted = copy.copy(self), lines(*memory_of(self.texts()).values())
        other.home, other.past, other.by_hand = (
            Home(shutil.copytree(self.home.root, self.home.root.with_suffix(".other"))),
            [],
            set(),
        )
        for life in (other, self):
            life.serial = max(other.serial, self.serial)
            for action in self.random.choices([life.dream, life.edit], [2, 1], k=3):
                action()
            commit(life.home)
        written = "".join(text for life in (self, other) for path, text in memory_of(life.texts()).items())
        git(self.home, "pull", "--no-rebase", str(other.home.root), "main", check=False)
        result = self.command("repair", "--keep", "both", "--accept-loss")
        assert result.exit_code == 0, result.output
        commit(self.home)
        after = memory_of(self.texts())
        assert "<<<<<<<" not in "".join(after.values())
        assert (
            set(re.findall(r"number \d+", written))
            - set(re.findall(r"number \d+", "".join([*after.values(), *parted])))
            == set()
        )
        ids = Counter(
            re.findall(
                r"<!-- (mem_\d+) -->",
                "".join(text for path, text in after.items() if "archive" not in path and path != FORGOTTEN),
            )
        )
        assert max(ids.values(), default=1) == 1
        shutil.rmtree(other.home.root)
        self.past, self.is_undoable = [], False
        self.by_hand |= other.by_hand

    def edit(self):
        parts, fact = self.home.read().splitlines(keepends=True), self.fact()
        newline = "\r\n" if "\r\n" in self.home.read() else "\n"
        parts.insert(
            self.random.randint(0, len(parts)), (self.random.choice(SHAPES).format(fact) + "\n").replace("\n", newline)
        )
        self.home.write("MEMORY.md", "".join(parts))
        self.by_hand.add(fact)

    def delete(self):
        parts = self.home.read().splitlines(keepends=True)
        if len(parts) > 3:
            gone = parts.pop(self.random.randrange(len(parts)))
            self.home.write("MEMORY.md", "".join(parts))
            self.deleted.add(gone.strip())
            self.by_hand = {fact for fact in self.by_hand if fact not in gone}

    def dream(self):
        self.accept_losses()
        self.today += timedelta(self.random.choice([0, 1, 1, 1, 40, -1]))
        marks = ["", "", "", "", "🔥 HIGH: ", "📌 PIN: ", f"token {SECRET}, "]
        notes = [self.random.choice(marks) + self.fact() for _ in range(self.random.randint(0, 3))]
        self.home.log(*notes, day=self.today - timedelta(1))
        before, model = self.texts(), Scripted(self.erratic, repeat=True, verdict=self.verdict)
        engine, mode = self.random.choice([model] * 5 + [None]), self.random.choice(["auto", "auto", "full"])
        run = self.home.dream(engine, self.today, mode)
        assert not any(SECRET in request.as_text() for request in (*model.requests, *model.reviews))
        assert not isinstance(run.failure, Unsafe), run.failure
        self.dreamed = run.operation.commits > 0  # a run that stops while narrowing keeps what it has read
        self.check_change(before, has_changed=self.dreamed)

    def verdict(self, prompt):
        rejected = [{"edit": label, "reason": "no"} for label in prompt.edits if self.random.random() < 0.15]
        return "Hm." if self.random.random() < 0.05 else [("review", {"rejected": rejected})]

    def erratic(self, prompt):
        pick = self.random.choice
        if self.random.random() < 0.03:
            raise ModelError("overloaded")
        if self.random.random() < 0.05:
            return pick(["", "Sure!", [("remember", "{")]])
        passages, entries = list(prompt.passages.items()) or [("p1", "none")], list(prompt.entries) or ["mem_001"]
        calls = []
        for _ in range(self.random.randint(0, 6)):
            (label, said), one, other = pick(passages), pick(entries), pick(entries)
            text = pick(
                [said, said, said, f"{said} {INVENTED}", f"⚠️ PERMANENT {said}", f"| {said} | c |", f"[x] {said}"]
            )
            place = {
                "section": pick(["Studio", "Tasks", "New > Newer", ""]),
                "file": pick(["", "", "procedures", "episodes/kiln", "../x"]),
            }
            kind = pick(["vital", "rule", "standing", "fact", "task", "debugging"])
            both = " ".join(re.sub(r" \([^()]*\)$", "", prompt.entries.get(i, "")) for i in (one, other))
            options = [
                *[("remember", {"text": text, "sources": [label], "kind": kind, **place})] * 3,
                ("remember", {"text": text, "sources": [label], "section": "", "under": one}),
                ("revise", {"id": one, "text": text, "sources": [label]}),
                ("reinforce", {"id": one, "sources": [label]}),
                ("retire", {"id": one, "reason": "stale", "sources": pick([[], [label], [other]])}),
                ("forget", {"id": one, "sources": [label]}),
                ("ask", {"question": f"Is it so that {said}?"}),
                ("skip", {"sources": [label], "reason": "no"}),
                ("merge", {"ids": [one, other], "text": both}),
                ("move", {"ids": [one, other], **place}),
                ("classify", {"ids": [one], "kind": kind}),
                ("condense", {"ids": [pick([one, f"{one}..{other}"])], "text": pick([both, text]), "kind": kind}),
                ("remember", {"text": said, "sources": [label], "section": "Plans", "expires": str(self.today)}),
                ("record", {"series": pick(["Lots", "Lots / Kiln"]), "sources": [label], **self.reading(said)}),
                ("set_goal", {"series": "Lots", "bound": "at most", "sources": [label], **self.reading(said)}),
                ("answered", {"number": self.random.randint(1, 6), "sources": [label]}),
                ("link", {"ids": [one, other]}),
                ("search", {"query": said}),
                ("preview", {}),
                ("read", {"path": pick(["MEMORY.md", "memory/archive.md", "../x"])}),
            ]
            calls.append(pick(options))
        return [*calls, FINISH]

    def reading(self, said):
        value = self.random.choice([*re.findall(r"number (\d+)", said), INVENTED])
        return {"value": value, "unit": self.random.choice(["", "kg"]), "date": str(self.today - timedelta(1))}

    def import_(self):
        own = [line for line in self.home.read().splitlines() if line.startswith("- The") and SECRET not in line]
        content = f"## Studio\n- {self.fact()} <!-- mem_{self.random.randint(1, 20):03} -->\n" + "".join(
            f"{x}\n" for x in own[:1]
        )
        self.home.write("bundle.json", json.dumps({"version": "3.0", "layers": {"longterm": {"content": content}}}))
        before, events = self.texts(), self.events()
        self.home.cli("import", self.home.root / "bundle.json")
        self.check_change(before, has_changed=self.events() > events)

    def undo(self):
        if not self.past and not self.is_undoable:
            return
        before = self.texts()
        result = self.home.cli("undo")
        after = self.texts()
        if result.exit_code:
            assert after == before
            assert not self.past or (result.exit_code == 3 and memory_of(before) != memory_of(self.past[-1][1]))
            return
        earlier, later = self.past.pop()
        if memory_of(before) == memory_of(later):
            assert memory_of(after) == memory_of(earlier)
        self.check_always(before, after)

    def check_change(self, before, has_changed, may_return=()):
        after = self.texts()
        self.check_always(before, after)
        if not has_changed:
            assert memory_of(after) == memory_of(before)
            return
        self.past.append((before, after))
        kept_current = re.compile(r"#|_(Last updated|Period|Status|Related):|.*<!-- auto(dream:pointer| \w{4}) -->$")
        lost = lines(*memory_of(before).values()) - lines(*memory_of(after).values())
        assert not [line for line in lost if not kept_current.match(line)]
        for path, text in before.items():
            protected = re.findall(rf"^- (?:⚠️ PERMANENT|The .*{SECRET}).*", text, re.M) if path == "MEMORY.md" else []
            assert all(line in after[path] for line in protected)
        grows = FORGOTTEN if after.get(FORGOTTEN) != before.get(FORGOTTEN) else "memory/archive.md"
        assert after.get(grows, "").startswith(before.get(grows, ""))
        returned = "".join(
            line for line in lines(after["MEMORY.md"]) - lines(before["MEMORY.md"]) if line in may_return
        )
        assert after["MEMORY.md"].count("PERMANENT") == (before["MEMORY.md"] + returned).count("PERMANENT")
        if size(before["MEMORY.md"]) <= self.budget:
            assert size(after["MEMORY.md"]) <= self.budget
        ids = [entry["id"] for entry in self.home.index()["entries"]]
        assert len(ids) == len(set(ids))

    def check_always(self, before, after):
        everything = "".join(memory_of(after).values())
        assert INVENTED not in everything
        assert all(fact in everything for fact in self.by_hand)
        assert everything.count(SECRET) <= "".join(memory_of(before).values()).count(SECRET)
        old, new = ([text for path, text in side.items() if "dream-log" in path] for side in (before, after))
        assert not lines(*old) - lines(*new)
        assert SECRET not in "".join(new)
        for path in filter(is_log, before):
            assert after[path].replace("<!-- consolidated -->\n", "") == before[path].replace(
                "<!-- consolidated -->\n", ""
            )


def is_log(path):
    return re.match(r"memory/\d{4}-", path)


def memory_of(texts):
    return {path: text for path, text in texts.items() if not is_log(path) and "dream-log" not in path}


def size(text):
    return len(text.encode("utf-16-le")) // 2


def test_nothing_is_lost_or_invented_in_any_order_of_events(tmp_path, request, monkeypatch):
    # An edit that the tools let through and the verifier stops is then not dropped, but fails the dream and this test.
    monkeypatch.setattr(applying, "unsafe_edits", lambda count, is_safe_without: None)
    first, taken = request.config.getoption("--seed"), Counter()
    for seed in range(first, first + -(-request.config.getoption("--steps") // STEPS_A_LIFE)):
        life = Life(tmp_path / str(seed), seed)
        try:
            taken.update(life.step() for _ in range(STEPS_A_LIFE))
        except BaseException as error:
            error.add_note(f"Repeat with --seed {seed} --steps {STEPS_A_LIFE}")
            raise
        shutil.rmtree(life.home.root)
    assert len(taken) >= 7
    print(f"{taken.total()} steps: {dict(taken)}")
