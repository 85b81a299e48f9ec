"""`.autodream.json`: the owner's settings for one workspace."""

import difflib
import fnmatch
import json
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Meta, Struct, field

from autodream.errors import BadUsage
from autodream.memory.conventions import HOST_FILES
from autodream.memory.layout import ENTRY_ROLES, Layout, Role, is_plain_path
from autodream.store.disk import encode, replace_file

FILE_NAME = ".autodream.json"
_Text = Annotated[str, Meta(min_length=1)]


class TriggerThreshold(Struct, rename="camel", frozen=True):
    min_hours_since_last_run: Annotated[float, Meta(ge=0, le=100_000)] = 24
    min_new_files: Annotated[int, Meta(ge=0)] = 5
    min_sessions: Annotated[int, Meta(ge=0)] | None = None


class Price(Struct, frozen=True):
    input: Annotated[float, Meta(ge=0)]
    output: Annotated[float, Meta(ge=0)]


class Settings(Struct, rename="camel", frozen=True):
    version: Annotated[Literal[1], Meta(description="The version of this file's format.")] = 1
    model: Annotated[_Text | None, Meta(description="A model spec, as for `--model`.")] = None
    check_meaning: Annotated[
        bool, Meta(description="Have a model check each batch's edits against their sources, in a request of its own.")
    ] = True
    review_model: Annotated[_Text | None, Meta(description="The model that does so. The dream's own if unset.")] = None
    approval: Annotated[
        Literal["never", "removals", "always"], Meta(description="Which edits wait in `autodream pending` for you.")
    ] = "never"
    guidance: Annotated[
        Annotated[str, Meta(max_length=2000)] | None,
        Meta(description="Your own words on what to keep and what to leave. They cannot loosen a safety rule."),
    ] = None
    exclude: Annotated[
        tuple[_Text, ...],
        Meta(description="Logs and conversations that are never read, such as `*-therapy.md` or `*:group:*`."),
    ] = ()
    language: Annotated[_Text | None, Meta(description="A code such as `de`. Found from memory and logs if unset.")] = (
        None
    )
    timezone: Annotated[_Text | None, Meta(description="An IANA zone. The host's, else the machine's, if unset.")] = (
        None
    )
    week_start: Annotated[
        Literal["monday", "saturday", "sunday"] | None,
        Meta(description="For weekly totals. The custom of the time zone, else of the language, if unset."),
    ] = None
    max_chars: Annotated[
        int, Meta(ge=200, description="The budget of MEMORY.md in UTF-16 units: the host's load cap less a tenth.")
    ] = 18_000
    max_lines: Annotated[int, Meta(ge=5, description="The budget of MEMORY.md in lines.")] = 500
    lookback_days: Annotated[
        Annotated[int, Meta(ge=0)] | None, Meta(description="Leave logs older than this unread, and say so.")
    ] = None
    memory_dir: Annotated[_Text, Meta(description="The folder of logs and memory files.")] = "memory"
    memory_index: Annotated[_Text, Meta(description="The file that the agent loads.")] = "MEMORY.md"
    memory_files: Annotated[tuple[_Text, ...], Meta(description="More files in the memory folder to look after.")] = ()
    categories: Annotated[tuple[_Text, ...], Meta(description="Sections of a new MEMORY.md, in place of the ten.")] = ()
    preserve_patterns: Annotated[
        tuple[_Text, ...],
        Meta(description="An entry of yours that holds one of these is never archived. Case-sensitive."),
    ] = ("⚠️", "IMPORTANT", "NEVER", "ALWAYS")
    mark_logs: Annotated[bool, Meta(description="Append `<!-- consolidated -->` to fully read logs.")] = True
    trigger_threshold: Annotated[TriggerThreshold, Meta(description="When `--if-due` dreams.")] = field(
        default_factory=TriggerThreshold
    )
    promotion: Annotated[
        Literal["open", "gated"], Meta(description="`gated` stages a new fact until it has recurred.")
    ] = "open"
    transcripts: Annotated[bool, Meta(description="Read the owner's conversations as well as the logs.")] = False
    user_model: Annotated[bool, Meta(description="Full dreams keep `memory/user-model.md`.")] = False
    skill_drafts: Annotated[bool, Meta(description="Dreams may draft a skill in `memory/skill-drafts/`.")] = False
    context_tokens: Annotated[
        Annotated[int, Meta(ge=4000)] | None,
        Meta(description="The model's context. 128,000 if unset, or 32,000 behind `OPENAI_BASE_URL`."),
    ] = None
    max_requests: Annotated[int, Meta(ge=1, description="Requests that one batch may take, its review included.")] = 20
    max_tokens: Annotated[int, Meta(ge=1, description="Tokens, in and out, that one run may use.")] = 5_000_000
    max_cost: Annotated[float, Meta(ge=0, description="US dollars that one run may spend.")] = 5.0
    price_per_million: Annotated[
        Price | None, Meta(description='`{"input": 2, "output": 10}` in dollars, for a model with no known price.')
    ] = None

    @property
    def layout(self) -> Layout:
        return Layout(plain(self.memory_index), plain(self.memory_dir))

    def excludes(self, name: str) -> bool:
        """Whether a pattern fits a log's path or a conversation's name, or any run of their parts between slashes."""
        parts = unicodedata.normalize("NFC", name).casefold().split("/") if self.exclude else []
        runs = ["/".join(parts[start:end]) for start, end in combinations(range(len(parts) + 1), 2)]
        patterns = (plain(pattern).casefold().strip("/").replace("**/", "*") for pattern in self.exclude)
        return any(pattern in runs or fnmatch.filter(runs, pattern) for pattern in patterns)


