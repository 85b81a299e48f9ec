"""Long conversations as daily logs.

LoCoMo is by Maharana et al. (github.com/snap-research/locomo), under CC BY-NC 4.0, so its data is not included.
"""

import json
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.baselines import BASELINES
from benchmarks.dreaming import Dreamer, KeepOption, ModelOption, scratch
from benchmarks.retention import BUDGET, Conversation


def locomo(
    data: Annotated[Path, typer.Option(exists=True, dir_okay=False, help="LoCoMo's JSON file.")],
    model: ModelOption = "offline",
    conversation: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this one, as in conv-26.")] = None,
    baselines: Annotated[bool, typer.Option("--baselines", help="Also score the baselines.")] = False,
    keep: KeepOption = None,
) -> None:
    """How many of LoCoMo's answers survive in a MEMORY.md of 12,000 characters."""
    samples = {sample["sample_id"]: sample for sample in json.loads(data.read_bytes())}
    if set(conversation or ()) - set(samples):
        raise typer.BadParameter(f"the file holds {', '.join(samples)}", param_hint="--conversation")
    conversations = [Conversation(samples[name]) for name in conversation or samples]
    memories = [_dream_on(each, model, keep) for each in conversations]
    _print_retention(model, conversations, memories)
    for baseline in BASELINES if baselines else ():
        _print_retention(baseline.__name__, conversations, [baseline(each) for each in conversations])


def _dream_on(conversation: Conversation, model: str, keep: Path | None) -> str:
    with scratch(conversation.id, keep) as workspace:
        for day, texts in conversation.logs.items():
            log = f"# {day}\n\n" + "".join(f"- {text}\n" for text in texts)
            (workspace / "memory" / f"{day}.md").write_text(log, encoding="utf-8")
        dreamer = Dreamer(workspace, model)
        dreamer.configure(maxChars=BUDGET)
        dreamer.dream(max(conversation.logs) + timedelta(days=1))
        _print_retention(conversation.id, [conversation], [dreamer.memory])
        dreamer.print_cost()
        return dreamer.memory


def _print_retention(title: str, conversations: Sequence[Conversation], memories: Sequence[str]) -> None:
    def share(anchored: bool) -> str:
        kept = sum(each.retained(memory, anchored) for each, memory in zip(conversations, memories, strict=True))
        eligible = sum(len(each.eligible[anchored]) for each in conversations)
        return f"{kept}/{eligible} ({kept / eligible:.1%})"

    print(f"{title}: anchored {share(True)}, plain {share(False)}", flush=True)
