"""The engine that asks a model: batches that fit its context, and one conversation for each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from msgspec import structs

from autodream.edits.applying import open_editor, proposal_of
from autodream.edits.batch import Assignment, Batch, Mode, Proposal, Remarks, in_chunks
from autodream.edits.edit import Doubted
from autodream.edits.editor import Editor
from autodream.edits.tools.base import Tool
from autodream.engines.limits import Meter, cost_of
from autodream.engines.loop import ToolLoop
from autodream.engines.mending import Rejected, reviewed
from autodream.engines.prompts import render_prompt
from autodream.engines.protocol import Estimate
from autodream.engines.reading import left_out
from autodream.engines.review import Reviewer
from autodream.engines.toolbox import tools_for
from autodream.engines.view import page_lines, passage_sizes
from autodream.errors import Violation, as_failure
from autodream.logs.passage import Passage
from autodream.memory.conventions import is_cluttered
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.memory import Memory
from autodream.models.protocol import Model, PromptCut, Request, Usage
from autodream.store.settings import Settings
from autodream.text.phrases import Phrases
from autodream.verify.change import Budget

_INSTRUCTION_TOKENS = 2800
_LARGEST_BATCH = 24_000  # tokens; more than this, and one reply cannot hold all the calls
_LARGEST_REPLY = 16_000
_SMALLEST_CONTEXT = 5000  # that holds the instructions, a few passages and a reply
_REPLY_SHARE, _REVIEW_SHARE = 0.35, 0.5  # of a batch's material, for estimates
_VERDICT_TOKENS = 50


class ModelEngine:
    def __init__(self, model: Model, settings: Settings, seconds: float, reviewer: Model | None = None) -> None:
        self.name = model.name
        self._model, self._meter = model, Meter(settings, seconds)
        self._reviewer = Reviewer(reviewer or model, self._meter) if settings.check_meaning else None
        self._fit_to_context()

    def shrink(self, cut: PromptCut) -> str:
        models = [self._model, *([self._reviewer.model] if self._reviewer else [])]
        namesakes = [model for model in models if model.name == cut.model]
        context = min(model.context_tokens for model in namesakes)
        # Ollama cuts a prompt to its context or, in later versions, to half of it.
        if min(2 * cut.seen, context - 1) < _SMALLEST_CONTEXT:
            raise cut
        for model in namesakes:
            model.context_tokens = max(_SMALLEST_CONTEXT, min(2 * cut.seen, context // 2))
        self._fit_to_context()
        return "The server cut a prompt, so smaller batches were sent. Set contextTokens to its real context."

    def _fit_to_context(self) -> None:
        context = self._model.context_tokens
        self._reply_tokens = min(_LARGEST_REPLY, context // 5)
        room = max(400, context - self._reply_tokens - _INSTRUCTION_TOKENS)
        # What is left over holds related entries, and the calls of a first reply if a second is needed.
        self._batch_tokens, self._memory_tokens = min(_LARGEST_BATCH, room * 35 // 100), room * 35 // 100
        if self._reviewer:
            self._batch_tokens = min(self._batch_tokens, self._reviewer.model.context_tokens // 2)
        self._related_chars = room // 3

    def plan(self, mode: Mode, passages: Sequence[Passage], memory: Memory) -> list[Batch]:
        """Memory is gone over first, so that the logs find room in it."""
        count, main, settings = self._model.count_tokens, memory.layout.main, self._meter.settings
        text = memory.text_of(main)
        tidies = mode is Mode.FIRST and (
            is_cluttered(text) or not Budget(settings.max_chars, settings.max_lines).holds(text)
        )
        is_review = (mode is Mode.FULL or tidies) and bool(memory.index.notes)
        paths = [path for path in memory.paths(*ENTRY_ROLES) if mode is Mode.FULL or (tidies and path == main)]
        if is_review and self._fits("\n".join(page_lines(memory, main, with_kinds=True))):
            paths.remove(main)  # which is shown whole in any case
        entries = [entry for path in paths for entry in memory.entries(path) if not entry.record.is_reading]
        sizes = passage_sizes(passages, count)
        reads = list(in_chunks(passages, sizes.__getitem__, self._batch_tokens, lambda p: (p.file, p.heading)))
        chunks = in_chunks(
            entries, lambda e: count(e.text) + 8, self._batch_tokens, lambda e: (e.path, *e.block.headings[:2])
        )
        reviews = list(chunks) or ([[]] if is_review else [])
        batches = [
            Batch(
                mode,
                (),
                [entry.id for entry in chunk],
                tidies=tidies,
                leaves_review=later[0].path == main if later else False,
            )
            for chunk, later in zip_longest(reviews, reviews[1:])
        ]
        left = self._batch_tokens - sum(count(entry.text) + 8 for chunk in reviews[-1:] for entry in chunk)
        if batches and reads and sum(map(sizes.__getitem__, reads[0])) <= left:
            batches[-1] = replace(batches[-1], passages=reads.pop(0))
        batches += [Batch(mode, read) for read in reads]
        return [replace(batch, number=number, total=len(batches)) for number, batch in enumerate(batches, 1)]

    def propose(self, assignment: Assignment) -> Proposal:
        editor = open_editor(assignment)
        failure: Exception | None = None
        loop = ToolLoop(self._model, self._meter, editor, tools_for(editor))
        rejected: list[Rejected] = []
        try:
            loop.run(request := self.request(editor), reserved=1 if self._reviewer else 0)
            if self._reviewer:
                editor, rejected = reviewed(loop, self._reviewer, request)
        except KeyboardInterrupt as interrupt:
            failure = as_failure(interrupt)
        except Exception as error:  # raised again once the exchange is saved
            failure = error
        unkept = editor.batch.passages if loop.has_kept_nothing else ()
        refusals = loop.unmended
        doubted = [Rejected(tool, no.effect, str(no)) for tool, no in refusals if isinstance(no, Doubted)]
        objections = [(tool, each) for tool, no in refusals for each in no.violations]
        objections += [(edit.tool, edit.violation) for edit in rejected]
        return structs.replace(
            proposal_of(editor),
            remarks=loop.remarks or Remarks(),
            alarms=[left_out(Phrases(editor.catalog), self.name, unkept, True)] if unkept else [],
            refused=[_discreetly(tool, violation) for tool, violation in objections],
            warnings=[refusal.warning for _, refusal in refusals if refusal.warning],
            rejected=[edit.deferred for edit in (*doubted, *rejected)],
            spent=self._meter.spent,
            transcript=loop.transcript,
            failure=failure,
            is_wanted=failure is None,
        )

    def request(self, editor: Editor) -> Request:
        prompt = render_prompt(editor, self._fits, self._related_chars)
        tools = [tool.spec() for tool in tools_for(editor).values()]
        return Request(prompt.instructions, prompt.material, tools, [], self._reply_tokens, self._meter.seconds_left)

    def estimate(self, batches: Sequence[Batch], idle: Assignment) -> Estimate:
        """At one request a batch and one for its review, with memory as large as it may grow."""
        if not batches:
            return Estimate()
        editor = Editor(idle)
        count, records, parts = self._model.count_tokens, editor.draft.index.records, len(batches)
        material = sum(count(passage.text) + 6 for batch in batches for passage in batch.passages)
        material += sum(count(records[entry].summary) + 14 for batch in batches for entry in batch.entries)
        grown = (parts - 1) * self._meter.settings.max_chars // 4
        sent, received = parts * count(self.request(editor).as_text()) + material + grown, int(_REPLY_SHARE * material)
        each = cost_of(self._model, Usage(sent // parts, received // parts), self._meter.settings)
        if not self._reviewer:
            return Estimate(parts, sent, received, each and each * parts)
        checked = count(self._reviewer.request(editor, [], []).as_text()) + int(_REVIEW_SHARE * material / parts)
        review = cost_of(self._reviewer.model, Usage(checked, _VERDICT_TOKENS), self._meter.settings)
        cost = None if each is None or review is None else (each + review) * parts
        return Estimate(2 * parts, sent + checked * parts, received + _VERDICT_TOKENS * parts, cost)

    def _fits(self, text: str) -> bool:
        return self._model.count_tokens(text) <= self._memory_tokens


def _discreetly(tool: Tool, violation: Violation) -> Violation:
    """A refusal may quote what it refuses."""
    return violation._replace(message=f"{tool.tool_name()}, on a private matter") if tool.is_sensitive else violation
