"""Parses tokens into clauses, each a noun phrase with the phrases that it is linked to.

    clause := phrase {"and" tail}
    phrase := [pronoun | phrase "'s"] {word | name | noun} {tail}
    tail   := ["that"] ["not"] verb phrase      functions that call X, models used by X
            | ["that"] phrase verb              models they use, what X calls
            | ["that"] word {word}              functions that open connections
            | preposition phrase                tests for them, endpoints about payment

A tail belongs to the nearest phrase. Parsing never fails: what fits nowhere joins the subject.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from codehop_queries.errors import RequestError
from codehop_queries.plans.english.vocabulary import Part, Token
from codehop_queries.plans.hops import FUNCTIONS, TYPES
from codehop_queries.plans.topics import is_action

MAX_NESTING = 30

_BREAKS = (Part.END, Part.THEN, Part.AND)
_PREPOSITIONS = (Part.OF, Part.IN, Part.ABOUT, Part.WITH, Part.AMONG, Part.NAMED)
_CONTENT = (Part.WORD, Part.NAME, Part.NOUN)
_PHRASE_STARTS = (*_CONTENT, Part.PRONOUN, Part.POSSESSIVE, Part.ARTICLE)
_SUBJECTS = ("they", "it")
_BE = ("is", "are", "was", "were", "be", "been", "being", "gets")


@dataclass
class Link:
    """A phrase's tie to another. With no `relation`, the nouns imply one."""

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
    links: list[Link] = field(default_factory=list)
    settings: dict[str, int] = field(default_factory=dict)
    points_back: bool = False
    is_sequel: bool = False
    negate: bool = False

    @property
    def is_empty(self) -> bool:
        parts = (self.noun, self.words, self.names, self.does, self.links, self.points_back)
        return not any(parts)


