"""Our skill in a workspace."""

import contextlib
from pathlib import Path

from autodream.bundled import bundled
from autodream.hosts.openclaw.jobs import own_command, shell_line
from autodream.store.disk import encode, replace_file

SKILL = "autodream"
SKILL_FILE = f"skills/{SKILL}/SKILL.md"


def put_skill(root: Path) -> None:
    file = root / SKILL_FILE
    if file.parent.is_symlink():  # the owner's own link, perhaps into a checkout
        return
    text = (bundled("skill") / "SKILL.md").read_text(encoding="utf-8")
    replace_file(file, encode(f"{text}\nOn this machine, start `autodream` as `{shell_line(own_command())}`.\n"), None)


def has_skill(root: Path) -> bool:
    return (root / SKILL_FILE).exists()


def remove_skill(root: Path) -> None:
    """Other files in its folder are not ours, and stay."""
    file = root / SKILL_FILE
    (file.parent if file.parent.is_symlink() else file).unlink()
    with contextlib.suppress(OSError):
        file.parent.rmdir()


def rival_skills(root: Path) -> list[str]:
    """Copies of the prompt-only skill, which answers "dream now" too."""
    return sorted(f"skills/{file.parent.name}" for file in root.glob("skills/*auto-dream*/SKILL.md"))
