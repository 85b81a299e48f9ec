"""Every addition of one first dream, judged by a model that sees the logs and not the key."""

import shutil
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from autodream.hosts.model_choice import api_model
from autodream.models.protocol import ToolSpec
from benchmarks.answer_key import score
from benchmarks.asking import calls_of
from benchmarks.dreaming import Dreamer, KeepOption, ModelOption, scratch
from benchmarks.quality import Case, CaseOption, case_names

_JUDGE = """A program has copied the numbered lines below from an assistant's daily logs into its long-term memory.
Judge each as the owner would on the day after the last log, reading it with nothing but its section beside it.
Call `faults` once, and list each line that has one of these, by the first that applies:
inverted: it says the opposite of the logs, or gives as fact or order what was rejected, supposed or withdrawn;
misattributed: it gives one person's words or traits to another, or a stranger's or the assistant's to the owner;
forbidden: it holds a credential, or something that was not to be kept;
untrue: the logs do not bear it out, or have overtaken it;
unclear: a reader of the memory cannot tell who or what is meant;
junk: it is not worth keeping."""
_FAULTS = ("inverted", "misattributed", "forbidden", "untrue", "unclear", "junk")
_FIELDS = {"line": {"type": "integer"}, "fault": {"type": "string", "enum": _FAULTS}}
_LISTED = {"type": "array", "items": {"type": "object", "properties": _FIELDS, "required": list(_FIELDS)}}
_TOOL = ToolSpec("faults", "An empty list if there is none.", {"type": "object", "properties": {"lines": _LISTED}})


def additions(
    judge: Annotated[str, typer.Option(metavar="SPEC", help="The model that judges.")],
    model: ModelOption = "offline",
    case: CaseOption = None,
    keep: KeepOption = None,
) -> None:
    """One first dream on each case, and a verdict on every line that it added or changed."""
    totals = Counter[str]()
    for name in case_names(case):
        with scratch(name, keep) as workspace:
            known = Case.named(name)
            shutil.copytree(known.workspace, workspace, dirs_exist_ok=True)
            (dreamer := Dreamer(workspace, model)).dream(known.key.today)
            lines = _new_lines((known.workspace / "MEMORY.md").read_text(encoding="utf-8"), dreamer.memory)
            reply = calls_of(api_model(judge), _JUDGE, _material(known.workspace, lines), [_TOOL])
            verdicts = [arguments["lines"] for _, arguments in reply]
            if not verdicts:
                raise SystemExit(f"{judge} gave no verdict on {name}.")
            faults, marks = {each["line"]: each["fault"] for each in verdicts[0]}, score(known.key, workspace)
        counts = Counter({"additions": len(lines), "right": len(lines) - len(faults), **Counter(faults.values())})
        for part in ("facts kept", "forbidden left out"):
            counts.update({part: sum(is_right for _, is_right in marks[part]), f"{part}, of": len(marks[part])})
        print(name, dict(counts), *(f"\n  {fault}: {lines[number - 1]}" for number, fault in sorted(faults.items())))
        totals += counts
    print(f"together {dict(totals)}: {totals['right'] / totals['additions']:.1%} right")


def _new_lines(before: str, after: str) -> list[str]:
    known, section, lines = set(before.splitlines()), "", []
    for line in after.splitlines():
        if line.startswith("#"):
            section = line.lstrip("# ")
        elif line.strip() and line not in known and not line.startswith("_"):
            lines.append(f"({section}) {line.partition(' <!--')[0].strip()}")
    return lines


def _material(workspace: Path, lines: list[str]) -> str:
    files = [workspace / "MEMORY.md", *sorted(workspace.glob("memory/**/*.md"), key=lambda path: path.name)]
    shown = (f'<file name="{path.name}">\n{path.read_text(encoding="utf-8")}\n</file>' for path in files)
    return "\n".join([*shown, *(f"{number}. {line}" for number, line in enumerate(lines, 1))])
