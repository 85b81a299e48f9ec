"""Hiding credentials and `<private>` spans while the sentence around them survives."""

import functools
import importlib
import re
from collections.abc import Iterable, Iterator

from autodream.memory.secret_names import KEYWORD, Span

MASK = "[secret]"

# detect-secrets keeps the token formats of these services; the rest of it scans source code, not prose.
# It is slow to import, so each detector waits for a sign of its own kind of token.
_LIBRARY_DETECTORS = {
    "aws.AWSKeyDetector": r"A(?:3T.|BIA|CCA|KIA|SIA)[0-9A-Z]{16}",
    "azure_storage_key.AzureStorageKeyDetector": r"AccountKey=",
    "discord.DiscordBotTokenDetector": r"\.[\w-]{6}\.[\w-]{27}",
    "gitlab_token.GitLabTokenDetector": r"gl(?:pat|dt|ft|soat|rt|cbt|imt|ptt|agent|oas)-|GR1348941",
    "mailchimp.MailchimpDetector": r"-us\d(?<=\w{32}-us\d)",
    "pypi_token.PypiTokenDetector": r"pypi-AgE",
    "sendgrid.SendGridDetector": r"SG\.[\w-]{22}\.",
    "slack.SlackDetector": r"hooks\.slack\.com",
    "square_oauth.SquareOAuthDetector": r"sq0csp-",
    "telegram_token.TelegramBotTokenDetector": r":(?<=\d{8}:)[\w-]{35}",
    "twilio.TwilioKeyDetector": r"SK[a-z0-9]{32}",
}
_SIGNS = {detector: re.compile(sign, re.A) for detector, sign in _LIBRARY_DETECTORS.items()}
_SHORTEST_TOKEN = 19
_TOKEN_TAIL = re.compile(r"[\w-]{0,200}", re.A)
_PREFIXED = re.compile(
    r"(?<![\w-])(?:(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[a-z]-|xapp-|AIza|GOCSPX-|ya29\.|hf_|gsk_|npm_"
    r"|whsec_|tvly-|xai-|pplx-|ntn_|shpat_|dop_v1_|tskey-|AGE-SECRET-KEY-)"
    r"(?=[\w-]{0,200}(?:[A-Z\d][A-Za-z\d]{7}|[a-z]{20}))[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)",
    re.A,
)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----"
    r"(?:(?:(?!-----).){0,8000}-----END [A-Z ]{1,40}-----|(?:(?:[\s>]|\\n){1,12}[\w+/=]{16,})*+)",
    re.S,
)
# Each pattern, after a text that it cannot match without.
_IN_PLACE = [
    (sign, re.compile(pattern, re.A))
    for sign, pattern in (
        ("://", r"://[^\s:/@]{0,100}:(?![\[$<{*])([^\s/]{1,200})@"),
        ("://", r"://((?=[a-z]{0,99}\d)[A-Za-z\d]{20,100})@"),
        ("/api/webhooks/", r"/api/webhooks/\d{6,30}/([\w-]{20,})"),
        ("curl ", r"curl [^\n]{0,200}?(?<= )(?:-u|--user) ?[\"']?[\w.@-]{1,60}:(?![\[$<{*])([^\s\"'`]{3,})"),
        ("sshpass ", r"sshpass -p ?[\"']?(?![\[$<{*])([^\s\"'`]{3,})"),
        ("mysql", r"mysql\w{0,8} [^\n]{0,100}?(?<= )-p[\"']?(?![\[$<{*])([^\s\"'`]{3,})"),
    )
]
_PRIVATE_TAG = re.compile(r"<(/?)private(?: [^<>\n]{0,80})?>", re.I)
_SPOKEN_OF = re.compile(r"[`\"”'] |[`\"”'][.,;)\n]|[`\"”']$| (?:tags?|spans?|blocks?|markers?)\b")


def mask(text: str) -> str:
    """The text with each credential hidden. Lines keep their numbers."""
    return _hide(text, _spans(text))


def mask_and_list(text: str) -> tuple[str, set[str]]:
    """The masked text, and the credentials that it held."""
    spans = list(_spans(text))
    return _hide(text, spans), {text[start:end] for start, end in spans if not _PRIVATE_TAG.match(text, start)}


def has_secret(text: str) -> bool:
    return next(_spans(text), None) is not None


def _hide(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += [text[done:start], MASK]
        pieces.append("\n" * text.count("\n", max(start, done), end))
        done = max(done, end)
    return "".join(pieces) + text[done:]


def spans_in_context(text: str) -> Iterator[Span]:
    """The secrets that may show as such only beside other lines, as a cell does under its column's name."""
    if "PRIVATE KEY" in text:
        yield from (match.span() for match in _PRIVATE_KEY.finditer(text))
    yield from private_spans(text)
    lower = text.replace("İ", "i").replace("\xa0", " ").replace("\u202f", " ").lower()  # İ would grow in lower case
    if KEYWORD.search(lower):
        from autodream.memory.named_secrets import named_spans  # its patterns take a while to compile

        yield from named_spans(text, lower)


def private_spans(text: str) -> Iterator[Span]:
    """Spans may nest. One that is left open runs to the end, unless its tag is only being spoken of."""
    depth = start = 0
    for tag in _PRIVATE_TAG.finditer(text):
        if tag[1]:
            if depth == 1:
                yield start, tag.end()
            depth = max(0, depth - 1)
        elif not _SPOKEN_OF.match(text, tag.end()):
            start, depth = start if depth else tag.start(), depth + 1
    if depth:
        yield start, len(text)


def _spans(text: str) -> Iterator[Span]:
    yield from spans_in_context(text)
    for sign, pattern in _IN_PLACE:
        if sign in text:
            yield from (match.span(1) for match in pattern.finditer(text))
    long_words = " ".join([word for word in text.split() if len(word) >= _SHORTEST_TOKEN])
    if not long_words:
        return
    patterns = [_PREFIXED] if _PREFIXED.search(long_words) else []
    patterns += [p for detector, sign in _SIGNS.items() if sign.search(long_words) for p in _library_patterns(detector)]
    for pattern in patterns:
        for match in pattern.finditer(text):
            tail = _TOKEN_TAIL.match(text, match.end())
            yield match.start(), tail.end() if tail else match.end()


@functools.cache
def _library_patterns(detector: str) -> list[re.Pattern[str]]:
    module, name = detector.split(".")
    return list(getattr(importlib.import_module(f"detect_secrets.plugins.{module}"), name).denylist)
