"""A model that answers from a workspace's memory, and one that judges the answers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from autodream.edits.tools.base import as_object
from autodream.memory.conventions import USUAL_LOAD_CAP
from autodream.memory.layout import MEMORY_ROLES, Layout
from autodream.models.protocol import Model, Request, ToolSpec
from autodream.reports.overflow import dropped_span
from benchmarks.dreaming import DEADLINE_SECONDS
from benchmarks.memora_cases import Question

_LONGEST_REPLY = 16_000
_TRIES = 3
_AGENT = """You are a personal assistant, and all that you know of your user is the memory below. Answer each question
as you would in a chat, fully and with the particulars that memory has. You have no calculator.
Reply with tool calls only, all in one reply.{pages}

<MEMORY.md>
{memory}
</MEMORY.md>"""
_PAGES = " In place of answering a question, you may open up to {count} page(s) for it that memory names."
_JUDGE = """Each answer below is followed by numbered yes/no checks. Judge by the answer's words alone, and call
`verdict` once for each, all in one reply."""


def _tool(name: str, description: str, argument: str, shape: dict[str, Any]) -> ToolSpec:
    properties = {"question": {"type": "string", "description": "Its id"}, argument: shape}
    return ToolSpec(name, description, {"type": "object", "properties": properties, "required": list(properties)})


_ANSWER = _tool("answer", "Answer one question.", "text", {"type": "string"})
_OPEN = _tool("open", "Read a page before answering one question.", "path", {"type": "string"})
_VERDICT = _tool("verdict", "The checks whose answer is yes.", "yes", {"type": "array", "items": {"type": "integer"}})


def answers(model: Model, workspace: Path, questions: Sequence[Question], most_pages: int) -> dict[str, str]:
    """All are asked at once. One for which pages are picked is asked again by itself, with those pages."""
    memory = _as_loaded((workspace / "MEMORY.md").read_text(encoding="utf-8"))
    given: dict[str, str] = {}
    opened: dict[str, dict[str, str]] = defaultdict(dict)

    def ask(asked: Sequence[Question], pages: Mapping[str, str]) -> None:
        left = most_pages - len(pages)
        instructions = _AGENT.format(memory=memory, pages=_PAGES.format(count=left) if left else "")
        shown = [f'<page path="{path}">\n{text}\n</page>' for path, text in pages.items()]
        prompt = "\n".join([*shown, *(f"{q.id} (asked on {q.day}): {q.text}" for q in asked)])
        for name, arguments in calls_of(model, instructions, prompt, [_ANSWER, _OPEN] if left else [_ANSWER]):
            question = str(arguments.get("question"))
            if name == _ANSWER.name:
                given.setdefault(question, str(arguments.get("text")))
            elif len(opened[question]) < most_pages:
                opened[question][str(arguments.get("path"))] = _page(workspace, str(arguments.get("path")))

    ask(questions, {})
    for question in questions:
        for _ in range(most_pages + _TRIES):
            if question.id not in given:
                ask([question], dict(opened[question.id]))
    return {question.id: given.get(question.id, "") for question in questions}


def _as_loaded(memory: str) -> str:
    """The host drops the middle of a file that is too long, and says so."""
    start, end = dropped_span(len(memory), USUAL_LOAD_CAP)
    return f"{memory[:start]}\n[cut here; open MEMORY.md for the whole]\n{memory[end:]}" if end > start else memory


def verdicts(model: Model, questions: Sequence[Question], given: Mapping[str, str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for _ in range(_TRIES):
        if left := [question for question in questions if question.id not in found]:
            prompt = "\n\n".join(_rubric(question, given[question.id]) for question in left)
            calls = calls_of(model, _JUDGE, prompt, [_VERDICT])
            found |= {
                str(arguments.get("question")): list(map(int, arguments.get("yes", []))) for _, arguments in calls
            }
    if missing := [question.id for question in questions if question.id not in found]:
        raise SystemExit(f"{model.name} gave no verdict on {', '.join(missing)}.")
    return found


def _rubric(question: Question, answer: str) -> str:
    checks = (f"{number}. {check.text}" for number, check in enumerate(question.checks, 1))
    return "\n".join([f"{question.id}: {question.text}", f"<answer>\n{answer}\n</answer>", *checks])


def _page(workspace: Path, path: str) -> str:
    """Never a log or the archive."""
    is_page = Layout().role(path) in MEMORY_ROLES and (workspace / path).is_file()
    return (workspace / path).read_text(encoding="utf-8") if is_page else "There is no such page."


def calls_of(
    model: Model, instructions: str, prompt: str, tools: list[ToolSpec]
) -> Iterator[tuple[str, dict[str, Any]]]:
    reply = model.complete(Request(instructions, prompt, tools, [], _LONGEST_REPLY, DEADLINE_SECONDS))
    return ((call.name, as_object(call.arguments)) for call in reply.calls)
