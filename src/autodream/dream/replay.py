"""Doing a batch's edits again, on memory that someone changed while the model was thinking."""

from collections import defaultdict

from autodream.dream.editor import Editor
from autodream.dream.refusal import Mistake


def replay(old: Editor, new: Editor) -> None:
    """An edit of an entry that has since changed is dropped, and the passages that it cited stay unread."""
    new.aliases = _same_entries(old, new)
    for edit, made in old.applied:
        try:
            new.apply(edit)
            new.aliases |= dict(zip(made, new.made, strict=False))
        except Mistake:
            new.aliases |= dict.fromkeys(made, "")
            cited = getattr(edit, "sources", [])
            new.unread.update(passage.key for passage in (old.passages(cited) if cited else ()))
            new.warnings.append("An edit was dropped because someone else changed the same entry during the dream.")
    new.refused = old.refused


def _same_entries(old: Editor, new: Editor) -> dict[str, str]:
    """Each id that the model saw, and the id of the entry with the same words now, if there is one."""
    for path in old.draft.pages:
        new.draft.page(path)
    ids_by_text: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry_id, (path, _, text) in new.draft.found.items():
        ids_by_text[path, text].append(entry_id)
    aliases = {}
    for entry_id, (path, _, text) in old.draft.found.items():
        candidates = ids_by_text[path, text]
        aliases[entry_id] = candidates.pop(0) if candidates else ""
    return aliases
