"""The two SDKs fail alike; this turns their failures into one sentence."""

import contextlib
from collections.abc import Iterator
from types import ModuleType

from autodream.models.protocol import ModelError


@contextlib.contextmanager
def explained(sdk: ModuleType, model: str, key_variable: str) -> Iterator[None]:
    try:
        yield
    except sdk.APITimeoutError as error:
        raise ModelError(f"{model} did not answer in time.") from error
    except sdk.APIConnectionError as error:
        raise ModelError(f"{model} could not be reached; check the network and the base URL.") from error
    except (sdk.AuthenticationError, sdk.PermissionDeniedError) as error:
        raise ModelError(f"{model} rejected the key (HTTP {error.status_code}); check {key_variable}.") from error
    except sdk.RateLimitError as error:
        raise ModelError(f"{model} is rate limited or out of credit (HTTP 429); try again later.") from error
    except sdk.APIStatusError as error:
        body = error.body.get("error", error.body) if isinstance(error.body, dict) else None
        detail = f": {str(body.get('message'))[:300]}" if isinstance(body, dict) and body.get("message") else ""
        raise ModelError(f"{model} answered with HTTP {error.status_code}{detail}") from error
    # The SDKs do not validate a reply: a web page comes back as a string, and missing fields as None.
    except (sdk.APIError, AttributeError, TypeError, LookupError, ValueError) as error:
        raise ModelError(f"{model} sent something that is not an API reply; check the base URL.") from error
