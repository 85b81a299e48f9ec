"""Fuzz the parsers for crashes, broken invariants and time that grows faster than the input.

python -m benchmarks.fuzz --seconds 60
python -m benchmarks.fuzz --limits
"""

import argparse
import contextlib
import faulthandler
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path

from autodream.edits.edit import Malformed
from autodream.edits.tools.remember import Remember
from autodream.errors import Failure
from autodream.exchange.bundle import read_bundle
from autodream.hosts.openclaw.log_filter import log_filter
from autodream.logs.parse import LONGEST_PASSAGE, parse_log
from autodream.memory.document import Document
from autodream.memory.index import parse_index, render_index
from autodream.memory.layout import MEMORY_ROLES, Layout, Role, linked_pages
from autodream.memory.markers import marks_in, marks_used_in
from autodream.memory.memory import Memory
from autodream.models.text_calls import parse_reply
from autodream.store.backlog import MOST_LOGS
from autodream.store.listing import LARGEST_PAGE
from autodream.store.log_files import LARGEST_LOG
from autodream.text.masking import has_secret, mask

DAY = date(2026, 3, 9)
# Pieces that mean something to a parser, between ¦ signs.
PIECES = (  # noqa: SIM905
    "\n¦\n¦\n¦\n\n¦\r\n¦\r¦ ¦ ¦    ¦\t¦a¦word ¦Ab3¦7¦.¦: ¦:¦=¦-¦- ¦1. ¦> ¦# ¦## ¦|¦|---|\n¦| a | b |\n¦---\n¦===\n¦```¦"
    "~~~¦`¦*¦**¦_¦\"¦'¦(¦)¦[¦]¦](¦[[¦<¦>¦<!--¦-->¦<div>¦\\¦/¦@¦é¦e\u0301¦İ¦窑¦。¦\ufeff¦\x00¦\udcff¦[ ] ¦a.md¦"
    "2026-03-09¦09:30¦<!-- consolidated -->¦<!-- important -->¦<!-- mem_001 -->¦(mem_002)¦⚠️ PERMANENT¦📌 PIN¦HIGH¦"
    "user: ¦assistant: ¦<private>¦</private>¦don't remember this¦forget what I said¦别记下来¦please ¦your ¦heartbeat ¦"
    "HEARTBEAT_OK¦password¦password: ¦| Password |\n¦token ¦key¦login¦密码¦ is ¦for ¦://¦curl ¦mysql ¦sk-¦eyJ¦AKIA¦"
    "xoxb-¦12345678:¦glpat-¦SG.¦-----BEGIN PRIVATE KEY-----¦-----END PRIVATE KEY-----¦## Light Sleep\n¦"
    "<!-- openclaw:dreaming:light:start -->¦<!-- openclaw:dreaming:light:end -->¦  - confidence: 0.5\n¦"
    '<<<EXTERNAL_UNTRUSTED_CONTENT id="a">>>¦<<<END_EXTERNAL_UNTRUSTED_CONTENT id="a">>>¦BEGIN_QUOTED_NOTES¦'
    "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>¦Sender (untrusted metadata):\n¦# Session: 2026-03-09 09:15\n¦"
    '{¦}¦,¦{"name": "remember", "arguments": ¦{"text": "a", "sources": ¦<tool_call>¦<think>¦../¦'
    "[media attached¦## 🌙 Dream #1\n¦<!-- openclaw-memory-promotion:x -->\n¦Last updated: 2026-03-09"
).split("¦")
FILLERS = ["a", "A", "7", " ", "\n", "-", "*", "`", "|", "a.", "a-", "aB", "A_", "a ", "窑", "x: password:\n"]
INDEX_KEYS = (  # noqa: SIM905
    "version entries stats config healthHistory lastDream digests id summary target created lastReferenced"
    " referenceCount importance related archived evidence kind marks score date"
).split()
INDEX_VALUES = [
    None,
    True,
    -1,
    0.5,
    10**30,
    1e308,
    "",
    "mem_001",
    "mem_002",
    "2026-03-09",
    "9999-99",
    "MEMORY.md#a",
    "\ud800",
]
SMALL, GROWTH, SLACK = 1_500, 8, 2.5  # characters; a text GROWTH times as long may take GROWTH * SLACK times as long
MEMORY_CAP, SECONDS_CAP = 2 * 2**30, 600


