"""The three APIs at the HTTP level: the real SDKs talk to respx, or to a server on the loopback interface."""

import importlib
import json
import os
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

import httpx2
import pytest
import respx
import tiktoken
from http_support import CLAY, GOOD, KEY, PASSED, failure, run

from autodream.models import tokens
from support import FINISH, Scripted, remember


def as_text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


class Messages:
    model, url = "anthropic/claude-sonnet-5-5", "https://api.anthropic.com/v1/messages"
    environment = {"ANTHROPIC_API_KEY": KEY}

    def reply(self, calls, is_cut_off=False):
        blocks = [{"type": "tool_use", "id": f"c{n}", "name": c[0], "input": c[1]} for n, c in enumerate(calls)]
        thought = {"type": "thinking", "thinking": "hm", "signature": "sealed"}
        usage = {"input_tokens": 2800, "cache_read_input_tokens": 600, "output_tokens": 50}
        return {
            "content": [thought, *blocks],
            "stop_reason": "max_tokens" if is_cut_off else "tool_use",
            "usage": usage,
        }

    def results(self, body):
        return {block["tool_use_id"]: block["content"] for block in body["messages"][-1]["content"]}


class Responses:
    model, url = "openai/gpt-6.1-terra", "https://api.openai.com/v1/responses"
    environment = {"OPENAI_API_KEY": KEY}

    def reply(self, calls, is_cut_off=False):
        items = [
            {"type": "function_call", "call_id": f"c{n}", "name": name, "arguments": as_text(arguments)}
            for n, (name, arguments) in enumerate(calls)
        ]
        thought = {"type": "reasoning", "id": "r", "summary": [], "encrypted_content": "sealed"}
        usage = {"input_tokens": 3400, "input_tokens_details": {"cached_tokens": 600}, "output_tokens": 50}
        return {"output": [thought, *items], "status": "incomplete" if is_cut_off else "completed", "usage": usage}

    def results(self, body):
        return {item["call_id"]: item["output"] for item in body["input"] if "output" in item}


class Chat:
    model, url = "openai/gpt-6.1-terra", "https://api.openai.com/v1/chat/completions"
    environment = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": "https://api.openai.com/v1"}

    def reply(self, calls, is_cut_off=False):
        made = [
            {"id": f"c{n}", "type": "function", "function": {"name": name, "arguments": as_text(arguments)}}
            for n, (name, arguments) in enumerate(calls)
        ]
        choice = {"message": {"tool_calls": made}, "finish_reason": "length" if is_cut_off else "tool_calls"}
        usage = {"prompt_tokens": 3400, "prompt_tokens_details": {"cached_tokens": 600}, "completion_tokens": 50}
        return {"choices": [choice], "usage": usage}

    def results(self, body):
        return {turn["tool_call_id"]: turn["content"] for turn in body["messages"] if turn["role"] == "tool"}


@pytest.fixture(autouse=True)
def no_download(monkeypatch):
    monkeypatch.setattr(tiktoken, "get_encoding", lambda _: SimpleNamespace(encode_ordinary=str.split))
    tokens.openai_counter.cache_clear()
    yield
    tokens.openai_counter.cache_clear()


@pytest.fixture(params=[Messages, Responses, Chat])
def api(request, monkeypatch, home):
    api = request.param()
    for name, value in api.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(time, "sleep", lambda _: None)  # between the SDKs' retries
    home.log(CLAY)
    with respx.mock(using="httpcore2", assert_all_called=False) as router:
        api.route = router.post(api.url)
        yield api


def only(*apis):
    return pytest.mark.parametrize("api", apis, indirect=True)


def answer(api, *bodies):
    """As the author. A review passes everything."""
    left = iter(bodies)
    api.route.side_effect = lambda request: respx.MockResponse(
        json=api.reply(PASSED) if b"<edits>" in request.content else next(left)
    )


def sent(api):
    return [json.loads(call.request.content) for call in api.route.calls if b"<edits>" not in call.request.content]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", ["first", "lite", "full"])
