"""What the workspace's format takes from OpenClaw. It holds under any host, so that memory can move between them."""

import re

# The host's own files, which no setting may name.
HOST_FILES = frozenset(
    f"{name}.md" for name in ("agents", "soul", "user", "identity", "tools", "heartbeat", "bootstrap", "boot", "dreams")
)
USUAL_LOAD_CAP = 20_000  # of MEMORY.md, in UTF-16 units
HEAD_SHARE = 0.75  # of what is loaded from a longer file; the rest comes from its end
NO_REPLY = "NO_REPLY"  # nothing is announced when this is the whole output
HOSTS_OWN_SECTION = "Promoted From Short-Term Memory"
HOST_COMMAND = "openclaw"
HOST_COMMENT = "openclaw[:-]"  # how any of its comments begins
ENTRY_COMMENT = re.compile(r"\s*<!-- openclaw-memory-")  # one that belongs to the bullet below it
HOST_SCORES = re.compile(r"\[score=[\d.]+(?: \w+=[^\s\[\]]*){0,8}\]")  # on an entry that it has promoted
PROMOTION_END = r"\[score=[\d.]+ recalls=[^\[\]]{0,200}\]"
_PROMOTIONS = rf"(?ms)^#+ {HOSTS_OWN_SECTION}.*?(?=^#|\Z)"
_MUCH = 2000  # characters


def is_cluttered(text: str) -> bool:
    """Whether the host's promotions take much of this MEMORY.md: over a fifth."""
    promoted = sum(map(len, re.findall(_PROMOTIONS, text))) if HOSTS_OWN_SECTION in text else 0
    return promoted > max(_MUCH, len(text) // 5)
