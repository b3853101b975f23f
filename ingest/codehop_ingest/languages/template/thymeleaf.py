"""Lowers Thymeleaf's attributes and inlined expressions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from codehop_ingest import expressions as e
from codehop_ingest.languages.template import vocabulary as v
from codehop_ingest.languages.template.infix import Infix
from codehop_ingest.languages.template.lowering import (
    BUILT_IN,
    Lowering,
    Tokens,
    beside,
    positional,
    string,
)

Span = tuple[int, int]

_MARKUP = re.compile(
    r"<!--(?!/\*/)|\[[\[(](?=[$*@#]\{)|(?:<|\[(?=[/#]))(?P<end>/?)(?P<name>[\w:#-]*+)"
)
_ATTRIBUTE = re.compile(r"""\s*+([^\s=<>\]]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'))?""")
_OWN = re.compile(r"(?:th:|data-th-|layout:|data-layout-|sec:)(.+)")
_VOID = frozenset(
    [
        "area",
        "base",
        "br",
        "col",
        "embed",
        "hr",
        "img",
        "input",
        "link",
        "meta",
        "source",
        "track",
        "wbr",
    ]
)
_FIRST = ("fragment", "each", "object", "with")
"""The attributes that bind names for the others, in the order in which they do."""
_INCLUDES = frozenset({"insert", "replace", "include", "substituteby", "decorate", "decorator"})
_BRACES = re.compile(r"[$*@#~]?\{|\}")
_FRAGMENT = re.compile(r"\s*+([^\s:(]*+)\s*+(?:::\s*+([^\s(]*+))?\s*+")
_HOLE = re.compile(r"(?:__)?[$*]?\{[^{}]*+\}(?:__)?")
_SELECTED = "*"


def lower(file: Lowering) -> None:
    text, at = file.text, 0
    while found := _MARKUP.search(text, at):
        at = found.end()
        if found[0] == "<!--":
            at = text.find("-->", at) % (len(text) + 1)
        elif found["name"] is None:
            end = text.find("}]" if found[0] == "[[" else "})", at) % (len(text) + 1)
            file.out.evaluate(_value(file, at, min(end + 1, len(text))))
            at = end
        elif found["end"]:
            name = found["name"].lower() or "#"
            while any(word == name for word, _, _ in file.blocks):
                closed = file.blocks[-1][0]
                file.close()
                if closed == name:
                    break
        elif found["name"]:
            at = _element(file, found["name"].lower(), at)


def _element(file: Lowering, name: str, start: int) -> int:
    """Lower a start tag's attributes, and give its end."""
    text, at, own = file.text, start, dict[str, Span]()
    while attribute := _ATTRIBUTE.match(text, at):
        at, value = attribute.end(), attribute.lastindex or 1
        if value > 1 and (prefixed := _OWN.fullmatch(attribute[1])):
            own[prefixed[1]] = attribute.span(value)
    is_empty = name in _VOID or text[at - 1] == "/"
    depth = len(file.blocks)
    if "fragment" in own:
        label, *parameters = re.findall(r"[\w-]+", text[slice(*own.pop("fragment"))]) or [""]
        file.open_function(name, start, label, parameters)
    elif not own.keys().isdisjoint(_FIRST):
        file.open(name, start)
    elif any(word == name for word, _, _ in file.blocks):
        file.open(name, start, None)  # Its end must not be taken for that of the one around it.
    for key in sorted(own, key=lambda key: (*_FIRST, key).index(key)):
        _attribute(file, key, *own[key])
    if is_empty and len(file.blocks) > depth:
        file.close()
    return at


def _attribute(file: Lowering, key: str, start: int, end: int) -> None:
    out, written = file.out, file.text[start:end]
    if key == "each":
        item = e.Element(_value(file, start, end), v.ITEM)
        out.bind(re.split("[,:]", written)[0].strip(), item, at=end)
    elif key == "object":
        out.bind(_SELECTED, _value(file, start, end), at=end)
    elif key == "with":
        name, at = "", start
        for first, last in _expressions(file, start, end):
            name = (re.findall(r"(?<!\w)(\w++)\s*+=(?!=)", file.text[at:first]) or [name])[-1]
            out.bind(name, _expression(file, first, last), at=last)
            at = last
    elif key in _INCLUDES and "~{" not in written and not written.lstrip().startswith("${"):
        out.evaluate(_fragment(file, start, end))
    else:
        out.evaluate(value := _value(file, start, end))
        if key == "field" and type(value) is e.Member:
            out.store(value.base, string(value.name), e.NULL, value.line)


