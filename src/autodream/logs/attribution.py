"""Giving a passage its voice and day, and so deciding which of its marks count."""

from collections.abc import Mapping

from autodream.logs.notes import Note
from autodream.logs.passage import Passage
from autodream.logs.voices import Said, stands_under_a_source
from autodream.memory.index import Voice
from autodream.memory.markers import Mark, is_only_marks, marks_used_in, opening_marks, sure_marks_in
from autodream.text.masking import mask


def attribute(passage: Passage, note: Note, voices: Mapping[Note, Said]) -> None:
    """Its key stays that of the marks as they are written."""
    said = voices[note]
    passage.voice, passage.day = said.voice, said.day or passage.day
    sender = passage.sender or said.sender
    passage.sender = mask(sender) if sender else ""
    # A mark that introduces a list is its items'.
    lead = note.lead if note.lead and note.lead in voices and is_only_marks(note.lead.text) else None
    labels = [passage.text, *note.parents, *([lead.text] if lead else ())]
    written = passage.marks | marks_used_in(lead.text if lead else note.text if note.text.startswith(">") else "")
    if not written:
        return
    if said.voice is Voice.NOTE:
        passage.marks = written
    elif said.voice is Voice.OWNER and voices[lead or note].opens_message:
        passage.marks = written & opening_marks(lead.text if lead else passage.text)
    else:
        passage.marks = frozenset()
    # The assistant mostly speaks of marks, but a line of its own with one may be a note below the chat.
    is_label = not said.opens_message and any(map(opening_marks, labels))
    passage.has_void_mark = not passage.marks and (said.voice is not Voice.ASSISTANT or is_label)
    if said.is_sure and not stands_under_a_source(note):
        headings = (sure_marks_in(f"# {title}", is_heading=True) for title in note.headings)
        passage.sure_marks = passage.marks & frozenset({Mark.IMPORTANT}).union(*map(sure_marks_in, labels), *headings)
