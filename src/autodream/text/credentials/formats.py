"""Credentials that show what they are by their own format, or by their place in an address or a command."""

import functools
import importlib
import re
from collections.abc import Iterator

from autodream.text.masking import Span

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
_SHORTEST_TOKEN = 19
_TOKEN_TAIL = r"(?a)[\w-]{0,200}"
_PREFIXED = (
    r"(?a)(?<![\w-])(?:(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[a-z]-|xapp-|AIza|GOCSPX-|ya29\.|hf_|gsk_"
    r"|npm_|whsec_|tvly-|xai-|pplx-|ntn_|shpat_|dop_v1_|tskey-|AGE-SECRET-KEY-|hvs\.|dckr_pat_|y0_|APP_USR-)"
    r"(?=[\w-]{0,200}(?:[A-Z\d][A-Za-z\d]{7}|[a-z]{20}))[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"
    r"|\d{8,10}:AA[\w-]{30,})"
)
_PRIVATE_KEY = (
    r"(?s)-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----"
    r"(?:(?:(?!-----).){0,8000}-----END [A-Z ]{1,40}-----|(?:(?:[\s>]|\\n){1,12}[\w+/=]{16,})*+)"
)
_LITERAL = r"(?![\[<{*]|\$[{(A-Z_]|%\w+%)"  # no variable or placeholder
_ARGUMENT = rf"(?:'{_LITERAL}([^'\n]{{3,200}})'|\"{_LITERAL}([^\"\n]{{3,200}})\"|{_LITERAL}(?!-)([!#-&(-_a-~]{{3,}}))"
_UP_TO = r"[^\n|;]{0,200}?(?<= )"
# A text that must be there, and the pattern. The last group that matches is the credential.
_IN_PLACE = (
    ("://", rf"://[^\s:/@]{{0,100}}:{_LITERAL}(?!\d{{1,5}}[/?])(\S{{1,200}})@(?=[\w\[])"),
    ("://", r"(?a)://((?=[a-z]{0,99}\d)[A-Za-z\d]{20,100})@"),
    ("://", r"(?ai)[?&](?:app_?id|code|signature|auth|access)=((?=[a-z_-]{0,99}\d)[\w%.-]{20,})"),
    ("/api/webhooks/", r"(?a)/api/webhooks/\d{6,30}/([\w-]{20,})"),
    ("@tcp(", rf"\w:{_LITERAL}(\S{{3,100}})@tcp\("),
    ("curl ", rf"curl {_UP_TO}(?:-u|--user) ?[\"']?[\w.@-]{{0,60}}:{_LITERAL}([^\s\"'`]{{3,}})"),
    ("lftp ", rf"lftp {_UP_TO}-u [\"']?[\w.@-]{{1,60}},{_LITERAL}([^\s\"'`]{{3,}})"),
    ("sshpass ", rf"sshpass -p ?{_ARGUMENT}"),
    (" -p", rf"\b(?:mysql\w{{0,8}}|mariadb[\w-]{{0,8}}|7za?|(?:un)?rar) {_UP_TO}-p{_ARGUMENT}"),
    (" -p", rf"\b(?:(?:docker|podman|az|oc|helm registry) login|mongo\w{{0,8}}|cqlsh) {_UP_TO}-p {_ARGUMENT}"),
    (" -P", rf"\b(?:(?:un)?zip|sqlcmd|ipmitool|mosquitto_[ps]ub) {_UP_TO}-P ?{_ARGUMENT}"),
    ("-cli ", rf"\b(?:redis|valkey)-cli {_UP_TO}-a {_ARGUMENT}"),
    ("ldap", rf"\bldap\w{{3,8}} {_UP_TO}-w {_ARGUMENT}"),
    ("smbclient", rf"smbclient {_UP_TO}-U ?[\"']?[\w\\/.@-]{{1,60}}%{_LITERAL}([^\s\"'`]{{3,}})"),
    ("htpasswd", rf"htpasswd -\w{{0,4}}b\w{{0,4}} \S{{1,200}} \S{{1,60}} {_ARGUMENT}"),
    ("chpasswd", rf"echo [\"']?[\w.-]{{1,40}}:{_LITERAL}([^\s\"']{{3,100}})[\"']? ?\| ?(?:sudo )?chpasswd"),
    ("sudo -S", rf"echo {_ARGUMENT} ?\| ?sudo -S"),
    ("sqlplus", rf"sqlplus (?:-\w )?\w{{1,40}}/{_LITERAL}([^\s@]{{3,}})"),
    ("net use", rf"net use {_UP_TO}/user:\S{{1,60}} (?!/){_ARGUMENT}"),
    ("wpa_passphrase", rf"wpa_passphrase \S{{1,60}} {_ARGUMENT}"),
    ("SecureString", rf"ConvertTo-SecureString (?:-String )?{_ARGUMENT}"),
    ("IDENTIFIED", rf"IDENTIFIED (?:WITH \w{{1,40}} )?BY {_ARGUMENT}"),
    ("identified", rf"identified (?:with \w{{1,40}} )?by (?=['\"]){_ARGUMENT}"),
    ("WIFI:", r"WIFI:[^\n]{0,100}?(?<=[;:])P:([^;\n]{4,100});"),
    (" pass:", rf" -pass\w{{0,4}} pass:{_ARGUMENT}"),
)


def private_keys(text: str) -> Iterator[Span]:
    if "PRIVATE KEY" in text:
        yield from (match.span() for match in re.finditer(_PRIVATE_KEY, text))


def formatted_spans(text: str) -> Iterator[Span]:
    """Those that one line shows. Each pattern is compiled when it is first needed."""
    for sign, in_place in _IN_PLACE:
        if sign in text:
            yield from (match.span(match.lastindex or 0) for match in re.finditer(in_place, text))
    long_words = " ".join([word for word in text.split() if len(word) >= _SHORTEST_TOKEN])
    if not long_words:
        return
    patterns = [re.compile(_PREFIXED)] if re.search(_PREFIXED, long_words) else []
    for detector, sign in _LIBRARY_DETECTORS.items():
        if re.search(sign, long_words, re.A):
            patterns += _library_patterns(detector)
    for pattern in patterns:
        for match in pattern.finditer(text):
            tail = re.compile(_TOKEN_TAIL).match(text, match.end())
            yield match.start(), tail.end() if tail else match.end()


@functools.cache
def _library_patterns(detector: str) -> list[re.Pattern[str]]:
    module, name = detector.split(".")
    return list(getattr(importlib.import_module(f"detect_secrets.plugins.{module}"), name).denylist)
