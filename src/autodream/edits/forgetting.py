"""Forgetting, on the owner's word: in a conversation, by the tool here, or by their command."""

import re
from collections.abc import Collection, Iterable, Sequence

from autodream.edits import checks
from autodream.edits.budget import refresh_lines
from autodream.edits.edit import Assertion, Doubted, Effect, Mistake, Refused, refuse_any
from autodream.edits.editor import Editor
from autodream.edits.summaries import echoes
from autodream.edits.tools.base import Sources, Tool
from autodream.edits.topics import Topics
from autodream.logs.passage import Passage
from autodream.memory.archive import Reason
from autodream.memory.blocks import Block
from autodream.memory.draft import Draft
from autodream.memory.forgotten import all_archived, hide_headings
from autodream.memory.index import ID, Record
from autodream.memory.layout import Role
from autodream.memory.traces import Traces
from autodream.store.log_files import passages_in
from autodream.store.pending import Waiting
from autodream.store.snapshot import Snapshot
from autodream.text.phrases import Phrases
from autodream.verify.change import Claim
from autodream.verify.voices import unasked_forgetting


class Forget(Tool, frozen=True):
    """The owner asked for this entry to be forgotten. Call it for each entry that holds the matter."""

    id: str
    sources: Sources

    @property
    def is_sensitive(self) -> bool:
        return True

    def apply(self, editor: Editor) -> Effect:
        draft, passages, record = editor.draft, editor.passages(self.sources), editor.record(self.id)
        grounds = Claim("", passages)
        refuse_any(unasked_forgetting(record.id, grounds))
        if draft.layout.role(record.path) is Role.EPISODE:
            advice = Phrases(editor.catalog)("forget.episode", id=record.id, file=record.path)
            note = Waiting(day=draft.today, kind="question", text=advice, is_sensitive=True)
            return Effect("an episode cannot be changed, so its owner will be told", cited=passages, waiting=[note])
        if originals := originals_of(draft, [record]):
            listed = "".join(f"\n[{r.id}] {draft.redact(r.summary)}" for r in originals)
            raise Mistake(
                f"{record.id} only sums up these. Forget those that hold the matter, and it goes too:{listed}"
            )
        entry = None if record.archived else editor.entry(self.id)
        family = [entry, *draft.children(entry)] if entry else []
        nested = [member.block.masked for member in family[1:]]
        text = entry.block.masked if entry else record.summary
        assertion = Assertion("forget", text, nested)
        try:
            for member in family:
                checks.may_archive(editor, member)
        except Refused as refusal:
            raise Doubted(*refusal.violations, effect=Effect(cited=passages, assertion=assertion)) from refusal
        records = [member.record for member in family] or [record]
        records += summaries_of(draft, records, [member.text for member in family])
        checks.may_lose(editor, len(records))
        put_out_of_mind(editor.snapshot, draft, records)
        record.outdated += tuple(item for passage in passages for item in passage.evidence)
        return Effect(
            cited=passages,
            losses=len(records),
            assertion=assertion,
            grounds={each.id: grounds for each in with_what_they_took_in(draft, records)},
            details={"forgotten": [*editor.details.get("forgotten", ()), record.id]},
        )


def put_out_of_mind(snapshot: Snapshot, draft: Draft, records: Sequence[Record]) -> list[str]:
    """Take these entries, all their wordings and the headings made for them out of what the host searches.

    Returns the places that we may not change and that still have their words: logs, reports and episodes.
    """
    records = with_what_they_took_in(draft, records)
    ids = {record.id for record in records}
    entries = list(filter(None, (draft.entry(record.id) for record in records)))
    texts = [entry.text for entry in entries]
    texts += [item.text for item in all_archived(draft.files, draft.layout) if item.id in ids]
    above, pages = {b for entry in entries for b in entry.block.lineage()}, {entry.path for entry in entries}
    with draft.forgetting(lambda item: item.id in ids):
        for entry in filter(None, (draft.entry(record.id) for record in records)):
            draft.archive(entry, Reason.FORGOTTEN)
        _drop_predictions(draft, ids)
        topics = Topics(draft, snapshot)
        topics.drop_empty_sections(lambda heading: heading in above and heading.text in draft.index.added_headings)
        topics.drop_empty_pages(lambda path: path in pages and draft.layout.is_topic(path))
    refresh_lines(snapshot, draft)
    draft.files |= hide_headings(draft.files, draft.layout)
    passages, traces = keep_away(snapshot, draft, records, texts), Traces(texts)
    others = [path for path in draft.paths(Role.REPORT, Role.EPISODE) if traces.found_in(draft.text_of(path))]
    return [*dict.fromkeys(passage.file for passage in passages), *others]


def with_what_they_took_in(draft: Draft, records: Sequence[Record]) -> list[Record]:
    """By merging, however many times over."""
    found = {record.id: record for record in records}
    archived = [record for record in draft.index.records.values() if record.archived and record.successor]
    while more := {record.id: record for record in archived if record.successor in found and record.id not in found}:
        found |= more
    return list(found.values())


def originals_of(draft: Draft, summaries: Sequence[Record]) -> list[Record]:
    ids = {summary.id for summary in summaries}
    return [record for record in draft.index.live if record.condensed in ids]


def cites_any(prediction: str, ids: Collection[str]) -> bool:
    grounds = re.search(r"\((?:high|medium|low); ([^()]*)\)", prediction)
    return grounds is not None and any(found[0] in ids for found in ID.finditer(grounds[1]))


def predictions_from(draft: Draft, ids: Collection[str]) -> list[Block]:
    path = draft.layout.user_model
    return [block for block in draft.page(path).entries if cites_any(block.text, ids)] if draft.exists(path) else []


def _drop_predictions(draft: Draft, ids: Collection[str]) -> None:
    path = draft.layout.user_model
    for block in predictions_from(draft, ids):
        if block.written_id and not draft.is_fixed(block) and len(draft.page(path).family(block)) == 1:
            draft.add_to_archive(draft.archive_item(block.written_id, path, block, Reason.FORGOTTEN))
            draft.page(path).remove([block])


def summaries_of(draft: Draft, records: Sequence[Record], texts: Sequence[str]) -> list[Record]:
    """The lines that stand for these entries, and would go on saying what they said."""
    found = []
    for summary in filter(None, map(draft.entry, dict.fromkeys(record.condensed for record in records))):
        others = [r for r in draft.index.live if r.condensed == summary.id and r not in records]
        if echoes(draft, summary, texts, others) and not draft.is_fixed(summary.block):
            found += [member.record for member in (summary, *draft.children(summary))]
    return found


def keep_away(snapshot: Snapshot, draft: Draft, records: Sequence[Record], texts: Iterable[str]) -> list[Passage]:
    """Mark records forgotten, with every passage that they cite or that says the same. Returns those passages."""
    traces, cited = Traces(texts), {item.key for record in records for item in record.evidence + record.outdated}
    successor = draft.index.records.get(records[0].successor)
    spared = {item.key for item in successor.evidence} if successor and successor not in records else set()
    logged = passages_in(snapshot, sorted(snapshot.logs), with_excluded=True)
    saying = (p for p in logged if p.key in cited or traces.found_in(p.text))
    passages = [passage for passage in saying if passage.key not in spared]
    records[0].outdated += tuple({p.key: p.evidence[0] for p in passages if p.key not in cited}.values())
    for record in records:
        record.archived, record.forgotten, record.updated = True, True, draft.today
        record.edited = snapshot.workspace.now() if record.successor else None  # an old value may hold again one day
    return passages
