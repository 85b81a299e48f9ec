"""Clones of one workspace, which dream apart and pull from each other."""

import subprocess

from support import Home, Scripted, keep_everything


def git(home, *words, check=True):
    command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "core.editor=true", *words]
    return subprocess.run(command, cwd=home.root, check=check, capture_output=True, text=True)


def commit(home):
    git(home, "add", "-A")
    git(home, "commit", "--allow-empty", "-m", "memory")


def night(home, day, *lines, reply=keep_everything, log=None):
    home.log(*lines, day=log or f"2026-03-{day:02}-{home.root.name}")
    assert home.dream(Scripted(reply), f"2026-03-{day + 1:02}").status == "dreamed"
    commit(home)


def clones(home, tmp_path):
    home.log("Clay costs 14 euros a bag.", day="2026-03-01")
    home.dream(Scripted(keep_everything), "2026-03-02")
    git(home, "init", "-b", "main")
    commit(home)
    for name in ("desk", "laptop"):
        git(home, "clone", ".", str(tmp_path / name))
    return Home(tmp_path / "desk"), Home(tmp_path / "laptop")


def pull(home, other, how="--no-rebase"):
    assert git(home, "pull", how, str(other.root), "main", check=False).returncode, "the pull must conflict"
