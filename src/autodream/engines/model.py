"""The engine that asks a model: batches that fit its context, and one conversation for each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from msgspec import structs

from autodream.edits.applying import open_editor, proposal_of
from autodream.edits.batch import Assignment, Batch, Mode, Proposal, Remarks
from autodream.edits.editor import Editor
from autodream.engines.limits import Meter
from autodream.engines.loop import ToolLoop
from autodream.engines.prompts import render_prompt
from autodream.engines.protocol import Estimate
from autodream.engines.reading import left_out
from autodream.engines.toolbox import tools_for
from autodream.engines.view import page_lines, passage_sizes
from autodream.errors import as_failure
from autodream.logs.passage import Passage
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.memory import Memory
from autodream.models.protocol import Model, Request, Usage
from autodream.store.settings import Settings

Item = TypeVar("Item")

_INSTRUCTION_TOKENS = 2800
_LARGEST_BATCH = 16_000  # tokens; more than this, and one reply cannot hold all the calls
_LARGEST_REPLY = 16_000
_REPLY_SHARE = 0.35  # of a batch's material, for estimates


class ModelEngine:
    def __init__(self, model: Model, settings: Settings, seconds: float) -> None:
        self.name = model.name
        self._model, self._meter = model, Meter(settings, seconds)
        self._reply_tokens = min(_LARGEST_REPLY, model.context_tokens // 5)
        room = max(400, model.context_tokens - self._reply_tokens - _INSTRUCTION_TOKENS)
        # What is left over holds related entries, and the calls of a first reply if a second is needed.
        self._batch_tokens, self._memory_tokens = min(_LARGEST_BATCH, room * 35 // 100), room * 35 // 100

    def plan(self, mode: Mode, passages: Sequence[Passage], memory: Memory) -> list[Batch]:
        count = self._model.count_tokens
        to_review = []
        if mode is Mode.FULL:
            shows_main = self._fits("\n".join(page_lines(memory, memory.layout.main, with_kinds=True)))
            paths = [path for path in memory.paths(*ENTRY_ROLES) if path != memory.layout.main or not shows_main]
            to_review = [entry for path in paths for entry in memory.entries(path)]
        share = self._batch_tokens // 2 if passages and to_review else self._batch_tokens
        reads = in_chunks(passages, passage_sizes(passages, count).__getitem__, share, lambda passage: passage.file)
        reviews = in_chunks(to_review, lambda entry: count(entry.text) + 14, share, lambda entry: entry.path)
        parts = list(zip_longest(reads, ([entry.id for entry in chunk] for chunk in reviews), fillvalue=()))
        if mode is Mode.FULL and not parts and memory.main.entries:
            parts = [((), ())]
        return [Batch(mode, read, review, number, len(parts)) for number, (read, review) in enumerate(parts, 1)]

    def propose(self, assignment: Assignment) -> Proposal:
        editor = open_editor(assignment)
        failure: Exception | None = None
        loop = ToolLoop(self._model, self._meter, editor, tools_for(editor.batch.mode, self._meter.settings))
        try:
            loop.run(self.request(editor))
        except KeyboardInterrupt as interrupt:
            failure = as_failure(interrupt)
        except Exception as error:  # raised again once the exchange is saved
            failure = error
        cause = "had every edit refused on" if loop.has_failed_edits else "was asked twice, and kept nothing of"
        return structs.replace(
            proposal_of(editor),
            remarks=loop.remarks or Remarks(),
            alarms=[left_out(f"{self.name} {cause}", editor.batch.passages)] if loop.has_kept_nothing else [],
            refused=loop.refused,
            spent=self._meter.spent,
            transcript=loop.transcript,
            failure=failure,
            is_wanted=failure is None,
        )

    def request(self, editor: Editor) -> Request:
        prompt = render_prompt(editor, self._fits)
        tools = [tool.spec() for tool in tools_for(editor.batch.mode, self._meter.settings).values()]
        return Request(prompt.instructions, prompt.material, tools, [], self._reply_tokens, self._meter.seconds_left)

    def estimate(self, batches: Sequence[Batch], idle: Assignment) -> Estimate:
        """At one request a batch, with memory as large as it may grow."""
        if not batches:
            return Estimate()
        editor = Editor(idle)
        count, records, parts = self._model.count_tokens, editor.draft.index.records, len(batches)
        material = sum(count(passage.text) + 6 for batch in batches for passage in batch.passages)
        material += sum(count(records[entry].summary) + 14 for batch in batches for entry in batch.entries)
        grown = (parts - 1) * self._meter.settings.max_chars // 4
        sent, received = parts * count(self.request(editor).as_text()) + material + grown, int(_REPLY_SHARE * material)
        each = self._meter.cost_of(self.name, Usage(sent // parts, received // parts))
        return Estimate(parts, sent, received, each and each * parts)

    def _fits(self, text: str) -> bool:
        return self._model.count_tokens(text) <= self._memory_tokens


def in_chunks(
    items: Sequence[Item], size: Callable[[Item], int], limit: int, file: Callable[[Item], str]
) -> Iterator[list[Item]]:
    """Runs of about equal size within the limit, cut between files where that is possible."""
    sizes = list(map(size, items))
    target = sum(sizes) / max(1, -(-sum(sizes) // limit))
    chunk: list[Item] = []
    used = 0
    for item, needed in zip(items, sizes, strict=True):
        if chunk and (used + needed > limit or (used > target and file(item) != file(chunk[-1]))):
            yield chunk
            chunk, used = [], 0
        chunk.append(item)
        used += needed
    if chunk:
        yield chunk
