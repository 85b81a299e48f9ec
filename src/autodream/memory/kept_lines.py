"""Lines that code writes and keeps current. Each ends in a checksum, so one that the owner rewords becomes theirs."""

import functools
import re

from autodream.text.lines import digest

POINTER_MARK = "<!-- autodream:pointer -->"
SIGNATURE = r"<!-- auto ([0-9a-f]{4}) -->"


def signed(line: str) -> str:
    return f"{line} <!-- auto {_checksum(line)} -->"


def is_signed(line: str) -> bool:
    found = re.search(rf"{SIGNATURE}\s*$", line) if "<!-- auto " in line else None
    return bool(found and found[1] == _checksum(line[: found.start()]))


def is_kept(line: str) -> bool:
    return line.rstrip().endswith(POINTER_MARK) or is_signed(line)


@functools.lru_cache(maxsize=8192)
def _checksum(line: str) -> str:
    """Of its letters and digits, which a formatter leaves alone."""
    return digest(re.sub(r"[\W_]", "", line))[:4]
