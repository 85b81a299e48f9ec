"""What programs leave in a log by accident: encoded files, a model's control tokens, and line ends left as `\\n`."""

import re
from collections.abc import Callable, Iterator

from autodream.logs.passage import Why, Wrapped

_SHORTEST_ENCODED = 500
_ENCODED = re.compile(
    rf"data:[\w/+.;=-]{{1,80}};base64,[\w+/=\n]{{0,80}}+(?:[\w+/=]++|(?<=[\w+/=]{{60}})\n(?=[\w+/=]++\W?$))*+"
    rf"|(?<![\w+/=-])(?=[\w+/=-]{{0,99}}[A-Za-z\d])[\w+/=-]{{{_SHORTEST_ENCODED},}}+"
    r"|^(?<!KEY-----\n)(?<![A-Za-z\d+/]{60}\n)(?:[A-Za-z\d+/]{60,128}+\n){8,}+(?:[A-Za-z\d+/]++={0,2}$)?",
    re.A | re.M,
)
CONTROL_TOKEN = re.compile(
    r"(?<!`)(?:<\|(?:im_start|start_header_id|start)\|>(?:assistant|user|system)?|<[|｜][\w▁ .-]{1,40}[|｜]>"
    r"|<start_of_turn>(?:model|user)?|<(?:end_of_turn|[be]os)>|\[/?INST\]|<</?SYS>>|</s>(?=\s*$))(?!`)",
    re.M,
)
_ESCAPED_LINES = re.compile(r"^(?:#{1,6} |(?=\\n))[^\n]*?\\n(?![a-z`'\"])[^\n]*", re.M)
_ESCAPED_END = re.compile(r"(?<![\\`])(?:\\r)?\\n(?!`)")


def debris_spans(text: str) -> Iterator[Wrapped]:
    for found in _ENCODED.finditer(text):
        if re.search(r"[A-Z]|^data:|^[\da-f\n]*$", found[0][:_SHORTEST_ENCODED]):  # else it may be words run together
            yield Wrapped(*found.span(), Why.ENCODED)
    yield from (Wrapped(*found.span(), Why.HOST) for found in CONTROL_TOKEN.finditer(text))


def with_line_ends(text: str, unfolded: Callable[[str], list[str]] | None) -> tuple[str, list[int]]:
    """A heading that holds a whole note, as `echo` without `-e` writes one, is cut into its lines.

    So is what the host has folded. Also gives the line of the file that each line came from; nothing if the same.
    """
    is_escaped = "\\n" in text and _ESCAPED_LINES.search(text)

    def lines_in(line: str) -> list[str]:
        if is_escaped and _ESCAPED_LINES.match(line):
            return _ESCAPED_END.split(line)
        return unfolded(line) if unfolded else [line]

    parts = [lines_in(line) for line in text.split("\n")]
    origins = [number for number, lines in enumerate(parts, 1) for _ in lines]
    return "\n".join(line.rstrip() for lines in parts for line in lines), origins if len(origins) > len(parts) else []
