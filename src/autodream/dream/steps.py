"""The steps that the pipeline takes for each batch: think, commit, or stop."""

import contextlib
import shlex
from collections.abc import Collection, Sequence
from copy import copy, deepcopy
from dataclasses import replace

from msgspec import structs

from autodream.dream.record import dream_record
from autodream.dream.run import Run, Status
from autodream.dream.telling import story_of
from autodream.edits.batch import Batch
from autodream.edits.editor import Editor
from autodream.edits.placement import is_off_limits
from autodream.edits.promotion import promote
from autodream.edits.references import count_repeats, count_search_hits
from autodream.edits.replay import replay, unsafe_edits
from autodream.edits.templates import ensure_page, set_up
from autodream.edits.upkeep import tend
from autodream.engines.limits import LimitReached, Meter
from autodream.engines.model import Engine, ModelEngine
from autodream.engines.narrowing import Narrowing
from autodream.engines.offline.engine import OfflineEngine
from autodream.engines.protocol import Estimate
from autodream.errors import Failure, Unsafe
from autodream.logs.passage import Passage, Why
from autodream.memory.dream_log import count_dreams
from autodream.models.protocol import Declined, Model, ModelError, Outage
from autodream.reports.messages import dream_log_report
from autodream.store.commit import state_writes
from autodream.store.damage import intact_draft
from autodream.store.history import Event, save_exchange
from autodream.store.journal import is_unfinished
from autodream.store.ledger import Ledger, Read
from autodream.store.log_files import learn_from_past_logs
from autodream.store.marking import close_logs, plan_markers
from autodream.store.state import STAGED, STATE, State, dump, save
from autodream.verify.rules import loss_allowance


