"""One dream, from top to bottom. Each step takes frozen values and gives new ones.

Night → for each batch: Assignment → engine → review → Proposal → apply → verify and commit → Outcome → Result

A quiet night needs no engine, tool or parser, so those are imported where they are used.
"""

import contextlib
from collections.abc import Collection
from dataclasses import replace

from msgspec import structs

from autodream.dream.night import Night, Options, begin
from autodream.dream.result import Result
from autodream.edits.batch import Batch, Mode, Proposal
from autodream.engines.protocol import Engine, Estimate, Watcher
from autodream.errors import Failure, LimitReached, Unsafe
from autodream.logs.passage import Why
from autodream.memory.dream_log import count_dreams
from autodream.models.addresses import servers_of
from autodream.models.protocol import OFFLINE, Model, Request
from autodream.reports.insights import dream_record
from autodream.reports.messages import dream_log_report
from autodream.reports.outcome import Outcome, Status
from autodream.store.access import locked
from autodream.store.commit import Changeset, check_writable, commit
from autodream.store.history import CALENDAR, last_model, save_exchange
from autodream.store.journal import is_unfinished
from autodream.store.marking import close_logs, plan_markers, record_quiet_night
from autodream.store.pending import FULL_AT
from autodream.store.state import PROGRESS, STAGED, STATE, Progress, State, dump, save
from autodream.store.waiting import visible
from autodream.store.workspace import Workspace
from autodream.text.lines import map_texts

_FAILURES_KEPT = 30


def dream(workspace: Workspace, model: Model | None, options: Options, watcher: Watcher | None = None) -> Result:
    """`model` is None for the offline engine. Raises only if the run cannot begin; later failures are in the result."""
    try:
        outcome = run_night(workspace, model, options, watcher)
    except Unsafe:
        _refresh_dashboard(workspace, options)
        raise
    if outcome.has_written or not outcome.is_early:
        _refresh_dashboard(workspace, options)
    level = str(outcome.memory.index.config.get("notificationLevel")) if options.unattended else options.level
    return Result.of(outcome, level)


def _refresh_dashboard(workspace: Workspace, options: Options) -> None:
    if not options.dry_run and (workspace.root / workspace.layout.dashboard).exists():
        from autodream.reports.dashboard.page import refresh_dashboard

        refresh_dashboard(workspace)


def run_night(workspace: Workspace, model: Model | None, options: Options, watcher: Watcher | None = None) -> Outcome:
    with contextlib.nullcontext() if options.dry_run else locked(workspace):
        night = begin(workspace, options, for_a_model=model is not None)
        if options.if_due and not night.dueness.is_due:
            return replace(_pass_time(night, night.outset(model)), is_early=True)
        if not night.is_quiet:
            return _consolidate(night, model, watcher or Watcher())
        outcome = _pass_time(night, night.outset(model))
        if not options.dry_run:
            record_quiet_night(outcome.snapshot, night.backlog, is_whole=not outcome.memory.deleted)
        return outcome


def estimate(night: Night, model: Model | None) -> Estimate:
    engine = _engine(night, model)
    batches = engine.plan(night.mode, night.backlog.passages, night.memory)
    return engine.estimate(batches, night.assignment(night.outset(model), Batch(night.mode)))


def first_request(night: Night, model: Model) -> Request:
    from autodream.edits.applying import open_editor
    from autodream.engines.model import ModelEngine

    engine = ModelEngine(model, night.snapshot.workspace.settings, night.seconds)
    batches = engine.plan(night.mode, night.backlog.passages, night.memory) or [Batch(night.mode)]
    return engine.request(open_editor(night.assignment(night.outset(model), batches[0])))


def _engine(night: Night, model: Model | None) -> Engine:
    settings = night.snapshot.workspace.settings
    if model is None:
        from autodream.engines.offline.engine import OfflineEngine

        return OfflineEngine(settings, night.seconds)
    from autodream.engines.model import ModelEngine

    return ModelEngine(model, settings, night.seconds, night.options.reviewer)


def _pass_time(night: Night, outset: Outcome) -> Outcome:
    """What the calendar does without an engine. It is no dream, but can be undone like one."""
    if not night.has_time_passed:
        return outset
    from autodream.edits.applying import apply_calendar

    edited = apply_calendar(night.assignment(outset, Batch(Mode.LITE)))
    changeset = Changeset.of(outset.operation.recording(action=CALENDAR), edited.draft, edited.files)
    if not changeset.operation.event.diff:
        return outset.with_warnings(edited.warnings)
    return replace(outset, operation=commit(changeset), memory=edited.draft).with_warnings(edited.warnings)


