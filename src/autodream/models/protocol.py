"""What the dream needs of a model."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from autodream.errors import Failure

OFFLINE = "offline"  # in place of a model's name


class ModelError(Failure):
    """A request failed. Its text is for the user."""

    @property
    def cause(self) -> str:
        return super().cause or "model"


class Outage(ModelError):
    """The cause lies in the key, the network or the account, and not in what was sent."""


class Declined(ModelError):
    """The model was reached, and would not or could not deal with what was sent."""


class Unanswered(Declined):
    """It refused, or ran out of room for its reply. Asking again would only cost again; less text may get through."""


class PromptCut(Outage):
    """The server dropped part of the prompt without an error, so its reply must not count."""

    def __init__(self, model: str, seen: int) -> None:
        super().__init__(
            f"The server cut the prompt for {model} to {seen:,} tokens. Give the model a context of 16,000 or more"
            " (in Ollama, OLLAMA_CONTEXT_LENGTH), and set contextTokens to match."
        )
        self.model, self.seen = model, seen


class Server(NamedTuple):
    """Where a model runs, as far as that is known. A model may have one as its `server`."""

    provider: str
    model_id: str
    url: str = ""  # unless it is the provider's own


class ToolSpec(Struct, frozen=True):
    name: str
    description: str
    parameters: dict[str, Any]


class Call(Struct, frozen=True):
    id: str
    name: str
    arguments: object  # as sent: an object, JSON text, or nonsense


class ToolResult(Struct, frozen=True):
    call: Call
    text: str
    is_error: bool = False


class Usage(Struct, frozen=True):
    input: int = 0  # all of it, cached or not
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0

    @classmethod
    def reported(cls, *counts: object) -> "Usage":
        """From a server's figures, any of which may be missing or no count at all."""
        return cls(*(count if isinstance(count, int) and count > 0 else 0 for count in counts))


class Reply(Struct, frozen=True):
    text: str = ""
    calls: Sequence[Call] = ()
    usage: Usage = Usage()
    is_cut_off: bool = False  # or otherwise not to be acted on
    native: Any = None  # the reply in the API's own form, to be sent back with the results
    refusal: str = ""  # why the provider would not answer


class Round(Struct, frozen=True):
    """A reply, and our answer: the results of its calls, or a nudge if it had none that could be run."""

    reply: Reply
    results: Sequence[ToolResult] = ()
    nudge: str = ""

    @property
    def said(self) -> str:
        """The reply as plain text. The APIs refuse an empty message."""
        return self.reply.text.strip()[:2000] or "(no usable reply)"


class Request(Struct, frozen=True):
    instructions: str  # the same every night, so that providers can cache it
    prompt: str
    tools: Sequence[ToolSpec]
    rounds: Sequence[Round]
    max_output: int
    timeout: float

    @property
    def cut_off(self) -> list[Reply]:
        return [turn.reply for turn in self.rounds if turn.reply.is_cut_off]

    def as_text(self) -> str:
        """Roughly everything that is sent, for counting tokens."""
        tools = [f"{tool.name} {tool.description} {tool.parameters}" for tool in self.tools]
        calls = [f"{r.call.name} {r.call.arguments} {r.text}" for turn in self.rounds for r in turn.results]
        return "\n".join([self.instructions, self.prompt, *tools, *calls, *(turn.said for turn in self.rounds)])


class Model(Protocol):
    name: str  # the spec, such as anthropic/claude-sonnet-5-5
    context_tokens: int

    def count_tokens(self, text: str) -> int: ...

    def complete(self, request: Request) -> Reply:
        """Raises ModelError."""


def server_of(model: Model) -> Server:
    provider, _, model_id = model.name.partition("/")
    return getattr(model, "server", None) or Server(provider, model_id)


def unwrapped(arguments: object) -> object:
    """Some servers put a call's arguments in a list."""
    return arguments[0] if isinstance(arguments, list) and len(arguments) == 1 else arguments