def check_log(text: str) -> None:
    log = parse_log("memory/2026-03-09.md", DAY, text, log_filter())
    lines = [passage.line for passage in log.passages]
    assert lines == sorted(lines), "passages are out of order"
    assert all(len(passage.text) <= LONGEST_PASSAGE for passage in log.passages), "a passage is too long"
    "".join([*(passage.in_context for passage in log.passages), *(item.preview for item in log.omitted)]).encode()


def check_document(text: str) -> None:
    document = Document(text)
    assert document.render() == text, "the document does not give back its bytes"
    for block in document.blocks:
        _ = block.masked, block.marks
    linked_pages(text, Layout())


def check_masking(text: str) -> None:
    masked = mask(text)
    assert masked.count("\n") == text.count("\n"), "masking moved lines"
    assert has_secret(text) or masked == text, "text with no secret was changed"


def check_markers(text: str) -> None:
    marks_in(text)
    marks_used_in(text)


def check_index(text: str) -> None:
    layout = Layout()
    memory = Memory({layout.main: "- a <!-- mem_001 -->\n- b\n", layout.index: text}, layout, DAY)
    memory.health()
    rendered = render_index(memory.index)
    assert parse_index(rendered).records.keys() == memory.index.records.keys(), "the index lost a record"


def check_tool_calls(text: str) -> None:
    for call in parse_reply(text).calls:
        with contextlib.suppress(Malformed):
            Remember.from_arguments(call.arguments)


def check_bundle(text: str) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(Failure):
        file = Path(folder, "bundle.json")
        file.write_text(text, encoding="utf-8")
        roles = {Layout().role(path) for path in read_bundle(file, Layout()).files}
        assert roles <= MEMORY_ROLES | {Role.ARCHIVE, Role.INDEX}, "a bundle's file is no memory file"


def check_bundled_text(text: str) -> None:
    files = {"files": {text[:40]: {"content": text}}}
    check_bundle(json.dumps({"version": "3.0", "layers": {"longterm": {"content": text}, "notes": files}}))


TEXT_CHECKS = [check_log, check_document, check_masking, check_markers, check_tool_calls, check_bundled_text]


def random_text(rng: random.Random, most: int) -> str:
    palette = rng.sample(PIECES, rng.choice([3, 8, 30]))
    return "".join(rng.choices([*palette, "\n"], k=rng.randint(1, most)))


def random_json(rng: random.Random, depth: int = 3) -> object:
    if depth == 0 or rng.random() < 0.4:
        return rng.choice(INDEX_VALUES)
    children = {key: random_json(rng, depth - 1) for key in rng.sample(INDEX_KEYS, rng.randint(0, 5))}
    return children if rng.random() < 0.6 else list(children.values())


def random_index(rng: random.Random) -> str:
    def fields() -> dict[str, object]:
        return {key: random_json(rng) for key in rng.sample(INDEX_KEYS, 4)}

    text = json.dumps({"entries": [fields() | {"id": f"mem_00{n}"} for n in range(3)]} | fields())
    return rng.choice([text, text, text, text[: rng.randrange(len(text))], '{"a":' + "[" * rng.randrange(9000)])


def random_bundle(rng: random.Random) -> str:
    shapes = [random_json(rng), {"content": random_index(rng)}, {"files": {random_text(rng, 3): {"content": "- a"}}}]
    layers = {
        layer: rng.choice(shapes) for layer in rng.sample(["longterm", "index", "episodic", "topics", "notes"], 2)
    }
    text = json.dumps({"version": rng.choice(["3.0", "3.0", "2.0", "1.1", random_json(rng)]), "layers": layers})
    return rng.choice([text, text, text, text[: rng.randrange(len(text))], '{"layers":' + "[" * rng.randrange(9000)])


