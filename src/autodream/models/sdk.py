"""What the adapters share. The two SDKs fail alike; this bounds their waiting, and makes a failure one sentence."""

import contextlib
import os
import re
from collections.abc import Iterator
from types import ModuleType
from typing import Any, ClassVar

from autodream.models.protocol import Declined, ModelError, Outage, Server
from autodream.models.tokens import estimate_tokens

_KEY_VARIABLES = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY")
_ABOUT_THE_REQUEST = (400, 413, 422, 451)
_CONNECT_SECONDS = 10.0
_LONGEST_WAIT = 86_400.0  # a socket takes no endless timeout
_SHORTEST_KEY = 8  # local servers take any word, such as "ollama"


class ApiModel:
    provider: ClassVar[str]
    context_tokens = 128_000

    def __init__(self, model_id: str) -> None:
        self.name, self.model_id = f"{self.provider}/{model_id}", model_id
        self.server = Server(self.provider, model_id, os.environ.get(f"{self.provider.upper()}_BASE_URL", ""))

    def count_tokens(self, text: str) -> int:
        return estimate_tokens(text)


def client_timeout(sdk: ModuleType, seconds: float) -> Any:
    """A bare number would let a connection that never opens take the whole deadline."""
    return sdk.Timeout(min(seconds, _LONGEST_WAIT), connect=min(seconds, _CONNECT_SECONDS))


@contextlib.contextmanager
def explained(sdk: ModuleType, model: str, key_variable: str) -> Iterator[None]:
    if not re.fullmatch(r"[!-~]*", os.environ.get(key_variable, "")):
        raise Outage(f"{key_variable} holds a space, a line break or another sign that no key has.", "key")
    try:
        yield
    except sdk.APITimeoutError as error:
        raise Outage(f"{model} did not answer in time.", "network") from error
    except sdk.APIConnectionError as error:
        raise Outage(f"{model} could not be reached; check the network and the base URL.", "network") from error
    except (sdk.AuthenticationError, sdk.PermissionDeniedError) as error:
        kind = Outage if error.status_code == 401 else ModelError  # a moderating proxy answers 403 to a passage too
        raise kind(f"{model} rejected the key (HTTP {error.status_code}); check {key_variable}.", "key") from error
    except sdk.RateLimitError as error:
        raise Outage(f"{model} is rate limited or out of credit (HTTP 429); try again later.", "rate") from error
    except sdk.APIStatusError as error:
        body = error.body[0] if isinstance(error.body, list) and error.body else error.body  # as Gemini sends it
        body = body.get("error", body) if isinstance(body, dict) else _unless_page(body)
        said = body.get("message") if isinstance(body, dict) else body
        kind = Declined if error.status_code in _ABOUT_THE_REQUEST else ModelError
        raise kind(f"{model} answered with HTTP {error.status_code}{quoted(said)}", "model") from error
    # The SDKs do not validate a reply: a web page comes back as a string, and missing fields as None.
    except (sdk.APIError, AttributeError, TypeError, LookupError, ValueError, RecursionError) as error:
        raise ModelError(f"{model} sent something that is not an API reply; check the base URL.", "model") from error
    except ModelError:
        raise
    except Exception as error:  # such as a base URL or a proxy setting that the HTTP client cannot parse
        raise Outage(f"{model} could not be asked ({type(error).__name__}){quoted(error)}", "network") from error


def _unless_page(body: object) -> object:
    return None if "<" in str(body) else body


def quoted(said: object) -> str:
    """A server's own words, to end a sentence with. Some repeat the key that they were sent."""
    text = " ".join(str(said or "").split())
    for variable in _KEY_VARIABLES:
        if len(key := os.environ.get(variable, "")) >= _SHORTEST_KEY:
            text = text.replace(key, variable)
    return f": {text[:300]}" if text else "."
