"""The scripted model behind the test gateway, on a Chat Completions endpoint. It proves plumbing, never quality.

As the dream's model it remembers every passage. As the agent it follows the nightly job's message or the skill, makes
the call in a message of the form `CALL tool {json}`, and relays what the tool returns.
"""

import json
import re
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import Prompt, keep_everything

_INTENT = re.compile(
    r"(?:(?P<id>mem_\d+): )?(?P<opening>dream now|remember that|that's wrong, it's|approve the first two) ?(?P<text>.*)"
)


class ScriptedServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        self.requests, self.dream_requests = [], []
        self.dream_seconds, self.refuses_dreams = 0, False

    def answer(self, request):
        """The assistant's message, or None for an error."""
        self.requests.append(request)
        prompt = text_of(request["messages"][-1])
        if "Now write your tool calls." not in prompt:
            return _as_agent(request["messages"])
        if "<edits>" in prompt:
            return {"content": json.dumps({"tool": "review", "arguments": {"rejected": []}})}
        self.dream_requests.append(request)
        time.sleep(self.dream_seconds)
        lines = (json.dumps({"tool": name, "arguments": values}) for name, values in keep_everything(Prompt(prompt)))
        return None if self.refuses_dreams else {"content": "\n".join(lines)}


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def _as_agent(messages):
    since_reply = []
    for message in reversed(messages):
        if message["role"] not in ("user", "tool"):
            break
        since_reply.append(message)
    if results := [text_of(message) for message in since_reply if message["role"] == "tool"]:
        asked = "\n".join(text_of(message) for message in messages if message["role"] == "user")
        return _follow_skill(results[0], asked) if "name: autodream" in results[0] else {"content": results[0]}
    said = "\n".join(map(text_of, since_reply))
    if found := re.search(r"CALL (\w+) (\{.*\})", said):
        return _call(found[1], **json.loads(found[2]))
    if found := re.search(r"wait for it to end:\s+(.*)", said):
        return _call("exec", command=found[1])
    skill = re.search(r"<location>([^<]*/autodream/SKILL\.md)</location>", text_of(messages[0]))
    return _call("read", path=skill[1]) if skill and _INTENT.search(said) else {"content": "Noted."}


def _follow_skill(skill, asked):
    """The skill's command for what the owner said, in the skill's way of passing words."""
    program, intent = re.search(r"start `autodream` as `(.*)`", skill)[1], _INTENT.search(asked)
    row = re.search(rf'^\| "{intent["opening"]}.*', skill, re.M)[0]
    words = re.findall("`autodream (?!pending|reject)(.*?)`", row)[0]
    words = words.replace("KIND", "standing").replace("N,N", "1,2").replace("ID", intent["id"] or "")
    if "-" in words.split():
        opening, closing = re.search(r"( <<'(\w+)')", skill).groups()
        words += f"{opening}\n{intent['text']}\n{closing}"
    return _call("exec", command=f"{program} {words}", yieldMs=int(re.search(r"yieldMs: (\d+)", skill)[1]))


def _call(tool, **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return {"tool_calls": [{"index": 0, "id": f"c{uuid.uuid4().hex[:8]}", "type": "function", "function": function}]}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(200, "application/json", '{"data": [{"id": "scripted"}]}')

    def do_POST(self):
        message = self.server.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        if message is None:
            self._send(400, "application/json", '{"error": {"message": "The scripted model refuses."}}')
            return
        choices = [
            {"index": 0, "delta": {"role": "assistant", **message}, "finish_reason": None},
            {"index": 0, "delta": {}, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"},
        ]
        events = [json.dumps({"id": "reply", "model": "scripted", "choices": [choice]}) for choice in choices]
        self._send(200, "text/event-stream", "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"]))

    def _send(self, status, kind, body):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
