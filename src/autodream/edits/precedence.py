"""The owner's latest word wins: a change by hand stands against every log that was written before it."""

from collections.abc import Sequence

from autodream.edits.editor import Editor
from autodream.edits.refusal import Overruled
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.index import Record
from autodream.memory.memory import Entry
from autodream.text.detection import content_terms


def is_later_by_hand(editor: Editor, record: Record, passages: Sequence[Passage]) -> bool:
    """Within one day the edit stands, unless a passage is known to be later."""
    if record.edited is None or not passages:
        return False
    day, moment = max(passage.last_day for passage in passages), record.edited.timestamp()
    if day != record.edited.date():
        return day < record.edited.date()
    # What is still unread after a dream was written after that dream.
    was_seen_by_a_dream = editor.unread_since is not None and editor.unread_since.timestamp() > moment
    return not was_seen_by_a_dream and not any(passage.written > moment for passage in passages)


def check_not_overruled(editor: Editor, entry: Entry, passages: Sequence[Passage], text: str = "") -> None:
    """A line that someone only added may still gain details from an older log, as long as it loses nothing."""
    record = entry.record
    only_gains = record.updated is None and content_terms(entry.text) <= content_terms(text)
    if not only_gains and is_later_by_hand(editor, record, passages):
        assert record.edited
        if text and (same_day := [passage for passage in passages if passage.last_day == record.edited.date()]):
            editor.warnings.append(
                f"{same_day[-1].source} differs from {entry.id}, which was edited by hand on the same day. "
                "The edit stands; change it if the log is right."
            )
        message = f"{entry.id} was edited by hand on {record.edited.date()}, after these passages; leave it as it is"
        raise Overruled(Violation("grounded", message))