def test_each_mode_mends_a_refused_call_in_a_second_round(api, home, mode):
    answer(api, api.reply([remember("Clay costs 41 euros a bag."), FINISH]), api.reply(GOOD))
    result = run(home, "--mode", mode)
    first, second = sent(api)
    assert (result["status"], result["mode"], result["model"]) == ("dreamed", mode, api.model)
    assert CLAY in home.read()
    assert KEY in " ".join(api.route.calls.last.request.headers.values())
    assert first["model"] == api.model.partition("/")[2]
    assert f"[p1] {CLAY}" in json.dumps(first)
    assert ('"classify"' in json.dumps(first["tools"])) == (mode == "full")
    assert list(api.results(second)) == ["c0", "c1"]
    assert api.results(second)["c0"].startswith("refused: 41")
    assert isinstance(api, Chat) or "sealed" in json.dumps(second)
    assert result["usage"].items() >= {"requests": 3, "inputTokens": 10200, "outputTokens": 150}.items()
    assert result["usage"]["cachedTokens"] == 1800
    assert (result["usage"]["reviewRequests"], result["usage"]["reviewInputTokens"], result["refused"]) == (1, 3400, [])


def test_a_rejected_edit_goes_back_to_its_author_and_then_to_the_owner(api, home):
    rejection = [("review", {"rejected": [{"edit": "e1", "reason": "a guess"}]})]
    api.route.side_effect = [respx.MockResponse(json=api.reply(calls)) for calls in (GOOD, rejection, [FINISH])]
    assert [refusal["rule"] for refusal in run(home)["refused"]] == ["meaning"]
    _, review, mending = (json.loads(call.request.content) for call in api.route.calls)
    assert len(review["tools"]) == 1 and f"[e1] {CLAY}" in json.dumps(review)
    assert "a guess" in api.results(mending)["c1"]
    assert CLAY not in home.read() and home.json("pending")["pending"][0]["text"] == CLAY


def test_cached_input_costs_less_and_the_owners_price_comes_first(api, home):
    answer(api, api.reply(GOOD), api.reply(GOOD))
    per_million = 2 * (2 if isinstance(api, Messages) else 1)  # with the review
    assert (2800 + 250) * per_million / 1e6 < run(home, "--dry-run")["usage"]["cost"] < (3400 + 250) * per_million / 1e6
    home.configure(pricePerMillion={"input": 100, "output": 1000})
    assert run(home)["usage"]["cost"] == pytest.approx(0.78)


@only(Messages)
def test_messages_caches_the_instructions_and_from_the_second_round_the_logs(api, home):
    answer(api, api.reply(GOOD[:1]), api.reply([FINISH]))
    run(home)
    first, second = sent(api)
    assert first["system"][-1]["cache_control"] == second["cache_control"] == {"type": "ephemeral"}
    assert "cache_control" not in first
    assert CLAY not in json.dumps(first["system"])


@only(Responses)
def test_responses_stores_nothing(api, home):
    answer(api, api.reply(GOOD[:1]), api.reply([FINISH]))
    run(home)
    assert [(body["store"], body["prompt_cache_key"]) for body in sent(api)] == [(False, "autodream")] * 2


def test_prose_is_nudged(api, home):
    answer(api, api.reply([]), api.reply(GOOD))
    assert run(home)["status"] == "dreamed"
    assert "tool calls only" in json.dumps(sent(api)[1])


@pytest.mark.parametrize(
    ("response", "words"),
    [
        ({"status_code": 401, "json": {"error": {"message": f"Bad key {KEY}"}}}, "rejected the key"),
        ({"status_code": 429, "json": {"error": {"message": "Slow down"}}}, "rate limited"),
        ({"status_code": 400, "json": {"error": {"message": f"No model\nfor {KEY}"}}}, "HTTP 400: No model for"),
        ({"status_code": 404, "json": {"error": "model not found"}}, "HTTP 404: model not found"),
        ({"status_code": 502, "html": "<html>Bad gateway</html>"}, "HTTP 502."),
        ({"html": "<html>Sign in</html>"}, "not an API reply"),
        ({"content": b""}, "not an API reply"),
        ({"json": {}}, "not an API reply"),
        ({"content": b'{"id": "cut', "content_type": "application/json"}, "not an API reply"),
        (httpx2.ReadTimeout("slow"), "did not answer in time"),
        (httpx2.ConnectError("refused"), "could not be reached"),
    ],
)
def test_a_failed_request_gets_one_clear_message(api, home, response, words):
    api.route.mock(side_effect=response) if isinstance(response, Exception) else api.route.respond(**response)
    assert words in failure(home)


