"""Tool calls carried as text, for a model that can only be sent one message and answers with one."""

import json
import re
from collections.abc import Iterator

from autodream.models.protocol import Call, Reply, Request, Round

_HOW_TO_CALL = """\
# Tools

To call a tool, write one JSON object on a line of its own:

{"tool": "NAME", "arguments": {...}}

Write all your calls in one reply, in order, and nothing else. If more is needed, you get their results. \
The tools, each with the JSON schema of its arguments:"""
_ARGUMENT_KEYS = ("arguments", "parameters", "input")
# Inside a JSON string the quotes are escaped, so text that a call carries never looks like the start of another.
_CALL_START = re.compile(
    r'\{\s*+(?:"tool"\s*+:\s*+"(?P<tool>[^"\n]{0,80})'
    r'|"name"\s*+:\s*+"(?P<name>\w{1,80})"\s*+(?:\}|,\s*+"(?:arguments|parameters|input)")'
    r'|"arguments"\s*+:)'
)
# A tag within a JSON string is the owner's text, and so such strings are matched only to be passed over.
_THOUGHT_TAG = re.compile(
    r'(?<!`)<(?P<closes>/)?(?P<name>think|thinking|thought|reasoning)>|[:,\[]\s*+"(?:[^"\\\n]|\\.)*+"', re.I
)
_DECODER = json.JSONDecoder(strict=False)  # models leave real line breaks in strings


def render_request(request: Request) -> str:
    tools = (f"- {tool.name}: {tool.description}\n  {_compact(tool.parameters)}" for tool in request.tools)
    rounds = (part for turn in request.rounds for part in _render_round(turn))
    parts = [request.instructions, _HOW_TO_CALL, *tools, request.prompt, *rounds, "Now write your tool calls."]
    return "\n\n".join(parts)


def parse_reply(text: str) -> Reply:
    """Finds the calls among prose, fences and brackets. One that does not parse is kept, to be refused by name."""
    text, is_thinking = _without_thoughts(text)
    if is_thinking:
        return Reply(is_cut_off=True)
    starts = list(_CALL_START.finditer(text))
    calls, is_cut_off = [], False
    for number, start in enumerate(starts, 1):
        is_last = number == len(starts)
        piece = text[start.start() : None if is_last else starts[number].start()]
        try:
            fields = _DECODER.raw_decode(piece)[0]
        except (ValueError, RecursionError):
            name, arguments = start["tool"] or start["name"] or "", piece
            is_cut_off = is_last and not piece.rstrip("`] \r\n").endswith("}")
        else:
            name = str(fields.pop("tool", None) or fields.pop("name", ""))
            arguments = next((fields[key] for key in _ARGUMENT_KEYS if key in fields), fields)
        calls.append(Call(f"call_{number}", name, arguments))
    return Reply(text, calls, is_cut_off=is_cut_off)


def _without_thoughts(text: str) -> tuple[str, bool]:
    """A call that the model only drafted must not be run. Also says whether it was still thinking at the end.

    A chat template may have opened the thought, so a closing tag by itself ends one too.
    """
    kept, start, is_thinking = "", 0, False
    for tag in _THOUGHT_TAG.finditer(text):
        is_in_a_sentence = re.match(r" +\w", text[tag.end() : tag.end() + 9]) and text[tag.start() - 1] == " "
        if tag["closes"] and (is_thinking or not is_in_a_sentence):
            kept, start, is_thinking = kept if is_thinking else "", tag.end(), False
        elif tag["name"] and not tag["closes"] and not is_thinking:
            kept, is_thinking = kept + text[start : tag.start()], True
    return kept + text[start:], is_thinking


def _render_round(turn: Round) -> Iterator[str]:
    if not turn.results:
        yield f"# Your earlier reply\n\n{turn.said}\n\n# The answer to it\n\n{turn.nudge}"
        return
    yield "# Your earlier calls, each with its result\n\nThose that were not refused are done: do not send them again."
    for result in turn.results:
        yield f"{_compact({'tool': result.call.name, 'arguments': result.call.arguments})}\nResult: {result.text}"


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
