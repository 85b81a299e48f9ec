"""memory/skill-drafts/: procedures that worked, written up for the owner to judge. They are never installed."""

from typing import Annotated

from msgspec import Meta

from autodream.dream.deep.evidence import Grounds, cited
from autodream.dream.editor import Editor, one_line
from autodream.dream.placement import is_off_limits
from autodream.dream.refusal import Mistake, refuse
from autodream.dream.tools.base import Tool
from autodream.memory.layout import Role
from autodream.memory.text import slug
from autodream.verify.change import Claim

_LONGEST_LINE = 500


class DraftSkill(Tool, frozen=True):
    """Write up one reusable procedure that worked. At most one a dream."""

    name: Annotated[str, Meta(description="A few words")]
    triggers: Annotated[
        list[str], Meta(min_length=1, max_length=6, description="What the owner says when they want it")
    ]
    steps: Annotated[list[str], Meta(min_length=3, max_length=20, description="One sentence each, in order")]
    tools: Annotated[list[str], Meta(max_length=12)]
    output: Annotated[str, Meta(description="What it produces")]
    sources: Grounds

    def apply(self, editor: Editor) -> str:
        draft, name = editor.draft, one_line(self.name, 60)
        path = draft.layout.at(f"skill-drafts/{slug(name)}.md")
        if "skillDraft" in editor.details or draft.exists(path):
            raise Mistake("this dream has its draft, or one of that name exists")
        if draft.layout.role(path) is not Role.DERIVED or is_off_limits(path, editor.snapshot.off_limits):
            raise refuse("scope", f"{path} cannot be written")
        passages = list(cited(editor, self.sources).values())
        steps = [one_line(step, _LONGEST_LINE) for step in self.steps]
        parts = {"Triggers": "; ".join(self.triggers), "Tools": ", ".join(self.tools), "Output": self.output}
        lines = {title: one_line(text, _LONGEST_LINE) for title, text in parts.items() if text.strip()}
        claims = [Claim(text, passages, new_headings=[name]) for text in (*steps, *lines.values())]
        for claim in claims:
            editor.check_claim(claim)
        editor.claims += claims
        sections = {title: f"- {line}" for title, line in lines.items()}
        sections["Steps"] = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
        order = (title for title in ("Triggers", "Steps", "Tools", "Output") if title in sections)
        body = "".join(f"\n## {title}\n\n{sections[title]}\n" for title in order)
        draft.files[path] = f"---\nname: {slug(name)}\nstatus: raw\ncreated: {draft.today}\n---\n\n# {name}\n{body}"
        editor.details["skillDraft"] = path
        return "ok"
