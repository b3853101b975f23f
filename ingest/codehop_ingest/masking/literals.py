"""Where the strings and comments of a source file lie, and what kind of text any other file is.

This is a lexer and no parser, so that it also serves for a file that cannot be parsed.
"""

import re
from bisect import bisect_right
from functools import cached_property
from posixpath import basename
from typing import NamedTuple

from codehop_ingest.language import Lexicon
from codehop_ingest.languages import language_of

Span = tuple[int, int]

_SETTINGS = re.compile(
    r"\.(ya?ml|properties|ini|cfg|conf|cnf|toml|env|npmrc|pypirc)(\.|$)|^dockerfile", re.IGNORECASE
)


class Literal(NamedTuple):
    """A string or a comment. `first` and `last` bound its content."""

    start: int
    first: int
    last: int
    end: int
    is_string: bool


class Literals:
    """The strings and comments of one text, found when they are first asked for."""

    def __init__(self, text: str, path: str) -> None:
        self._text = text
        language = language_of(path)
        self.is_code = language is not None and bool(language.lexicon.literals)
        self.lexicon = language.lexicon if language else Lexicon(())
        self.is_settings = not self.is_code and bool(_SETTINGS.search(basename(path)))
        """Whether a value needs no quotes there, and runs to the end of its line."""

    def around(self, position: int) -> Literal | None:
        """The literal that holds a position, or None in code. Other text is one long comment."""
        if not self.is_code:
            return Literal(0, 0, len(self._text), len(self._text), False)
        index = bisect_right(self._matches, position, key=re.Match.start) - 1
        if index < 0 or position >= (match := self._matches[index]).end():
            return None
        is_string = self._text[match.start()] not in "#/<@"
        return Literal(match.start(), *match.span(match.lastindex or 0), match.end(), is_string)

    @cached_property
    def _matches(self) -> list[re.Match[str]]:
        return list(re.finditer("|".join(self.lexicon.literals), self._text, re.DOTALL))
