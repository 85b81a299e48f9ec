"""The words by which people name a credential."""

import functools
import re
from enum import Enum, auto

Span = tuple[int, int]


class Name(Enum):
    PASSWORD = auto()  # chosen by a person, so it can look like anything
    TOKEN = auto()  # made by a machine
    VAGUE = auto()  # a word such as "key", which usually means something else


# Matched in lower case. Every branch starts with a plain letter, which lets the search skip ahead.
_PASSWORD = (
    r"pass(?:words?|wd|phrase|code|wort|wörter)|pwd|kennwort|mots? de passe|mdp|contraseñas?|senhas?|palavra-passe"
    r"|parola d['’]ordine|парол[ьяие]м?|seed phrase|recovery phrase|密码|密碼|口令|パスワード|暗証番号|비밀번호"
)
_TOKEN = (
    r"token|secret|credentials?|bearer|jeton|токен[аы]?|api[ _-]?keys?|access[ _-]?key|private[ _-]?key"
    r"|licen[cs]e[ _-]?key|signing[ _-]?key|auth[ _-]?key|authorization: basic|密钥|密鑰|秘钥|令牌|トークン|apiキー"
)
_VAGUE = r"key|pass|pw|pin|creds|login|sig|cookie|clave|chave|clé|chiave|schlüssel|ключ|キー"
KEYWORD = re.compile(rf"(?:{_PASSWORD}|{_TOKEN}|{_VAGUE})(?![a-zа-я])")


@functools.cache
def name_of(word: str) -> Name:
    return Name.PASSWORD if re.fullmatch(_PASSWORD, word) else Name.TOKEN if re.fullmatch(_TOKEN, word) else Name.VAGUE
