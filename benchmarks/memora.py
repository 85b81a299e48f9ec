"""Weeks of chat in which facts come, change and go: how well does an agent answer from what the dreams kept?"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import choose_model
from autodream.models.protocol import Model
from autodream.store.settings import Settings
from benchmarks.asking import answers, verdicts
from benchmarks.dreaming import Dreamer, KeepOption, ModelOption, scratch
from benchmarks.memora_cases import Case, Question
from benchmarks.quality import CaseOption, MissesFlag

VIEWS = {"MEMORY.md alone": 0, "MEMORY.md and two pages": 2}
RoleOption = Annotated[str | None, typer.Option(metavar="SPEC", help="The model for this role. Default: --model.")]


def memora(
    data: Annotated[Path, typer.Option(exists=True, file_okay=False, help="A case of Memora, or a folder of them.")],
    model: ModelOption = "offline",
    answerer: RoleOption = None,
    judge: RoleOption = None,
    context_tokens: Annotated[int, typer.Option(min=4000, help="Of the model that dreams.")] = 128_000,
    case: CaseOption = None,
    misses: MissesFlag = False,
    keep: KeepOption = None,
) -> None:
    """Dream night by night, then have a model answer from memory and another judge. A kept run resumes."""
    cases = [found for found in Case.all_under(data) if not case or {found.name, found.folder.name} & set(case)]
    if not cases:
        raise typer.BadParameter("no such case is there", param_hint="--data")
    for found in cases:
        with scratch(found.name, keep, may_resume=True) as workspace:
            answering = _model(workspace, answerer or model, "--answerer")
            judging = _model(workspace, judge or model, "--judge")
            print(f"{found.name}: {model} dreams, {answering.name} answers, {judging.name} judges", flush=True)
            _dream(Dreamer(workspace, model), found, context_tokens)
            questions = found.questions()
            given = {view: answers(answering, workspace, questions, pages) for view, pages in VIEWS.items()}
            judged = {view: verdicts(judging, questions, given[view]) for view in VIEWS}
            (workspace / "answers.json").write_text(json.dumps({"answers": given, "yes": judged}), encoding="utf-8")
            for view in VIEWS:
                _print_scores(view, questions, judged[view], misses)


def _model(workspace: Path, spec: str, option: str) -> Model:
    if found := choose_model(open_workspace(workspace), spec):
        return found
    raise typer.BadParameter("offline can dream, but this role takes a model", param_hint=option)


def _dream(dreamer: Dreamer, case: Case, context_tokens: int) -> None:
    dreamer.configure(contextTokens=context_tokens)
    within = single = 0
    for day, text in case.logs().items():
        if (log := dreamer.workspace / "memory" / f"{day}.md").exists():
            continue
        log.write_text(text, encoding="utf-8")
        before = dreamer.requests - dreamer.reviews
        dreamer.dream(day)
        within += dreamer.size <= Settings().max_chars
        single += dreamer.requests - dreamer.reviews - before <= 1
    print(f"  nights {dreamer.dreams}, within budget {within}, with one authoring request {single}")
    dreamer.print_cost()


def _print_scores(view: str, questions: Sequence[Question], yes: Mapping[str, list[int]], misses: bool) -> None:
    scores = defaultdict(list)
    for question in questions:
        scores[question.task].append(100 * question.score(yes[question.id]))
    tasks = {task: mean(values) for task, values in scores.items()}
    listed = ", ".join(f"{task} {score:.1f}" for task, score in tasks.items())
    print(f"  {view}: {listed}; mean {mean(tasks.values()):.1f}", flush=True)
    for question in questions if misses else ():
        for check in question.failed(yes[question.id]):
            print(f"    - {question.id}: {check.text}")