class Steps:
    def __init__(self, run: Run, model: Model | None) -> None:
        self._run, self._model = run, model
        self._meter = Meter(run.workspace.settings, run.seconds)
        self.engine: Engine = ModelEngine(model, self._meter, run.language) if model else OfflineEngine()
        snapshot, event = run.snapshot, run.operation.event
        self._losses_left = loss_allowance(snapshot.files, run.workspace.layout)
        self._is_draft_fresh = True
        self._narrowing = Narrowing(self.think, lambda editor: self.commit(editor, None))
        self._set_aside: set[Passage] = set()
        learn_from_past_logs(snapshot)
        self._staged, self._hits = run.staged, run.workspace.search_hits()
        if self._staged:
            run.operation.reversal.state_files[STAGED] = dump(self._staged).decode()
        event.dream = count_dreams(snapshot.files, run.workspace.layout) + 1
        event.mode, event.model, event.usage = run.mode, run.model, self._meter.spent
        run.offers_rescan = bool(model and run.backlog.ledger.offline and not snapshot.state.rescan_offered)

    def editor(self, batch: Batch) -> Editor:
        """A new draft of the files as last read or written, with anything missing set up."""
        run, workspace = self._run, self._run.workspace
        draft = run.draft if self._is_draft_fresh else intact_draft(run.snapshot)
        self._is_draft_fresh = False
        set_up(draft, run.catalog, workspace.settings.categories, workspace.budget)
        if not is_off_limits(workspace.layout.procedures, run.snapshot.off_limits):
            ensure_page(draft, workspace.layout.procedures, run.catalog)
        count_search_hits(draft, self._hits)
        details = dict(run.operation.event.details)
        editor = Editor(run.snapshot, draft, batch, run.catalog, self._losses_left, deepcopy(self._staged), details)
        editor.unread_since = None if run.backlog.is_rescan else run.snapshot.state.last_dream
        return editor

    def read(self, batch: Batch, ending: Status | None) -> None:
        """Think and commit. A batch that the model fails on is narrowed down, unless that looks like an outage."""
        run = self._run
        try:
            editor = self.think(batch)
        except ModelError as failure:
            # An error that names no cause may pass by itself, so it gets one night to.
            is_suspect = isinstance(failure, Declined) or bool(run.snapshot.state.last_failure)
            if isinstance(failure, Outage) or not is_suspect or not batch.passages:
                raise
            if declined := self._narrowing.declined_in(batch, failure):
                self._set_aside.update(declined)
                run.backlog.unseen |= dict.fromkeys(declined, Why.DECLINED)
                run.raise_alarm(_left_out(f"{run.model} would not read", declined, by_line=True))
                self.commit(self.editor(Batch(run.mode)), None)
        else:
            self.commit(editor, None if self._narrowing.left else ending)

    def conclude(self) -> None:
        """End a dream whose last batch did not."""
        if left := self._narrowing.left:
            logs = ", ".join(dict.fromkeys(passage.file for batch in left for passage in batch.passages))
            raise LimitReached(f"{self._run.model} keeps failing on part of {logs or 'memory'}.")
        self.commit(self.editor(Batch(self._run.mode)), Status.DREAMED)

    def think(self, batch: Batch) -> Editor:
        run, editor = self._run, self.editor(batch)
        try:
            self.engine.think(editor)
        except KeyboardInterrupt:
            raise Failure("Stopped by Ctrl-C. Run the same command to go on from here.") from None
        finally:
            run.refused += editor.refused
            if self.engine.transcript and not run.options.dry_run:
                turns = run.snapshot.redactor.every_text(self.engine.transcript[1:])
                save_exchange(run.workspace, run.operation.event.number, [self.engine.transcript[0], *turns])
        return editor

    def commit(self, editor: Editor, ending: Status | None) -> None:
        """`ending` is given for the dream's last commit, which carries its report."""
        if self._model and editor.has_kept_nothing:
            cause = "had every edit refused on" if editor.has_failed_edits else "was asked twice, and kept nothing of"
            self._run.raise_alarm(_left_out(f"{self._run.model} {cause}", editor.batch.passages))
        if self._run.operation.refresh():
            editor = self._replayed(editor)
        try:
            self._write(editor, ending)
        except Unsafe as unsafe:
            # One bad edit that the tools let through must not cost the whole batch, tonight and every night after.
            dropped = unsafe_edits(len(editor.applied), lambda without: self._is_safe(self._replayed(editor, without)))
            if not dropped:
                raise
            self._run.refused += unsafe.violations
            self._write(self._replayed(editor, dropped), ending)

    def _replayed(self, editor: Editor, without: Collection[int] = ()) -> Editor:
        fresh = self.editor(editor.batch)
        replay(editor, fresh, without)
        return fresh

    def _is_safe(self, editor: Editor) -> bool:
        tend(editor)
        trial = copy(self._run.operation)
        trial.dry_run = True
        try:
            trial.commit(editor.draft, editor.claims)
        except Unsafe:
            return False
        return True

    def _write(self, editor: Editor, ending: Status | None) -> None:
        run, operation = self._run, self._run.operation
        count_repeats(editor, [passage for passage in run.backlog.confirmations if passage not in run.read])
        if editor.staged and ending:
            promote(editor, editor.staged)
        tend(editor)
        judged = (passage for passage in editor.batch.passages if passage.key not in editor.unread)
        read = run.read.union(judged, run.backlog.confirmations, self._set_aside)
        gained = run.backlog.gains(read)
        operation.reversal.read = run.backlog.to_unread(read)
        operation.reversal.markers = plan_markers(run.workspace, run.backlog.finished(read)) if ending else []
        warnings = list(dict.fromkeys(map(run.snapshot.redactor, run.warnings + editor.warnings)))
        after = replace(run, draft=editor.draft, read=read, status=ending or Status.PARTIAL, warnings=warnings)

        def report(event: Event) -> str:
            _describe(event, after, editor)
            return dream_log_report(story_of(after, event)) if ending else ""

        editor.draft.index.last_dream = operation.event.at.isoformat()
        editor.draft.index.stats["insights"] = list(dict.fromkeys(editor.insights + operation.event.insights))[:3]
        operation.commit(
            editor.draft,
            editor.claims,
            report=report,
            state=self._state(ending),
            ledger=self._ledger(gained),
            also=state_writes(run.workspace, {STAGED: dump(editor.staged)} if editor.staged else {}),
        )
        run.draft, run.read, run.status, run.warnings = after.draft, read, after.status, warnings
        self._losses_left, self._staged = editor.losses_left, editor.staged
        if ending and not run.options.dry_run:
            close_logs(run.snapshot, run.backlog, read, run.snapshot.ledger, operation.reversal.markers)

    def stop(self, failure: Failure) -> None:
        """End early. Batches already committed stay, and get their report."""
        run = self._run
        has_work = run.operation.commits > 0
        run.failure = failure
        run.refused += failure.violations if isinstance(failure, Unsafe) else []
        ending = Status.PARTIAL if has_work and isinstance(failure, LimitReached) else Status.FAILED
        if run.options.dry_run or not is_unfinished(run.workspace):
            with contextlib.suppress(Failure, OSError):
                if has_work:
                    self.commit(self.editor(Batch(run.mode)), ending)
                elif not run.options.dry_run:
                    save(run.workspace, STATE, self._state(ending))
        if not has_work:
            run.draft = run.snapshot.draft()
        run.status = ending

    def estimate(self, batches: Sequence[Batch]) -> Estimate:
        if not batches or not isinstance(self.engine, ModelEngine):
            return Estimate(0, 0, 0, 0.0)
        run = self._run
        return self.engine.estimate(batches, Editor(run.snapshot, run.draft, Batch(run.mode), run.catalog, 0))

    def _state(self, ending: Status | None) -> State:
        run = self._run
        state = structs.replace(run.snapshot.state, language=run.language)
        if ending is Status.FAILED:
            state.last_failure = (
                run.snapshot.redactor(f"{run.workspace.today}: {run.failure}").encode("utf-8", "ignore").decode()
            )
        elif ending:
            state.note_night(run.workspace.today)
            state.last_dream = run.operation.event.at
            state.has_dreamed |= ending is Status.DREAMED
            state.named_strays = list(run.snapshot.strays)
            state.rescan_offered |= run.offers_rescan
        return state

    def _ledger(self, gained: dict[str, Read]) -> Ledger:
        judged = (file for file in gained if self._run.backlog.logs[file].waiting)
        return self._run.backlog.ledger.with_read(gained, by_offline=() if self._model else judged)


def _left_out(what: str, passages: Sequence[Passage], by_line: bool = False) -> str:
    """Names passages that count as read although nothing came of them, and how to have them read again."""
    logs = list(dict.fromkeys(passage.file for passage in passages))
    places = [passage.source for passage in passages] if by_line else logs
    named = ", ".join(places[:3]) + (f" and {len(places) - 3} more" if places[3:] else "")
    count = "" if by_line else f"{len(passages)} passage(s) in "
    again = f"--reread {shlex.quote(logs[0])}` (or `--rescan` for all logs)"
    return f"{what} {count}{named}. To try again, perhaps with another `--model`: `autodream run {again}."


def _describe(event: Event, run: Run, editor: Editor) -> None:
    event.insights = editor.draft.index.stats["insights"]
    event.reflection = editor.reflection or event.reflection
    event.refused = [
        {"rule": rule, "message": run.snapshot.redactor(message)} for rule, message in dict.fromkeys(run.refused)
    ]
    event.warnings = run.warnings
    event.details = dream_record(editor.draft, event.changes, editor.details)
