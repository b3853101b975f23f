"""Parses expressions with operators, as Django, Jinja and Spring write them.

It accepts all three and passes over what it does not know, since only names and members matter.
"""

from __future__ import annotations

from codehop_ingest import expressions as e
from codehop_ingest.languages.template.lowering import (
    Arguments,
    Lowering,
    Token,
    Tokens,
    beside,
    positional,
    string,
)
from codehop_ingest.languages.template.vocabulary import ITEM, RECORD

_CHOICES = frozenset({"or", "and", "if", "else", "?:", "||", "&&"})
_JOINS = frozenset({"~", "+"})
_OPERATORS = frozenset(
    [
        "==",
        "!=",
        "<",
        ">",
        "<=",
        ">=",
        "-",
        "*",
        "/",
        "//",
        "%",
        "**",
        "in",
        "not",
        "eq",
        "ne",
        "lt",
        "gt",
        "le",
        "ge",
    ]
)
_CONSTANTS = frozenset({"True", "False", "None", "true", "false", "none", "null"})
_CLOSERS = (")", "]", "}")

_PICKING = frozenset({"first", "last", "random", "min", "max"})
_BY_MEMBER = frozenset({"dictsort", "dictsortreversed", "selectattr", "rejectattr", "groupby"})
"""The filters whose first argument names a member of each item."""
_KEEPING = (_BY_MEMBER - {"groupby"}) | {
    "sort",
    "reverse",
    "list",
    "slice",
    "unique",
    "select",
    "reject",
}
_DEFAULTING = frozenset({"default", "default_if_none", "d"})


class Infix:
    def __init__(self, file: Lowering, tokens: Tokens) -> None:
        self.file, self.tokens = file, tokens

    def expression(self) -> e.Expression:
        options: list[e.Expression] = []
        conditions: list[e.Expression] = []
        before = ""
        while True:
            value, sign = self._operation(), self.tokens.peek().text
            (conditions if before == "if" or sign == "?" else options).append(value)
            if sign not in _CHOICES and sign != "?" and (sign, before) != (":", "?"):
                return beside(e.either(options), conditions)
            before = self.tokens.take().text

    def arguments(self, *ends: str) -> Arguments:
        """All up to one of some tokens, which is left to take, or else to the end."""
        tokens, found = self.tokens, Arguments()
        while tokens and tokens.peek().text not in ends:
            if tokens.skip(",", ":", "=", *_CLOSERS):
                continue
            label = e.POSITIONAL
            if tokens.peek().kind == "name" and tokens.peek(1).text == "=":
                label = tokens.take().text
                tokens.take()
            found.append((label, self.expression()))
        return found

    def operand(self) -> e.Expression:
        tokens = self.tokens
        value = self.primary()
        while True:
            start = tokens.peek().start
            if tokens.peek(1).kind == "name" and tokens.skip(".", "?."):
                value = self.file.member(value, tokens.take().text, start)
            elif tokens.peek(1).kind == "number" and tokens.skip("."):
                value = e.Apply(value, (e.Literal("int", tokens.take().text),))
            elif tokens.skip("("):
                value = self.file.call(value, self.enclosed(")"), start)
            elif tokens.skip("["):
                is_slice = ":" in (tokens.peek().text, tokens.peek(1).text)
                keys = tuple(each for _, each in self.enclosed("]"))
                line = self.file.line(start)
                value = beside(value, keys) if is_slice else e.Apply(value, keys, line)
            elif tokens.peek(1).kind == "name" and tokens.skip("|"):
                value = self._filtered(value, tokens.take())
            else:
                return value

    def primary(self) -> e.Expression:
        if self.tokens.peek().text in _CLOSERS:
            return e.NULL
        token = self.tokens.take()
        if token.kind == "string":
            return string(token.text[1:-1])
        if token.kind == "number" or token.text in _CONSTANTS:
            return e.Literal("int", token.text) if token.kind == "number" else e.NULL
        if token.text in ("not", "!", "-", "*", "**"):
            return e.Unknown((self.operand(),), "bool")
        if token.kind == "name":
            return self.file.name(token.text, token.start)
        if token.text in ("(", "["):
            items = [each for _, each in self.enclosed(")" if token.text == "(" else "]")]
            is_group = token.text == "(" and len(items) == 1
            return items[0] if is_group else e.Collection("list", tuple(items))
        return self._mapping(token) if token.text == "{" else e.NULL

    def enclosed(self, closer: str) -> Arguments:
        arguments = self.arguments(closer)
        self.tokens.skip(closer)
        return arguments

    def _mapping(self, brace: Token) -> e.Expression:
        parts = [each for _, each in self.enclosed("}")]
        keys = [each for each in parts[::2] if type(each) is e.Literal]
        if len(keys) * 2 != len(parts):
            return e.Unknown(tuple(parts))
        pairs = [(key.text, value) for key, value in zip(keys, parts[1::2], strict=True)]
        return self.file.call(RECORD, pairs, brace.start)

    def _operation(self) -> e.Expression:
        tokens, parts, is_join = self.tokens, [self.operand()], True
        while (sign := tokens.peek().text) in _JOINS or sign in _OPERATORS or sign == "is":
            if tokens.peek(1).text == "=":
                break  # It is the keyword of a tag's next argument.
            tokens.take()
            tokens.skip("in" if sign == "not" else "not")
            is_join &= sign in _JOINS
            if (
                sign == "is"
                and tokens.peek().kind == "name"
                and tokens.peek().text not in _CONSTANTS
            ):
                test = tokens.take()
                given = self.enclosed(")") if tokens.skip("(") else []
                parts.append(self.file.call(test.text, given, test.start))
            else:
                parts.append(self.operand())
        return e.Unknown(tuple(parts), "str" if is_join else "bool") if parts[1:] else parts[0]

    def _filtered(self, value: e.Expression, name: Token) -> e.Expression:
        file, tokens, given = self.file, self.tokens, Arguments()
        if tokens.skip("("):
            given = self.enclosed(")")
        elif tokens.is_attached() and tokens.skip(":"):
            given = positional(self._path())
        value = file.out.share(value)
        item: e.Expression = e.Element(value, ITEM)
        for place, (label, each) in enumerate(given):
            is_member = label == "attribute" or (not place and name.text in _BY_MEMBER)
            if is_member and type(each) is e.Literal:
                read = item
                for part in each.text.split("."):
                    read = file.member(read, part, name.start)
                file.out.evaluate(read)
        call = file.call(name.text, [*positional(value), *given], name.start)
        if name.text in _PICKING or name.text in _KEEPING:
            return beside(item if name.text in _PICKING else value, [call])
        if name.text == "batch":
            return beside(e.Collection("list", (value,)), [call])
        if name.text == "add":
            return e.Unknown((value, *call.arguments[1:]), "str")
        return e.Either(call.arguments) if name.text in _DEFAULTING else call

    def _path(self) -> e.Expression:
        """The argument of one of Django's filters, which ends before the next filter."""
        tokens, value = self.tokens, self.primary()
        while tokens.peek(1).kind == "name" and tokens.skip("."):
            name = tokens.take()
            value = self.file.member(value, name.text, name.start)
        return value