def crashes(rng: random.Random, rounds: int) -> Iterator[str]:
    for _ in range(rounds):
        text = random_text(rng, 60)
        structured = [(check_index, random_index(rng)), (check_bundle, random_bundle(rng))]
        for check, sample in [*((check, text) for check in TEXT_CHECKS), *structured]:
            try:
                check(sample)
            except Exception as error:
                yield f"{check.__name__}: {error!r} on {sample[:2000]!r}"


def slowdowns(rng: random.Random) -> Iterator[str]:
    """Repeat a few pieces, side by side or ever deeper, and compare the time at two sizes."""
    before, unit, after = ("".join(rng.choices(PIECES, k=rng.randint(least, 3))) for least in (0, 1, 0))
    if rng.random() < 0.6:  # backtracking shows best in a plain run between an opener and a near miss
        before, unit = rng.choice(PIECES) + rng.choice(["", " "]), rng.choice(FILLERS)
        after = rng.choice(["", "7!x", "\n"])
    is_nested = rng.random() < 0.1

    def seconds(check: Callable[[str], None], size: int) -> float:
        nested = (f"{'  ' * depth}- {unit}\n" for depth in range(int(size**0.5)))
        text = before + ("".join(nested) if is_nested else unit * (size // len(unit))) + after
        started = time.process_time()
        check(text)
        return time.process_time() - started

    for check in TEXT_CHECKS:
        # A second look, at a larger size, tells growth from a noisy clock.
        if all(seconds(check, n * GROWTH) > 0.02 + GROWTH * SLACK * seconds(check, n) for n in (SMALL, 4 * SMALL)):
            yield f"{check.__name__}: super-linear on {before!r} + {unit!r} * n + {after!r}, nested={is_nested}"


def try_limits() -> Iterator[str]:
    """Read a workspace at each stated limit, in a process with a cap on memory and time. POSIX only."""
    import resource

    def lines(size: int) -> str:
        line = "- Order {:07} for the harbour shop was packed, weighed and sent by the evening van.\n"
        return "".join(map(line.format, range(size // len(line.format(0)))))

    cases: dict[str, Callable[[], dict[str, str]]] = {
        "largest log": lambda: {"memory/2026-03-09.md": lines(LARGEST_LOG)},
        "largest memory file": lambda: {"MEMORY.md": lines(LARGEST_PAGE), "memory/2026-03-09.md": "- A note.\n"},
        "most logs": lambda: {f"memory/{DAY - timedelta(n // 20)}-{n}.md": f"- Note {n}.\n" for n in range(MOST_LOGS)},
    }
    child = (
        f"import resource, sys; resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {resource.RLIM_INFINITY}));"
        "from benchmarks.fuzz import dream_quietly; dream_quietly(sys.argv[1])"
    )
    for name, files in cases.items():
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "memory").mkdir()
            for path, text in files().items():
                Path(folder, path).write_text(text, encoding="utf-8")
            try:
                subprocess.run([sys.executable, "-c", child, folder, name], timeout=SECONDS_CAP, check=True)
            except subprocess.SubprocessError as error:
                yield f"{name}: {type(error).__name__}"


def dream_quietly(folder: str) -> None:
    """What a first dream does before its first request: read everything, plan the batches, write a prompt."""
    import io
    import resource

    from autodream.cli.preview import prompt

    with contextlib.redirect_stdout(io.StringIO()):
        prompt(Path(folder), model="anthropic")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{sys.argv[-1]}: {time.process_time():.1f} s of processor time, {peak:.0f} MB")


def fuzz(seconds: float, seed: int) -> Iterator[str]:
    rng, deadline, rounds = random.Random(seed), time.monotonic() + seconds, 0
    while time.monotonic() < deadline:
        faulthandler.dump_traceback_later(120, exit=True)  # a pattern that backtracks without end
        yield from crashes(rng, 20)
        yield from slowdowns(rng)
        rounds += 1
    faulthandler.cancel_dump_traceback_later()
    print(f"{rounds * 20} random inputs and {rounds} growing ones for each parser, in {seconds:g} s with seed {seed}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--limits", action="store_true", help="try the stated limits instead")
    options = parser.parse_args()
    faults = 0
    for fault in try_limits() if options.limits else fuzz(options.seconds, options.seed):
        print(fault, flush=True)
        faults += 1
    print(f"{faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
