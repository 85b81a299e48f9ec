"""An edit, and what it comes to: an effect, or a refusal. A refusal goes back to the model, so it says what to do."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.blocks import COMMENT
from autodream.memory.conventions import HOST_SCORES
from autodream.store.pending import Waiting
from autodream.text.lines import tidy
from autodream.verify.change import Claim

if TYPE_CHECKING:
    from autodream.edits.editor import Editor


class Assertion(Struct, frozen=True):
    """What an edit says, for a reviewer and for the owner."""

    action: Literal["add", "replace", "confirm", "merge", "condense", "remove", "forget", "record"]
    text: str
    replaces: Sequence[str] = ()
    grounds: Sequence[str] = ()  # the entries that it draws on
    overtaken: Sequence[str] = ()  # what later evidence has changed, and it may bring back
    note: str = ""  # where it goes, or why it leaves
    is_weighty: bool = False  # it concerns a rule or a vital fact

    @property
    def shown(self) -> str:
        return bare(self.text)

    @property
    def replaced(self) -> list[str]:
        return list(map(bare, self.replaces))


class Effect(Struct, frozen=True):
    """What one edit did besides changing the draft. The editor keeps no other account."""

    answer: str = "ok"  # for the model
    claims: Sequence[Claim] = ()  # each new text, with what it rests on
    cited: Sequence[Passage] = ()  # they stay unread if the edit is dropped
    stored: Mapping[str, str] = {}  # by their keys, the text that now holds marked passages, marks and all
    assertion: Assertion | None = None  # of an edit that states or removes something
    grounds: Mapping[str, Claim] = {}  # on which it retired an entry
    waiting: Sequence[Waiting] = ()  # for the owner's queue
    answered: Sequence[int] = ()  # the numbers of questions in it
    touched: Sequence[str] = ()  # entries that tonight's logs bear on, which may come back into MEMORY.md
    losses: int = 0  # entries dropped on the model's word
    sets_an_end: bool = False  # to entries that had none, and that code will archive
    warnings: Sequence[str] = ()
    details: Mapping[str, Any] = {}  # for the dream record

    @property
    def is_removal(self) -> bool:
        removes = self.assertion is not None and self.assertion.action in ("remove", "merge")
        return bool(self.losses) or removes or self.sets_an_end


class Edit(Protocol):
    """A frozen request for one change, by a model or by code. It can be applied again, to another draft."""

    def apply(self, editor: "Editor") -> Effect:
        """Raises Mistake, and then has changed nothing."""


class Applied(NamedTuple):
    edit: Edit
    effect: Effect
    made: Sequence[str]  # the ids that it gave out, which may be others the next time


class Mistake(Exception):
    """A call that names something that is not there, or asks for what cannot be done."""


class Malformed(Mistake):
    """A call that could not be understood."""


class Refused(Mistake):
    """A call that would break a safety rule."""

    def __init__(self, *violations: Violation, warning: str = "") -> None:
        super().__init__("; ".join(dict.fromkeys(violation.message for violation in violations)))
        self.violations, self.warning = violations, warning


class Overruled(Refused):
    """A call that would go against the owner's later word."""


class Doubted(Refused):
    """A call that the owner may yet want: unless it is mended, it waits in their queue."""

    def __init__(self, *violations: Violation, effect: Effect) -> None:
        super().__init__(*violations)
        self.effect = effect  # that it would have had


def refuse(rule: str, message: str) -> Refused:
    return Refused(Violation(rule, message))


def refuse_any(violations: Iterable[Violation]) -> None:
    if found := list(violations):
        raise Refused(*found)


def bare(text: str) -> str:
    return tidy(HOST_SCORES.sub("", COMMENT.sub("", text)))
