"""Promoting the staged candidates that have earned it, at the end of a dream."""

from autodream.dream.deep.gates import PROMOTED_A_DREAM, standing_of
from autodream.dream.deep.staging import passages_of
from autodream.dream.editor import Editor
from autodream.dream.refusal import Mistake
from autodream.dream.tools.remember import Remember
from autodream.memory.ranking import Ranker
from autodream.memory.text import shorten
from autodream.store.staged import Staged

_KINDRED = 0.6  # about the score of one shared word that fewer than half the entries have


def promote(editor: Editor, staged: Staged) -> None:
    draft = editor.draft
    forgotten = draft.index.forgotten_passages
    staged.candidates = [c for c in staged.candidates if not any(mention.key in forgotten for mention in c.mentions)]
    ranker = Ranker(record.summary for record in draft.index.live)
    standings = [
        (
            standing_of(candidate, sum(score >= _KINDRED for _, score in ranker.best(candidate.text, 2)), draft.today),
            candidate,
        )
        for candidate in staged.candidates
    ]
    standings.sort(key=lambda pair: pair[0], reverse=True)
    promoted = 0
    for standing, candidate in standings:
        if promoted == PROMOTED_A_DREAM or standing.missed_gate():
            continue
        entry = Remember(
            candidate.text, candidate.section, [], candidate.kind, candidate.file, expires=candidate.expires
        )
        try:
            entry.add(editor, passages_of(candidate))
        except Mistake as mistake:
            editor.warnings.append(f"“{shorten(candidate.text, 60)}” stays staged: {mistake}.")
        else:
            staged.candidates.remove(candidate)
            promoted += 1
    editor.details |= {"staged": len(staged.candidates), "promoted": promoted}
    if not promoted and standings and (missed := standings[0][0].missed_gate()):
        editor.details["closest"] = {"text": standings[0][1].text, **missed}