@pytest.mark.parametrize(
    ("calls", "words"),
    [
        ([], "no new tool call"),
        ([("remember", '{"text": "Clay'), FINISH], "bad arguments"),
        ([("remember", "[" * 1500), FINISH], "bad arguments"),
        ([(None, {}), FINISH], "no tool"),
    ],
)
@pytest.mark.filterwarnings("error::UserWarning")
def test_three_unusable_replies_end_the_run(api, home, calls, words):
    api.route.respond(json=api.reply(calls))
    assert words in failure(home)
    assert api.route.call_count == 4  # the last shows that it fails on a harmless note too


def test_a_key_pasted_with_a_line_break_is_named_as_the_cause(api, home, monkeypatch):
    variable = next(iter(api.environment))
    monkeypatch.setenv(variable, KEY + "\r")
    assert f"{variable} holds" in failure(home)


@only(Messages, Responses)
def test_a_missing_key_is_named_and_nothing_falls_back(api, home, monkeypatch):
    variable = next(iter(api.environment))
    monkeypatch.delenv(variable)
    assert variable in failure(home, "--model", api.model)


@only(Messages, Responses)
def test_an_empty_base_url_is_no_base_url(api, home, monkeypatch):
    monkeypatch.setenv(f"{api.model.partition('/')[0].upper()}_BASE_URL", "")
    answer(api, api.reply(GOOD))
    assert run(home)["status"] == "dreamed"


@only(Chat)
def test_a_base_url_that_is_no_url_gets_a_message(api, home, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:port/v1")
    assert "port" in failure(home)


@only(Responses, Chat)
def test_an_error_sent_with_http_200_is_quoted(api, home):
    api.route.respond(json={"error": {"message": f"Upstream refused {KEY}"}})
    assert "Upstream refused" in failure(home)


@only(Chat)
def test_a_local_server_needs_no_key_and_need_not_report_usage(api, home, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    answer(api, api.reply(GOOD) | {"usage": None})
    usage = run(home, "--model", "openai/local")["usage"]
    assert usage["inputTokens"] > 1000
    assert not usage.get("cost")


def test_a_reply_that_is_cut_off_is_not_asked_for_again_unchanged(api, home):
    answer(api, api.reply(GOOD, is_cut_off=True), api.reply(GOOD))
    assert run(home)["status"] == "dreamed"
    first, second = sent(api)
    cap = next(name for name in first if name.startswith("max_"))
    assert second[cap] == 2 * first[cap] and {"effort": "low"} not in first.values()
    assert isinstance(api, Chat) or {"effort": "low"} in second.values()


def test_a_model_whose_replies_are_all_cut_off_harms_nothing(api, home):
    api.route.respond(json=api.reply(GOOD, is_cut_off=True))
    assert "cut off" in failure(home)
    assert api.route.call_count == 3  # the last shows that it fails on a harmless note too


@only(Messages)
@pytest.mark.parametrize("limit", [{"maxCost": 0.0001}, {"maxTokens": 100}])
def test_a_limit_is_checked_before_the_request(api, home, limit):
    home.configure(**limit)
    assert next(iter(limit)) in failure(home)
    assert not api.route.called


@pytest.fixture
def silent_server():
    """Takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_the_deadline_ends_a_request_that_hangs(home, monkeypatch, silent_server, provider):
    importlib.import_module(provider)  # or the import alone would use up the deadline
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
    monkeypatch.setenv(f"{provider.upper()}_BASE_URL", silent_server)
    home.log(CLAY)
    assert "deadline of 1 seconds" in failure(home, "--deadline", "1")


def test_a_vocabulary_that_never_arrives_is_replaced_by_an_estimate(monkeypatch, silent_server):
    from tiktoken.load import read_file

    monkeypatch.setattr(tiktoken, "get_encoding", lambda _: read_file(silent_server))
    monkeypatch.setattr(tokens, "_DOWNLOAD_SECONDS", 0.2)
    assert tokens.openai_counter() is tokens.estimate_tokens


def test_offline_and_quiet_runs_import_no_sdk(home, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    home.log(CLAY)
    for model, status in (("offline", "dreamed"), ("openai", "skipped")):
        if status == "skipped":
            home.dream(Scripted())
        command = [sys.executable, "-X", "importtime", "-m", "autodream", "run", "--json", "--model", model, home.root]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert json.loads(done.stdout)["status"] == status
        assert "typer" in imported
        assert imported.isdisjoint({"anthropic", "openai", "tiktoken", "genai_prices"})
