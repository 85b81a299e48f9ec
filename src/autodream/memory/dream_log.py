"""memory/dream-log.md: one report a dream, only ever appended to, and rotated in whole reports."""

import re
from collections.abc import Mapping
from itertools import pairwise

from autodream.memory.layout import Layout, Role
from autodream.text.lines import append_to, split_lines

_REPORT = re.compile(r"(?<![^\r\n])## (?:[🌙🌀]|\W{0,4}Dream\b|\d{4}-\d\d-\d\d[^\r\n]{0,60}\bDream)")
_ROTATE_ABOVE_LINES = 200
_REPORTS_KEPT = 5


def count_dreams(files: Mapping[str, str], layout: Layout) -> int:
    """By their headings: the numbers that other tools wrote repeat and skip."""
    reports = (text for path, text in files.items() if layout.role(path) is Role.REPORT)
    return sum(len(_REPORT.findall(text.removeprefix("\ufeff"))) for text in reports)


def split_reports(text: str) -> list[str]:
    """Whatever precedes the first report, then each report."""
    starts = [0, *(match.start() for match in _REPORT.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(starts)]


def append_report(files: Mapping[str, str], layout: Layout, report: str) -> dict[str, str]:
    """The files that change when a report is added."""
    changed = {}
    text = files.get(layout.dream_log) or "# Dream Log\n"
    title, *reports = split_reports(text)
    if len(split_lines(text)) > _ROTATE_ABOVE_LINES and len(reports) > _REPORTS_KEPT:
        numbers = [int(found[1]) for path in files if (found := re.search(r"/dream-log-archive-(\d+)\.md$", path))]
        rotated = layout.at(f"dream-log-archive-{max(numbers, default=0) + 1:03}.md")
        changed[rotated] = "".join(reports[:-_REPORTS_KEPT])
        text = title + "".join(reports[-_REPORTS_KEPT:])
    return changed | {layout.dream_log: append_to(text, "\n" + report)}
