"""Tools that change nothing in memory."""

from typing import Annotated, Self

from msgspec import Meta

from autodream.dream.editor import Editor
from autodream.dream.refusal import Malformed, Mistake, refuse
from autodream.dream.tools.base import Tool, as_object
from autodream.dream.view import as_data, is_offered, page_lines, record_line
from autodream.errors import Failure, Unsafe
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.masking import mask
from autodream.memory.ranking import Ranker
from autodream.memory.text import shorten
from autodream.store.backlog import open_log
from autodream.store.credentials import known_secrets
from autodream.store.snapshot import read_for_model

_PAGE_SIZE = 12_000


class Search(Tool, frozen=True):
    """Find entries in all of memory and the archive."""

    query: str

    def apply(self, editor: Editor) -> str:
        records = list(filter(is_offered, editor.draft.index.records.values()))
        hits = Ranker(record.summary for record in records).best(self.query[:500], 10)
        return "\n".join(record_line(editor.draft, records[position]) for position, _ in hits) or "nothing found"


class Read(Tool, frozen=True):
    """Read a memory file or an older log. Neither can be cited."""

    path: str
    page: Annotated[int, Meta(ge=1)] = 1

    def apply(self, editor: Editor) -> str:
        try:
            text = self._text(editor, self.path.strip().removeprefix("./"))
        except Unsafe as error:
            raise refuse("scope", error.violations[0].message) from error
        except (Failure, OSError) as error:
            raise Mistake(f"{shorten(self.path, 80)} cannot be read") from error
        end = self.page * _PAGE_SIZE
        return (text[end - _PAGE_SIZE : end] or "(empty)") + (
            f"\n(more on page {self.page + 1})" if len(text) > end else ""
        )

    def _text(self, editor: Editor, path: str) -> str:
        draft, workspace = editor.draft, editor.snapshot.workspace
        role = draft.layout.role(path)
        if path in draft.paths(*MEMORY_ROLES, Role.DERIVED):
            return "\n".join(page_lines(draft, path))
        if role is Role.ARCHIVE:
            archived = (record for record in draft.index.records.values() if record.archived and is_offered(record))
            return "\n".join(record_line(draft, record) for record in archived)
        if role is Role.LOG:
            forgotten, log = draft.index.forgotten_passages, open_log(workspace, path)
            known_secrets(editor.snapshot).hide_in(log)
            return "\n".join(as_data(p.text) for p in log.passages if p.key not in forgotten)
        if role in MEMORY_ROLES:
            return as_data(mask(read_for_model(workspace, path)))
        raise refuse("scope", f"only {draft.layout.main} and the notes under {draft.layout.folder}/ can be read")


class Finish(Tool, frozen=True):
    """End the batch. Always call it last, even if nothing was worth keeping."""

    insights: Annotated[list[str], Meta(description="Up to three short observations for the owner")] = []
    reflection: Annotated[str, Meta(description="Two or three sentences to the owner")] = ""
    themes: Annotated[list[str], Meta(description="Subjects that recur")] = []
    gaps: Annotated[list[str], Meta(description="What memory should know and does not")] = []

    @classmethod
    def from_arguments(cls, arguments: object) -> Self:
        # A small model's edit under the wrong name must not pass for "nothing was worth keeping".
        if "sources" in as_object(arguments):
            raise Malformed("finish stores nothing; call remember or revise first, then finish without sources")
        return super().from_arguments(arguments)

    def apply(self, editor: Editor) -> str:
        editor.insights = _briefly(self.insights[:3])
        for name, given in (("themes", self.themes), ("gaps", self.gaps)):
            editor.details[name] = list(dict.fromkeys(_briefly(given) + editor.details.get(name, [])))[:5]
        editor.reflection = shorten(mask(self.reflection), 700)
        return "ok"


def _briefly(texts: list[str]) -> list[str]:
    return [shorten(mask(text), 300) for text in texts if text.strip()]
