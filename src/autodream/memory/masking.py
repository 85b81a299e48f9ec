"""Finding credentials in text, and hiding them while the sentence around them survives."""

import functools
import importlib
import re
from collections.abc import Iterator

MASK = "[secret]"

# detect-secrets keeps the token formats of these services; the rest of it scans source code, not prose.
_LIBRARY_DETECTORS = (
    "aws.AWSKeyDetector",
    "azure_storage_key.AzureStorageKeyDetector",
    "discord.DiscordBotTokenDetector",
    "github_token.GitHubTokenDetector",
    "gitlab_token.GitLabTokenDetector",
    "mailchimp.MailchimpDetector",
    "pypi_token.PypiTokenDetector",
    "sendgrid.SendGridDetector",
    "slack.SlackDetector",
    "square_oauth.SquareOAuthDetector",
    "stripe.StripeDetector",
    "telegram_token.TelegramBotTokenDetector",
    "twilio.TwilioKeyDetector",
)
_LONG_TOKEN = re.compile(r"[\w+/=-]{20}", re.A)
_TOKEN_TAIL = re.compile(r"[\w-]*", re.A)
_PREFIXED = re.compile(
    r"(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[a-z]-|xapp-|AIza|hf_|gsk_|npm_|whsec_|tvly-)"
    r"(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}|(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",
    re.A,
)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----"
    r"(?:(?:(?!-----).){0,8000}-----END [A-Z ]{1,40}-----|(?:[\s>]{1,12}[\w+/=]{16,})*)",
    re.S,
)
_IN_URL = re.compile(r"://[^\s:/@]{0,100}:([^\s/]{1,200})@")

_PASSWORD = (
    r"(?<![a-z])(?:pass(?:word|wd|phrase|code|wort)|pwd|kennwort|mot de passe|contraseña|senha|пароль)(?![a-z])"
    r"|密码|密碼|口令|パスワード|暗証番号|비밀번호"
)
_KEYWORD = re.compile(
    rf"(?P<password>{_PASSWORD})|(?<![a-z])(?:token|secret|credentials?|bearer|basic(?= [\w+/]{{12}})|pass|pw|jeton"
    r"|clave|chave|clé|chiave|schlüssel|токен|ключ|(?:api|access|secret|private|licen[cs]e|signing|auth)[ _-]?key"
    r"|key(?=[\"'*]{0,2}\s?[:=]))(?![a-z])|密钥|密鑰|秘钥|令牌|トークン|apiキー",
    re.I,
)
_ASSIGNED = re.compile(r"[\"'*` ]{0,3}[:=：|][* ]{0,4}(?:([\"'`])(?P<quoted>[^\"'`\n]{4,100})\1|(?P<bare>[!-~]{4,}))")
_CANDIDATE = re.compile(r"[^\s\"'`()<>\[\]{},;:=|\x80-\U0010ffff]{6,}={0,2}")
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")
_REACH = 48
# A pointer to a credential, or a value of some other kind, is no credential.
_HARMLESS = re.compile(
    r"[$%~/.<\[{].*|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+|[\d.,/-]+[a-z]{0,6}|\d+-[a-z]+|1Password|mem_\d+|\*+|x+"
    r"|[\w./@-]+\.[a-z]{2,5}(?:/[\w./-]*)?|(?:https?|op)://.*|(?i:oauth|sha|aes|ed|rsa|base|argon|[her]s)-?\d+\w{0,2}"
)
_NOT_A_PASSWORD = frozenset({"none", "required", "expired", "changed", "reset", "unknown", "unchanged", "rotated"})


def mask(text: str) -> str:
    """The text with each credential hidden. Lines keep their numbers."""
    pieces, done = [], 0
    for start, end in sorted(_spans(text)):
        if start >= done:
            pieces += [text[done:start], MASK]
        pieces.append("\n" * text.count("\n", max(start, done), end))
        done = max(done, end)
    return "".join(pieces) + text[done:]


def has_secret(text: str) -> bool:
    return any(True for _ in _spans(text))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    if "PRIVATE KEY" in text:
        yield from (match.span() for match in _PRIVATE_KEY.finditer(text))
    if "://" in text:
        yield from (match.span(1) for match in _IN_URL.finditer(text) if match[1][0] not in "[$<{*")
    if _LONG_TOKEN.search(text):
        for pattern in (_PREFIXED, *_library_patterns()):
            for match in pattern.finditer(text):
                tail = _TOKEN_TAIL.match(text, match.end(), match.end() + 200)
                yield match.start(), tail.end() if tail else match.end()
    for keyword in _KEYWORD.finditer(text):
        yield from _named_value(text, keyword)


def _named_value(text: str, keyword: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The value that a word such as "password" introduces, if one follows in the same sentence."""
    is_password = bool(keyword["password"])
    if is_password and (assigned := _ASSIGNED.match(text, keyword.end())):
        group = "quoted" if assigned["quoted"] else "bare"
        value = assigned[group].rstrip(".,;)") if group == "bare" else assigned[group]
        stands_alone = not re.match(r" +\w", text[assigned.end() : assigned.end() + 4])
        is_value = value.isdigit() or not (_HARMLESS.fullmatch(value) or value.lower() in _NOT_A_PASSWORD)
        if value and is_value and (group == "quoted" or stands_alone or not value.isalpha()):
            yield assigned.start(group), assigned.start(group) + len(value)
            return
    stop = _SENTENCE_END.search(text, keyword.end(), keyword.end() + _REACH)
    reach = stop.start() if stop else keyword.end() + _REACH
    for candidate in _CANDIDATE.finditer(text, keyword.end(), reach + 400):
        if candidate.start() > reach:
            return
        value = candidate[0].rstrip(".*")
        is_adjacent = candidate.start() - keyword.end() <= 5
        if _looks_random(value, is_password) or (is_password and is_adjacent and value.isdigit()):
            yield candidate.start(), candidate.start() + len(value)
            return


def _looks_random(value: str, is_password: bool) -> bool:
    if _HARMLESS.fullmatch(value) or not re.search("[A-Za-z]", value):
        return False
    if re.search(r"\d", value):
        return is_password or len(value) >= 12
    return len(re.findall("[a-z][A-Z]", value)) >= 4 or (is_password and len(re.findall("[-_!@#$%&]", value)) >= 3)


@functools.cache
def _library_patterns() -> list[re.Pattern[str]]:
    patterns = []
    for detector in _LIBRARY_DETECTORS:
        module, name = detector.split(".")
        patterns += getattr(importlib.import_module(f"detect_secrets.plugins.{module}"), name).denylist
    return patterns
