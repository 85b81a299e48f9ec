"""What an inference may rest on: tonight's passages, or entries that memory already holds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from autodream.dream.editor import Editor
from autodream.dream.refusal import refuse
from autodream.logs.passage import Passage

Grounds = Annotated[list[str], Meta(description="Passage labels or entry ids")]


def cited(editor: Editor, sources: Sequence[str]) -> dict[str, Passage]:
    """Each source as a passage, by the name under which the owner can look it up. An inference inherits no mark."""
    grounds = {}
    for source in sources[:8]:
        if "mem_" in source:
            entry = editor.entry(source)
            day = entry.record.evidence_day or editor.draft.today
            name, passage = (
                entry.id,
                Passage(entry.path, entry.block.line, day, entry.block.masked, entry.record.fingerprint),
            )
        else:
            [passage] = editor.passages([source])
            name = passage.source
        grounds[name] = replace(passage, marks=frozenset())
    if not grounds:
        raise refuse("grounded", "give the passages or entries that this rests on")
    return grounds
