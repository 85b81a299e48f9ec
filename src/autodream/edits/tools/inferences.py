"""Tools that write what is inferred from memory and is no part of it: predictions, and drafts of skills."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta

from autodream.edits import checks
from autodream.edits.edit import Effect, Mistake, refuse
from autodream.edits.editor import Editor
from autodream.edits.placement import is_off_limits
from autodream.edits.tools.base import Tool, at_most, one_line
from autodream.logs.passage import Passage
from autodream.memory.archive import Reason
from autodream.memory.blocks import Block
from autodream.memory.index import format_id
from autodream.memory.layout import Role
from autodream.text.lines import shorten
from autodream.text.words import slug
from autodream.verify.change import Claim

_MOST_PREDICTIONS, _MOST_SOURCES = 30, 8
_LONGEST_PREDICTION, _LONGEST_NAME, _LONGEST_LINE = 400, 60, 500
Grounds = Annotated[
    list[str], Meta(description="Passage labels or entry ids", extra_json_schema={"maxItems": _MOST_SOURCES})
]


def _grounds(editor: Editor, sources: Sequence[str]) -> dict[str, list[Passage]]:
    """Each source's passages, by the name under which the owner can look it up. An inference inherits no mark."""
    grounds = {}
    for source in sources[:_MOST_SOURCES]:
        if "mem_" in source:
            entry = editor.entry(source)
            day = entry.record.evidence_day or editor.draft.today
            passages = [Passage(entry.path, entry.block.line, day, entry.block.masked, entry.record.fingerprint)]
            name = entry.id
        else:
            passages = editor.passages([source])  # several, if they were pasted
            name = passages[0].source
        grounds[name] = [replace(passage, marks=frozenset(), sure_marks=frozenset()) for passage in passages]
    if not grounds:
        raise refuse("grounded", "give the passages or entries that this rests on")
    return grounds


class Predict(Tool, frozen=True):
    """Add a prediction to the user model: what the owner will likely do or want, and when."""

    about: Literal["timing", "tasks", "communication", "persona", "follow-up"]
    text: Annotated[str, at_most(_LONGEST_PREDICTION)]
    confidence: Literal["high", "medium", "low"]
    sources: Grounds

    def apply(self, editor: Editor) -> Effect:
        draft, path = editor.draft, editor.draft.layout.user_model
        grounds, text = _grounds(editor, self.sources), one_line(self.text, _LONGEST_PREDICTION)
        if is_off_limits(path, editor.snapshot.off_limits):
            raise refuse("scope", f"{path} could not be read, so it is not written")
        if any(block.text.startswith(text) for block in draft.page(path).entries):
            return Effect("ok, already there")
        if len(draft.page(path).entries) >= _MOST_PREDICTIONS:
            raise Mistake("the user model is full; drop a prediction first")
        section = self.about.capitalize()
        heading, _ = draft.page(path).find_section(section)
        checks.is_supported(editor, Claim(text, list(chain(*grounds.values()))), heading.marks if heading else ())
        # Code writes each source's name beside the prediction, so the whole line may hold those too.
        named = [replace(p, heading=f"{name} {p.heading}") for name, passages in grounds.items() for p in passages]
        claim = Claim(f"{text} ({self.confidence}; {', '.join(grounds)})", named)
        checks.is_supported(editor, claim)
        if not draft.exists(path):
            draft.create(
                path, "# User Model\n\n<!-- Predictions, not facts. Each ends with its confidence and evidence. -->\n"
            )
        page, prediction_id = draft.page(path), format_id(draft.next_id)
        draft.next_id += 1
        heading = page.ensure_section(section)
        line = f"{page.bullet_prefix(heading)}{claim.text} <!-- {prediction_id} -->{page.newline}"
        page.append(heading, [Block("bullet", line)])
        return Effect(claims=[claim], cited=named, details={"predictions": editor.details.get("predictions", 0) + 1})


class DropPrediction(Tool, frozen=True):
    """Archive a prediction that has proved wrong, or that a better one replaces."""

    id: str
    reason: str

    def apply(self, editor: Editor) -> Effect:
        draft, path = editor.draft, editor.draft.layout.user_model
        page = draft.page(path)
        block = next((block for block in page.entries if block.written_id == self.id.strip("[] ")), None)
        if block is None or not block.written_id:
            raise Mistake("there is no such prediction")
        if draft.is_fixed(block) or len(page.family(block)) > 1:
            raise refuse("pinned", "the owner has marked or added to that prediction, so it stays")
        checks.may_lose(editor, 1)
        reason = f"{Reason.RETIRED}: {shorten(draft.redact(self.reason), 200)}"
        draft.add_to_archive(draft.archive_item(block.written_id, path, block, reason))
        page.remove([block])
        return Effect(losses=1)


class DraftSkill(Tool, frozen=True):
    """Write up one reusable procedure that worked. At most one a dream."""

    name: Annotated[str, at_most(_LONGEST_NAME, "A few words")]
    triggers: Annotated[
        list[str], Meta(min_length=1, max_length=6, description="What the owner says when they want it")
    ]
    steps: Annotated[
        list[Annotated[str, at_most(_LONGEST_LINE)]],
        Meta(min_length=3, max_length=20, description="One sentence each, in order"),
    ]
    tools: Annotated[list[str], Meta(max_length=12)]
    output: Annotated[str, at_most(_LONGEST_LINE, "What it produces")]
    sources: Grounds

    def apply(self, editor: Editor) -> Effect:
        draft, name = editor.draft, one_line(self.name, _LONGEST_NAME)
        path = draft.layout.at(f"skill-drafts/{slug(name)}.md")
        if "skillDraft" in editor.details or draft.exists(path):
            raise Mistake("this dream has its draft, or one of that name exists")
        if draft.layout.role(path) is not Role.DERIVED or is_off_limits(path, editor.snapshot.off_limits):
            raise refuse("scope", f"{path} cannot be written")
        passages = list(chain(*_grounds(editor, self.sources).values()))
        steps = [one_line(step, _LONGEST_LINE) for step in self.steps]
        parts = {"Triggers": "; ".join(self.triggers), "Tools": ", ".join(self.tools), "Output": self.output}
        lines = {title: one_line(text, _LONGEST_LINE) for title, text in parts.items() if text.strip()}
        claims = [Claim(text, passages, new_headings=[name]) for text in (*steps, *lines.values())]
        for claim in claims:
            checks.is_supported(editor, claim)
        sections = {title: f"- {line}" for title, line in lines.items()}
        sections["Steps"] = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
        order = (title for title in ("Triggers", "Steps", "Tools", "Output") if title in sections)
        body = "".join(f"\n## {title}\n\n{sections[title]}\n" for title in order)
        draft.files[path] = f"---\nname: {slug(name)}\nstatus: raw\ncreated: {draft.today}\n---\n\n# {name}\n{body}"
        return Effect(claims=claims, cited=passages, details={"skillDraft": path})