def plain(path: str) -> str:
    return str(PurePosixPath(path.strip().replace("\\", "/")))


def load_settings(root: Path, defaults: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """The settings, and warnings about keys that mean nothing."""
    try:
        file = root / FILE_NAME
        text = unicodedata.normalize("NFC", file.read_text(encoding="utf-8-sig")) if file.exists() else ""
        raw = msgspec.json.decode(text.strip() or "{}", type=dict[str, Any])
        settings = msgspec.convert({**defaults, **raw}, Settings)
    except UnicodeDecodeError as error:
        raise BadUsage(f"{FILE_NAME} is not UTF-8 text; save it as UTF-8.") from error
    except (msgspec.DecodeError, OSError, RecursionError) as error:
        raise BadUsage(f"{FILE_NAME}: {str(error).replace('`$.', '`')}") from error
    check_settings(settings)
    return settings, [*_unknown_keys(raw, Settings), *_unknown_keys(raw.get("triggerThreshold", {}), TriggerThreshold)]


def check_settings(settings: Settings) -> None:
    layout = settings.layout
    for key, path in (("memoryDir", layout.folder), ("memoryIndex", layout.main)):
        parts = path.lower().split("/")
        if (
            not is_plain_path(path)
            or parts[0] in {"skills", *HOST_FILES}
            or any(p.startswith((".", "~")) for p in parts)
        ):
            raise BadUsage(
                f"{FILE_NAME}: {key} must be inside the workspace, and none of the host's own; got {path!r}."
            )
    if not layout.main.lower().endswith(".md") or Layout("", layout.folder).role(layout.main) not in (
        Role.OUTSIDE,
        Role.PAGE,
    ):
        raise BadUsage(f"{FILE_NAME}: memoryIndex must be a Markdown file of its own; got {layout.main!r}.")
    for path in settings.memory_files:
        if plain(path) != "MEMORY.md" and layout.role(plain(path)) not in ENTRY_ROLES:
            raise BadUsage(f"{FILE_NAME}: memoryFiles may name only notes under {layout.folder}/; got {path!r}.")
    try:
        if settings.timezone:
            ZoneInfo(settings.timezone)
    except (KeyError, ValueError, OSError) as error:
        raise BadUsage(f"{FILE_NAME}: timezone {settings.timezone!r} is not a zone such as Europe/Lisbon.") from error


def _unknown_keys(raw: Mapping[str, Any], shape: type[Struct]) -> Iterator[str]:
    known = shape.__struct_encode_fields__
    for key in raw:
        if key not in known and not key.startswith(("$", "//")):
            nearest = difflib.get_close_matches(key, known, 1, cutoff=0)[0]
            yield f"{FILE_NAME}: {key!r} is not a setting and is ignored; did you mean {nearest!r}?"


def read_raw(root: Path) -> dict[str, Any]:
    file = root / FILE_NAME
    return dict(json.loads(file.read_text(encoding="utf-8-sig").strip() or "{}")) if file.exists() else {}


def write_raw(root: Path, values: dict[str, Any]) -> None:
    replace_file((root / FILE_NAME).resolve(), encode(json.dumps(values, indent=2, ensure_ascii=False) + "\n"), None)