def parse(tokens: list[Token]) -> list[Phrase]:
    """The clauses, in order."""
    return _Parser(tokens).clauses()


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at = tokens, 0
        self._nesting = 0
        self._awaits_verb = False
        self._head = Phrase()

    def clauses(self) -> list[Phrase]:
        clauses, is_sequel = [], False
        while self._peek().part is not Part.END:
            start = self._at
            self._head = Phrase(is_sequel=is_sequel)
            self._skip(Part.RELATIVE)
            self._phrase(self._head)
            while self._peek().part is Part.AND and self._continues():
                self._at += 1
                self._tails(self._head)
            if not self._head.is_empty:
                clauses.append(self._head)
            is_sequel = self._peek().part is Part.THEN
            if self._at == start or self._peek().part in _BREAKS:
                self._at += 1
        return clauses

    def _peek(self, ahead: int = 0) -> Token:
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else Token(Part.END)

    def _take(self) -> Token:
        self._at += 1
        return self._peek(-1)

    def _skip(self, *parts: Part) -> None:
        while self._peek().part in parts:
            self._at += 1

    def _continues(self) -> bool:
        """Whether the "and" ahead joins two tails, and not two clauses."""
        after = self._peek(1)
        if after.part is Part.AUXILIARY or after.text == "that":
            return True
        is_verb = after.part is Part.VERB and not after.text.endswith((" to", " of"))
        return is_verb or after.part is Part.NOT or self._starts_action(1)

    def _starts_action(self, ahead: int = 0) -> bool:
        token = self._peek(ahead)
        return token.part is Part.WORD and is_action(token.text)

    def _phrase(self, phrase: Phrase | None = None) -> Phrase:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise RequestError(
                f"The question nests more than {MAX_NESTING} phrases. Split it with 'then'."
            )
        phrase = phrase or Phrase()
        self._core(phrase)
        self._tails(phrase)
        self._nesting -= 1
        return phrase

    def _core(self, phrase: Phrase) -> None:
        """The noun, and all that stands before it."""
        while True:
            token = self._peek()
            if token.part is Part.MODIFIER:
                self._modify(phrase, token)
            elif token.part is Part.POSSESSIVE:
                phrase.points_back = phrase.points_back or token.text != "'s"
                self._demote(phrase)
            elif token.part is Part.NOUN and (phrase.noun is None or self._compounds(phrase)):
                self._add_noun(phrase, token)
            elif self._is_adjective(phrase):
                phrase.links.append(Link(Phrase(), token.relation, "outbound"))
            elif self._coordinates(phrase):
                self._at += 1
                self._coordinate(phrase, self._peek())
            elif token.part is Part.NAME and not (phrase.noun and self._dangling_ahead()):
                phrase.names.append(token.text)
            elif phrase.noun or (phrase.points_back and phrase.is_empty):
                return
            elif token.part is Part.PRONOUN and phrase.is_empty:
                phrase.points_back = True
                if token.text in (*_SUBJECTS, "them") or self._starts_action(1):
                    self._at += 1
                    return
            elif token.part is Part.WORD and not self._is_questioned_action(phrase):
                phrase.words.append(token.text)
            elif token.part is not Part.ARTICLE or not phrase.is_empty:
                return
            self._at += 1

    def _is_adjective(self, phrase: Phrase) -> bool:
        """As in "recently changed functions", but not "who changed functions"."""
        token = self._peek()
        before = [each.part for each in self._tokens[max(self._at - 2, 0) : self._at]]
        is_modifying = token.part is Part.VERB and _is_participle(token) and phrase.is_empty
        return is_modifying and self._peek(1).part is Part.NOUN and Part.RELATIVE not in before

    def _is_questioned_action(self, phrase: Phrase) -> bool:
        """As in "what opens connections"."""
        asked = self._at > 0 and self._peek(-1).part is Part.RELATIVE
        is_inflected = self._peek().text.endswith("s")
        return phrase.is_empty and asked and is_inflected and self._starts_action()

    def _modify(self, phrase: Phrase, token: Token) -> None:
        """A period belongs to the commits that are asked for, wherever it stands."""
        for name, value in token.settings:
            is_trailing = self._peek(1).part in _BREAKS
            (self._head if is_trailing else phrase).settings[name] = value

    def _compounds(self, phrase: Phrase) -> bool:
        """As in "test functions", but not "the models endpoints use"."""
        assert phrase.noun
        return not phrase.noun.is_plural and not (self._peek().is_plural and self._dangles(1))

    def _add_noun(self, phrase: Phrase, noun: Token) -> None:
        held = phrase.noun
        if held and not noun.role and not noun.relation and noun.kind in ((), FUNCTIONS, TYPES):
            kind = held.kind or noun.kind
            noun = Token(Part.NOUN, noun.text, kind, held.role, held.relation, held.direction, True)
        elif held and _can_have_role(noun, held.role):
            noun = Token(Part.NOUN, noun.text, noun.kind, held.role, is_plural=noun.is_plural)
        elif held or (noun.relation and (phrase.names or phrase.words)):
            self._demote(phrase)
        phrase.noun = noun

    def _demote(self, phrase: Phrase) -> None:
        """What was read so far owns the noun to come: "the model's tests", "model tests"."""
        owner = Phrase(phrase.noun, phrase.words, phrase.names, links=phrase.links)
        owner.points_back = phrase.points_back
        phrase.noun, phrase.words, phrase.names, phrase.points_back = None, [], [], False
        phrase.links = [Link(owner, preposition=Part.OF)]

    def _coordinates(self, phrase: Phrase) -> bool:
        """As in "functions and classes", and "callers of A and B"."""
        token, after = self._peek(), self._peek(1)
        if token.part not in (Part.AND, Part.OR):
            return False
        if after.part is Part.NAME or (after.part is Part.WORD and token.part is Part.OR):
            return bool(phrase.names or phrase.words) and self._peek(2).part is not Part.POSSESSIVE
        noun = phrase.noun
        if not noun or after.part is not Part.NOUN or noun.relation or after.relation:
            return False
        is_alike = bool(noun.role) == bool(after.role)
        return is_alike and (
            token.part is Part.OR or (phrase is self._head and self._shares_tail())
        )

    def _shares_tail(self) -> bool:
        """Not so in "models and tests for them", where the second noun opens a clause."""
        rest = self._tokens[self._at + 2 : self._at + 5]
        return self._head.is_sequel or not any(each.part is Part.PRONOUN for each in rest)

    def _coordinate(self, phrase: Phrase, token: Token) -> None:
        if token.part is Part.NOUN and (noun := phrase.noun):
            kind, role = (*noun.kind, *token.kind), (*noun.role, *token.role)
            phrase.noun = Token(Part.NOUN, token.text, kind, role, is_plural=True)
        elif token.part is Part.WORD and phrase.words:
            phrase.words += ["or", token.text]
        else:
            phrase.names, phrase.words = [*phrase.names, *phrase.words, token.text], []

    def _tails(self, phrase: Phrase) -> None:
        negate = is_passive = False
        while (token := self._peek()).part not in _BREAKS:
            if self._awaits_verb and self._dangles():
                return
            if self._is_for_outer(phrase):
                return
            if token.part in (Part.RELATIVE, Part.AUXILIARY, Part.NOT, Part.OR, Part.MODIFIER):
                negate = negate or token.part is Part.NOT
                is_passive = is_passive or token.text in _BE
                if token.part is Part.MODIFIER:
                    self._modify(phrase, token)
                self._at += 1
                continue
            if token.part is Part.VERB:
                self._verb(phrase, negate)
            elif token.part in _PREPOSITIONS:
                self._preposition(phrase, negate)
            elif self._dangling_ahead():
                self._object_relative(phrase, negate, is_passive)
            elif negate and token.part in (Part.NOUN, Part.ARTICLE):
                phrase.links.append(Link(self._phrase(), negate=True, preposition=Part.WITH))
            else:
                self._action(phrase, negate, is_passive)
            negate = is_passive = False

    def _is_for_outer(self, phrase: Phrase) -> bool:
        """A pronoun or a name takes no tail: in "callers of X that log", the callers log."""
        is_definite = phrase.points_back or phrase.names or not phrase.noun
        if phrase is self._head or not is_definite or phrase.is_empty:
            return False
        is_bare = not (phrase.noun or phrase.names or phrase.points_back)
        if is_bare and self._peek().part is Part.OF:
            return False
        return not (self._peek().part is Part.IN and phrase.names and self._awaits_verb)

    def _dangles(self, ahead: int = 0) -> bool:
        """Whether the token is a verb with no object after it."""
        if self._peek(ahead).part is not Part.VERB and self._peek(ahead).text not in (
            "have",
            "has",
        ):
            return False
        ahead += 1
        while self._peek(ahead).part is Part.MODIFIER:
            ahead += 1
        after = self._peek(ahead)
        return after.part not in (*_PHRASE_STARTS, Part.NOT) and after.text not in (
            "what",
            "whatever",
        )

    def _dangling_ahead(self) -> bool:
        if self._awaits_verb:
            return False
        ahead = 1
        while self._peek(ahead).part not in _BREAKS:
            if self._dangles(ahead):
                return not (self._starts_action() and self._peek(ahead - 1).part is Part.WORD)
            ahead += 1
        return False

    def _verb(self, phrase: Phrase, negate: bool) -> None:
        dangles, verb = self._dangles(), self._take()
        if dangles and phrase is self._head and not phrase.noun and not phrase.is_empty:
            # In "where X is called", what was read is the other end, and the head is unsaid.
            self._demote(phrase)
            link = phrase.links[0]
            link.relation, link.direction, link.preposition = verb.relation, _turned(verb), None
            return
        while self._peek().part in (Part.NOT, Part.MODIFIER):
            negate = negate or self._peek().part is Part.NOT
            self._modify(phrase, self._take())
        self._skip(Part.RELATIVE)
        other = Phrase() if dangles else self._phrase()
        direction = "outbound" if dangles and _is_participle(verb) else verb.direction
        phrase.links.append(Link(other, verb.relation, direction, negate))

    def _object_relative(self, phrase: Phrase, negate: bool, is_passive: bool) -> None:
        self._awaits_verb = True
        other = self._phrase()
        while self._peek().part in (Part.AUXILIARY, Part.NOT, Part.MODIFIER):
            negate = negate or self._peek().part is Part.NOT
            self._modify(phrase, self._take())
        self._awaits_verb = False
        if self._peek().part is Part.VERB:
            is_passive = is_passive or self._peek(-1).text in _BE
            verb = self._take()
            direction = _turned(verb, is_passive)
            phrase.links.append(Link(other, verb.relation, direction, negate))
        else:
            self._skip(Part.WITH)
            phrase.links.append(Link(other, negate=negate, preposition=Part.OF))

    def _preposition(self, phrase: Phrase, negate: bool) -> None:
        preposition = self._take().part
        if self._peek().part is Part.NOT:
            negate = bool(self._take())
        if preposition is Part.NAMED and self._peek().part in _CONTENT:
            phrase.names.append(self._take().text)
        elif preposition is Part.ABOUT:
            phrase.words += self._rest()
            phrase.negate = negate
        elif preposition is Part.AMONG and phrase.is_empty:
            self._core(phrase)
            phrase.points_back = True
        elif self._peek().part is not Part.VERB:
            phrase.links.append(Link(self._phrase(), negate=negate, preposition=preposition))

    def _action(self, phrase: Phrase, negate: bool, is_passive: bool) -> None:
        start = self._at
        if self._peek().part is Part.NOUN and (is_passive or phrase.points_back):
            self._add_noun(phrase, self._take())
        else:
            is_verb = self._peek().part is Part.WORD
            (phrase.does if is_verb else phrase.words).extend(self._rest())
        phrase.negate = phrase.negate or negate
        self._at = max(self._at, start + 1)

    def _rest(self) -> list[str]:
        """The words up to the next tail or clause, less the small ones."""
        words = []
        while (token := self._peek()).part in (*_PHRASE_STARTS, Part.OF, Part.WITH, Part.OR) or (
            token.part is Part.IN and self._peek(1).part is not Part.NAME
        ):
            if token.part in (*_CONTENT, Part.OR):
                words.append(token.text)
            self._at += 1
        return words


def _can_have_role(noun: Token, role: tuple[str, ...]) -> bool:
    """As in "middleware methods" and "test files". A model's methods are no models."""
    if noun.kind == ("method",):
        return bool(role) and role != ("model",)
    return noun.kind == ("file",) and role == ("test",)


def _is_participle(verb: Token) -> bool:
    return verb.text.endswith(("ed", "den"))


def _turned(verb: Token, is_stated: bool = True) -> str:
    """The direction for the verb's missing object. In "X is called", X is that object."""
    is_passive = verb.direction == "outbound" or (is_stated and _is_participle(verb))
    return "inbound" if is_passive else "outbound"
