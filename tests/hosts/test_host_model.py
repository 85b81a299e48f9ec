import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autodream.hosts.openclaw.model import LARGEST_PROMPT
from autodream.models.text_calls import parse_reply

SEARCH, FINISH = '{"tool": "search", "arguments": {"query": "kiln"}}', '{"tool": "finish", "arguments": {}}'


@pytest.mark.parametrize(
    "text",
    [
        f"{SEARCH}\n{FINISH}",
        f"Here {{you}} go:\n```json\n[{SEARCH}, {FINISH}]\n```\nDone.",
        json.dumps({"calls": [json.loads(SEARCH), json.loads(FINISH)]}, indent=2),
        f"<think>Perhaps {FINISH}</think>{SEARCH}{FINISH}",
        f"Let me see.\n<thinking>\n{FINISH}\n</thinking>\n{SEARCH}\n<THINK>{SEARCH}</THINK>{FINISH}",
        f'The "kiln", perhaps {FINISH}\n</think>\n{SEARCH}{FINISH}',
        f"{SEARCH}\nThe notes on `</think>` and on </think> are not worth keeping.\n{FINISH}",
        '<tool_call>{"name": "search", "parameters": {"query": "kiln"}}</tool_call> {"name": "finish"}',
        '{"arguments": {"query": "kiln"}, "tool": "search"} {"tool": "finish"}',
        '{"tool": "search", "query": "kiln"}\r\n{"tool": "finish"}',
    ],
)
def test_calls_are_found_in_the_forms_that_models_write(text):
    reply = parse_reply(text)
    assert [(call.name, call.arguments) for call in reply.calls] == [("search", {"query": "kiln"}), ("finish", {})]
    assert not reply.is_cut_off


@given(st.lists(st.sampled_from([FINISH, '{"tool": "', "</think>", "<thinking>", *'\\"{}:\n釉\u2028']), max_size=8))
def test_any_text_survives_inside_a_call(parts):
    arguments = {"name": "a", "text": "".join(parts), "tags": parts}
    reply = parse_reply(json.dumps({"tool": "remember", "arguments": arguments}, ensure_ascii=False))
    assert [(call.name, call.arguments) for call in reply.calls] == [("remember", arguments)]


@pytest.mark.parametrize(
    "text", [f"{SEARCH}\n{FINISH[:-5]}", f"<think>{FINISH}", '{"tool": "x", "a": ' + "[" * 200_000]
)
def test_a_reply_that_breaks_off_is_cut_off(text):
    assert parse_reply(text).is_cut_off


def test_a_broken_call_is_refused_and_the_model_is_shown_its_results(home, host):
    home.log("The spare key is with Odile.")
    host.steer(replies=[f'{SEARCH}\n{{"tool": "remember", "arguments": {{"text": "a "key""}}}}\n{FINISH}'])
    assert home.json("run")["usage"]["requests"] == 3
    second = host.calls("infer")[1][-2]
    assert '"query":"kiln"}}\nResult: ' in second
    assert "Result: refused" in second
    assert "Odile" in home.read()


def test_an_error_text_is_no_result(home, host):
    home.log("The spare key is with Odile.")
    host.steer(replies=["Rate limit exceeded."] * 4)
    assert home.json("run", exit_code=1)["logs"]["pending"] == 1


def test_a_large_backlog_fits_the_argument_limit_whatever_the_setting(home, host):
    home.configure(contextTokens=1_000_000)
    home.log(*(f"第{number}号窑的釉药配方" + "需要石英长石和高岭土" * 20 for number in range(250)))
    host.steer(replies=[FINISH] * 20)
    assert home.json("run", "--model=openclaw/acme/big/v2")["logs"]["pending"] == 0
    calls = host.calls("infer")
    assert sum(len(call[-2].encode()) for call in calls) > LARGEST_PROMPT
    assert {tuple(call[3:5]) for call in calls} == {("--agent=main", "--model=acme/big/v2")}


def test_a_program_with_no_settings_is_not_the_default_model(home, host):
    (host.state / "openclaw.json").unlink()
    assert home.json("run")["model"] == "offline"


def test_a_missing_program_or_a_bad_spec_is_named(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home.root))
    home.log("The spare key is with Odile.")
    assert "not on the PATH" in home.json("run", "--model=openclaw", exit_code=1)["message"]
    assert "openclaw/PROVIDER/ID" in home.json("run", "--model=openclaw/big", exit_code=2)["message"]
