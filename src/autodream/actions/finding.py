"""What memory now holds: the one entry that some words name, and all that it has on a subject."""

from collections.abc import Callable, Iterator
from typing import Any

from autodream.edits.totals import Totals
from autodream.errors import BadUsage
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.index import Record
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.lookup import NoMatch, check_query, id_in, listed, pick, wordings
from autodream.memory.memory import Entry, Memory
from autodream.memory.search import Match, search, searchable
from autodream.store.access import look_at
from autodream.store.workspace import Workspace
from autodream.text.detection import content_terms, share_in_common
from autodream.text.lines import shorten
from autodream.text.phrases import Phrases

_NEAREST, _SHOWN = 5, 60
_SAME_MATTER = 0.5


def live_entry(memory: Memory, what: str, words: Phrases, prefer: Callable[[Record], bool] = bool) -> Entry:
    """Raises BadUsage, with the nearest, unless exactly one fits."""
    known = list(wordings(memory))
    live = [wording for wording in known if wording.state == "live"]
    try:
        chosen = pick(known if id_in(what) else live, what, words, lambda wording: prefer(wording.record))
    except NoMatch as none:
        near = search([match for match in searchable(memory) if match.state == "live"], what, _NEAREST)
        nearest = [wording for match in near for wording in live if wording.record.id == match.id]
        raise BadUsage(listed(f"{none} {words('lookup.nearest')}", nearest, words) if nearest else str(none)) from none
    if not (entry := memory.entry(chosen.record.id)):
        raise BadUsage(words("lookup.episode" if chosen.is_live else "lookup.archived", id=chosen.record.id))
    return entry


def on_the_same_matter(memory: Memory, text: str, besides: str = "") -> list[str]:
    """Lines for the entries that a new one may contradict. Whether they do, code cannot tell."""
    others = [record for record in memory.index.notes if record.id != besides and not record.sensitive]
    alike = [record for record in others if share_in_common(text, record.summary) >= _SAME_MATTER]
    if besides:
        alike += [record for record in others if record.condensed == besides and record not in alike]
    return [f"  {record.id}  {shorten(record.summary, 100)}" for record in alike[-_NEAREST:]]


def beliefs(workspace: Workspace, subject: str) -> dict[str, Any]:
    """The result of `show`. A word in a heading or a parent brings all that stands under it."""
    check_query(subject)
    snapshot = look_at(workspace)
    draft, wanted = snapshot.draft(), content_terms(subject)
    places = list(_standing(draft))
    near = search(places, subject, len(places))
    fitting = {match for match in near if wanted <= content_terms(f"{match.heading} {match.text}")}
    shown = near if id_in(subject) else [match for match in places if match in fitting] or near[:_NEAREST]
    totals = Totals(draft, snapshot, snapshot.catalog).latest()
    entries = [_described(draft, match) for match in shown[:_SHOWN]]
    series = [line for each, line in totals.items() if wanted & content_terms(each.name)]
    return {"entries": entries, "more": len(shown[_SHOWN:]), "series": series}


def _standing(memory: Memory) -> Iterator[Match]:
    for path in memory.paths(*MEMORY_ROLES):
        page, is_episode = memory.page(path), memory.layout.role(path) is Role.EPISODE
        for block in page.entries:
            record = memory.episode_record(path) if is_episode else memory.index.records[block.id]
            if not record.is_reading:
                above = [b for b in block.lineage() if b is not block and b.shape in ("heading", "bullet")]
                titles = (memory.shown(b) for b in reversed(above) if b is not memory.main.title)
                yield Match(
                    record.id, "live", f"{path}:{block.line}", memory.shown(block), SECTION_SEPARATOR.join(titles)
                )


def _described(memory: Memory, match: Match) -> dict[str, Any]:
    record = memory.index.records[match.id or ""]
    return {
        "id": record.id,
        "text": match.text,
        "section": match.heading,
        "source": match.source,
        "loaded": record.path == memory.layout.main,
        "kind": record.kind,
        "since": record.evidence_day or record.updated,
        "expires": record.expires,
    }
