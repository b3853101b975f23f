"""Expands the words of a subject: to their stems and synonyms."""

import re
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
    """One word of a subject, with the stems that may stand for it."""

    word: str
    forms: frozenset[str]

    @property
    def spellings(self) -> list[str]:
        """Text of which any form holds one. A stem's last letter may differ, as in `queri`."""
        return sorted(re.sub("(?<=..)[eil]$", "", each) for each in self.forms)


_SYNONYMS = (
    "database db sql",
    "connection conn",
    "email mail",
    "payment pay charge checkout billing",
    "environment env",
    "authentication auth authenticate login signin",
    "authorization authz permission",
    "configuration config settings",
    "delete remove destroy",
    "error exception",
    "validate verify check",
    "create add new",
    "update edit",
    "signature sign",
    "compare comparison",
    "admin administrator superuser staff",
)
_FORMS = {each: _set(words) for words in _SYNONYMS for each in _set(words)}
_EMPTY = _set("data logic stuff functionality related flow the a an of to and processing handling")


def terms(text: str) -> list[Term]:
    """The terms of a subject, all of which a match needs."""
    words = split_words(text)
    telling = [word for word in words if stem(word) not in _EMPTY] or words
    return [Term(w, _FORMS.get(stem(w), frozenset([stem(w)]))) for w in dict.fromkeys(telling)]
