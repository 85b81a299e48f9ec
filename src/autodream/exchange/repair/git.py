"""Asking git for the two sides of a merge. Paths are relative to the workspace."""

import os
import subprocess
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from autodream.errors import Failure
from autodream.memory.merge import conflict_line


class Commits(NamedTuple):
    base: str | None
    ours: str
    theirs: str


class Git:
    """Outside a repository, or without the program, every answer is empty."""

    def __init__(self, root: Path, scope: Sequence[str]) -> None:
        self._root, self._scope = root, scope

    def unmerged(self) -> set[str]:
        return {entry.partition("\t")[2] for entry in self._list("ls-files", "--unmerged")}

    def merging(self, conflicted: Collection[str]) -> Commits | None:
        """Of the merge, rebase or stash under way, or else of the last merge if it was committed with its conflicts."""
        if theirs := self._commit("MERGE_HEAD"):
            return Commits(self._word("merge-base", "HEAD", theirs), "HEAD", theirs)
        for name in ("REBASE_HEAD", "CHERRY_PICK_HEAD", "refs/stash") if self.unmerged() else ():
            # One of these may be left over from earlier work.
            if (theirs := self._commit(name)) and self._is_being_applied(theirs):
                return Commits(self._commit(f"{theirs}^"), "HEAD", theirs)
        merge = self._word("rev-list", "--merges", "--max-count=1", "HEAD")
        committed = self.read(merge, conflicted).values() if merge else ()
        if any(conflict_line(data.decode("utf-8", "replace")) for data in committed):
            ours, theirs = f"{merge}^1", self._commit(f"{merge}^2") or ""
            return Commits(self._word("merge-base", ours, theirs), ours, theirs)
        return None

    def paths(self, commit: str) -> set[str]:
        return set(self._list("ls-tree", "-r", "--name-only", commit))

    def read(self, commit: str, paths: Collection[str]) -> dict[str, bytes]:
        wanted = sorted(self.paths(commit).intersection(paths))
        output = self._run("cat-file", "--batch", given="".join(f"{commit}:./{path}\n" for path in wanted))
        if wanted and not output:
            raise Failure(f"git cannot read the files of {commit}. In a partial clone, fetch them first.")
        files, position = {}, 0
        for path in wanted:
            start = output.index(b"\n", position) + 1
            position = start + int(output[position:start].split()[2]) + 1
            files[path] = output[start : position - 1]
        return files

    def mark_resolved(self, paths: Collection[str]) -> None:
        """Stage those that git tracks or would track."""
        known = self._list("ls-files", "--cached", "--others", "--exclude-standard")
        self._run("update-index", "--add", "--remove", "-z", "--stdin", given="\0".join(set(known).intersection(paths)))

    def _is_being_applied(self, commit: str) -> bool:
        staged = (entry.partition("\t") for entry in self._list("ls-files", "--unmerged"))
        theirs = {path: facts.split()[1] for facts, _, path in staged if facts.endswith(" 3")}
        return all(self._word("rev-parse", f"{commit}:./{path}") == blob for path, blob in theirs.items())

    def _commit(self, name: str) -> str | None:
        return self._word("rev-parse", "--quiet", "--verify", name)

    def _word(self, *words: str) -> str | None:
        return self._run(*words).decode().strip() or None

    def _list(self, command: str, *words: str) -> list[str]:
        return os.fsdecode(self._run(command, "-z", *words, "--", *self._scope)).split("\0")[:-1]

    def _run(self, *words: str, given: str = "") -> bytes:
        command = ["git", "--literal-pathspecs", *words]
        try:
            return subprocess.run(
                command, cwd=self._root, input=os.fsencode(given), capture_output=True, check=True
            ).stdout
        except (OSError, subprocess.CalledProcessError):
            return b""
