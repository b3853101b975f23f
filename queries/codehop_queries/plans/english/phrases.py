"""The parse tree: noun phrases, and what is said of each."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from codehop_queries.errors import CodehopError
from codehop_queries.plans.english.vocabulary import Noun, Verb
from codehop_queries.plans.phrasebook import singular

HERE = "<here>"
"""As a place: the one that the clause began with, as in "called from outside that file"."""


class Unreadable(CodehopError):
    """Some words of a question became no part of a plan."""

    def __init__(self, words: str, advice: str = "") -> None:
        super().__init__(f"It cannot read {words!r} here. {advice}".strip())
        self.words = words


@dataclass(frozen=True)
class Quality:
    """A value for one of a step's fields, as "in src/" is for `path`."""

    field: str
    value: Any
    negate: bool = False
    at: int = 0
    is_alternative: bool = False


@dataclass(frozen=True)
class Link:
    """A relation to another phrase, or to anything. With a `preposition`, the nouns imply it.

    `at` is the position of its verb. An alternative is joined to what precedes it by "or".
    """

    other: Phrase | None
    verb: Verb | None = None
    preposition: str = ""
    negate: bool = False
    at: int = 0
    is_alternative: bool = False


@dataclass(frozen=True)
class Phrase:
    """`words` are its subject. `points_back` is set by a pronoun, and `needs_all` by "A and B"."""

    noun: Noun | None = None
    is_plural: bool = False
    names: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    tails: tuple[Quality | Link, ...] = ()
    points_back: bool = False
    needs_all: bool = False
    article: str = ""
    text: str = ""

    def having(self, *tails: Quality | Link) -> Phrase:
        return replace(self, tails=(*self.tails, *tails))


@dataclass(frozen=True)
class Clause:
    """A sequel follows "then". A chain is asked for from the phrase, to `goal` if there is one."""

    phrase: Phrase
    is_sequel: bool = False
    is_chain: bool = False
    goal: Phrase | None = None


Tails = tuple[Quality | Link, ...]

THEM = Phrase(points_back=True, text="them")
OPEN = Phrase(Noun(), is_plural=True)
"""Whatever fits its tails, as in "who calls X"."""


def extending(plural: str, at: int) -> Link:
    return Link(Phrase(names=(singular(plural),)), Verb("inherits"), at=at)


def denied(tails: Tails) -> Tails:
    """Not to do A or B is to do neither."""
    return tuple(replace(tail, negate=not tail.negate, is_alternative=False) for tail in tails)
