"""Finds the names that suggest a secret, such as `DB_PASSWORD` or `apiKey`, and rates each."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Strength(IntEnum):
    """How surely a name means a secret. The less sure, the more its value must look like one."""

    NONE = 0
    FAINT = 1
    """As `key`: only a random value."""
    LIKELY = 2
    """As `token`: also a value that mixes letters with digits, or is one long word."""
    SURE = 3
    """As `password`: any value that is not plainly something else."""
    LOGIN = 4
    """What follows a user's name in a login is a password, whatever the pair is called."""


class Name(NamedTuple):
    start: int
    end: int
    text: str
    strength: Strength


_HINT = re.compile(
    r"pass|pw|secret|token|key|cred|auth|salt|pepper|identified by|login|getconnection"
)
_REST = re.compile(r"\w{0,80}+(?:-\w{1,40}+){0,6}+", re.ASCII)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST = 80


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _one_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


# The patterns below read a name as its lower-case words, each after a space.
_NEUTRAL_ENDING = re.compile(
    " (?:for|of) .*|(?: "
    + _one_of(
        "value val str string text b base hex bytes data pem raw plain plaintext hash encoded "
        "default fallback dev prod production staging test live local new old confirm "
        "confirmation again repeat v"
    )
    + ")+$"
)
_KEY_KINDS = _one_of(
    "api secret private priv access signing sign encryption encrypt crypto cipher master auth "
    "license licence app application account consumer client subscription shared hmac aes jwt"
)
_TOKEN_KINDS = _one_of(
    "api access auth oauth refresh bearer bot secret session admin app private personal security "
    "service client webhook jwt"
)
_SURE = re.compile(
    r"(?:pass ?(?:word|wd|phrase|code)|secret| pwd| identified by"
    rf"|{_KEY_KINDS} ?key|{_TOKEN_KINDS} ?token|"
    + _one_of("db database smtp mail email user admin root redis mysql pg ftp ldap proxy auth key")
    + " ?(?:pass|pw|pwd))s?$"
)
_LIKELY = re.compile(r"(?:token| pass| pw|pwd| cred|credential| salt| pepper| authorization)s?$")
_FAINT = re.compile(r"keys?$|auth$| login$|get connection$|password|passwd|secret|token|api ?key")
# `reset_password` is an action and `invalid_token` a message, far more often than a secret.
_ABOUT = re.compile(
    " "
    + _one_of(
        "get read load find fetch ask prompt require requires generate create delete remove is has "
        "use show hide toggle forgot forgotten reset change enter invalid incorrect missing no "
        "msg message err error label lbl title hint help field column col param header pref prop "
        "property attr action route url path view can allow enable disable on handle send"
    )
    + " "
)
_DESCRIPTION = re.compile(
    " "
    + _one_of(
        "url uri path file filename dir name field label title text message msg error hint help "
        "type id ids regex re pattern format chars characters alphabet charset prefix suffix "
        "header endpoint algorithm version length placeholder class template"
    )
    + "$"
)
_LEXICAL = re.compile(
    " " + _one_of("next last prev current start end eof pad unk cls sep mask bos eos") + " token"
)


def secret_names(text: str) -> Iterator[Name]:
    """Each name in a text that may mean a secret, be it in code, a string or a comment."""
    lower = text.encode("ascii", "replace").lower().decode()  # It keeps every position.
    end = 0
    for hint in _HINT.finditer(lower):
        if hint.start() < end:
            continue
        before = lower[max(hint.start() - _LONGEST, end) : hint.start()]
        start = hint.start() - len(_rest_of_name(before[::-1], 0))
        end = hint.end() + len(_rest_of_name(lower, hint.end()))
        if strength := strength_of(text[start:end]):
            yield Name(start, end, text[start:end], strength)


def _rest_of_name(text: str, start: int) -> str:
    match = _REST.match(text, start)
    return match[0] if match else ""


@lru_cache(maxsize=4096)
def strength_of(name: str) -> Strength:
    spelled = "".join(f" {word}" for word in words_of(name))
    words = _NEUTRAL_ENDING.sub("", spelled)
    if name in ("PWD", "OLDPWD"):  # the shell's working directory
        return Strength.NONE
    if _SURE.search(words):
        is_about = _ABOUT.match(words) or spelled.endswith((" text", " data"))
        return Strength.LIKELY if is_about else Strength.SURE
    if _LIKELY.search(words):
        return Strength.FAINT if _ABOUT.match(words) or _LEXICAL.search(words) else Strength.LIKELY
    if _DESCRIPTION.search(spelled) or not _FAINT.search(words) or " public key" in words:
        return Strength.NONE
    return Strength.FAINT


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]
