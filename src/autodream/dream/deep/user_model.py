"""memory/user-model.md: predictions about the owner, each with its evidence."""

from dataclasses import replace
from typing import Literal

from autodream.dream.deep.evidence import Grounds, cited
from autodream.dream.editor import Editor, one_line
from autodream.dream.refusal import Mistake, refuse
from autodream.dream.tools.base import Tool
from autodream.dream.view import as_data
from autodream.memory.adoption import summary_of
from autodream.memory.archive import Archived, Reason
from autodream.memory.blocks import Block
from autodream.memory.draft import Draft
from autodream.memory.index import format_id
from autodream.memory.text import append_to, shorten
from autodream.verify.change import Claim

_MOST_PREDICTIONS = 30


class Predict(Tool, frozen=True):
    """Add a prediction to the user model: what the owner will likely do or want, and when."""

    about: Literal["timing", "tasks", "communication", "persona", "follow-up"]
    text: str
    confidence: Literal["high", "medium", "low"]
    sources: Grounds

    def apply(self, editor: Editor) -> str:
        draft, path = editor.draft, _path(editor.draft)
        grounds, text = cited(editor, self.sources), one_line(self.text, 400)
        if path in editor.snapshot.off_limits:
            raise refuse("scope", f"{path} could not be read, so it is not written")
        if any(block.text.startswith(text) for block in draft.page(path).entries):
            return "ok, already there"
        if len(draft.page(path).entries) >= _MOST_PREDICTIONS:
            raise Mistake("the user model is full; drop a prediction first")
        section = self.about.capitalize()
        heading, _ = draft.page(path).find_section(section)
        editor.check_claim(Claim(text, list(grounds.values())), heading.marks if heading else ())
        # Code writes each source's name beside the prediction, so the whole line may hold those too.
        named = [replace(passage, heading=f"{name} {passage.heading}") for name, passage in grounds.items()]
        claim = Claim(f"{text} ({self.confidence}; {', '.join(grounds)})", named)
        editor.check_claim(claim)
        editor.accept(claim)
        if not draft.exists(path):
            draft.create(
                path, "# User Model\n\n<!-- Predictions, not facts. Each ends with its confidence and evidence. -->\n"
            )
        page, prediction_id = draft.page(path), format_id(draft.next_id)
        draft.next_id += 1
        heading = page.ensure_section(section)
        line = f"{page.bullet_prefix(heading)}{claim.text} <!-- {prediction_id} -->{page.newline}"
        page.append(heading, [Block("bullet", line)])
        editor.details["predictions"] = editor.details.get("predictions", 0) + 1
        return "ok"


class DropPrediction(Tool, frozen=True):
    """Archive a prediction that has proved wrong, or that a better one replaces."""

    id: str
    reason: str

    def apply(self, editor: Editor) -> str:
        draft, path = editor.draft, _path(editor.draft)
        page = draft.page(path)
        block = next((block for block in page.entries if block.written_id == self.id.strip("[] ")), None)
        if block is None or not block.written_id:
            raise Mistake("there is no such prediction")
        if draft.is_fixed(block) or len(page.family(block)) > 1:
            raise refuse("pinned", "the owner has marked or added to that prediction, so it stays")
        editor.spend_losses(1)
        reason = f"{Reason.RETIRED}: {shorten(draft.redact(self.reason), 200)}"
        origin = f"{path}#{page.section_of(block)}"
        archived = Archived(
            block.written_id, str(draft.today), summary_of(block.text), reason, "", origin, block.source
        )
        draft.files[draft.layout.archive] = append_to(draft.files[draft.layout.archive], archived.render())
        page.remove([block])
        return "ok"


def prediction_lines(draft: Draft) -> list[str]:
    blocks = draft.page(_path(draft)).entries
    return [f"[{block.written_id or 'owner'}] {as_data(block.masked)}" for block in blocks]


def _path(draft: Draft) -> str:
    return draft.layout.at("user-model.md")
