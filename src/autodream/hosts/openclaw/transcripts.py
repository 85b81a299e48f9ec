"""The owner's conversations as a source of passages."""

import bisect
import itertools
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from msgspec import structs

from autodream.errors import Failure
from autodream.hosts.openclaw.config import read_config
from autodream.hosts.openclaw.conversations import Stores
from autodream.hosts.openclaw.log_filter import log_filter
from autodream.hosts.openclaw.turns import Turn
from autodream.logs.passage import Message, ParsedLog, Why
from autodream.memory.index import Voice
from autodream.store.host import Tell
from autodream.store.workspace import Workspace


def read_conversations(workspace: Workspace, warn: Tell, is_read: Callable[[str, str], bool]) -> Iterator[ParsedLog]:
    try:
        stores = Stores(workspace.root, read_config(), warn)
    except Failure as failure:
        warn(f"No conversation was read. {failure}")
        return
    lookback, has_too_old = workspace.settings.lookback_days, False
    zone = ZoneInfo(workspace.settings.timezone) if workspace.settings.timezone else None
    for conversation in stores.conversations(with_summaries=True):
        stamp = f"{conversation.stamp} {lookback}"
        if workspace.settings.excludes(conversation.name) or is_read(conversation.name, stamp):
            continue
        with stores.naming_failures(conversation.name):
            log = ParsedLog(conversation.name, [])
            for day, turns in itertools.groupby(conversation.turns(), lambda turn: turn.at.astimezone(zone).date()):
                if lookback is not None and (workspace.today - day).days > lookback:
                    has_too_old = True
                else:
                    _add_day(log, day, list(turns))
            yield log
    if has_too_old:
        warn(f"Conversations from more than {lookback} days ago are left unread (lookbackDays).")


def conversation_times(workspace: Workspace, since: datetime | None) -> list[datetime]:
    """When the owner wrote, oldest first. What cannot be read counts as silence."""
    try:
        stores = Stores(workspace.root, read_config(), lambda warning: None)
    except Failure:
        return []
    times: set[datetime] = set()
    for conversation in stores.conversations(with_summaries=False):
        if (since is None or conversation.changed > since) and not workspace.settings.excludes(conversation.name):
            with stores.naming_failures(conversation.name):
                times.update(turn.at for turn in conversation.turns() if turn.speaker == "user")
    return sorted(at for at in times if since is None or at > since)


def _add_day(log: ParsedLog, day: date, turns: Sequence[Turn]) -> None:
    """Parse a day's turns as one log, since a request not to remember can refer to the turn before it."""
    from autodream.logs.parse import parse_log  # a quiet night opens no conversation

    # The empty heading ends any that the turn before left open.
    texts = [
        f"#\n{turn.speaker or 'assistant'}: \n" + turn.text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
        for turn in turns
    ]
    ends = list(itertools.accumulate(text.count("\n") for text in texts))
    host = log_filter()

    def forwarded(lines: list[str], noise: dict[int, Why]) -> Iterator[Message]:
        """The store has said whose each turn is, and when."""
        return (each._replace(day=None) for each in host.messages(lines, noise) if each.voice is Voice.QUOTED)

    parsed = parse_log(log.file, day, "".join(texts), structs.replace(host, messages=forwarded, unfolded=None))

    def turn_at(line: int) -> Turn:
        return turns[min(bisect.bisect_left(ends, line), len(turns) - 1)]

    for turn, group in itertools.groupby(parsed.passages, lambda passage: turn_at(passage.line)):
        passages = list(group)
        opening = passages[0].turn
        for passage in passages:
            # Its text may imitate another turn.
            passage.speaker, passage.heading = turn.speaker, passage.heading.lstrip(" >")
            if not passage.is_quoted:
                passage.voice = Voice.OWNER if turn.speaker == "user" else Voice.ASSISTANT
            if turn.speaker != "user" or passage.turn != opening:
                passage.has_void_mark = turn.speaker == "user" and (passage.has_void_mark or bool(passage.marks))
                passage.marks = passage.sure_marks = frozenset()
    parsed.wishes = [wish for wish in parsed.wishes if turn_at(wish.line).speaker == "user"]
    parsed.renumber(lambda line: turn_at(line).number)
    log.passages += parsed.passages
    log.wishes += parsed.wishes
    log.credentials |= parsed.credentials
    log.omitted += parsed.omitted
    log.frames += parsed.frames
