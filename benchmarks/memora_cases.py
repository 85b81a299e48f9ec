"""Memora's cases as daily logs and questions, and its score.

Memora and FAMA are by Uddin et al. (github.com/geniesinc/Memora, ACL 2026), under Apache 2.0. Its data is not included.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple


class Check(NamedTuple):
    text: str
    expects_yes: bool
    is_recall: bool  # else it asks after something that should have been forgotten

    @classmethod
    def of(cls, item: dict[str, str]) -> "Check":
        is_recall = item["evaluation_type"] == "memory_presence"
        return cls(item["evaluation_question"], item["expected_answer"].startswith("y"), is_recall)


@dataclass(frozen=True)
class Question:
    id: str  # our own, since the data set's hint at the answer
    task: str
    text: str
    day: date
    checks: list[Check]

    def failed(self, yes: Collection[int]) -> list[Check]:
        """`yes` are the checks, counted from 1, that the judge affirmed."""
        return [check for number, check in enumerate(self.checks, 1) if (number in yes) != check.expects_yes]

    def score(self, yes: Collection[int]) -> float:
        """FAMA: the share recalled, less the share of all checks that found something outdated."""
        wanted, failed = sum(check.is_recall for check in self.checks), self.failed(yes)
        missed = sum(check.is_recall for check in failed)
        return max(0.0, 1 - missed / (wanted or 1) - (len(failed) - missed) / len(self.checks))


@dataclass(frozen=True)
class Case:
    folder: Path

    @classmethod
    def all_under(cls, path: Path) -> list["Case"]:
        return [cls(file.parent) for file in sorted(path.resolve().rglob("evaluation_questions_*.json"))]

    @property
    def name(self) -> str:
        return f"{self.folder.parent.name}-{self.folder.name}"

    def logs(self) -> dict[date, str]:
        """Only what was said; none of the data set's labels."""
        days: dict[date, list[str]] = defaultdict(list)
        for file in sorted(self.folder.glob("conversations/*.json")):
            chat = json.loads(file.read_bytes())
            parts = days[date.fromisoformat(chat["date"])]
            parts.append(f"## Chat {sum(part.startswith('## ') for part in parts) + 1}")
            for turn in chat["conversation"]:
                speaker = "user" if turn["speaker"].startswith("user") else "assistant"
                parts.append(f"{speaker}: {' '.join(turn['message'].split())}")
        return {day: "\n\n".join([f"# {day}", *parts]) + "\n" for day, parts in sorted(days.items())}

    def questions(self) -> list[Question]:
        [file] = self.folder.glob("evaluation_questions_*.json")
        found: list[Question] = []
        for task, items in json.loads(file.read_bytes())["questions"].items():
            for item in items:
                checks = list(map(Check.of, item["evaluation"]["evaluation_questions"]))
                day = date.fromisoformat(item["question_date"])
                found.append(Question(f"q{len(found) + 1}", task, item["question"], day, checks))
        return found
