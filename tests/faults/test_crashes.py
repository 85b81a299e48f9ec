"""A kill, a full disk or a denied write at each filesystem step leaves a workspace wholly before or wholly after."""

import errno
import itertools
import os
import re
import shutil
import sys

import pytest

from git_support import clones, night, pull
from support import FINISH, MEMORY, TODAY, Home, Scripted, remember, revise

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="faults are injected in a forked process")

WRITES = {"os.rename", "os.remove", "os.link", "os.mkdir", "os.chmod", "os.truncate"}
KILLED, UNTOUCHED, COPED, CRASHED = 10, 11, 12, 13


def dream(home):
    def answer(prompt):
        firing = revise(prompt.id("Kiln firing"), "Kiln firing is on Thursdays.")
        return [firing, remember("Clay costs 14 euros a bag.", sources=["p2"], file="topics/prices"), FINISH]

    home.dream(Scripted(answer))


def undo(home):
    home.cli("undo")


def import_bundle(home):
    home.cli("import", home.root / "bundle.json")


def restore_memory(home):
    home.cli("restore", "MEMORY.md", "--today", TODAY)


def accept_loss(home):
    home.cli("repair", "--accept-loss", "--today", TODAY)


def repair_state(home):
    home.cli("repair", "--today", TODAY)


def repair_merge(home):
    home.cli("repair", "--today", TODAY)


def prepare(home, action):
    home.write("MEMORY.md", MEMORY)
    home.dream(Scripted(), today="2026-03-08")
    home.log("Firing moves to Thursdays.", "Clay costs 14 euros a bag.")
    home.write(
        "bundle.json",
        '{"version": "3.0", "layers": {"longterm": {"content": "## Studio\\n- Aprons hang by the door.\\n"}}}',
    )
    if action is repair_merge:
        desk, laptop = clones(home, home.root.parent)
        for clone in (desk, laptop):
            night(clone, 2, f"The {clone.root.name} is dusty.")
        pull(desk, laptop)
        return desk
    if action not in (dream, import_bundle):
        dream(home)
    if action in (restore_memory, accept_loss):
        home.write("MEMORY.md", "- Written into the empty file.\n")
    if action is repair_state:
        home.write("memory/.autodream/ledger.json", '{"version": 2, "lo')
    return home


def in_child(action, home, fault, step):
    """Run the action with the fault at its nth write. Returns how it ended."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    count = itertools.count()
    has_struck = False

    def strike(descriptor=None):
        nonlocal has_struck
        number = next(count)
        if number == step or (fault == "full" and number > step and descriptor is not None):
            has_struck = True
            if descriptor is not None and fault != "denied" and os.path.isfile(descriptor):  # noqa: PTH113
                os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
            if fault == "kill":
                os._exit(KILLED)
            code = errno.ENOSPC if fault == "full" else errno.EACCES
            raise OSError(code, os.strerror(code))

    def audit(event, arguments):
        is_write = event in WRITES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if is_write and str(arguments[0]).startswith(str(home.root)):
            strike()

    os.fsync = strike
    sys.addaudithook(audit)
    try:
        action(home)
    except OSError:  # the command line words these; `dream` here is below it
        pass
    except BaseException:
        os._exit(CRASHED)
    os._exit(COPED if has_struck else UNTOUCHED)


def state_of(home):
    """Memory, what is unread, and what can be undone. The marker on a log is only a courtesy."""
    status = home.json("status", "--today", TODAY)
    files = {
        re.sub(r"backup-[^/]+", "backup", name): re.sub(rb'"lastDream": "[^"]*"|<!-- consolidated -->\n', b"", data)
        for name, data in home.files().items()
        if not name.startswith(".git/")
    }
    past = [(event["action"], event["undone"]) for event in home.json("history")["history"]]
    return files, home.read("memory/dream-log.md").count("\n#"), status["unreadLogs"], status["warnings"], past


@pytest.mark.parametrize("fault", ["kill", "full", "denied"])
@pytest.mark.parametrize(
    "action", [dream, undo, import_bundle, restore_memory, accept_loss, repair_state, repair_merge]
)
def test_a_fault_at_any_step_leaves_all_or_nothing(tmp_path, action, fault, request):
    if action is repair_merge and not shutil.which("git"):
        pytest.skip("needs git")
    original = prepare(Home(tmp_path / "original"), action)

    def copy(name):
        return Home(shutil.copytree(original.root, tmp_path / name))

    before = state_of(copy("before"))
    action(finished := copy("after"))
    after = state_of(finished)
    assert before != after
    seen = []
    for step in itertools.count(
        0, 1 if request.config.getoption("--thorough") else 3 if action is repair_state else 11
    ):
        ending = in_child(action, home := copy(f"step-{step}"), fault, step)
        assert ending != CRASHED, step
        found = state_of(home)
        assert found in (before, after), step
        seen.append(found == after)
        if ending == UNTOUCHED:
            break
        if found == before:
            action(home)
            assert state_of(home) == after, step
    assert set(seen) == {False, True}
    print(
        f"{action.__name__}, {fault}: {len(seen) - 1} points, {seen.count(False)} before, {seen.count(True) - 1} after"
    )


def test_a_line_written_between_a_crash_and_its_recovery_survives(tmp_path, request):
    original = Home(tmp_path / "original")
    prepare(original, dream)
    for step in itertools.count(0, 1 if request.config.getoption("--thorough") else 5):
        home = Home(shutil.copytree(original.root, tmp_path / f"step-{step}"))
        if in_child(dream, home, "kill", step) == UNTOUCHED:
            break
        home.append("MEMORY.md", "- Written after the crash.\n")
        dream(home)
        assert [home.read().count(words) for words in ("after the crash", "Thursdays", "Tuesdays")] == [1, 1, 0], step
        assert home.read("memory/archive.md").count("  - Kiln firing is on Tuesdays.") == 1, step
