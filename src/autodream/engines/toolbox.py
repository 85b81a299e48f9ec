"""Which tools a model has: the edits, and these, which change nothing in memory."""

from typing import Annotated, Self

from msgspec import Meta

from autodream.edits.batch import Mode, Remarks
from autodream.edits.edit import Malformed, Mistake, refuse
from autodream.edits.editor import Editor
from autodream.edits.forgetting import Forget
from autodream.edits.marked import Skip
from autodream.edits.tools.base import Tool, as_object, at_most
from autodream.edits.tools.curate import Classify, Condense, Move
from autodream.edits.tools.inferences import DraftSkill, DropPrediction, Predict
from autodream.edits.tools.questions import Answered, Ask
from autodream.edits.tools.remember import GatedRemember, Remember
from autodream.edits.tools.revise import Reinforce, Revise
from autodream.edits.tools.series import RecordReading, SetGoal
from autodream.edits.tools.tidy_up import Link, Merge, Retire
from autodream.engines.outlook import outlook
from autodream.engines.view import as_data, entry_line, is_offered, page_lines
from autodream.errors import Failure, Unsafe
from autodream.memory.index import Voice
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.search import search, searchable, whole_texts
from autodream.store.listing import read_for_model
from autodream.store.log_files import open_log, redact_logs
from autodream.text.lines import shorten

_PAGE_SIZE = 12_000
_MATCHES = 10
_LONGEST_REMARK, _LONGEST_REFLECTION = 300, 700


class Look(Tool, frozen=True):
    def look(self, editor: Editor) -> str:
        raise NotImplementedError


class Search(Look, frozen=True):
    """Find entries in all of memory and the archive."""

    query: str

    def look(self, editor: Editor) -> str:
        records = editor.draft.index.records
        offered = [
            m for m in searchable(editor.draft) if m.state != "earlier wording" and is_offered(records[m.id or ""])
        ]
        lines = (entry_line(records[m.id or ""], m.text) for m in search(offered, self.query[:500], _MATCHES))
        return "\n".join(lines) or "nothing found"


class Read(Look, frozen=True):
    """Read a memory file or an older log. Neither can be cited."""

    path: str
    page: Annotated[int, Meta(ge=1)] = 1

    def look(self, editor: Editor) -> str:
        try:
            text = editor.draft.redact.known(self._text(editor, self.path.strip().removeprefix("./")))
        except Unsafe as error:
            raise refuse("scope", error.violations[0].message) from error
        except (Failure, OSError) as error:
            raise Mistake(f"{shorten(self.path, 80)} cannot be read") from error
        end = self.page * _PAGE_SIZE
        return (text[end - _PAGE_SIZE : end] or "(empty)") + (
            f"\n(more on page {self.page + 1})" if len(text) > end else ""
        )

    def _text(self, editor: Editor, path: str) -> str:
        draft, snapshot = editor.draft, editor.snapshot
        role = draft.layout.role(path)
        if path in draft.paths(*MEMORY_ROLES, Role.DERIVED):
            return "\n".join(page_lines(draft, path))
        if role is Role.ARCHIVE:
            archived = [record for record in draft.index.records.values() if record.archived and is_offered(record)]
            return "\n".join(map(entry_line, archived, map(draft.redact, whole_texts(draft, archived))))
        if role is Role.LOG or path in snapshot.logs:
            forgotten, log = draft.index.forgotten_passages, open_log(snapshot, path)
            redact_logs(snapshot, [log])
            return "\n".join(
                as_data(p.text if p.voice is Voice.NOTE else f"{p.said_by}: {p.text}")
                for p in log.passages
                if p.key not in forgotten
            )
        if role in MEMORY_ROLES:
            draft.redact.learn_from([(path, text := read_for_model(snapshot.workspace, path))])
            return as_data(draft.redact(text))
        raise refuse("scope", f"only {draft.layout.main} and the notes under {draft.layout.folder}/ can be read")


class Preview(Look, frozen=True):
    """What would leave the loaded memory if you finished now."""

    def look(self, editor: Editor) -> str:
        return outlook(editor)


class Finish(Tool, frozen=True):
    """End the batch. Always call it last, even if nothing was worth keeping."""

    insights: Annotated[
        list[Annotated[str, at_most(_LONGEST_REMARK)]],
        Meta(description="For the owner", extra_json_schema={"maxItems": 3}),
    ] = []
    reflection: Annotated[str, at_most(_LONGEST_REFLECTION)] = ""
    themes: Annotated[list[str], Meta(description="Subjects that recur")] = []
    gaps: Annotated[list[str], Meta(description="What memory should know and does not")] = []

    @classmethod
    def from_arguments(cls, arguments: object) -> Self:
        # A small model's edit under the wrong name must not pass for "nothing was worth keeping".
        if "sources" in as_object(arguments):
            raise Malformed("finish stores nothing; call remember or revise first, then finish without sources")
        return super().from_arguments(arguments)

    def remarks(self, editor: Editor) -> Remarks:
        def briefly(texts: list[str], limit: int = _LONGEST_REMARK) -> list[str]:
            return [editor.for_owner(text, limit) for text in texts if text.strip()]

        reflection = "".join(briefly([self.reflection], _LONGEST_REFLECTION))
        return Remarks(briefly(self.insights[:3]), reflection, briefly(self.themes), briefly(self.gaps))


# Those that can wait for the owner.
EDITS: dict[str, type[Tool]] = {
    tool.tool_name(): tool
    for tool in (Remember, Revise, Reinforce, Merge, Retire, Forget, RecordReading, SetGoal, Classify, Condense)
}


def tools_for(editor: Editor) -> dict[str, type[Tool]]:
    """They open every request, so they vary only with the mode and the settings, and can be cached."""
    batch, settings = editor.batch, editor.snapshot.workspace.settings
    tools: list[type[Tool]] = [GatedRemember if settings.promotion == "gated" else Remember]
    tools += [Revise, Reinforce, Merge, Retire, Forget, Link, RecordReading, SetGoal, Skip, Ask, Answered]
    if batch.curates:
        tools += [Classify, Move, Condense, Preview]
    if batch.mode is Mode.FULL and settings.user_model:
        tools += [Predict, DropPrediction]
    if settings.skill_drafts:
        tools.append(DraftSkill)
    tools += [Search, Read, Finish]
    return {tool.tool_name(): tool for tool in tools}
