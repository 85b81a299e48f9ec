"""Each server of docs/models.md, as a mock that refuses what its documentation says it refuses."""

import contextlib
import json
import re

import pytest
import respx
from http_support import CLAY, GOOD, KEY, PASSED, failure, run

from support import FINISH, Prompt, keep_everything, remember

WRONG = [remember("Clay costs 41 euros a bag."), FINISH]


class Rejected(Exception):
    pass


def demand(condition, message):
    if not condition:
        raise Rejected(message)


class Server:
    """Chat Completions. As the author it gives `replies` in turn, and then keeps everything."""

    path, message_extra, first_call_extra, known_fields = "/chat/completions", {}, {}, ()

    def __init__(self, *replies):
        self.replies, self.bodies, self.seen = list(replies), [], ""

    def __call__(self, request):
        self.bodies.append(body := json.loads(request.content))
        try:
            self.check(body)
        except Rejected as rejected:
            return respx.MockResponse(400, json=self.error(str(rejected)))
        prompt = self.prompt(body)
        calls = PASSED if "<edits>" in prompt else self.replies.pop(0) if self.replies else None
        return respx.MockResponse(json=self.reply(keep_everything(Prompt(prompt)) if calls is None else calls, body))

    def prompt(self, body):
        return body["messages"][1]["content"]

    def count(self, body):
        return len(json.dumps(body)) // 4

    def error(self, message):
        return {"error": {"message": message}}

    def check(self, body):
        for turn in assistant_turns(body):
            demand(turn.keys() <= {"role", "content", "tool_calls", *self.known_fields}, "unknown field")
            answered = [each["tool_call_id"] for each in body["messages"] if each["role"] == "tool"]
            for call in turn.get("tool_calls", ()):
                demand(call["id"] and call["id"] in answered, "a call has no result")
                demand(isinstance(json.loads(call["function"]["arguments"]), dict), "bad arguments")

    def reply(self, calls, body):
        made = [
            {"id": self.call_id(n), "type": "function", "function": {"name": name, "arguments": self.arguments(given)}}
            | (self.first_call_extra if n == 0 else {})
            for n, (name, given) in enumerate(calls)
        ]
        message = {"content": None if made else "Hm.", "tool_calls": made, "refusal": None, **self.message_extra}
        usage = {"prompt_tokens": self.count(body), "completion_tokens": 50}
        return {"choices": [{"message": message, "finish_reason": "tool_calls"}], "usage": usage}

    def call_id(self, number):
        return f"c{len(self.bodies)}{number}"

    def arguments(self, given):
        return json.dumps(given)


def assistant_turns(body):
    return [turn for turn in body["messages"] if turn["role"] == "assistant"]


class DeepSeek(Server):
    url, model = "https://api.deepseek.com", "openai/deepseek-flash"
    message_extra = known_fields = {"reasoning_content": ""}

    def check(self, body):
        super().check(body)
        demand("max_tokens" in body, "the reply would have no cap")
        demand(all("reasoning_content" in turn for turn in assistant_turns(body)), "reasoning_content must be passed")


class Gemini(Server):
    url, model = "https://generativelanguage.googleapis.com/v1beta/openai", "openai/gemini-3.8-flash"
    first_call_extra = {"extra_content": {"google": {"thought_signature": "sealed"}}}

    def check(self, body):
        super().check(body)
        for turn in (turn for turn in assistant_turns(body) if "tool_calls" in turn):
            demand(self.first_call_extra.items() <= turn["tool_calls"][0].items(), "missing a thought_signature")

    def call_id(self, number):
        return ""

    def error(self, message):
        return [super().error(message)]


class OpenRouter(Server):
    url, model = "https://openrouter.ai/api/v1", "openai/anthropic/claude-sonnet-5.5"
    known_fields = {"reasoning_details": [{"type": "reasoning.encrypted", "data": "sealed", "index": 0}]}
    message_extra = {"reasoning": "hm", **known_fields}

    def check(self, body):
        super().check(body)
        demand(all(self.known_fields.items() <= turn.items() for turn in assistant_turns(body)), "reasoning details")

    def arguments(self, given):
        return json.dumps([given])


class Ollama(Server):
    """Drops the start of a long prompt without a word."""

    url, model, message_extra = "http://localhost:11434/v1", "openai/qwen3", {"reasoning": "hm"}
    context, cut_to = 32_768, 16_386

    def check(self, body):
        super().check(body)
        demand("max_tokens" in body, "the reply would have no cap")

    def count(self, body):
        return self.cut_to if super().count(body) > self.context else super().count(body)

    def prompt(self, body):
        lost = 4 * (super().count(body) - self.count(body))
        return super().prompt(body)[lost:]