def _consolidate(night: Night, model: Model | None, watcher: Watcher) -> Outcome:
    from autodream.engines.reading import Reader

    workspace, engine, outcome = night.snapshot.workspace, _engine(night, model), _started(night, model)
    try:
        outcome = outcome.with_warnings(
            [] if night.options.dry_run else check_writable(workspace, [workspace.layout.main])
        )
        _check_queue(outcome)
        batches = engine.plan(night.mode, night.backlog.passages, night.memory)
        watcher.planned(len(batches), lambda: engine.estimate(batches, night.assignment(outcome, Batch(night.mode))))
        _note_progress(night, Progress(batches=len(batches)))

        def plan_again() -> list[Batch]:
            return engine.plan(night.mode, [p for p in night.backlog.passages if p not in outcome.read], outcome.memory)

        reader = Reader(engine, lambda batch: night.assignment(outcome, batch), plan_again)  # with the latest outcome
        for proposal in reader.proposals(night.mode, batches, bool(night.snapshot.state.last_failure)):
            outcome = _with_exchange(outcome, proposal)
            if proposal.is_wanted:
                outcome = _commit_what_is_safe(night, outcome, proposal, Status.DREAMED if proposal.is_last else None)
                _note_progress(night, Progress(done=proposal.batch.number, batches=proposal.batch.total))
                watcher.reached(proposal.batch.number)
                if not proposal.is_last:
                    _check_queue(outcome)
    except Failure as failure:
        outcome = _stop(night, outcome, failure)
    finally:
        _note_progress(night, None)
    if outcome.has_written and not is_unfinished(workspace):
        with contextlib.suppress(Failure):
            close_logs(outcome.snapshot, outcome.backlog, outcome.read, outcome.operation.reversal.markers)
    return outcome


def _check_queue(outcome: Outcome) -> None:
    snapshot = outcome.snapshot
    if snapshot.workspace.settings.approval != "never" and len(snapshot.pending.items) >= FULL_AT:
        held = sum(item.kind == "held" for item in visible(snapshot, outcome.memory.index))
        if held >= FULL_AT:
            raise LimitReached(snapshot.words("queue.full", number=held))


def _started(night: Night, model: Model | None) -> Outcome:
    snapshot, outset = night.snapshot, night.outset(model)
    operation = outset.operation.recording(dream=count_dreams(snapshot.files, night.memory.layout) + 1)
    if snapshot.workspace.settings.promotion == "gated":
        operation = operation.undone_by(state_files={STAGED: dump(snapshot.staged).decode()})
    outset = replace(outset, operation=operation, servers=servers_of(model, night.options.reviewer))
    if model is None or not hasattr(model, "server") or model.name == snapshot.state.last_model:
        return outset
    from autodream.engines.limits import unknown_price

    return outset.with_warnings(filter(None, [unknown_price(model, snapshot.workspace.settings)]))


def _with_exchange(outcome: Outcome, proposal: Proposal) -> Outcome:
    """What a proposal cost and what was refused count even if it is never committed."""
    if proposal.transcript and not outcome.operation.dry_run:
        prompt, *turns = proposal.transcript
        save_exchange(
            outcome.snapshot.workspace, outcome.event.number, [prompt, *map_texts(turns, outcome.snapshot.redactor)]
        )
    operation = outcome.operation.recording(usage=proposal.spent or outcome.event.usage)
    return replace(outcome, operation=operation).with_refusals(proposal.refused)


def _commit_what_is_safe(night: Night, outcome: Outcome, proposal: Proposal, ending: Status | None) -> Outcome:
    """Without any edits that the verifier stops. `ending` is given for the last commit, which carries the report."""
    from autodream.edits.applying import unsafe_edits

    outcome = replace(outcome, operation=outcome.operation.refreshed())
    trial = replace(outcome, operation=replace(outcome.operation, dry_run=True))

    def is_safe(without: Collection[int]) -> bool:
        with contextlib.suppress(Unsafe):
            return bool(_apply_and_commit(night, trial, proposal.without(without), None))
        return False

    try:
        return _apply_and_commit(night, outcome, proposal, ending)
    except Unsafe as unsafe:
        # One bad edit that the tools let through must not cost the whole batch, tonight and every night after.
        if not (dropped := unsafe_edits(len(proposal.edits), is_safe)):
            raise
        return _apply_and_commit(night, outcome.with_refusals(unsafe.violations), proposal.without(dropped), ending)


