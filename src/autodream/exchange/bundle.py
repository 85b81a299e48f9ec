"""Reading a bundle, which anyone may have written. Whatever is wrong with one is found here, before any merging."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from autodream.errors import BadUsage, Failure, Unsafe, Violation
from autodream.exchange.layers import FOLDERS, Layer, layer_of, single_files
from autodream.memory.index import ID, VERSION
from autodream.memory.layout import MEMORY_ROLES, Layout
from autodream.store.listing import LARGEST_PAGE, MEGABYTE
from autodream.text.lines import shorten

LARGEST_BUNDLE = 50 * MEGABYTE
_MOST_FILES = 2_000
_MOST_LINES = 100_000  # of memory; the archive and the index do not count
_DEEPEST = 32
_HIGHEST_ID = 99_999_999  # leaves room for fresh ids within nine digits


class _File(Struct):
    content: str


class _Folder(Struct):
    files: dict[str, _File] = {}


class _IndexFile(Struct):
    content: str | dict[str, Any]


class _Layers(Struct):
    longterm: _File | None = None
    procedural: _File | None = None
    episodic: _Folder | None = None
    topics: _Folder | None = None
    notes: _Folder | None = None
    archive: _File | None = None
    index: _IndexFile | None = None


class _Contents(Struct, rename="camel"):
    layers: _Layers
    exported_at: str | None = None
    source_instance: str | None = None


class Bundle(Struct, frozen=True):
    files: dict[str, str]  # by the path that each would have here
    source: str
    day: date | None  # of the export
    warnings: list[str]


def read_bundle(path: Path, layout: Layout) -> Bundle:
    if not path.is_file():
        raise BadUsage(f"{path} is not a file. Name a bundle that `autodream export` wrote.")
    try:
        if path.stat().st_size > LARGEST_BUNDLE:
            raise ValueError(f"it is over the limit of {LARGEST_BUNDLE // MEGABYTE} MB")
        return _parse(path.read_bytes().decode("utf-8-sig"), layout)
    except UnicodeDecodeError:
        cause = "it is not UTF-8 text, or is truncated"
    except RecursionError:
        cause = f"it is nested more than {_DEEPEST} levels deep"
    except msgspec.ValidationError as error:
        cause = f"it is not a memory bundle ({str(error).replace('`$.', '`')})"
    except msgspec.DecodeError as error:
        cause = f"it is truncated or is not JSON ({error})"
    except ValueError as error:
        cause = str(error)
    raise Failure(f"{path.name} was not imported: {cause}.")


def version_numbers(version: object) -> tuple[int, int] | None:
    found = re.fullmatch(r"v?(\d{1,6})(?:\.(\d{1,6}|x))?(?:\.\d+)?", str(version).strip())
    return (int(found[1]), int((found[2] or "0").replace("x", "0"))) if found else None


def is_newer(version: object) -> bool:
    return (version_numbers(version) or ()) > (version_numbers(VERSION) or ())


def _parse(text: str, layout: Layout) -> Bundle:
    raw = msgspec.json.decode(text, type=dict[str, Any])
    _check_depth(raw)
    warnings = _adapt(raw)
    contents = msgspec.convert(raw, _Contents)
    named = list(_files(contents.layers, layout))
    _check_files(named, layout)
    day = None
    with contextlib.suppress(ValueError):
        day = date.fromisoformat((contents.exported_at or "")[:10])
    return Bundle(dict(named), printable(contents.source_instance or "an unnamed instance"), day, warnings)


def _adapt(raw: dict[str, Any]) -> list[str]:
    """Check the version and drop what it cannot have. Returns warnings."""
    version, layers = raw.get("version"), raw.get("layers")
    numbers = version_numbers(version)
    if numbers is None or numbers < (1, 0):
        raise ValueError(f'it is not a memory bundle (it has no version such as "{VERSION}")')
    if is_newer(version):
        raise ValueError(f"its version, {version}, is newer than {VERSION}; upgrade autodream")
    if not isinstance(layers, dict):
        return []
    if numbers[0] == 1:
        raw["layers"] = {"longterm": layers.get("longterm")}
        return [f"This is a version {version} bundle, so only its longterm layer is read."]
    unknown = sorted(layers.keys() - set(Layer))
    warnings = [f"The bundle's layer {printable(name)!r} is not known, and is left out." for name in unknown[:5]]
    if numbers[0] == 2:
        warnings.append(f"This is a version {version} bundle; what its index lacks is rebuilt.")
    return warnings


def _files(layers: _Layers, layout: Layout) -> Iterator[tuple[str, str]]:
    for layer, path in single_files(layout).items():
        if file := getattr(layers, layer):
            yield path, file.content if isinstance(file.content, str) else msgspec.json.encode(file.content).decode()
    for layer, folder in FOLDERS.items():
        for stem, file in (getattr(layers, layer) or _Folder()).files.items():
            path = layout.at(f"{folder}{stem.removesuffix('.md')}.md")
            if layer_of(path, layout) is not layer or len(path) > 240:
                message = f"Nothing was imported: the file name {printable(stem)!r} leaves the {layer} layer's folder"
                raise Unsafe([Violation("scope", f"{message}, or cannot be used")])
            yield path, file.content


def _check_files(files: list[tuple[str, str]], layout: Layout) -> None:
    if len(files) > _MOST_FILES:
        raise ValueError(f"it has over {_MOST_FILES:,} files, which is the limit")
    names = {portable_name(path) for path, _ in files}
    if len(names) < len(files) or any(name[: cut.start()] in names for name in names for cut in re.finditer("/", name)):
        raise ValueError("two of its files have the same name, or names that differ only in case")
    lines = 0
    for path, text in files:
        if "\x00" in text:
            raise ValueError(f"its {path} is not text")
        if any(int(number) > _HIGHEST_ID for number in ID.findall(text)):
            raise ValueError(f"its {path} has an id above mem_{_HIGHEST_ID}, which is the limit")
        if path == layout.index:
            with contextlib.suppress(msgspec.DecodeError):  # a broken index is rebuilt
                _check_depth(msgspec.json.decode(text.removeprefix("\ufeff")))
        elif layout.role(path) in MEMORY_ROLES:
            lines += max(text.count("\n"), text.count("\r"))
            if len(text.encode()) > LARGEST_PAGE:
                raise ValueError(f"its {path} is over the limit of {LARGEST_PAGE // MEGABYTE} MB")
    if lines > _MOST_LINES:
        raise ValueError(f"it has over {_MOST_LINES:,} lines of memory, which is the limit")


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(_DEEPEST):
        holders = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        level = [item for holder in holders for item in holder if isinstance(item, dict | list)]
    if level:
        raise RecursionError


def portable_name(path: str) -> str:
    """What two paths share if macOS or Windows takes them for one file."""
    return unicodedata.normalize("NFC", path).casefold()


def printable(text: str) -> str:
    """A stranger's text, fit for a terminal."""
    return shorten(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text), 120)
