"""The host's own model, through `openclaw infer`. It gets one message, and none of the host's tools or memory."""

import os

from msgspec import structs

from autodream.errors import BadUsage
from autodream.hosts.openclaw.config import SPEC
from autodream.hosts.openclaw.program import HostError, call
from autodream.models.protocol import ModelError, Reply, Request, Usage
from autodream.models.text_calls import parse_reply, render_request
from autodream.models.tokens import estimate_tokens

# The prompt travels as one argument. Linux allows 128 KiB for that, and Windows 32,767 characters for the whole line.
LARGEST_PROMPT = 30_000 if os.name == "nt" else 128_000  # bytes


class HostModel:
    def __init__(self, spec: str, agent: str, context_tokens: int | None = None) -> None:
        self._model = spec.partition("/")[2]
        provider, _, model_id = self._model.partition("/")
        if spec != SPEC and not (provider and model_id):
            raise BadUsage(f"Unknown model {spec!r}. Use {SPEC}, or {SPEC}/PROVIDER/ID.")
        self.name = spec
        most = estimate_tokens("x" * LARGEST_PROMPT)
        self.context_tokens = min(most, context_tokens or most)
        self._agent = agent

    def count_tokens(self, text: str) -> int:
        return estimate_tokens(text)

    def complete(self, request: Request) -> Reply:
        data = render_request(request).replace("\0", " ").encode("utf-8", "replace")
        if len(data) > LARGEST_PROMPT:
            raise ModelError(f"The request is over the {LARGEST_PROMPT:,} bytes that `openclaw infer` can be given.")
        prompt = data.decode()
        chosen = [f"--{name}={value}" for name, value in (("agent", self._agent), ("model", self._model)) if value]
        try:
            outputs = call("infer", "model", "run", *chosen, f"--prompt={prompt}", timeout=request.timeout)["outputs"]
            text = "\n".join(output["text"] or "" for output in outputs)
        except HostError as error:
            raise ModelError(f"OpenClaw's model could not be used: {error}.") from error
        except (LookupError, TypeError) as error:
            raise ModelError("`openclaw infer` answered in a form that this autodream does not know.") from error
        # The host reports no usage.
        return structs.replace(parse_reply(text), usage=Usage(estimate_tokens(prompt), estimate_tokens(text)))
