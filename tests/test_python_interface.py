import dataclasses
import re
import subprocess
import sys
from pathlib import Path

import pytest

import autodream
from autodream.hosts.choice import open_workspace
from autodream.store.access import locked
from support import MEMORY, Scripted, keep_everything

ROOT = Path(__file__).parents[1]
EXAMPLES = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"))
FACT = "Mira is allergic to nickel."


@pytest.mark.parametrize("example", EXAMPLES, ids=["offline", "own model"])
def test_the_documented_examples_run(home, example, monkeypatch, capsys):
    home.log(FACT)
    monkeypatch.chdir(home.root.parent)
    exec(example, {})
    assert FACT in capsys.readouterr().out
    assert (FACT in home.read()) == ("dry_run" not in example)


def test_the_examples_pass_a_strict_type_check(tmp_path):
    (tmp_path / "example.py").write_text("\n".join(EXAMPLES) + "reveal_type(result.logs.pending)\n")
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", tmp_path / "example.py"], cwd=ROOT, capture_output=True, text=True
    )
    assert checked.returncode == 0 and re.search(r'Revealed type is "(builtins\.)?int"', checked.stdout), checked.stdout


def test_the_result_is_frozen_and_is_what_run_prints(home):
    home.log(FACT)
    result = autodream.dream(home.root, "offline", dry_run=True)
    printed = home.json("run", "--model", "offline", "--dry-run")
    assert result.as_json() == printed and printed["changes"] and home.read() == MEMORY
    assert all(hasattr(result, re.sub("[A-Z]", lambda c: f"_{c[0].lower()}", key)) for key in printed)
    assert isinstance(result, autodream.Result) and type(result.status) is str
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.status = "failed"


def test_settings_are_honoured_and_the_dashboard_is_refreshed(home):
    home.configure(model="offline", language="de")
    home.cli("dashboard")
    home.log(FACT)
    result = autodream.dream(str(home.root))
    assert (result.model, result.mode) == ("offline", "first") and "Traum Nr. 1" in result.message
    assert FACT in home.read("memory/dashboard.html")


def test_what_stops_a_dream_from_beginning_is_raised_and_the_rest_returned(home):
    for arguments in ({"mode": "deep"}, {"model": "gpt"}, {"path": home.root / "nowhere"}):
        with pytest.raises(autodream.BadUsage):
            autodream.dream(**{"path": home.root, **arguments})
    with locked(open_workspace(home.root)), pytest.raises(autodream.Busy):
        autodream.dream(home.root, "offline")

    def unreachable(prompt):
        raise autodream.ModelError("The server is down.")

    home.log(FACT)
    result = autodream.dream(home.root, Scripted(unreachable))
    assert (result.status, result.exit_code, result.logs.pending) == ("failed", 1, 1)
    assert autodream.dream(home.root, Scripted(keep_everything)).status == "dreamed"


def test_the_function_keeps_its_name_whatever_is_imported_first():
    code = "import autodream.dream.pipeline, autodream.cli.run, autodream; assert callable(autodream.dream)"
    subprocess.run([sys.executable, "-c", f"import sys; sys.path[:] = {sys.path!r}; {code}"], check=True)


def test_a_folder_that_cannot_be_used_is_a_failure(home):
    home.write("memory/.autodream", "a file")
    with pytest.raises(autodream.Failure, match="File exists"):
        autodream.dream(home.root, "offline")
