"""Bytes on disk. Text is UTF-8, and bytes that are not survive a round trip as lone surrogates."""

import contextlib
import hashlib
import os
import stat
from pathlib import Path

PRIVATE = 0o600


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def read_text(path: Path) -> str | None:
    try:
        return path.read_bytes().decode("utf-8", "surrogateescape")
    except FileNotFoundError:
        return None


def stamp_of(status: os.stat_result) -> str:
    """It changes whenever the file does."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def write_durably(path: Path, data: bytes, mode: int | None = None, like: Path | None = None) -> None:
    """Write and flush a file, with the owner of `like`, and its mode unless one is given."""
    model = like.stat() if like and like.exists() else None
    if mode is None and model:
        mode = stat.S_IMODE(model.st_mode) | stat.S_IWUSR
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
    with os.fdopen(os.open(path, flags, 0o666 if mode is None else PRIVATE), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if mode is not None:
        path.chmod(mode)
    if model and hasattr(os, "chown") and (model.st_uid, model.st_gid) != (os.getuid(), os.getgid()):
        with contextlib.suppress(PermissionError):
            os.chown(path, model.st_uid, model.st_gid)


def replace_file(path: Path, data: bytes, mode: int | None = PRIVATE) -> None:
    """Replace one file atomically, for those that stand outside any commit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        write_durably(staged, data, mode, like=path)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)


def append_bytes(path: Path, data: bytes) -> None:
    with path.open("ab") as file:
        file.write(data)


def sync_folder(path: Path) -> None:
    with contextlib.suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def sha256_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
