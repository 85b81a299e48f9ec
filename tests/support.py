"""A workspace to dream on, and a scripted model to do the judging."""

import gzip
import json
import re
from datetime import date
from pathlib import Path

from typer.testing import CliRunner

from autodream.cli.app import app
from autodream.dream.night import Options
from autodream.dream.pipeline import run_night
from autodream.edits.batch import Mode
from autodream.hosts.choice import open_workspace
from autodream.models.protocol import Call, Reply, Usage
from autodream.models.tokens import estimate_tokens

TODAY = "2026-03-10"
FINISH = ("finish", {})

MEMORY = """# Notes on Mira

## Studio
- Kiln firing is on Tuesdays.
- Glaze comes from Harbour Supplies.
- 📌 PIN: the landlord's number is 555-0101.
- ⚠️ PERMANENT: never fire the kiln unattended.

## Tasks
- [ ] Mend the wheel
"""


class Home:
    """A workspace on disk."""

    def __init__(self, root: Path):
        self.root = root
        (root / "memory").mkdir(parents=True, exist_ok=True)

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())

    def append(self, path, text):
        with (self.root / path).open("ab") as file:
            file.write(text.encode())

    def read(self, path="MEMORY.md"):
        return (self.root / path).read_bytes().decode()

    def log(self, *lines, day="2026-03-09"):
        self.append(f"memory/{day}.md", "".join(f"- {line}\n" for line in lines))

    def configure(self, **settings):
        self.write(".autodream.json", json.dumps(settings))

    def files(self):
        """Every file but our state and the dream log, which an undo adds to."""
        paths = (path for path in self.root.rglob("*") if path.is_file())
        named = {path.relative_to(self.root).as_posix(): path for path in paths}
        return {
            name: path.read_bytes() for name, path in named.items() if not re.search(r"/\.autodream/|dream-log", name)
        }

    def index(self):
        return json.loads(self.read("memory/index.json"))

    def record(self, words):
        return next(entry for entry in self.index()["entries"] if words in entry["summary"])

    def dream(self, model=None, today: str | date = TODAY, mode="auto", **options):
        """Run the pipeline itself. Without a model, offline."""
        return run_night(open_workspace(self.root, str(today)), model, Options(Mode(mode), **options))

    def cli(self, *words, stdin=None):
        """Run a command with this workspace as its last argument."""
        result = CliRunner().invoke(app, [*map(str, words), str(self.root)], input=stdin, catch_exceptions=False)
        assert "An unexpected error" not in result.output
        return result

    def json(self, *words, exit_code=0):
        result = self.cli(*words, "--json")
        assert result.exit_code == exit_code, result.output
        return json.loads(result.stdout)


class Prompt(str):
    def label(self, words):
        """The label or id of the first passage or entry that holds these words."""
        return self._find("p", words)

    def id(self, words):
        return self._find("mem_", words)

    @property
    def passages(self):
        return dict(re.findall(r"^ *\[(p\d+)\] (.*)", self, re.M))

    @property
    def entries(self):
        return dict(re.findall(r"^ *\[(mem_\d+)\] (.*)", self, re.M))

    @property
    def edits(self):
        return dict(re.findall(r"^\[(e\d+)\] (.*)", self, re.M))

    def _find(self, prefix, words):
        found = re.search(rf"\[({prefix}\d+)\] [^\n]*{re.escape(words)}", self)
        assert found, f"{words!r} is not in the prompt"
        return found[1]


class Scripted:
    """Each reply is a list of (tool, arguments), a text, a Reply, or a function from the prompt to one of those.

    When the replies run out, it calls `finish`, or with `repeat` gives the last again. As the reviewer it rejects the
    edits that hold any of the words in `rejects`, or gives `verdict`.
    """

    name = "scripted/test"

    def __init__(self, *replies, repeat=False, context_tokens=128_000, rejects=(), verdict=None):
        self.context_tokens = context_tokens
        self.requests, self.reviews = [], []
        self._rejects, self._verdict = rejects, verdict
        self._replies, self._repeat = list(replies), repeat

    def count_tokens(self, text):
        return estimate_tokens(text)

    def complete(self, request):
        if request.tools[0].name == "review":
            self.reviews.append(request)
            reply = self._verdict or [review(Prompt(request.prompt), *self._rejects)]
        else:
            self.requests.append(request)
            keeps_last = self._repeat and len(self._replies) == 1
            reply = self._replies[0] if keeps_last else self._replies.pop(0) if self._replies else [FINISH]
        reply = reply(Prompt(request.prompt)) if callable(reply) else reply
        if isinstance(reply, Reply | str):
            return Reply(reply) if isinstance(reply, str) else reply
        calls = [Call(f"call_{number}", name, arguments) for number, (name, arguments) in enumerate(reply)]
        return Reply(calls=calls, usage=Usage(100, 10))

    @property
    def prompt(self):
        return Prompt(self.requests[0].prompt)

    @property
    def answers(self):
        """What the tools said, in the last conversation."""
        return [result.text for turn in self.requests[-1].rounds for result in turn.results]


def remember(text, section="Studio", sources=("p1",), **more):
    return "remember", {"text": text, "section": section, "sources": list(sources), **more}


def revise(entry_id, text, sources=("p1",), **more):
    return "revise", {"id": entry_id, "text": text, "sources": list(sources), **more}


def review(prompt, *words):
    rejected = [label for label, text in prompt.edits.items() if any(word in text for word in words)]
    return "review", {"rejected": [{"edit": label, "reason": "the log says otherwise"} for label in rejected]}


def keep_everything(prompt, section="Studio", **more):
    return [*(remember(text, section, [label], **more) for label, text in prompt.passages.items()), FINISH]


def rules_of(run):
    return {violation.rule for violation in run.refused}


def holders(home, words):
    """Every file with one of the words in its bytes, compressed or escaped as they may be."""
    spellings = {form.lower().encode() for word in words for form in (word, json.dumps(word).strip('"'))}
    files = {
        path.relative_to(home.root).as_posix(): path.read_bytes() for path in home.root.rglob("*") if path.is_file()
    }
    plain = {name: gzip.decompress(data) if name.endswith(".gz") else data for name, data in files.items()}
    return {name for name, data in plain.items() if any(word in data.lower() for word in spellings)}