class Vllm(Server):
    url, model, message_extra = "http://127.0.0.1:8000/v1", "openai/Qwen/Qwen3-32B", {"reasoning": "hm"}

    def check(self, body):
        super().check(body)
        demand(self.count(body) + body["max_tokens"] <= 32_000, "This model's maximum context length is 32000 tokens.")


class OpenAIBehindAProxy(Server):
    url, model = "https://proxy.example/v1", "openai/gpt-6.1-terra"

    def check(self, body):
        super().check(body)
        demand("max_tokens" not in body, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")


class OpenAI(Server):
    url, model, path = "https://api.openai.com/v1", "openai/gpt-6.1-terra", "/responses"

    def prompt(self, body):
        return body["input"][0]["content"]

    def check(self, body):
        kinds = [item.get("type") for item in body["input"]]
        demand(kinds.count("function_call") == kinds.count("function_call_output"), "No tool output found")
        thoughts = [item for item in body["input"] if item.get("type") == "reasoning"]
        demand(thoughts or "function_call" not in kinds, "provided without its required 'reasoning' item")
        demand(body["store"] or all(item.get("encrypted_content") for item in thoughts), "Items are not persisted")

    def reply(self, calls, body):
        sealed = {"encrypted_content": "sealed"} if "reasoning.encrypted_content" in body.get("include", ()) else {}
        items = [
            {"type": "function_call", "call_id": self.call_id(n), "name": name, "arguments": json.dumps(given)}
            for n, (name, given) in enumerate(calls)
        ]
        usage = {"input_tokens": self.count(body), "output_tokens": 50}
        return {"output": [{"type": "reasoning", "id": "r", "summary": [], **sealed}, *items], "usage": usage}


class Anthropic(Server):
    url, model, path = "https://api.anthropic.com", "anthropic/claude-sonnet-5-5", "/v1/messages"
    thought = {"type": "thinking", "thinking": "hm", "signature": "sealed"}

    def prompt(self, body):
        return body["messages"][0]["content"]

    def check(self, body):
        demand(body.keys().isdisjoint({"temperature", "tool_choice"}), "not supported while thinking")
        for turn, answer in zip(body["messages"][1::2], body["messages"][2::2], strict=True):
            demand(turn["content"], "messages must have content")
            if not isinstance(turn["content"], str):
                demand(turn["content"][0] == self.thought, "thinking blocks cannot be modified")
                used = {block["id"] for block in turn["content"][1:]}
                demand(used == {block["tool_use_id"] for block in answer["content"]}, "tool_use without tool_result")

    def reply(self, calls, body):
        usage = {"input_tokens": self.count(body), "output_tokens": 50}
        if "anthrax" in self.prompt(body):
            details = {"type": "refusal", "category": "bio", "explanation": None}
            return {"content": [], "stop_reason": "refusal", "stop_details": details, "usage": usage}
        blocks = [{"type": "tool_use", "id": self.call_id(n), "name": c[0], "input": c[1]} for n, c in enumerate(calls)]
        return {"content": [self.thought, *blocks], "stop_reason": "tool_use", "usage": usage}


SERVERS = [Anthropic, OpenAI, Gemini, DeepSeek, OpenRouter, Ollama, Vllm, OpenAIBehindAProxy]


@pytest.fixture
def serve(monkeypatch, home):
    monkeypatch.setattr("autodream.models.openai_responses.openai_counter", lambda: lambda text: len(text) // 4)
    with contextlib.ExitStack() as stack:

        def start(server):
            monkeypatch.setenv("AUTODREAM_MODEL", server.model)
            monkeypatch.setenv(f"{server.model.partition('/')[0].upper()}_API_KEY", KEY)
            if server.path == Server.path:
                monkeypatch.setenv("OPENAI_BASE_URL", server.url)
            router = stack.enter_context(respx.mock(using="httpcore2", assert_all_called=False))
            router.post(server.url + server.path).side_effect = server
            return server

        yield start


@pytest.mark.parametrize("kind", SERVERS)
def test_a_nudge_a_mending_and_a_review_are_accepted(home, serve, kind):
    serve(kind([], WRONG[::-1], GOOD))
    home.log(CLAY)
    result = run(home)
    assert (result["status"], result["usage"]["requests"]) == ("dreamed", 4) and CLAY in home.read()


@pytest.mark.parametrize(
    ("kind", "least", "most"),
    [(Gemini, 0.001, 0.01), (DeepSeek, 0.0001, 0.002), (OpenRouter, 0.005, 0.02), (Ollama, 0, 0), (Vllm, 0, 0)],
)
def test_the_price_is_that_of_the_address(home, serve, kind, least, most):
    serve(kind())
    home.log(CLAY)
    assert least <= run(home)["usage"]["cost"] <= most


def shelves(home, count):
    lines = [f"Shelf {number} holds the blue glaze and the cups for the harbour shop." for number in range(count)]
    home.configure(maxChars=100_000)
    home.log(*lines)
    return lines


def test_without_a_price_a_run_stops_where_a_dear_model_would(home, serve):
    server = serve(OpenAIBehindAProxy())
    home.log(CLAY)
    home.configure(maxCost=0.03)
    assert re.search("price of .* is not known.* 2,000 tokens", failure(home)) and not server.bodies
    assert "is not known" in home.cli("estimate").stdout
    home.configure(maxCost=0.2)
    result = run(home)
    assert result["usage"]["cost"] is None and "is not known" in result["message"]


@pytest.mark.parametrize(("context", "cut_to"), [(8192, 4098), (8192, 8192), (7000, 7000), (9000, 4502)])
def test_after_a_cut_prompt_smaller_batches_read_everything(home, serve, context, cut_to):
    server = serve(Ollama())
    server.context, server.cut_to = context, cut_to
    lines = shelves(home, 300)
    result = run(home)
    assert (result["status"], result["logs"]["pending"]) == ("dreamed", 0) and "contextTokens" in result["message"]
    kept = "".join(data.decode() for name, data in home.files().items() if name == "MEMORY.md" or "topics/" in name)
    assert [line for line in lines if line not in kept] == []


@pytest.mark.parametrize(("context", "cut_to"), [(4096, 2050), (2048, 2048), (2048, 1026)])
def test_a_context_too_small_for_any_batch_leaves_the_logs_unread(home, serve, context, cut_to):
    server = serve(Ollama())
    server.context, server.cut_to = context, cut_to
    shelves(home, 100)
    assert "OLLAMA_CONTEXT_LENGTH" in failure(home)


def test_a_whole_prompt_that_happens_to_have_a_round_size_is_accepted(home, serve):
    server = serve(Ollama())
    counts = iter([4096, 4113, 700])
    server.count, server.prompt = lambda body: next(counts), lambda body: Server.prompt(server, body)
    home.log(CLAY)
    assert run(home)["warnings"] == [] and CLAY in home.read()


def test_a_refused_passage_is_set_aside_without_asking_the_same_again(home, serve):
    server = serve(Anthropic())
    home.log(CLAY, "The vet spoke of anthrax in the sheep.")
    assert "memory/2026-03-09.md" in run(home)["message"] and CLAY in home.read()
    assert not [body for body in server.bodies if len(body["messages"]) > 1]


def test_geminis_own_words_are_quoted(home, serve):
    server = serve(Gemini())
    server.check = lambda body: demand(False, "API key not valid")
    home.log(CLAY)
    assert failure(home).count("HTTP 400: API key not valid") == 1


def test_thoughts_that_only_the_total_counts_are_paid_for(home, serve):
    server = serve(Gemini())
    usage = {"prompt_tokens": 3300, "completion_tokens": 50, "total_tokens": 8350}
    server.reply = lambda calls, body: Server.reply(server, calls, body) | {"usage": usage}
    home.log(CLAY)
    assert run(home)["usage"]["outputTokens"] == 2 * 5050


def test_a_conversation_that_outgrows_the_context_goes_on_in_smaller_batches(home, serve):
    server = serve(Vllm([remember("A jar holds 9999 grams of " + "glaze " * 7000), FINISH]))
    home.log(CLAY, "The van is blue.")
    home.configure(contextTokens=12_000)
    assert run(home)["status"] == "dreamed" and CLAY in home.read() and len(server.bodies) > 3


def test_the_setting_to_change_is_not_taken_for_a_credential(home, serve):
    serve(Vllm())
    home.log("Clay is dear, and glaze is dearer still. " * 35)
    home.configure(contextTokens=4000)
    assert "of 4,000; contextTokens sets that." in failure(home)
