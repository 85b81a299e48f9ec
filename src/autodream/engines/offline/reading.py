"""From a batch's passages to statements. The lines around them count too, whichever dream reads those."""

import heapq
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

from autodream.edits.batch import Assignment
from autodream.engines.offline.context import AHEAD, BEHIND, Context
from autodream.engines.offline.cutting import Line, cut
from autodream.engines.offline.statements import Statement
from autodream.logs.passage import Passage
from autodream.text.detection import detect_language, script_of
from autodream.text.sentences.classifier import share_known
from autodream.text.sentences.cues import language_by_cues

_LEAST_KNOWN, _FEWEST_WORDS = 0.4, 20  # the share of a log's words, where it has enough to tell by


def statements_in(assignment: Assignment, most: int) -> list[Statement]:
    """In the batch's order, with at most so many of the likeliest wanted."""
    labels = {passage: label for label, passage in assignment.batch.labelled.items()}
    places, found = defaultdict(list), dict[Passage, list[Statement]]()
    for passage in labels:
        places[passage.file].append(passage.line)
    for file, own in places.items():
        log = assignment.logs[file]
        first, last = bisect_left(log, min(own), key=_line_of), bisect_right(log, max(own), key=_line_of)
        context = Context(_lines(log[max(0, first - BEHIND) : last + AHEAD], assignment.language), labels)
        for at, (passage, _, _, sentences) in enumerate(context.lines):
            if passage in labels and passage.voice.has_authority and not passage.has_void_mark:
                found[passage] = [Statement(context, at, place) for place in range(len(sentences))]
    statements = [statement for passage in labels for statement in found.get(passage, ())]
    for statement in heapq.nlargest(most, statements, key=lambda statement: statement.promise):
        statement.is_wanted = statement.promise > 0
    return statements


def _line_of(passage: Passage) -> int:
    return passage.line


def _lines(passages: Sequence[Passage], usual: str | None) -> list[Line]:
    """Only tasks in a language that the classifiers do not know, where a retraction would go unseen."""
    spoken = [passage for passage in passages if not (passage.is_stand_in or passage.text.startswith("#"))]
    headings = dict.fromkeys(passage.heading for passage in spoken)
    sample = " ".join([*headings, *(passage.text for passage in spoken if not passage.is_quoted)])[:4000]
    language, script = detect_language(sample) or language_by_cues(sample, usual), script_of(sample)
    lines = [cut(p, language if script_of(p.text) == script else detect_language(p.text)) for p in spoken]
    words = [word for line in lines[:BEHIND] for each in line.sentences for word in each.tokens if word.isalpha()]
    is_known = len(words) < _FEWEST_WORDS or share_known(words) >= _LEAST_KNOWN
    return [line for line in lines if line.sentences and (is_known or line.box)]
