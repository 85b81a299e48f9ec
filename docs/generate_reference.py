"""Writes docs/reference.md from the commands' help and the settings' descriptions. With --check, only compares."""

import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
import typer

from autodream.cli.app import app
from autodream.store.settings import Settings

INTRODUCTION = """# Commands and settings

<!-- Written by docs/generate_reference.py. Edit the help texts, then run it. -->

Commands, flags, exit codes, JSON keys and settings keep working in later releases. So does the
[Python interface](python.md).

| Exit code | Meaning |
|---|---|
| 0 | Done, skipped, or stopped by a limit with work committed (`partial`) |
| 1 | Failed |
| 2 | Bad usage or settings |
| 3 | A safety rule stopped it |
| 4 | Another run holds the lock |

`run --json` prints one object, on failure too. `status` is `dreamed`, `skipped`, `partial`, `failed` or `busy`.
A change's `kind` is `added`, `revised`, `merged`, `archived` or `moved`. A dry run adds `diff`.

```json
{"status": "dreamed", "mode": "lite", "model": "offline", "dryRun": false, "logs": {"read": 2, "pending": 0},
 "changes": [{"kind": "added", "id": "mem_043", "file": "MEMORY.md", "text": "…",
              "sources": ["memory/2026-11-02.md:9"]}],
 "refused": [{"rule": "permanent", "message": "…"}], "warnings": [],
 "usage": {"requests": 0, "inputTokens": 0, "outputTokens": 0, "cachedTokens": 0, "cost": null,
           "reviewRequests": 0, "reviewInputTokens": 0}, "message": "…"}
```
"""
SHARED = ("workspace", "as_json", "agent", "today", "dry_run", "write_direct", "model", "mode", "rescan")


def spelling(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name).strip("[]").upper()
        return name if parameter.required else f"[{name}]"
    value = parameter.metavar or parameter.name.upper()
    return parameter.opts[0] if parameter.is_flag else f"{parameter.opts[0]} {value}"


def table(header: str, rows: dict[str, str]) -> Iterator[str]:
    if rows:
        yield from (f"| {header} | Meaning |", "|---|---|")
        yield from ("| `{}` | {} |".format(name.replace("|", "\\|"), text) for name, text in rows.items())
        yield ""


def commands() -> Iterator[str]:
    group: Any = typer.main.get_command(app)
    shared = {spelling(p): p.help for p in group.commands["run"].params if p.name in SHARED}
    yield from ("## Shared arguments", "", *table("Argument", shared))
    for name, command in group.commands.items():
        usage = [spelling(p) if p.param_type_name == "argument" else f"[{spelling(p)}]" for p in command.params]
        title, words = ("The short form", usage) if command.hidden else (name, [name, *usage])
        yield from (f"## {title}", "", f"`autodream {' '.join(words)}`", "", inspect.cleandoc(command.help), "")
        own = {spelling(p): p.help for p in command.params if p.help and shared.get(spelling(p)) != p.help}
        yield from table("Argument", own)


def settings() -> Iterator[str]:
    yield from (
        "## Settings",
        "",
        "`.autodream.json` in the workspace root. An unknown key is a warning; a wrong value is exit 2.",
    )
    yield from ("", "| Key | Default | Meaning |", "|---|---|---|")
    defaults, hints = msgspec.to_builtins(Settings()), get_type_hints(Settings, include_extras=True)
    for field in msgspec.structs.fields(Settings):
        default = msgspec.json.format(msgspec.json.encode(defaults[field.encode_name]), indent=0).decode()
        yield f"| `{field.encode_name}` | `{default}` | {hints[field.name].__metadata__[-1].description} |"


if __name__ == "__main__":
    page, text = Path(__file__).with_name("reference.md"), "\n".join([INTRODUCTION, *commands(), *settings(), ""])
    if "--check" not in sys.argv:
        page.write_text(text, encoding="utf-8")
    elif page.read_text(encoding="utf-8") != text:
        sys.exit("docs/reference.md is stale: run `python docs/generate_reference.py`.")
