"""Parses tokens into clauses, each a noun phrase with the phrases that are attached to it.

    clause := phrase {"and" tail}
    phrase := [pronoun | phrase "'s"] {word | name | noun} {tail}
    tail   := ["that"] ["not"] verb phrase      functions that call X, models used by X
            | ["that"] phrase verb              models they use, what X calls
            | ["that"] word {word}              functions that open connections
            | preposition phrase                tests for them, endpoints about payment

A tail belongs to the nearest phrase. Parsing never fails: what fits nowhere joins the subject.
"""

from dataclasses import replace

from codehop_queries.errors import RequestError
from codehop_queries.plans.english.phrases import Attachment, Phrase
from codehop_queries.plans.english.vocabulary import Part, Token
from codehop_queries.plans.topics import is_action

MAX_NESTING = 30

_BREAKS = (Part.END, Part.THEN, Part.AND)
_CONTENT = (Part.WORD, Part.NAME, Part.NOUN)
_PHRASE_STARTS = (*_CONTENT, Part.PRONOUN, Part.POSSESSIVE, Part.ARTICLE)
_PREPOSITIONS = (Part.OF, Part.IN, Part.ABOUT, Part.WITH, Part.AMONG, Part.NAMED)
_SUBJECTS = ("they", "it")
_BE = ("is", "are", "was", "were", "be", "been", "being", "gets")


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
            if self._peek().text in _BE and self._only_introduces():
                self._at += 1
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

    def _only_introduces(self) -> bool:
        """As "are" does in "what are the models they use", but not in "where are models used"."""
        ahead = 1
        while (token := self._peek(ahead)).part not in _BREAKS:
            if ahead > 1 and (token.text in _SUBJECTS or token.part is Part.RELATIVE):
                break
            if self._dangles(ahead) and (_is_participle(token) or token.direction == "outbound"):
                return False
            ahead += 1
        return self._peek(1).part is not Part.VERB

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
                phrase.demote()
            elif token.part is Part.NOUN and (phrase.noun is None or self._compounds(phrase)):
                phrase.add_noun(token)
            elif self._is_adjective(phrase):
                phrase.tails.append(Attachment(Phrase(), token.relation, "outbound"))
            elif self._coordinates(phrase):
                self._at += 1
                phrase.coordinate(self._peek())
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
            elif token.part is Part.ARTICLE and phrase.is_empty:
                phrase.article = token.text
            else:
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
            is_trailing = (
                name not in ("depth", "returns", "takes") and self._peek(1).part in _BREAKS
            )
            (self._head if is_trailing else phrase).settings[name] = value

    def _compounds(self, phrase: Phrase) -> bool:
        """As in "test functions", but not "the models endpoints use"."""
        assert phrase.noun
        return not phrase.noun.is_plural and not (self._peek().is_plural and self._dangles(1))

    def _coordinates(self, phrase: Phrase) -> bool:
        """As in "functions and classes", and "callers of A and B"."""
        token, after = self._peek(), self._peek(1)
        if token.part not in (Part.AND, Part.OR):
            return False
        is_last = self._peek(2).part in _BREAKS and phrase is not self._head and not phrase.noun
        is_listed = (
            token.part is Part.OR
            or phrase.article == "both"
            or (is_last and not is_action(after.text))
        )
        if after.part is Part.NAME or (after.part is Part.WORD and is_listed):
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

    def _tails(self, phrase: Phrase) -> None:
        negate = is_passive = False
        while (token := self._peek()).part not in _BREAKS:
            if (self._awaits_verb and self._dangles()) or self._is_for_outer(phrase):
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
                phrase.tails.append(Attachment(self._phrase(), negate=True, preposition=Part.WITH))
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
            phrase.demote()
            tail = phrase.tails[0]
            tail.relation, tail.direction, tail.preposition = verb.relation, _turned(verb), None
            return
        while self._peek().part in (Part.NOT, Part.MODIFIER):
            negate = negate or self._peek().part is Part.NOT
            self._modify(phrase, self._take())
        phrase.settings.update(verb.settings)
        self._skip(Part.RELATIVE)
        other = Phrase() if dangles else self._phrase()
        direction = "outbound" if dangles and _is_participle(verb) else verb.direction
        phrase.tails.append(Attachment(other, verb.relation, direction, negate))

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
            phrase.tails.append(Attachment(other, verb.relation, direction, negate))
        else:
            self._skip(Part.WITH)
            phrase.tails.append(Attachment(other, negate=negate, preposition=Part.OF))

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
            phrase.tails.append(Attachment(self._phrase(), negate=negate, preposition=preposition))

    def _action(self, phrase: Phrase, negate: bool, is_passive: bool) -> None:
        start = self._at
        if self._peek().part is Part.NOUN and (is_passive or phrase.points_back):
            phrase.add_noun(self._take())
        elif self._peek().part is Part.WORD and self._peek(1).part is Part.PRONOUN:
            # The verb is unknown, so the nouns must say how they are related.
            self._at += 1
            phrase.tails.append(Attachment(self._phrase(), negate=negate, preposition=Part.OF))
        elif phrase.does or (negate and (phrase.words or phrase.tails)):
            # Each of several demands is met on its own.
            noun = phrase.noun and replace(phrase.noun, relation=None)
            other = Phrase(noun, does=self._rest(), negate=negate)
            phrase.tails.append(Attachment(other, preposition=Part.AMONG))
        else:
            is_verb = self._peek().part is Part.WORD
            (phrase.does if is_verb else phrase.words).extend(self._rest())
            phrase.negate = negate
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

    def _peek(self, ahead: int = 0) -> Token:
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else Token(Part.END)

    def _take(self) -> Token:
        self._at += 1
        return self._peek(-1)

    def _skip(self, *parts: Part) -> None:
        while self._peek().part in parts:
            self._at += 1

    def _starts_action(self, ahead: int = 0) -> bool:
        token = self._peek(ahead)
        return token.part is Part.WORD and is_action(token.text)

    def _dangles(self, ahead: int = 0) -> bool:
        """Whether the token is a verb with no object after it."""
        verb = self._peek(ahead)
        if verb.part is not Part.VERB and verb.text not in ("have", "has"):
            return False
        ahead += 1
        while self._peek(ahead).part is Part.MODIFIER:
            ahead += 1
        after = self._peek(ahead)
        return not (after.part in (*_PHRASE_STARTS, Part.NOT) or after.text in ("what", "whatever"))

    def _continues(self) -> bool:
        """Whether the "and" ahead joins two tails, and not two clauses."""
        after = self._peek(1)
        if after.part is Part.AUXILIARY or after.text == "that":
            return True
        is_verb = after.part is Part.VERB and not after.text.endswith((" to", " of"))
        return is_verb or after.part is Part.NOT or self._starts_action(1)


def _is_participle(verb: Token) -> bool:
    return verb.text.endswith(("ed", "den"))


def _turned(verb: Token, is_stated: bool = True) -> str:
    """The direction for the verb's missing object. In "X is called", X is that object."""
    is_passive = verb.direction == "outbound" or (is_stated and _is_participle(verb))
    return "inbound" if is_passive else "outbound"
