"""One dream, from top to bottom.

snapshot → verify before → for each batch: prompt → model ⇄ tools → upkeep → verify after → commit → report
"""

import contextlib

from autodream.dream.due import dueness
from autodream.dream.run import Options, Run, Status, begin
from autodream.edits.batch import Mode
from autodream.engines.protocol import Unwatched, Watcher
from autodream.errors import Failure
from autodream.models.choice import OFFLINE
from autodream.models.protocol import Model
from autodream.store.access import locked
from autodream.store.commit import check_writable
from autodream.store.disk import encode
from autodream.store.marking import close_logs, plan_markers
from autodream.store.state import LAST_GOOD, LEDGER, PROGRESS, STATE, Progress, save
from autodream.store.workspace import Workspace


def dream(workspace: Workspace, model: Model | None, options: Options, watcher: Watcher | None = None) -> Run:
    """`model` is None for the offline engine. Raises only if the run cannot begin; later failures are in the result."""
    with contextlib.nullcontext() if options.dry_run else locked(workspace):
        run = begin(workspace, model.name if model else OFFLINE, options)
        is_first_night = run.mode is Mode.FIRST and not run.snapshot.state.has_dreamed
        if options.if_due and not dueness(run).is_due:
            run.is_early = True
        elif run.backlog.passages or run.mode is Mode.FULL or is_first_night:
            _consolidate(run, model, watcher or Unwatched())
        elif not options.dry_run:
            _pass_quiet_night(run)
        return run


def _consolidate(run: Run, model: Model | None, watcher: Watcher) -> None:
    from autodream.dream.steps import Steps  # a quiet night needs neither tools nor a parser

    steps = Steps(run, model)
    try:
        if not run.options.dry_run:
            run.warnings += check_writable(run.workspace, [run.workspace.layout.main])
        batches = steps.engine.plan(run.mode, run.backlog.passages, run.draft)
        watcher.planned(len(batches), lambda: steps.estimate(batches))
        for batch in batches:
            _note_progress(run, Progress(done=batch.number - 1, batches=batch.total))
            steps.read(batch, Status.DREAMED if batch is batches[-1] else None)
            watcher.advanced()
        if run.status is not Status.DREAMED:
            steps.conclude()
    except Failure as failure:
        steps.stop(failure)
    finally:
        _note_progress(run, None)


def _pass_quiet_night(run: Run) -> None:
    """Nothing needs judging, so memory is not touched. Logs that held only noise count as read."""
    workspace, backlog, state = run.workspace, run.backlog, run.snapshot.state
    ledger = backlog.ledger.with_read(backlog.gains(()))
    if ledger != run.snapshot.ledger:
        save(workspace, LEDGER, ledger)
    state.note_night(workspace.today)
    if workspace.settings.trigger_threshold.min_sessions is not None:
        state.last_idle_run = workspace.now()
    state.named_strays = list(run.snapshot.strays)
    save(workspace, STATE, state)
    if not run.draft.deleted:
        save(workspace, LAST_GOOD, encode(run.snapshot.files.get(workspace.layout.main, "")))
    close_logs(run.snapshot, backlog, (), ledger, plan_markers(workspace, backlog.finished(())))


def _note_progress(run: Run, progress: Progress | None) -> None:
    if run.options.dry_run:
        return
    with contextlib.suppress(OSError):
        if progress:
            save(run.workspace, PROGRESS, progress)
        else:
            run.workspace.resolve(run.workspace.state_path(PROGRESS)).unlink(missing_ok=True)
