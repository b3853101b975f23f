"""Lowers the actions of Go's templates."""

from __future__ import annotations

import re

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.template import vocabulary as v
from codehop_ingest.languages.template.lowering import Lowering, Token, Tokens, positional, string

_OPENER = re.compile(r"\{\{(?:-\s)?(\s*+/\*)?")
_CONSTANTS = frozenset({"true", "false", "nil", "break", "continue"})
_PLAIN = frozenset(
    [
        "eq",
        "ne",
        "lt",
        "le",
        "gt",
        "ge",
        "not",
        "len",
        "print",
        "println",
        "html",
        "js",
        "urlquery",
        "call",
    ]
)
"""The built-in functions whose result has no members."""
_VERB = re.compile(r"%[sdv]")


def lower(file: Lowering) -> None:
    text, at = file.text, 0
    file.out.bind("$", file.name(v.CONTEXT, 0))
    while opener := _OPENER.search(text, at):
        end = text.find("*/" if opener[1] else "}}", opener.end())
        if end < 0:
            file.problem("`{{` is never closed", opener.start())
            break
        if not opener[1]:
            _Action(file, Tokens(text, opener.end(), end - (text[end - 1] == "-"))).lower()
        at = end + 2
    file.close_all()


class _Action:
    def __init__(self, file: Lowering, tokens: Tokens) -> None:
        self._file, self._tokens = file, tokens

    def lower(self) -> None:
        file, tokens, word = self._file, self._tokens, self._tokens.peek()
        if tokens.skip("end", "else"):
            self._end(word)
        elif tokens.skip("if", "with", "range"):
            self._block(word)
        elif tokens.skip("define", "template", "block"):
            name = string(tokens.take().text[1:-1])
            if word.text != "define":
                given = positional(name, self._pipeline())
                file.out.evaluate(file.call(v.INVOKE, given, word.start))
            if word.text != "template":
                file.open_function(word.text, word.start, name.text, [v.CONTEXT])
                file.out.bind("$", file.name(v.CONTEXT, word.start))
        else:
            names, value = self._variables(), self._pipeline()
            if names:
                file.out.bind(names[0], value, at=tokens.peek().start)
            else:
                file.out.evaluate(value)

    def _end(self, word: Token) -> None:
        if not self._file.blocks:
            self._file.problem(f"`{word.text}` ends nothing", word.start)
            return
        opened, position, _ = self._file.blocks[-1]
        if word.text == "end" or opened != "if":
            self._file.close()
        if word.text == "else":
            if opened != "if":
                self._file.open("if", position)
            if self._tokens.skip("if"):
                self.lower()
            elif self._tokens.skip("with"):
                self._file.close()
                self._block(word._replace(text="with"))

    def _block(self, word: Token) -> None:
        out, names = self._file.out, self._variables()
        value = whole = out.share(self._pipeline())
        self._file.open(word.text, word.start, ScopeKind.BLOCK)
        if word.text == "range":
            value = e.Element(whole, v.ITEM)
        if word.text != "if":
            out.bind(v.CONTEXT, value)
        for name, each in zip(reversed(names), (value, e.Element(whole, v.KEY)), strict=False):
            out.bind(name, each)

    def _variables(self) -> list[str]:
        """Those that the action declares or assigns."""
        tokens, names = self._tokens, []
        while tokens.peek().text == "$" and tokens.peek(2).text in (":=", "=", ","):
            names.append(tokens.take().text + tokens.take().text)
            tokens.take()
        return names

    def _pipeline(self) -> e.Expression:
        value = self._command([])
        while self._tokens.skip("|"):
            value = self._command([value])
        return value

    def _command(self, piped: list[e.Expression]) -> e.Expression:
        tokens, start, operands = self._tokens, self._tokens.peek().start, []
        while tokens and tokens.peek().text not in ("|", ")"):
            operands.append(self._operand())
        head, *given = (*operands, *piped) if operands else (e.NULL,)
        if type(head) is e.Call and type(head.callee) is e.Name and not head.arguments:
            return self._function(head.callee.name, given, start)
        return self._file.call(head, positional(*given), start) if given else head

    def _function(self, name: str, given: list[e.Expression], start: int) -> e.Expression:
        file, first = self._file, given[0] if given else None
        if name in _PLAIN:
            return e.Unknown(tuple(given), "bool")
        if name in ("and", "or", "slice"):
            return e.Either(tuple(given))
        if name == "index" and first:
            for key in given[1:]:
                first = e.Apply(first, (key,), file.line(start))
            return first
        if name == "printf" and type(first) is e.Literal:
            head, *rest = _VERB.split(first.text)
            return e.Unknown((string(head), *given[1:], string(rest[-1] if rest else "")), "str")
        keys = [each.text for each in given[::2] if type(each) is e.Literal]
        if name == "dict" and len(keys) * 2 == len(given):
            # Sprig has it, and so has nearly every project that passes a template several values.
            file.out.evaluate(file.call(name, [], start))
            return file.call(v.RECORD, list(zip(keys, given[1::2], strict=True)), start)
        return file.call(name, positional(*given), start)

    def _operand(self) -> e.Expression:
        file, tokens = self._file, self._tokens
        token = tokens.take()
        is_named = tokens.peek().kind == "name" and tokens.is_attached()
        value: e.Expression = e.NULL
        if token.kind == "string":
            value = string(token.text[1:-1])
        elif token.text == "$":
            value = file.name("$" + (tokens.take().text if is_named else ""), token.start)
        elif token.text == ".":
            value = file.name(v.CONTEXT, token.start)
            value = file.member(value, tokens.take().text, token.start) if is_named else value
        elif token.text == "(":
            value = self._pipeline()
            tokens.skip(")")
        elif token.kind == "name" and token.text not in _CONSTANTS:
            value = file.call(token.text, [], token.start)
        while tokens.is_attached() and tokens.peek(1).kind == "name" and tokens.skip("."):
            value = file.member(value, tokens.take().text, token.start)
        return value
