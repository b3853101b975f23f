"""Where the strings and comments of a source file lie, and what kind of text any other file is.

This is a lexer and no parser, so that it also serves for a file that cannot be parsed.
"""

import re
from bisect import bisect_right
from functools import cache, cached_property
from posixpath import basename
from typing import NamedTuple

from codehop_ingest.languages import extension_of
from codehop_ingest.languages.registry import REGISTRY

Span = tuple[int, int]

# Each has one group, for its content. One that is never closed runs to the end of the text, or
# else of its line, so that no stretch is scanned twice.
_DOUBLE = r'"((?:[^"\\\n]|\\.)*+)"?'
_SINGLE = r"'((?:[^'\\\n]|\\.)*+)'?"
_CHARACTER = r"'((?:[^'\\\n]|\\[^\n][\w{}]{0,9}))'"
_TRIPLE = r'"""((?:[^"\\]|\\.|"(?!""))*+)(?:""")?'
_COMMENTS = (r"//([^\n]*+)", r"/\*((?:[^*]|\*(?!/))*+)(?:\*/)?")
_TEMPLATE = r"`((?:[^`\\$]|\\.|\$\{(?:[^`{}]|`[^`]*+`|\{[^{}]*+\})*+\}|\$)*+)`?"
_REGEX = r"/(?:(?<=[(,=:!]/)|(?<=[(,=:&|?n] /))((?:[^/\\\n\[]|\\.|\[[^\]\n]{0,200}+\]){1,300}+)/"
_SCRIPT = (*_COMMENTS, _DOUBLE, r"'(?<![\w>]')((?:[^'\\\n]|\\.)*+)'?", _TEMPLATE, _REGEX)
_C = (*_COMMENTS, r'"(?<=R")\w{0,16}\((.*?)(?:\)\w{0,16}"|\Z)', _DOUBLE, _CHARACTER)
_SYNTAX = {
    "python": (r"#([^\n]*+)", _TRIPLE, _TRIPLE.replace('"', "'"), _DOUBLE, _SINGLE),
    "typescript": _SCRIPT,
    "go": (*_COMMENTS, _DOUBLE, _CHARACTER, r"`([^`]*+)`?"),
    "java": (*_COMMENTS, _TRIPLE, _DOUBLE, _CHARACTER),
    "csharp": (
        *_COMMENTS,
        r'"(?:(?<=@")|(?<=@\$"))((?:[^"]|"")*+)"?',
        r'"{3,}+(.*?)(?:"{3,}|\Z)',
        _DOUBLE,
        _CHARACTER,
    ),
    "rust": (
        *_COMMENTS,
        r'"(?<=r##")(.*?)(?:"##|\Z)',
        r'"(?<=r#")(.*?)(?:"#|\Z)',
        r'"(?<=r")([^"]*+)"?',
        r'"((?:[^"\\]|\\.)*+)"?',
        _CHARACTER,
    ),
    "c": _C,
}
_LANGUAGES = {each: name for name in _SYNTAX for each in REGISTRY[name].extensions}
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
    """Those of one text, found when they are first asked for."""

    def __init__(self, text: str, path: str) -> None:
        self._text = text
        self.language = _LANGUAGES.get(extension_of(path), "")
        """Empty unless the text is source code."""
        self.is_settings = not self.language and bool(_SETTINGS.search(basename(path)))
        """Whether a value needs no quotes there, and runs to the end of its line."""

    def around(self, position: int) -> Literal | None:
        """The one that holds a position, or None in code. Other text is one long comment."""
        if not self.language:
            return Literal(0, 0, len(self._text), len(self._text), False)
        index = bisect_right(self._starts, position) - 1
        if index < 0 or position >= (match := self._matches[index]).end():
            return None
        is_string = self._text[match.start()] not in "#/"
        return Literal(match.start(), *match.span(match.lastindex or 0), match.end(), is_string)

    @cached_property
    def _matches(self) -> list[re.Match[str]]:
        return list(_lexer(self.language).finditer(self._text))

    @cached_property
    def _starts(self) -> list[int]:
        return [match.start() for match in self._matches]


@cache
def _lexer(language: str) -> re.Pattern[str]:
    return re.compile("|".join(_SYNTAX[language]), re.DOTALL)
