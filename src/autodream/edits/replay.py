"""Doing a batch's edits again: on memory that someone changed meanwhile, or without those that the verifier stops."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection

from autodream.edits.editor import Edit, Editor
from autodream.edits.refusal import Mistake

_MOST_DROPPED = 8


def replay(old: Editor, new: Editor, without: Collection[int] = ()) -> None:
    """An edit of an entry that has since changed is dropped, and the passages that it cited stay unread."""
    new.aliases = _same_entries(old, new)
    new.unread |= old.unread
    for position, (edit, made) in enumerate(old.applied):
        if position not in without:
            try:
                new.apply(edit)
                new.aliases |= dict(zip(made, new.made, strict=False))
                continue
            except Mistake:
                new.warnings.append("An edit was dropped because the entry that it was for changed during the dream.")
        new.aliases |= dict.fromkeys(made, "")
        new.unread |= _cited_keys(old, edit)
    new.landed |= new.unread
    new.refused = old.refused


def unsafe_edits(count: int, is_safe_without: Callable[[Collection[int]], bool]) -> set[int] | None:
    """The positions of the few edits that make a batch unsafe. None if there are many, or the fault lies elsewhere."""
    dropped: set[int] = set()
    while not is_safe_without(dropped):
        first_unsafe = bisect_left(
            range(count), True, key=lambda kept: not is_safe_without({*dropped, *range(kept, count)})
        )
        if first_unsafe == 0 or first_unsafe - 1 in dropped or len(dropped) == _MOST_DROPPED:
            return None
        dropped.add(first_unsafe - 1)
    return dropped


def _cited_keys(editor: Editor, edit: Edit) -> set[str]:
    labels = (label.strip("[] ").lower() for label in getattr(edit, "sources", ()))
    return {editor.batch.labelled[label].key for label in labels if label in editor.batch.labelled}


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
