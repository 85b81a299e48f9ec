"""Putting the page together. Memory enters it only as JSON, and the policy admits only our own script and styles."""

import base64
import hashlib
from importlib.resources import files
from string import Template

import msgspec

from autodream.memory.archive import parse_archive
from autodream.reports.dashboard.dreams import list_dreams
from autodream.reports.dashboard.entries import EntryList
from autodream.reports.dashboard.forgotten import Forgotten
from autodream.reports.dashboard.load import measure_load
from autodream.reports.dashboard.material import Json, Material, shown
from autodream.reports.dashboard.overview import advise, growth, health_trend
from autodream.text.languages import known_language, table

_FOLDER = files("autodream.reports.dashboard") / "assets"
_STYLES = ("base.css", "overview.css", "lists.css")
_SCRIPTS = ("base.js", "charts.js", "overview.js", "entries.js", "detail.js", "graph.js", "dreams.js", "main.js")


def render_dashboard(material: Material) -> str:
    language = known_language(material.language)
    words = table(language, "dashboard")
    style, script = ("\n".join(_read(name) for name in names) for names in (_STYLES, _SCRIPTS))
    redacted = material.memory.redact.every_text(_data(material))
    data = msgspec.json.encode(redacted | {"words": words}).decode()
    return Template(_read("page.html")).substitute(
        language=language,
        noscript=words["noscript"],
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data=data.replace("<", "\\u003c"),  # so that no text can end the element, or open a comment in it
    )


def _data(material: Material) -> Json:
    memory = material.memory
    archive = parse_archive(memory.files.get(memory.layout.archive, ""))
    load = measure_load(material)
    forgotten = Forgotten(memory.index, archive, material.past)
    listing = EntryList(material, archive, forgotten)
    entries = [*listing.live(load.dropped_ids), *listing.archived()]
    health = memory.health()
    return {
        "name": shown(material.name, 80),
        "today": memory.today,
        "health": {"score": health.score, "metrics": health._asdict(), "trend": health_trend(memory, health.score)},
        "growth": growth(memory, archive),
        "load": load.figures,
        "entries": entries,
        "dreams": list(list_dreams(material.past, forgotten, memory.redact)),
        **advise(material, health, forgotten),
    }


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
