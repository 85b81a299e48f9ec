"""All that we know of each language, in one file each. en.toml says what its keys are for."""

import functools
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

Catalog = Mapping[str, Any]

_FOLDER = Path(__file__).parent


def known_language(code: str | None) -> str:
    """`pt-BR` is `pt`, and a language without a file is English."""
    name = re.split(r"[^a-z]", (code or "").lower())[0]
    return name if (_FOLDER / f"{name}.toml").is_file() else "en"


@functools.cache
def table(code: str | None, name: str) -> Mapping[str, Any]:
    return dict(tomllib.loads(_tables(known_language(code)).get(name, "")).get(name, {}))


def load_catalog(code: str | None) -> Catalog:
    """The words of our messages and of the files that we set up."""
    return {"language": known_language(code), **table(code, "messages")}


@functools.cache
def languages() -> list[str]:
    """This reads every file, for which a quiet night has no time. So does all that is pooled."""
    return sorted(
        (file.stem for file in _FOLDER.glob("*.toml")), key=lambda code: table(code, "writing").get("precedence", 99)
    )


def each(name: str, key: str) -> dict[str, Any]:
    """One key's value in each language that has it."""
    return {code: value for code in languages() if (value := table(code, name).get(key))}


@functools.cache
def pooled_phrase(group: str, key: str) -> str:
    """A pattern for one of our own phrases in any language, without its opening sign."""
    phrases = (re.sub(r"^[^\w{]+", "", phrases[key]) for phrases in each("messages", group).values())
    return "|".join(re.sub(r"\\{\w+\\}", r"\\d+", re.escape(phrase)) for phrase in phrases)


@functools.cache
def pooled(name: str, key: str) -> str:
    """A pattern for one key's words in any language."""
    return f"(?:{'|'.join(dict.fromkeys(each(name, key).values()))})"


@functools.cache
def _tables(code: str) -> dict[str, str]:
    """The text of each, so that only those in use are parsed."""
    _, *parts = re.split(r"(?m)^(?=\[\w+\]$)", (_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
    return {part[1 : part.index("]")]: part for part in parts}
