"""What of the owner's queue still stands."""

from collections.abc import Sequence

from msgspec import structs

from autodream.errors import Failure
from autodream.logs.passage import Why
from autodream.memory.index import Index
from autodream.store.damage import described
from autodream.store.log_files import open_log
from autodream.store.pending import Pending, Waiting
from autodream.store.snapshot import Snapshot
from autodream.store.state import PENDING


def without_forgotten(pending: Pending, index: Index) -> Pending:
    if not pending.items and not pending.dismissed:
        return pending
    texts = [r.summary for r in index.records.values() if r.forgotten and not r.edited and r.summary]
    pending = without_questions_on(pending, texts, index)
    forgotten = {record.id for record in index.records.values() if record.forgotten}, index.forgotten_passages
    return pending.without(item for item in pending.items if item.concerns(*forgotten))


def without_questions_on(pending: Pending, texts: Sequence[str], index: Index) -> Pending:
    """A question need cite nothing, so it is known by words that only these texts have."""
    if not texts or not (pending.questions or pending.dismissed):
        return pending
    from autodream.memory.traces import Echo  # a quiet night seldom needs these
    from autodream.text.detection import content_terms

    elsewhere = content_terms(" ".join(record.summary for record in index.live))
    echoes = [Echo(text, elsewhere) for text in texts]

    def is_on_them(question: str) -> bool:
        return any(echo.is_in(question) for echo in echoes)

    kept = structs.replace(pending, dismissed=[text for text in pending.dismissed if not is_on_them(text)])
    return kept.without(item for item in pending.questions if is_on_them(item.text))


def visible(snapshot: Snapshot, index: Index) -> list[Waiting]:
    """Oldest first, and without what the owner has since had forgotten, excluded or made private."""
    if PENDING in snapshot.damaged:
        raise Failure(described(snapshot.workspace, PENDING))
    items, excludes = without_forgotten(snapshot.pending, index).items, snapshot.workspace.excludes
    files = {source.file for item in items for source in item.sources}.intersection(snapshot.logs)
    private = {(file, line) for file in files for line in _private_lines(snapshot, file)}
    return [item for item in items if not any((s.file, s.line) in private or excludes(s.file) for s in item.sources)]


def _private_lines(snapshot: Snapshot, file: str) -> set[int]:
    """Those of which nothing may be read."""
    try:
        log = open_log(snapshot, file, only_places=True)
    except (Failure, OSError):
        return set()
    private = (range(item.line, item.last_line + 1) for item in log.omitted if item.why in (Why.PRIVATE, Why.EXCLUDED))
    return {line for lines in private for line in lines} - {passage.line for passage in log.passages}
