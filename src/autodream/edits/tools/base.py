"""What all tools share: their schema, and reading arguments as models really send them."""

import json
import re
from collections.abc import Sequence
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct

from autodream.edits.edit import Effect, Malformed, Mistake
from autodream.edits.editor import Editor
from autodream.logs.debris import CONTROL_TOKEN
from autodream.logs.parse import LONGEST_PASSAGE
from autodream.memory.blocks import BULLET, COMMENT
from autodream.memory.index import Kind
from autodream.models.protocol import ToolSpec, unwrapped
from autodream.text.detection import share_in_common
from autodream.text.lines import encodable, tidy
from autodream.text.values.dates import written_dates

Sources = Annotated[list[str], Meta(description="Passage labels")]
Ids = Annotated[list[str], Meta(min_length=1)]
Sensitive = Annotated[bool, Meta(description="Private: kept, but never shown in a notification")]
LONGEST_ENTRY = LONGEST_PASSAGE + 100
KindName = Annotated[str, Meta(extra_json_schema={"enum": [kind.value for kind in Kind]})]
_ALIKE, _NEARLY_THE_SAME = 0.5, 0.8
_OTHER_KIND_NAMES = {
    Kind.VITAL: ("health", "safety"),
    Kind.STANDING: ("identity", "person", "people", "preference", "procedure", "permanent"),
    Kind.DEBUGGING: ("debug",),
    Kind.FACT: ("milestone", "project", "event", "passing", "transient", "ordinary"),
}


def at_most(characters: int = LONGEST_ENTRY, description: str | None = None) -> Meta:
    """States a limit in the schema. The tool itself enforces it, with advice."""
    return Meta(description=description, extra_json_schema={"maxLength": characters})


EntryText = Annotated[str, at_most()]


class Tool(Struct, frozen=True):
    """The docstring of a subclass is what the model reads."""

    def apply(self, editor: Editor) -> Effect:
        raise NotImplementedError

    @property
    def subjects(self) -> set[str]:
        """The passages and entries that it names."""
        named = (getattr(self, "id", ""), *getattr(self, "ids", ()), *getattr(self, "sources", ()))
        return {name.strip("[] ").lower() for name in named if name}

    @property
    def is_sensitive(self) -> bool:
        return bool(getattr(self, "sensitive", False))

    def likeness_to(self, earlier: "Tool") -> float:
        """From 0 to 1, how surely this is another try at an earlier call; 0 if it is about something else."""
        shared = self.subjects & earlier.subjects
        if any(name.startswith("mem_") for name in shared):
            return 1
        words = (
            " ".join(str(getattr(tool, name, "")) for name in ("text", "series", "value")) for tool in (self, earlier)
        )
        share = share_in_common(*words)
        return share if share >= (_ALIKE if shared else _NEARLY_THE_SAME) else 0

    @classmethod
    def tool_name(cls) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", cls.__name__).lower()

    @classmethod
    def spec(cls) -> ToolSpec:
        schema = msgspec.json.schema(cls)["$defs"][cls.__name__]
        properties = {name: _plain(shape) for name, shape in schema["properties"].items()}
        parameters = {"type": "object", "properties": properties, "required": schema["required"]}
        return ToolSpec(cls.tool_name(), tidy(cls.__doc__ or ""), parameters)

    @classmethod
    def from_arguments(cls, arguments: object) -> Self:
        given = as_object(arguments)
        try:
            lists = {field.name for field in msgspec.structs.fields(cls) if "list[" in str(field.type)}
            usable = {
                k: _as_list(v) if k in lists else v
                for k, v in given.items()
                if v is not None and (v != "" or k == "section")
            }
            # Half an emoji is valid JSON, but no text that could be written.
            encoded = json.dumps(usable, ensure_ascii=False).encode("utf-8", "ignore")
            return msgspec.json.decode(encoded, type=cls, strict=False)
        except (ValueError, RecursionError) as error:
            raise Malformed(f"bad arguments for {cls.tool_name()}: {error}") from error


def unanswered(earlier: Sequence[Tool], later: Sequence[Tool]) -> list[int]:
    """The positions of the earlier calls at which no later one is another try. The likest are paired first."""
    pairs = ((new.likeness_to(old), a, b) for a, old in enumerate(earlier) for b, new in enumerate(later))
    left, unused = dict.fromkeys(range(len(earlier))), set(range(len(later)))
    for _, old, new in sorted((pair for pair in pairs if pair[0]), reverse=True):
        if old in left and new in unused:
            del left[old]
            unused.remove(new)
    return list(left)


def as_object(arguments: object) -> dict[str, Any]:
    try:
        given = unwrapped(json.loads(arguments or "{}") if isinstance(arguments, str) else arguments or {})
    except (ValueError, RecursionError) as error:
        raise Malformed(f"bad arguments, which are not JSON: {error}") from error
    if not isinstance(given, dict):
        raise Malformed("the arguments must be a JSON object")
    return given


def kind_named(name: str | None) -> Kind | None:
    """An unknown name leaves the entry unjudged, which is the safe side."""
    wanted = (name or "").strip().lower()
    return next((kind for kind in Kind if wanted in (kind, *_OTHER_KIND_NAMES.get(kind, ()))), None)


def weightiest(*kinds: Kind | None) -> Kind | None:
    return min(filter(None, kinds), key=list(Kind).index, default=None)


def _as_list(value: object) -> object:
    """Small models send a list as JSON text, or one item without its list."""
    if not isinstance(value, str):
        return value
    return json.loads(value) if re.match(r'\[\s*["\]]', value) else _labels_or_text(value)


def _labels_or_text(value: str) -> list[str]:
    return re.findall(r"(?:p|mem_)\d+", value) if re.fullmatch(r"(?:[\s,'\[\]]|(?:p|mem_)\d+)+", value) else [value]


def _plain(shape: dict[str, Any]) -> dict[str, Any]:
    """An optional argument as simply its type, which costs fewer tokens and which every server accepts."""
    options: Sequence[dict[str, Any]] = shape.get("anyOf", ())
    merged = next((option for option in options if option.get("type") != "null"), {}) | shape
    merged.setdefault("type", "string")  # of a bare enum
    if merged.get("format") == "decimal":
        return {"type": "number"}
    return {key: value for key, value in merged.items() if key not in ("anyOf", "default")}


def one_line(text: str, longest: int) -> str:
    """The model's text as one entry: nothing in it can open a heading, a comment or a second bullet."""
    if len(text) > 2 * longest or len(line := tidy(COMMENT.sub("", CONTROL_TOKEN.sub("", encodable(text))))) > longest:
        raise Mistake(f"an entry holds at most {longest} characters; split it into one fact each")
    line = re.sub(r"[\x00-\x1f\ufeff]", "", line)
    if "<!--" in line or any("<!--" in span for span in text.split("`")[1::2]):
        raise Mistake("an entry cannot hold the sign that opens an HTML comment; say it in words")
    # A day's number or a "more than" would be taken for the sign of a list or a quotation.
    if any(found.span[0] == 0 for found in written_dates(line[:30])):
        line = re.sub(r"^(\d\d?\.) ", r"\1", line)
    line = re.sub(r"^>(?= ?\d)", r"\\>", line)
    while opening := BULLET.match(line) or re.match(r"(?:#+ |>|`{3,}|~{3,}|\[(?:mem_|p)\d+\]) ?", line):
        line = line[opening.end() :]
    if not any(character.isalnum() for character in line):
        raise Mistake("text is empty")
    return line
