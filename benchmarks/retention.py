"""How many answers to LoCoMo's questions survive in a MEMORY.md, with no judge.

An entry holds an answer when it has at least 80% of the answer's content tokens. The anchored score also wants one
topic word of the question in that entry, which removes most lucky hits on answers such as "2" or "May 2023".
Only questions that some line of the logs answers are counted.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

BUDGET = 12_000
_ENOUGH = 0.8
_LONGEST_ENTRY = 600  # longer ones are scored in pieces, so one giant line gains little
_LAST_ANSWERABLE_CATEGORY = 4
_STOP_WORDS = """a about after all also am an and any are as at be because been before being but by can could did do
does for from had has have he her hers him his how i if in into is it its just me my no not of on or our s she so some
such t than that the their them then there these they this those to too up us very was we were what when where which
while who whom why will with would yes you your"""
_STOP = frozenset(_STOP_WORDS.split())

Tokens = frozenset[str]


@dataclass(frozen=True)
class Question:
    answer: Tokens
    topic: Tokens

    def is_held_by(self, entry: Tokens, anchored: bool) -> bool:
        return len(self.answer & entry) >= _ENOUGH * len(self.answer) and (not anchored or bool(self.topic & entry))


class Conversation:
    """The mixed variant: a day's log holds the turns of the chat, then the data set's observations on them."""

    def __init__(self, sample: dict[str, Any]) -> None:
        self.id: str = sample["sample_id"]
        self.logs = _daily_logs(sample)
        self.lines = [f"- {text} ({day})" for day, texts in self.logs.items() for text in texts]
        names = tokens("{speaker_a} {speaker_b}".format_map(sample["conversation"]))
        asked = [
            Question(answer, tokens(qa["question"]) - names - answer)
            for qa in sample["qa"]
            if qa["category"] <= _LAST_ANSWERABLE_CATEGORY and (answer := tokens(str(qa["answer"])))
        ]
        self.eligible = {anchored: _answered(asked, "\n".join(self.lines), anchored) for anchored in (False, True)}

    def retained(self, memory: str, anchored: bool) -> int:
        """Comments use up the budget, but hold no answers."""
        return len(_answered(self.eligible[anchored], memory[:BUDGET], anchored))


def tokens(text: str) -> Tokens:
    """ISO dates are spelled out so that they can match "7 May 2023"."""
    words = re.findall(r"[^\W_]+", re.sub(r"\b\d{4}-\d{2}-\d{2}\b", _spell_date, text).lower())
    return frozenset(_stem(word) for word in words if word not in _STOP)


def _spell_date(match: re.Match[str]) -> str:
    try:
        day = date.fromisoformat(match[0])
    except ValueError:
        return match[0]
    return f"{day.day} {day:%B %Y}"


def _stem(word: str) -> str:
    for suffix in ("ing", "ed", "es", "s", "e"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3:
            return word[: -len(suffix)]
    return word


def _daily_logs(sample: dict[str, Any]) -> dict[date, list[str]]:
    talk = sample["conversation"]
    logs: dict[date, list[str]] = {}
    for key in filter(re.compile(r"session_\d+").fullmatch, talk):
        day = datetime.strptime(talk[f"{key}_date_time"], "%I:%M %p on %d %B, %Y").date()
        texts = [f"{turn['speaker']}: {turn['text']}" for turn in talk[key]]
        texts += [fact[0] for facts in sample["observation"].get(f"{key}_observation", {}).values() for fact in facts]
        logs.setdefault(day, []).extend(" ".join(text.split()) for text in texts)
    return dict(sorted(logs.items()))


def _answered(questions: Sequence[Question], markdown: str, anchored: bool) -> list[Question]:
    visible = re.sub(r"<!--.*?-->", "", markdown, flags=re.S)
    lines = re.sub(r"\n[ \t]+(?![-*+ \t])", " ", visible).splitlines()
    entries = [tokens(line[at : at + _LONGEST_ENTRY]) for line in lines for at in range(0, len(line), _LONGEST_ENTRY)]
    return [question for question in questions if any(question.is_held_by(entry, anchored) for entry in entries)]
