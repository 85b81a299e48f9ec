import os
import socket

import pytest
from hypothesis import HealthCheck, settings

from support import MEMORY, Home

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory, request):
    """No test sees a real key, a real OpenClaw or the real home folder."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_", "OPENCLAW_")) or name == "AUTODREAM_MODEL":
            monkeypatch.delenv(name)
    if not request.node.get_closest_marker("browser"):
        empty = str(tmp_path_factory.mktemp("home"))
        monkeypatch.setenv("HOME", empty)
        monkeypatch.setenv("USERPROFILE", empty)


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """No test reaches another machine, directly or through a proxy."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    look_up = socket.getaddrinfo

    def local_only(host, *rest, **named):
        assert host in ("127.0.0.1", "::1", "localhost", None), f"a test tried to reach {host}"
        return look_up(host, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", local_only)


@pytest.fixture
def empty(tmp_path):
    return Home(tmp_path / "workspace")


@pytest.fixture
def home(empty):
    empty.write("MEMORY.md", MEMORY)
    return empty


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="Try every crash point, and many more concurrent runs.")
    parser.addoption("--steps", type=int, default=300, help="Steps of the stateful test.")
    parser.addoption("--seed", type=int, default=0, help="First seed of the stateful test.")
