"""Whose server a base URL names."""

import ipaddress
from urllib.parse import urlsplit

from autodream.models.protocol import Model, server_of


def servers_of(*models: Model | None) -> dict[str, str]:
    """The host name of each, by the model's name. It is empty for the provider's own."""
    found = {}
    for model in filter(None, models):
        provider, _, url = server_of(model)
        host = "localhost" if is_loopback(url) else host_of(url)
        found[model.name] = "" if host == f"api.{provider}.com" else host
    return found


def host_of(url: str) -> str:
    """Without any password that the address holds."""
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def is_loopback(url: str) -> bool:
    host = host_of(url)
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