def _apply_and_commit(night: Night, before: Outcome, proposal: Proposal, ending: Status | None) -> Outcome:
    from autodream.edits.applying import apply_proposal
    from autodream.reports.contradictions import contradictions

    repeats = [passage for passage in before.backlog.confirmations if passage not in before.read]
    edited = apply_proposal(night.assignment(before, proposal.batch), proposal, repeats, bool(ending))
    changeset = Changeset.of(before.operation, edited.draft, edited.files)

    judged = (passage for passage in proposal.batch.passages if passage.key not in edited.unread)
    read = before.read.union(judged, repeats, proposal.declined)
    backlog = replace(before.backlog, unseen=before.backlog.unseen | dict.fromkeys(proposal.declined, Why.DECLINED))
    after = replace(before, memory=edited.draft, backlog=backlog, read=read, losses=edited.losses)
    after = replace(after, waiting=[w for w in edited.pending.items if w.number >= night.snapshot.pending.next_number])
    after = after.with_warnings(edited.warnings, proposal.alarms).with_refusals(edited.refused)
    after = after.with_lapsed(edited.lapsed)
    outside = contradictions(before.snapshot, changeset.operation.event.changes) if ending else []
    after = replace(after.with_warnings(outside), alarms=(*after.alarms, *outside))
    ledger = backlog.ledger_after(read)
    operation = changeset.operation.recording(
        insights=edited.draft.index.stats["insights"],
        reflection=proposal.remarks.reflection or before.event.reflection,
        refused=[violation._asdict() for violation in after.refused],
        warnings=list(after.warnings),
        details=dream_record(edited.draft, changeset.operation.event.changes, edited.details),
    ).undone_by(
        read=backlog.to_unread(read),
        markers=plan_markers(before.snapshot.workspace, backlog.finished(read), ledger) if ending else [],
    )
    after = replace(after, operation=operation, status=ending or Status.PARTIAL)

    committed = commit(
        structs.replace(changeset, operation=operation),
        edited.claims,
        report=dream_log_report(after) if ending else "",
        state=_state(after, ending),
        ledger=ledger,
        staged=edited.staged,
        pending=edited.pending,
        account=edited.account,
    )
    return replace(after, operation=committed)


def _stop(night: Night, outcome: Outcome, failure: Failure) -> Outcome:
    """End early. Batches already committed stay, and get their report."""
    workspace, has_work = night.snapshot.workspace, outcome.operation.commits > 0
    ending = Status.PARTIAL if has_work and isinstance(failure, LimitReached) else Status.FAILED
    outcome = replace(outcome, status=ending, failure=failure)
    outcome = outcome.with_refusals(failure.violations if isinstance(failure, Unsafe) else ())
    if night.options.dry_run or not is_unfinished(workspace):
        with contextlib.suppress(Failure, OSError):
            if has_work:
                return _commit_what_is_safe(night, outcome, Proposal(Batch(night.mode)), ending)
            if not night.options.dry_run:
                save(workspace, STATE, _state(outcome, ending))
    return outcome


def _state(outcome: Outcome, ending: Status | None) -> State:
    snapshot, today = outcome.snapshot, outcome.memory.today
    state = structs.replace(snapshot.state, language=outcome.language)
    if outcome.event.model == OFFLINE:
        state.last_model = last_model(snapshot.workspace, state)
    elif ending is not Status.FAILED and outcome.event.usage.requests:
        state = state.having_used(outcome.event.model, outcome.servers)
    if ending is Status.FAILED:
        state.last_failure = f"{today}: {outcome.failed_night.detail}"
        state.failures = [*state.failures, outcome.failed_night][-_FAILURES_KEPT:]
    elif ending:
        state = state.after_night(today)
        state.last_dream, state.named_strays = outcome.event.at, list(snapshot.strays)
        state.set_aside = list(outcome.set_aside)
        state.has_dreamed |= ending is Status.DREAMED
    return state


def _note_progress(night: Night, progress: Progress | None) -> None:
    workspace = night.snapshot.workspace
    with contextlib.suppress(OSError):
        if progress and not night.options.dry_run:
            save(workspace, PROGRESS, progress)
        elif not night.options.dry_run:
            workspace.resolve(workspace.state_path(PROGRESS)).unlink(missing_ok=True)
