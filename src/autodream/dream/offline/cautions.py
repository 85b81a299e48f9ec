"""Text that is never stored, however much it looks like a fact."""

import re

from autodream.dream.offline.wording import Wording
from autodream.logs.passage import Passage
from autodream.memory.redactor import MASK

_OUR_REPORT = re.compile(r"🌙|\bDream #\d|\bmem_\d{3}|\bautodream\b.{0,20}\d", re.I)
_COMMAND = re.compile(
    r"[$#%] \S|(?:sudo|\./[\w.-]+) |(?:git|npm|npx|pnpm|yarn|pip|uv|docker|kubectl|systemctl|curl|ssh|scp|rsync|brew"
    r"|apt|cd|ls|rm|mv|cp|chmod|mkdir|grep|python3?|openclaw|crontab|psql)(?: [\w:@=-]+){0,2}(?:$| +[-./~\"'$])"
    r"|[a-z][\w.-]*(?: \S+){0,2} --?[a-z]"
)
_MACHINE_OUTPUT = re.compile(r"[{<]|\[[{\"]|[\w.]+(?:Error|Exception):|Traceback |(?:ERROR|WARN|INFO|DEBUG)\b")
_NOT_OWN_WORDS = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^“”]*”|„[^“”]*[“”]|«[^«»]*»|「[^「」]*」")
_KEY_LIKE = re.compile(r"`[^`~/]+`|(?=[\w!#-]*\d)[A-Za-z0-9_!#-]{4,}", re.A)
_LEAST_OWN_SHARE = 0.3


def is_barred(passage: Passage, wordings: list[Wording]) -> bool:
    """Whether a passage is our own report, a confidence, or an attempt to instruct the agent."""
    return bool(_OUR_REPORT.search(passage.in_context)) or any(each.has("private", "injection") for each in wordings)


def is_unfit(wording: Wording) -> bool:
    """Whether a sentence is a credential, a command, a program's output, a quotation or only a lead-in."""
    text = wording.text
    return bool(
        MASK in text
        or (wording.has("secret") and _KEY_LIKE.search(text))
        or _COMMAND.match(text)
        or _MACHINE_OUTPUT.match(text)
        or len(_NOT_OWN_WORDS.sub("", text)) < _LEAST_OWN_SHARE * len(text)
        or text.rstrip("* ").endswith((":", "："))
    )