def _value(file: Lowering, start: int, end: int) -> e.Expression:
    found = [_expression(file, *span) for span in _expressions(file, start, end)]
    return e.either(found or [e.NULL])


def _expressions(file: Lowering, start: int, end: int) -> Iterator[Span]:
    """The outermost of `${...}`, `*{...}`, `@{...}`, `#{...}` and `~{...}`."""
    depth, first = 0, start
    for brace in _BRACES.finditer(file.text, start, end):
        if brace[0] == "}" and depth:
            depth -= 1
            if not depth:
                yield first, brace.end()
        elif brace[0] != "}" and (depth or len(brace[0]) > 1):
            first, depth = first if depth else brace.start(), depth + 1
    if depth:
        file.problem(f"`{file.text[first : first + 2]}` is never closed", first)


def _expression(file: Lowering, first: int, last: int) -> e.Expression:
    text, kind, start, end = file.text, file.text[first], first + 2, last - 1
    if kind == "~":
        return _fragment(file, start, end)
    if kind == "#":
        return e.Unknown((_value(file, start, end),), "bool")
    if kind == "@":
        path = _HOLE.sub("{}", text[start:end]).partition("(")[0]
        path = re.sub(r"['|\s+]", "", path).partition("?")[0]
        given = positional(string(path), _value(file, start, end))
        return file.call(v.ROUTE_PATH, given, first)
    if kind == "*" and text.startswith("__$", start) and text.endswith("}__", start, end):
        return e.Apply(file.name(_SELECTED, first), (_value(file, start, end),), file.line(first))
    if text.startswith("{", start):
        start, end = start + 1, end - 1
    parser = _Spring(file, Tokens(text, start, end), is_selection=kind == "*")
    return e.either([value for _, value in parser.arguments()] or [e.NULL])


def _fragment(file: Lowering, start: int, end: int) -> e.Expression:
    """`template :: fragment(arguments)`, in which each part may be missing."""
    parts = _FRAGMENT.match(file.text, start, end)
    assert parts
    name, selector = parts[1].strip("'"), parts[2]
    own = string(file.out.facts.path)
    template = own if name in ("", "this") else string(_HOLE.sub("{?}", name.strip("|")))
    included = file.call(v.INCLUDE, positional(template), start)
    if not selector or not file.text.startswith("(", parts.end()):
        return beside(included, [_value(file, start, end)])
    parser = _Spring(file, Tokens(file.text, parts.end() + 1, end), is_selection=False)
    return file.call(e.Member(included, selector), parser.enclosed(")"), start)


class _Spring(Infix):
    """Spring's expression language. In a selection, a bare name is a member of `th:object`."""

    def __init__(self, file: Lowering, tokens: Tokens, is_selection: bool) -> None:
        super().__init__(file, tokens)
        self._is_selection = is_selection

    def primary(self) -> e.Expression:
        tokens, token = self.tokens, self.tokens.peek()
        if token.text in "$*@#~" and tokens.peek(1).text == "{":
            return self._nested()
        if tokens.skip("#"):
            name = tokens.take().text
            if name == "fields" and tokens.peek(2).text == "(":
                self._read_field(tokens.peek(3).text[1:-1], token.start)
            return self.file.name(_SELECTED, token.start) if name == "object" else BUILT_IN
        if tokens.skip("@"):
            return self.file.name("@" + tokens.take().text, token.start)
        value = super().primary()
        if self._is_selection and token.kind == "name" and type(value) is e.Name:
            return self.file.member(self.file.name(_SELECTED, token.start), value.name, token.start)
        return value

    def _read_field(self, path: str, position: int) -> None:
        """`#fields.errors('owner.name')` names members of `th:object`."""
        steps = path.split(".")
        if self.tokens.peek(3).kind == "string" and all(map(str.isidentifier, steps)):
            read: e.Expression = self.file.name(_SELECTED, position)
            for step in steps:
                read = self.file.member(read, step, position)
            self.file.out.evaluate(read)

    def _nested(self) -> e.Expression:
        tokens, first, depth = self.tokens, self.tokens.take().start, 0
        while tokens:
            depth += {"{": 1, "}": -1}.get(tokens.take().text, 0)
            if not depth:
                return _expression(self.file, first, tokens.peek(-1).start + 1)
        return e.NULL
