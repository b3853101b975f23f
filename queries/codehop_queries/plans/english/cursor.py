"""The parser's position in the tokens, and its lookahead tests."""

from codehop_queries.plans.english.vocabulary import Part, Token
from codehop_queries.plans.topics import is_action

BREAKS = (Part.END, Part.THEN, Part.AND)
CONTENT = (Part.WORD, Part.NAME, Part.NOUN)
PHRASE_STARTS = (*CONTENT, Part.PRONOUN, Part.POSSESSIVE, Part.ARTICLE)


class Cursor:
    """The base of the parser."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at = tokens, 0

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
        if self._peek(ahead).part is not Part.VERB and self._peek(ahead).text not in (
            "have",
            "has",
        ):
            return False
        ahead += 1
        while self._peek(ahead).part is Part.MODIFIER:
            ahead += 1
        after = self._peek(ahead)
        return after.part not in (*PHRASE_STARTS, Part.NOT) and after.text not in (
            "what",
            "whatever",
        )

    def _continues(self) -> bool:
        """Whether the "and" ahead joins two tails, and not two clauses."""
        after = self._peek(1)
        if after.part is Part.AUXILIARY or after.text == "that":
            return True
        is_verb = after.part is Part.VERB and not after.text.endswith((" to", " of"))
        return is_verb or after.part is Part.NOT or self._starts_action(1)
