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
    return dict(_file(known_language(code)).get(name, {}))


def load_catalog(code: str | None) -> Catalog:
    """The words of our messages and of the files that we set up."""
    return {"language": known_language(code), **table(code, "messages")}


@functools.cache
def languages() -> list[str]:
    """This reads every file, for which a quiet night has no time. So does all that is pooled."""
    return sorted((file.stem for file in _FOLDER.glob("*.toml")), key=lambda code: _file(code).get("precedence", 99))


def each(name: str, key: str) -> dict[str, Any]:
    """One key's value in each language that has it."""
    return {code: value for code in languages() if (value := table(code, name).get(key))}


@functools.cache
def pooled(name: str, key: str) -> str:
    """A pattern for one key's words in any language."""
    return f"(?:{'|'.join(dict.fromkeys(each(name, key).values()))})"


@functools.cache
def _file(code: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
