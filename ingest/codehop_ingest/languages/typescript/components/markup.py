"""Scans the tags and expressions of a component, and writes what all its formats share."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from codehop_ingest.languages.embedded import Translation

MARKUP = "$markup$"
"""The function that holds the markup's code."""
PATH = re.compile(r"\s*+[A-Za-z_$][\w$]*+(?:\??\.[\w$]++)*+\s*+")

_START = re.compile(r"<!--|<(/?)([A-Za-z][^\s/<>{]*+)|\{")
_ATTRIBUTE = re.compile(r"[\s/]*+(?:(>)|([^\s=/>{]*+)(\s*+=\s*+)?)")
_UNQUOTED = re.compile(r"(?:[^\s>/]|/(?!>))*+")
_IN_BRACES = re.compile(
    r"""[{}]|"(?:[^"\\\n]|\\.)*+"|'(?<!\w')(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`"""
    r"|/\*.*?(?:\*/|\Z)|(?<=\s)//[^\n]*+",
    re.DOTALL,
)
_RAW = ("script", "style")
_VOID = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")


class Span(NamedTuple):
    start: int
    end: int


class Attribute(NamedTuple):
    """A value in braces has them in its span, and one in quotes does not have those."""

    name: str
    at: int
    value: Span | None


class Tag(NamedTuple):
    name: str
    at: int
    attributes: list[Attribute]
    is_whole: bool
    """No closing tag is to come."""
    content: Span | None = None
    """That of a script or a style."""


class End(NamedTuple):
    name: str
    at: int


class Scanner:
    """Gives tags, closing tags and the spans of expressions, which stand in `braces` braces."""

    def __init__(self, out: Translation, braces: int, start: int = 0) -> None:
        self._out, self._text, self._braces = out, out.text, braces
        self._position = start
        self.is_verbatim = False
        """Braces are plain text just now."""

    def __iter__(self) -> Iterator[Tag | End | Span]:
        while found := _START.search(self._text, self._position):
            self._position = found.end()
            if found[0] == "<!--":
                self._skip_to("-->", "comment")
            elif found[1]:
                yield End(found[2], found.start())
            elif found[2]:
                yield self._tag(found[2], found.start())
            elif self._braces == 1:
                self._position = closing_brace(self._out, found.start())
                yield Span(found.end(), max(found.end(), self._position - 1))
            elif self._text.startswith("{", found.end()) and not self.is_verbatim:
                yield Span(found.end() + 1, self._skip_to("}}", "expression"))

    def skip_content(self, tag: Tag) -> Span:
        return Span(self._position, self._skip_to(f"</{tag.name}", f"<{tag.name}>"))

    def _skip_to(self, closer: str, what: str) -> int:
        """Move past the next `closer`, and give where it starts."""
        end = self._text.find(closer, self._position)
        if end < 0:
            self._out.note_unclosed(what, self._position)
            end = len(self._text)
        self._position = end + len(closer)
        return end

    def _tag(self, name: str, at: int) -> Tag:
        attributes, text = [], self._text
        while (found := _ATTRIBUTE.match(text, self._position)) and not found[1]:
            if found.end() >= len(text):
                self._out.note_unclosed(f"<{name}>", at)
                break
            self._position = found.end()
            has_value = found[3] or (not found[2] and text[found.end()] == "{")
            attributes.append(
                Attribute(found[2], found.start(2), self._value() if has_value else None)
            )
        self._position = found.end() if found else len(text)
        is_whole = bool(_VOID.fullmatch(name)) or text.startswith("/>", self._position - 2)
        tag = Tag(name, at, attributes, is_whole)
        if name in _RAW and not is_whole:
            return tag._replace(is_whole=True, content=self.skip_content(tag))
        return tag

    def _value(self) -> Span:
        start, first = self._position, self._text[self._position]
        if first in "\"'":
            self._position += 1
            return Span(start + 1, self._quoted(first))
        if first == "{":
            self._position = closing_brace(self._out, start)
        elif plain := _UNQUOTED.match(self._text, start):
            self._position = plain.end()
        return Span(start, self._position)

    def _quoted(self, quote: str) -> int:
        """A quote inside single braces does not end a value."""
        stop = re.compile(f"[{quote}{{]" if self._braces == 1 else quote)
        while (found := stop.search(self._text, self._position)) and found[0] == "{":
            self._position = closing_brace(self._out, found.start())
        return self._skip_to(quote, "attribute")


class OpenElements:
    """The elements around the scanner's position, each with the code that ends it."""

    def __init__(self, out: Translation) -> None:
        self._out = out
        self.tags: list[tuple[Tag, str]] = []
        self._counts: Counter[str] = Counter()

    def open(self, tag: Tag, ending: str) -> None:
        if tag.is_whole:
            self._out.write(ending)
        else:
            self.tags.append((tag, ending))
            self._counts[tag.name] += 1

    def close(self, name: str) -> None:
        """HTML lets a closing tag end the elements inside it too."""
        while self._counts[name] and self._pop() != name:
            pass

    def close_all(self) -> None:
        while self.tags:
            self._pop()

    def _pop(self) -> str:
        tag, ending = self.tags.pop()
        self._counts[tag.name] -= 1
        self._out.write(ending)
        return tag.name


def closing_brace(out: Translation, opener: int) -> int:
    """The position after the brace that closes one."""
    depth = 0
    for token in _IN_BRACES.finditer(out.text, opener):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    out.note_unclosed("expression", opener)
    return len(out.text)


def value_of(out: Translation, tag: Tag, name: str) -> str | None:
    """An attribute's text, or None if the tag lacks it."""
    found = (each.value or Span(0, 0) for each in tag.attributes if each.name == name)
    return next((out.text[slice(*span)] for span in found), None)


def evaluate(out: Translation, span: Span) -> None:
    """The line end keeps a comment in the expression from hiding what follows."""
    if out.text[slice(*span)].strip():
        out.copy(*span, "[", "\n];")


def handle(out: Translation, span: Span) -> bool:
    """Call a handler that is only named. False if it is other code."""
    is_named = PATH.fullmatch(out.text, *span) is not None
    if is_named:
        out.copy(*span, "", "();")
    return is_named


def add_script(out: Translation, tag: Tag) -> None:
    language = value_of(out, tag, "lang")
    if language in ("ts", "tsx", "typescript") and out.suffix != ".tsx":
        out.suffix = ".tsx" if language == "tsx" else ".ts"
    if tag.content and "json" not in (value_of(out, tag, "type") or ""):
        out.copy(*tag.content, "", "\n")


def with_markup(out: Translation, markup: Translation, extent: Span) -> Translation:
    """The scripts in `out`, and then the function of the markup, which lies in `extent`."""
    out.write(f"\n;export {{}}; function {MARKUP}() {{", extent.start)
    out.extend(markup)
    out.write("\n}", extent.end)
    return out


def camel_case(name: str) -> str:
    return re.sub(r"-+(\w)", lambda found: found[1].upper(), name)


def pascal_case(name: str) -> str:
    return name[:1].upper() + camel_case(name[1:])
