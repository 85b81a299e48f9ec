import os

import pytest
from fake_openclaw import FakeHost
from host_gateway import INSTALLED, Gateway


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    """One for each test file, since it takes a while to start."""
    assert INSTALLED.is_dir(), "Run `bash .ci/suites/host`, which installs OpenClaw."
    gateway = Gateway(tmp_path_factory.mktemp("host"))
    try:
        gateway.start()
        yield gateway
    finally:
        gateway.stop()
        gateway.model.shutdown()


@pytest.fixture
def host(home, monkeypatch):
    """A fake OpenClaw whose only agent has the `home` workspace."""
    if os.name == "nt":
        pytest.skip("the fake program is started by a shell script")
    return FakeHost(home.root).set_up(monkeypatch)
