"""A Chat Completions server on loopback that keeps whatever a function picks. It is for timing, and judges nothing."""

import json
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

Keeper = Callable[[str], dict[str, str] | None]  # from a passage to the arguments of `remember`


def _calls(request: dict[str, Any], keeper: Keeper) -> Iterator[tuple[str, dict[str, Any]]]:
    if request["tools"][0]["function"]["name"] == "review":
        yield "review", {"rejected": []}
        return
    _, prompt, *rounds = request["messages"]
    for label, text in re.findall(r"^\[(p\d+)\] (.+)", "" if rounds else prompt["content"], re.M):
        if arguments := keeper(text):
            yield "remember", {**arguments, "sources": [label]}
    yield "finish", {}


@contextmanager
def serving(keeper: Keeper) -> Iterator[dict[str, str]]:
    """Gives the environment in which it is the model `openai/scripted`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            calls = [
                {"id": f"call{number}", "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
                for number, (name, given) in enumerate(_calls(request, keeper))
            ]
            choice = {"index": 0, "finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": calls}}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"OPENAI_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1", "OPENAI_API_KEY": "none"}
        server.shutdown()
