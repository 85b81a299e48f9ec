"""The host's own model, through `openclaw infer`. It gets one message, and none of the host's tools or memory."""

import json
import os
from pathlib import Path
from typing import Any

from autodream.errors import BadUsage
from autodream.hosts.openclaw.config import SPEC, HostConfig
from autodream.hosts.openclaw.model_settings import model_settings
from autodream.hosts.openclaw.program import HostError, call, is_node_program
from autodream.models.protocol import ModelError, Reply, Request
from autodream.models.text_calls import parse_reply, render_request
from autodream.models.tokens import estimate_tokens

# Where the prompt must travel as one argument, Linux allows 128 KiB for it, and Windows 32,767 characters in all.
LARGEST_PROMPT = 30_000 if os.name == "nt" else 128_000  # bytes
_USUAL_CONTEXT = 36_000  # tokens, since the host reports no usage by which a cut prompt would show


class HostModel:
    def __init__(self, spec: str, config: HostConfig, agent: str, context_tokens: int | None = None) -> None:
        self.name, self._agent, self._model = spec, agent, spec.partition("/")[2]
        provider, _, model_id = self._model.partition("/")
        if spec != SPEC and not (provider and model_id):
            raise BadUsage(f"Unknown model {spec!r}. Use {SPEC}, or {SPEC}/PROVIDER/ID.")
        self.server, own_context, self._is_cli_login = model_settings(config, agent, self._model)
        self._takes_stdin = is_node_program()
        most = None if self._takes_stdin else estimate_tokens("x" * LARGEST_PROMPT)
        self.context_tokens = min(filter(None, (context_tokens or _USUAL_CONTEXT, own_context, most)))

    def count_tokens(self, text: str) -> int:
        return estimate_tokens(text)

    def complete(self, request: Request) -> Reply:
        prompt = render_request(request).replace("\0", " ").encode("utf-8", "replace").decode()
        try:
            text = "\n".join(output["text"] or "" for output in self._infer(prompt, request)["outputs"])
        except HostError as error:
            raise ModelError(f"OpenClaw's model could not be used: {error}.") from error
        except (LookupError, TypeError) as error:
            raise ModelError("`openclaw infer` answered in a form that this autodream does not know.") from error
        return parse_reply(text)

    def _infer(self, prompt: str, request: Request) -> dict[str, Any]:
        thought_too_long = any(not reply.text for reply in request.cut_off)
        flags = {"agent": self._agent, "model": self._model, "thinking": "low" if thought_too_long else ""}
        words = ["infer", "model", "run", *(f"--{name}={value}" for name, value in flags.items() if value)]
        if self._takes_stdin:
            return call(*words, stdin=prompt, timeout=request.timeout, env=self._preloading(request.timeout))
        if len(prompt.encode()) > LARGEST_PROMPT:
            raise HostError(f"the request is over the {LARGEST_PROMPT:,} bytes that it can be given")
        return call(*words, f"--prompt={prompt}", timeout=request.timeout)

    def _preloading(self, seconds: float) -> dict[str, str]:
        script = Path(__file__).with_name("infer.mjs").as_uri()
        choice = {"agentId": self._agent, "provider": self.server.provider, "model": self.server.model_id}
        login = json.dumps(choice | {"timeoutMs": int(seconds * 1000)}) if self._is_cli_login else ""
        return {
            "NODE_OPTIONS": f"{os.environ.get('NODE_OPTIONS', '')} --import={script}".strip(),
            "AUTODREAM_CLI_LOGIN": login,
        }
