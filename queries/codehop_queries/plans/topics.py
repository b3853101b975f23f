"""Expands the words of a subject: to stems, synonyms, and libraries ("email" to smtplib)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import snowballstemmer

from codehop_queries.model.words import split_words

# Stems that Snowball would cut too short (authorize as author) or not far enough (creation).
_IRREGULAR = re.compile("authori[sz]|initial|functionalit|performanc|relativ|creat(?=ion|or)")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What a word's forms share: `log` for logs, logger and logging."""
    if irregular := _IRREGULAR.match(word.lower()):
        return irregular[0]
    stemmer = snowballstemmer.stemmer("english")  # One has state, so threads cannot share it.
    found: str = stemmer.stemWord(word.lower())
    # Snowball leaves a short word its "-er", but in code a parser is what does the parsing.
    verb: str = stemmer.stemWord(re.sub(r"(?<=\w{3})er$", "ing", found))
    return verb if found.endswith("er") and len(verb) < len(found) else found


def stems(text: str) -> list[str]:
    """The stems of a text's words, with identifiers split."""
    return [stem(word) for word in split_words(text)]


def _set(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


@dataclass(frozen=True)
class Term:
    """One word of a subject. `external` holds what stands for it only in external calls."""

    word: str
    forms: frozenset[str]
    external: frozenset[str] = frozenset()
    is_generic: bool = False

    @property
    def spellings(self) -> list[str]:
        """Text of which any form holds one. A stem's last letter may differ, as in `queri`."""
        return sorted(re.sub("(?<=..)[eil]$", "", each) for each in self.forms | self.external)


# Words that mean the same, each with the words that stand for them in calls of libraries.
_TOPICS = {
    "database db sql": "sqlite aiosqlite psycopg asyncpg mysql pymysql mariadb postgres pg pgx"
    " sqlalchemy pymongo mongo mongodb mongoose gorm knex sequelize prisma jdbc pyodbc oracledb",
    "connection conn": "open dial engine pool client",
    "log": "loguru structlog slog logrus zap winston pino slf",
    "email mail": "smtp smtplib nodemailer sendgrid sendmail",
    "http https": "requests httpx urllib aiohttp axios fetch okhttp",
    "request": "httpx urllib aiohttp axios fetch okhttp http",
    "cache": "redis memcache pymemcache",
    "payment pay charge checkout billing": "stripe braintree paypal adyen",
    "subprocess shell": "exec popen spawn",
    "hash digest": "hashlib bcrypt argon scrypt",
    "environment env": "environ getenv",
    "warning warn": "warnings",
    "authentication auth authenticate login signin": "",
    "authorization authz permission": "",
    "configuration config settings": "",
    "delete remove destroy": "",
    "error exception": "",
    "serialize dump encode": "",
    "deserialize parse load decode": "",
    "validate verify check": "",
    "execute run query": "",
    "open establish": "",
    "create add new": "",
    "update edit": "",
    "signature sign": "",
}
_TERMS = {
    each: (_set(words), _set(external))
    for words, external in _TOPICS.items()
    for each in _set(words)
}
# A library's name for a call seldom has these: `sqlite3.connect` opens, and `logging.info` writes.
_GENERIC = _set(
    "open create establish get acquire obtain start set up initiate write emit send produce issue"
    " talk hit record output message entry line statement new spawn launch"
    " perform make raise read variable"
)
# These say only that code has to do with what follows.
_LIGHT = _set("process handle deal manage take work serve accept support provide")
# So do these, except before what only a library does: "perform logging" is to log.
_MAKING = _set("make perform")
_PAYING = _TERMS["pay"][0]
_EMPTY = _set(
    "data logic stuff operation functionality related flow call the a an of to and thing"
    " something happen processing handling"
)
_ACTIONS = (_GENERIC - _set("message entry line statement new up variable")) | _LIGHT | _set(
    "close connect read parse load save store delete remove update insert validate verify check"
    " render log raise throw return list show fetch compute build register run execute query"
    " serialize deserialize encode decode hash sign charge cache redirect format convert generate"
)  # fmt: skip


def terms(text: str) -> list[Term]:
    """The terms of a subject, all of which a match needs."""
    words = split_words(text)
    telling = [word for word in words if stem(word) not in _EMPTY] or words
    found = []
    for word in dict.fromkeys(telling):
        forms, external = _TERMS.get(stem(word), (frozenset([stem(word)]), frozenset()))
        found.append(Term(word, forms, external, stem(word) in _GENERIC))
    return found


def is_action(word: str) -> bool:
    """Whether the word is a common verb for what code does."""
    return stem(word) in _ACTIONS and not word.endswith(("ion", "ions", "ment", "ments", "ers"))


def is_light(action: Sequence[str]) -> bool:
    """Whether the verb adds nothing to its object, as in "process payment" or "make refunds"."""
    verb, *rest = map(stem, action)
    if verb in _MAKING:
        return not any(word in _TERMS and _TERMS[word][1] and word not in _PAYING for word in rest)
    return verb in _LIGHT
