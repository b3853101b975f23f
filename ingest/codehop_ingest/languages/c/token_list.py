"""A list of tokens with matched brackets, and helpers to skip over names and arguments."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from codehop_ingest.languages.c.tokens import Token, closers_of, is_word

_PADDING = 4
_LONGEST_ARGUMENTS = 400


class TokenList:
    """`texts` may be read a few places past the end, where it holds empty strings."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens, self.end = tokens, len(tokens)
        self.texts = [token.text for token in tokens]
        self.closers = closers_of(self.texts)
        self.texts += [""] * _PADDING

    @cached_property
    def openers(self) -> dict[int, int]:
        return {closer: opener for opener, closer in self.closers.items()}

    def after(self, place: int) -> int:
        """The place past a token, or past all that it opens."""
        return min(self.closers.get(place, place) + 1, self.end)

    def after_call(self, word: int) -> int:
        """The place past a word, and past its arguments if it has any."""
        return self.after(word + 1 if self.texts[word + 1] == "(" else word)

    def after_angles(self, opener: int) -> int:
        """The place past template arguments; `opener` itself if it opens none."""
        depth, place = 0, opener
        while self.texts[opener] == "<" and place < min(self.end, opener + _LONGEST_ARGUMENTS):
            text = self.texts[place]
            if text in (";", "}", ")"):
                break
            depth += (text == "<") - (text == ">")
            place = self.after(place)
            if not depth:
                return place
        return opener

    def after_name(self, place: int) -> int:
        """The place past a name such as `::a::b<int>::~b` or `a::operator==`."""
        texts = self.texts
        while place < self.end:
            place += texts[place] == "::"
            place += texts[place] in ("~", "template")
            if texts[place] == "operator":
                return self.find(place + (3 if texts[place + 1] == "(" else 1), "(", ";")
            if not is_word(texts[place]):
                break
            place = self.after_angles(place + 1)
            if texts[place] != "::":
                break
        return min(place, self.end)

    def find(self, place: int, *wanted: str) -> int:
        """The place of the next of some tokens outside brackets, or of a bracket that closes."""
        while place < self.end and self.texts[place] not in (*wanted, ")", "}"):
            place = self.after(place)
        return min(place, self.end)

    def arguments(self, opener: int) -> list[range]:
        """The places of each of the items that commas part in a pair of brackets."""
        items, start, end = [], opener + 1, self.closers[opener]
        place = start
        while place < end:
            if self.texts[place] == ",":
                items.append(range(start, place))
                start = place + 1
            place = self.after(place)
        return [*items, range(start, end)] if items or start < end else []

    def starts_line(self, place: int, gap: int = 1) -> bool:
        """Whether a token lies at least `gap` lines below the one before it."""
        return place >= self.end or self.tokens[place].line - self.tokens[place - 1].line >= gap
