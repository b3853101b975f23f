"""The parse tree: noun phrases, and the verbs and prepositions that attach one to another."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from codehop_queries.plans.english.vocabulary import Part, Token
from codehop_queries.plans.hops import FUNCTIONS, TYPES


@dataclass
class Attachment:
    """A phrase's tail, such as "that call `other`". With no `relation`, the nouns imply one."""

    other: Phrase
    relation: str | None = None
    direction: str = "inbound"
    negate: bool = False
    preposition: Part | None = None


@dataclass
class Phrase:
    """`points_back` is set by a pronoun, and `is_sequel` on a clause that follows "then"."""

    noun: Token | None = None
    words: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    does: list[str] = field(default_factory=list)
    tails: list[Attachment] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    points_back: bool = False
    is_sequel: bool = False
    article: str = ""
    negate: bool = False

    @property
    def is_empty(self) -> bool:
        parts = (self.noun, self.words, self.names, self.does, self.tails, self.points_back)
        return not any(parts)

    def add_noun(self, noun: Token) -> None:
        held = self.noun
        if held and not noun.role and not noun.relation and noun.kind in ((), FUNCTIONS, TYPES):
            kind = held.kind or noun.kind
            noun = Token(Part.NOUN, noun.text, kind, held.role, held.relation, held.direction, True)
        elif held and _can_have_role(noun, held.role):
            noun = Token(Part.NOUN, noun.text, noun.kind, held.role, is_plural=noun.is_plural)
        elif held or (noun.relation and (self.names or self.words)):
            self.demote()
        self.noun = noun

    def demote(self) -> None:
        """What was read so far owns the noun to come: "the model's tests", "model tests"."""
        owner = Phrase(self.noun, self.words, self.names, tails=self.tails)
        owner.points_back = self.points_back
        self.noun, self.words, self.names, self.points_back = None, [], [], False
        self.tails = [Attachment(owner, preposition=Part.OF)]

    def coordinate(self, token: Token) -> None:
        if token.part is Part.NOUN and (noun := self.noun):
            kind, role = (*noun.kind, *token.kind), (*noun.role, *token.role)
            self.noun = Token(Part.NOUN, token.text, kind, role, is_plural=True)
        elif token.part is Part.WORD and self.words:
            self.words += ["or", token.text]
        else:
            self.names, self.words = [*self.names, *self.words, token.text], []


def _can_have_role(noun: Token, role: tuple[str, ...]) -> bool:
    """As in "middleware methods" and "test files". A model's methods are no models."""
    if noun.kind == ("method",):
        return bool(role) and role != ("model",)
    return noun.kind == ("file",) and role == ("test",)
