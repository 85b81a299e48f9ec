"""What the HTTP-level tests of the APIs share."""

import json

from respx.mocks import HTTPCoreMocker

from support import FINISH, TODAY, remember

KEY = "made-up-key-for-tests"
CLAY = "Clay costs 14 euros a bag."
GOOD = [remember(CLAY), FINISH]
PASSED = [("review", {"rejected": []})]


class Core2(HTTPCoreMocker):
    """Both SDKs use httpx2, which respx does not know. Defining the class registers it."""

    name = "httpcore2"
    targets = [target.replace("httpcore.", "httpcore2.") for target in HTTPCoreMocker.targets]


def run(home, *flags, exit_code=0):
    result = home.cli("run", "--json", "--today", TODAY, *flags)
    assert (result.exit_code, result.stderr) == (exit_code, ""), result.output
    written = (path.read_bytes() for path in home.root.rglob("*") if path.is_file())
    assert not any(KEY.encode() in text for text in (result.stdout_bytes, *written))
    return json.loads(result.stdout)


def failure(home, *flags):
    """The message of a run that fails and harms nothing."""
    before = home.files()
    result = run(home, *flags, exit_code=1)
    assert (result["status"], result["logs"]["pending"]) == ("failed", 1)
    assert home.files() == before
    return result["message"]
