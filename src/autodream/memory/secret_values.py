"""Whether a value is a credential, given what it is called and how closely that name is tied to it."""

import re
from enum import IntEnum, auto

from autodream.memory.language import FUNCTION_WORDS
from autodream.memory.secret_names import Name


class Tie(IntEnum):
    NEARBY = auto()  # "the token I made yesterday, X"
    LOOSE = auto()  # "token rotation fix: X"
    ADJACENT = auto()  # "token X"
    ASSIGNED = auto()  # "the token for staging is X"


# A pointer to a credential, or a value of some other kind.
_HARMLESS = re.compile(
    r"\$[{(].*|\$[A-Z_][A-Z\d_]*|%\w+%|[~.]{0,2}/.*|[<\[{].*|[A-Z][A-Z\d]*(?:_[A-Z\d]+)*_[A-Z]+\d?|mem_\d+|[*x•.…_-]+"
    r"|\d{4}-\d\d-\d\d(?:T[\d:.Z+-]+)?|v?\d+(?:[.,:/]\d+)+\w{0,2}|\d+[kKM]?-[a-z]+|\w+://.*"
    r"|\d{1,4}(?:[kmbdhsx]|bits?|chars?|days?|mins?|th|fa|FA)|0x[\da-fA-F]{40}"
    r"|(?:process\.env|os\.environ|secrets|env)[.\[].*|[\w./-]+\.(?:txt|md|json5?|ya?ml|toml|env|ini|conf|pem|key|kdbx|gpg)"
    r"|\.env\S*|[a-z_.]+\(.*"
    r"|(?i:1password|(?:oauth|sha|aes|ed|rsa|base|argon|pbkdf|fido|pkcs|wpa|[her]s)-?\d+(?:-?[a-z]{1,6}\d{0,3})?"
    r"|(?:[\w.-]+/){0,2}(?:claude|gpt|gemini|gemma|llama|qwen|mi[sx]tral|deepseek|grok|kimi|glm|minimax|o\d|sonnet|opus"
    r"|haiku|whisper|text-embedding|[oc]l?\d+k)[\d.]*[-_][\w.:-]+)"
)
# Commits, tickets, UUIDs, branches and addresses: credentials only where the text says so outright.
_IDENTIFIER = re.compile(
    r"[\da-f]{7,12}|[\da-f]{40}|#?[A-Z]{0,10}-?\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
    r"|[a-z]+\d{0,2}(?:[-_/.](?:[a-z]+\d{0,2}|\d{1,2}|20\d\d))+|(?:[A-Z]?[a-z]{2,}+)+V?\d(?:[A-Z][a-z]+)*"
    r"|[\w./@-]+\.[a-z]{2,7}(?:[/:][\w./-]*)?"
)
# What people say of a password, in place of giving it.
_REMARK = re.compile(
    r"\w{3,}(?:ed|ing|able|ible|less|ly|iert|é|ée|ad[ao]|id[ao]|at[ao]|it[ao]|ut[ao]|[её]н|ый|ой|ан|ся)|(?:ab|un|ver|ge)\w{5,}"
    r"|none|null|true|false|empty|blank|same|wrong|weak|strong|long|short|fine|good|okay|safe|secure|insecure|valid"
    r"|invalid|correct|incorrect|reset|unknown|unset|lost|gone|hidden|known|forgotten|stolen|broken|private|secret"
    r"|optional|mandatory|different|default|temporary|here|there|below|above|elsewhere|never|always|only|still|also"
    r"|ask|see|use|keep|kept|check|todo|string|password|vault|keychain|bitwarden|keepass\w*|lastpass|vaultwarden"
    r"|case-\w+|rotate|change|must|should|every|minimum|store|put|get"
    r"|falsch|neu|leer|sicher|schwach|keine?s?|siehe|faux|vide|faible|aucun|voir|obligatoire|incorr?e[ct]t[ao]"
    r"|segura|débil|ninguna|nueva|debole|nuova|sicura|nessuna|fraca|forte|nova|nenhuma|устарел|истёк|истек|нет",
    re.I,
)
_LETTER, _DIGIT = re.compile(r"[^\W\d_]"), re.compile(r"\d")
_SWITCH = re.compile(r"[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])")
_SHORTEST = {
    Name.PASSWORD: {Tie.ASSIGNED: 4, Tie.ADJACENT: 6, Tie.LOOSE: 6, Tie.NEARBY: 8},
    Name.TOKEN: {Tie.ASSIGNED: 8, Tie.ADJACENT: 12, Tie.LOOSE: 14, Tie.NEARBY: 16},
    Name.VAGUE: {Tie.ASSIGNED: 12, Tie.ADJACENT: 16, Tie.LOOSE: 20, Tie.NEARBY: 24},
}


def is_credential(value: str, name: Name, tie: Tie, stands_alone: bool) -> bool:
    """`stands_alone` says that the value is quoted or ends its clause, as a word of a longer remark does not."""
    if len(value) < _SHORTEST[name][tie] or _HARMLESS.fullmatch(value):
        return False
    if name is Name.PASSWORD and tie is Tie.ASSIGNED:
        if re.fullmatch(r"[^\W\d_]+(?:[-'’][^\W\d_]+)?", value):
            return stands_alone and not is_remark(value)
        return stands_alone or len(value) > 4 or not value.isdigit()
    if not _LETTER.search(value):
        return name is Name.PASSWORD and tie >= Tie.LOOSE and value.isdigit()
    switches = len(_SWITCH.findall(value))
    if not _DIGIT.search(value):
        is_chain = len(re.findall("[-_!@#$%&]", value)) >= 3 and name is not Name.VAGUE and tie >= Tie.ADJACENT
        is_run = name is Name.TOKEN and tie is Tie.ASSIGNED and len(value) >= 24 and value.isalpha()
        return is_chain or is_run or switches * 5 >= len(value) >= 16
    is_outright = tie is Tie.ASSIGNED or (tie is Tie.ADJACENT and (name is Name.PASSWORD or len(value) > 30))
    if _IDENTIFIER.fullmatch(value):
        if name is Name.PASSWORD and tie is Tie.LOOSE:
            return bool(re.fullmatch(r"[A-Z]?[a-z]+\d", value))
        return is_outright and (name is Name.PASSWORD or ("." not in value and (name is Name.TOKEN or len(value) > 30)))
    if "/" in value and tie < Tie.ASSIGNED:
        return switches >= 4
    is_mixed = not value.islower() and not value.isupper()
    return tie > Tie.NEARBY or switches >= 4 or (is_mixed and name is Name.PASSWORD)


def is_remark(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or bool(_REMARK.fullmatch(word))
