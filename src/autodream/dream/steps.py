"""The steps that the pipeline takes for each batch: think, commit, or stop."""

import contextlib
from collections.abc import Collection, Sequence
from copy import copy, deepcopy
from dataclasses import replace

from msgspec import structs

from autodream.dream.batch import Batch
from autodream.dream.deep.promotion import promote
from autodream.dream.deep.record import dream_record
from autodream.dream.editor import Editor
from autodream.dream.engine import Engine, ModelEngine
from autodream.dream.limits import LimitReached, Meter
from autodream.dream.offline.engine import OfflineEngine
from autodream.dream.placement import is_off_limits
from autodream.dream.references import count_repeats, count_search_hits
from autodream.dream.replay import replay, unsafe_edits
from autodream.dream.run import Run, Status
from autodream.dream.telling import story_of
from autodream.dream.templates import ensure_page, set_up
from autodream.dream.upkeep import tend
from autodream.dream.watching import Estimate
from autodream.errors import Failure, Unsafe
from autodream.memory.dream_log import count_dreams
from autodream.memory.masking import mask
from autodream.models.protocol import Model
from autodream.reports.messages import dream_log_report
from autodream.store.commit import state_writes
from autodream.store.history import Event, save_exchange
from autodream.store.journal import is_unfinished
from autodream.store.ledger import Ledger
from autodream.store.marking import close_logs, plan_markers
from autodream.store.staged import STAGED
from autodream.store.state import STATE, State, dump, save
from autodream.verify.rules import loss_allowance


class Steps:
    def __init__(self, run: Run, model: Model | None) -> None:
        self._run, self._model = run, model
        self._meter = Meter(run.workspace.settings, run.seconds)
        self.engine: Engine = ModelEngine(model, self._meter, run.language) if model else OfflineEngine()
        snapshot, event = run.snapshot, run.operation.event
        self._losses_left = loss_allowance(snapshot.files, run.workspace.layout)
        self._is_draft_fresh = True
        self._staged, self._hits = run.staged, run.workspace.search_hits()
        if self._staged:
            run.operation.reversal.state_files[STAGED] = dump(self._staged).decode()
        event.dream = count_dreams(snapshot.files, run.workspace.layout) + 1
        event.mode, event.model, event.usage = run.mode, run.model, self._meter.spent
        run.offers_rescan = bool(model and run.backlog.ledger.offline and not snapshot.state.rescan_offered)

    def editor(self, batch: Batch) -> Editor:
        """A new draft of the files as last read or written, with anything missing set up."""
        run, workspace = self._run, self._run.workspace
        draft = run.draft if self._is_draft_fresh else run.snapshot.draft()
        self._is_draft_fresh = False
        set_up(draft, run.catalog, workspace.settings.categories, workspace.budget)
        if not is_off_limits(workspace.layout.procedures, run.snapshot.off_limits):
            ensure_page(draft, workspace.layout.procedures, run.catalog)
        count_search_hits(draft, self._hits)
        details = dict(run.operation.event.details)
        return Editor(run.snapshot, draft, batch, run.catalog, self._losses_left, deepcopy(self._staged), details)

    def think(self, batch: Batch) -> Editor:
        run, editor = self._run, self.editor(batch)
        try:
            self.engine.think(editor)
        except KeyboardInterrupt:
            raise Failure("Stopped by Ctrl-C. Run the same command to go on from here.") from None
        finally:
            run.refused += editor.refused
            if self.engine.transcript and not run.options.dry_run:
                save_exchange(run.workspace, run.operation.event.number, batch.number, self.engine.transcript)
        return editor

    def commit(self, editor: Editor, ending: Status | None) -> None:
        """`ending` is given for the dream's last commit, which carries its report."""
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
        count_repeats(editor, [passage for passage in run.confirmations if passage.key not in run.read])
        if editor.staged and ending:
            promote(editor, editor.staged)
        tend(editor)
        read = run.read | {p.key for p in (*editor.batch.passages, *run.confirmations) if p.key not in editor.unread}
        gained = run.backlog.keys_by_log(read)
        operation.reversal.read = run.backlog.to_unread(read)
        operation.reversal.markers = plan_markers(run.workspace, run.backlog.finished(read)) if ending else []
        warnings = list(dict.fromkeys(map(mask, run.warnings + editor.warnings)))
        after = replace(run, draft=editor.draft, read=read, status=ending or Status.PARTIAL, warnings=warnings)

        def conclude(event: Event) -> str:
            _describe(event, after, editor)
            return dream_log_report(story_of(after, event)) if ending else ""

        editor.draft.index.last_dream = operation.event.at.isoformat()
        editor.draft.index.stats["insights"] = list(dict.fromkeys(editor.insights + operation.event.insights))[:3]
        operation.commit(
            editor.draft,
            editor.claims,
            report=conclude,
            state=self._state(ending),
            ledger=self._ledger(gained),
            also=state_writes(run.workspace, {STAGED: dump(editor.staged)} if editor.staged else {}),
        )
        run.draft, run.read, run.status, run.warnings = after.draft, read, after.status, warnings
        self._losses_left, self._staged = editor.losses_left, editor.staged
        if ending and not run.options.dry_run:
            close_logs(run.workspace, run.backlog, read, run.snapshot.ledger, operation.reversal.markers)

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
            state.last_failure = mask(f"{run.workspace.today}: {run.failure}").encode("utf-8", "ignore").decode()
        elif ending:
            state.note_night(run.workspace.today)
            state.last_dream = run.operation.event.at
            state.has_dreamed |= ending is Status.DREAMED
            state.rescan_offered |= run.offers_rescan
        return state

    def _ledger(self, gained: dict[str, set[str]]) -> Ledger:
        judged = (file for file in gained if self._run.backlog.logs[file].waiting)
        return self._run.backlog.ledger.with_read(gained, by_offline=() if self._model else judged)


def _describe(event: Event, run: Run, editor: Editor) -> None:
    event.insights = editor.draft.index.stats["insights"]
    event.reflection = editor.reflection or event.reflection
    event.refused = [{"rule": rule, "message": mask(message)} for rule, message in dict.fromkeys(run.refused)]
    event.warnings = run.warnings
    event.details = dream_record(editor.draft, event.changes, editor.details)
