"""Putting the page together. Memory enters it only as JSON, and the policy admits only our own script and styles."""

import base64
import hashlib
import heapq
import logging
import shlex
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec

from autodream.errors import Failure, Unsafe, Violation, as_failure
from autodream.memory.forgotten import all_archived
from autodream.memory.redactor import Redactor
from autodream.reports.dashboard.dreams import list_dreams, list_failures
from autodream.reports.dashboard.entries import EntryList
from autodream.reports.dashboard.load import measure_load
from autodream.reports.dashboard.material import Forgotten, Json, Material, shown
from autodream.reports.dashboard.overview import advise, growth, health_trend
from autodream.reports.dashboard.series import charts
from autodream.reports.dashboard.standing import standing
from autodream.store.access import take_snapshot
from autodream.store.disk import encode, replace_file
from autodream.store.workspace import Workspace
from autodream.text.languages import table
from autodream.text.lines import map_texts

_FOLDER = files("autodream.reports.dashboard") / "assets"
_STYLES = ("base", "overview", "lists")
_SCRIPTS = ("base", "charts", "standing", "overview", "entries", "detail", "series", "graph", "dreams", "main")


def write_dashboard(workspace: Workspace) -> Path:
    name = workspace.layout.dashboard
    if (workspace.root / name).is_symlink():
        raise Unsafe([Violation("scope", f"{name} is a link, so it is not written")])
    if (path := workspace.resolve(name)).is_dir():
        raise Failure(f"{name} is a folder; move it away.")
    replace_file(path, encode(_render(Material(take_snapshot(workspace)))))
    return path


def refresh_dashboard(workspace: Workspace) -> None:
    """Rewrite the page if there is one. Not being able to is no reason to fail the work that came before."""
    try:
        if (workspace.root / workspace.layout.dashboard).is_file():
            write_dashboard(workspace)
    except (Failure, OSError) as error:
        logging.getLogger("autodream").warning(
            "autodream: the dashboard is out of date. %s", Redactor()(str(as_failure(error)))
        )


def _render(material: Material) -> str:
    language = material.language
    words = table(language, "dashboard")
    style = "\n".join(_read(f"{name}.css") for name in _STYLES)
    script = "\n".join(_read(f"{name}.js") for name in _SCRIPTS)
    redacted = map_texts(_data(material), material.memory.redact)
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
    archive = all_archived(memory.files, memory.layout)
    load = measure_load(material)
    forgotten = Forgotten(memory.index, archive, material.past, {heading.text for heading in memory.main.headings})
    listing = EntryList(material, archive, forgotten)
    entries = [*listing.live(load.dropped_ids), *listing.archived()]
    health, instance = memory.health(), memory.index.config.get("instanceName")
    past = list_dreams(material, forgotten), list_failures(material.snapshot)
    return {
        "workspace": shown(shlex.quote(str(material.workspace.root)), 4000),
        "written": datetime.now(UTC).replace(microsecond=0),
        "name": shown(str(instance) if instance and instance != "default" else material.workspace.root.name, 80),
        "today": memory.today,
        "health": {"score": health.score, "metrics": health._asdict(), "trend": health_trend(memory, health.score)},
        "growth": growth(memory, archive),
        "load": load.figures,
        "entries": entries,
        "dreams": list(heapq.merge(*past, key=lambda event: event["at"].timestamp(), reverse=True)),
        "series": list(charts(material)),
        **standing(material),
        **advise(material, health, forgotten),
    }


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
