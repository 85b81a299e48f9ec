"""The parts of a bundle, and the files that each stands for."""

from collections.abc import Sequence
from enum import StrEnum

from autodream.errors import BadUsage
from autodream.memory.layout import Layout, Role


class Layer(StrEnum):
    LONGTERM = "longterm"
    PROCEDURAL = "procedural"
    EPISODIC = "episodic"
    TOPICS = "topics"
    NOTES = "notes"  # other pages in the memory folder that MEMORY.md links to or the settings name
    ARCHIVE = "archive"
    INDEX = "index"


FOLDERS = {Layer.EPISODIC: "episodes/", Layer.TOPICS: "topics/", Layer.NOTES: ""}
_NAMES = {layer.value: layer for layer in Layer} | {
    "memories": Layer.LONGTERM,
    "long-term": Layer.LONGTERM,
    "procedures": Layer.PROCEDURAL,
    "episodes": Layer.EPISODIC,
}


def choose_layers(only: Sequence[str], without: Sequence[str]) -> frozenset[Layer]:
    chosen = (_named(only) if only else frozenset(Layer)) - _named(without)
    if not chosen:
        raise BadUsage("--only and --except leave no layer.")
    return chosen


def _named(options: Sequence[str]) -> frozenset[Layer]:
    names = [name for option in options for name in option.lower().replace(",", " ").split()]
    if unknown := [name for name in names if name not in _NAMES]:
        raise BadUsage(f"{unknown[0]!r} is not a layer. The layers are {', '.join(Layer)}.")
    return frozenset(_NAMES[name] for name in names)


def single_files(layout: Layout) -> dict[Layer, str]:
    return {
        Layer.LONGTERM: layout.main,
        Layer.PROCEDURAL: layout.procedures,
        Layer.ARCHIVE: layout.archive,
        Layer.INDEX: layout.index,
    }


def layer_of(path: str, layout: Layout) -> Layer | None:
    for layer, single in single_files(layout).items():
        if path == single:
            return layer
    role = layout.role(path)
    if role is Role.PAGE:
        return Layer.TOPICS if layout.is_topic(path) else Layer.NOTES
    return Layer.EPISODIC if role is Role.EPISODE else None
