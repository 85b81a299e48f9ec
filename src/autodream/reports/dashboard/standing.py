"""What needs the owner: the status, what is due, and their queue."""

from autodream.reports.agenda import agenda
from autodream.reports.dashboard.material import Json, Material, shown, without_blanks
from autodream.reports.quoting import proposal
from autodream.reports.verdict import verdict
from autodream.store.backlog import read_backlog
from autodream.store.pending import Waiting
from autodream.store.state import PENDING
from autodream.store.waiting import visible


def standing(material: Material) -> Json:
    snapshot, memory, words = material.snapshot, material.memory, material.snapshot.words
    backlog = read_backlog(snapshot, memory.index)
    waiting = [] if PENDING in snapshot.damaged else visible(snapshot, memory.index)
    return {
        **verdict(snapshot, memory, backlog).as_json(),
        "phrases": {"fine": words("status.fine"), "private": words("entry.private"), "due": words("headings.due")},
        "unread": backlog.pending(),
        "due": [{"id": due.id, "when": due.when, "text": shown(due.text)} for due in agenda(memory, words)],
        "queue": [_described(material, item) for item in waiting],
    }


def _described(material: Material, item: Waiting) -> Json:
    words = material.snapshot.words
    fields: Json = {"number": item.number, "kind": item.kind, "label": proposal(item.kind, item.tool, words)}
    if item.is_sensitive or (item.kind == "question" and not material.discretion.allows(item.text)):
        return fields | {"text": words("entry.private")}
    return fields | without_blanks(
        {
            "text": shown(item.text, 1000),
            "replaces": [shown(text) for text in item.replaces],
            "reason": shown(item.reason),
            "sources": [f"{source.passage.source}, {source.passage.said_by}" for source in item.sources[:3]],
        }
    )
