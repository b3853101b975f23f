"""Lowers the tags of Django's and Jinja's templates."""

from __future__ import annotations

import re
from collections.abc import Callable

from codehop_ingest import expressions as e
from codehop_ingest.languages.template import vocabulary as v
from codehop_ingest.languages.template.infix import Infix
from codehop_ingest.languages.template.lowering import (
    BUILT_IN,
    Lowering,
    Token,
    Tokens,
    positional,
    string,
)

_OPENER = re.compile(r"\{[{%#]")
_CLOSERS = {"{{": "}}", "{%": "%}", "{#": "#}"}
_UNREAD = {
    word: re.compile(rf"\{{%[-+]?\s*+end{word}\b") for word in ("comment", "raw", "verbatim")
}
_TRANSLATIONS = ("blocktrans", "blocktranslate")
_ENDED = frozenset({"if", "for", "with", "macro", "block", *_TRANSLATIONS})
_WITHOUT_EFFECT = frozenset({"else", "empty", "plural", "pluralize", "break", "continue"})
_MOST_NESTED_BRACES = 4


def lower(file: Lowering) -> None:
    text, at, unclosed = file.text, 0, set()
    while opener := _OPENER.search(text, at):
        at, closer = opener.end(), _CLOSERS[opener[0]]
        end = -1 if closer in unclosed else _end_of(text, at, closer)
        if closer != "#}" and (end < 0 or text.find(opener[0], at + 1, end) >= 0):
            file.problem(f"`{opener[0]}` is never closed", opener.start())
        if end < 0:
            unclosed.add(closer)
            continue
        first, last = at + (text[at] in "-+"), end - (text[end - 1] in "-+")
        at = end + len(closer)
        if closer == "}}":
            _Tag(file, Tokens(text, first, last)).evaluate()
        elif closer == "%}":
            tokens = Tokens(text, first, last)
            word = tokens.take()
            if word.text not in _UNREAD:
                _Tag(file, tokens).lower(word)
            elif ending := _UNREAD[word.text].search(text, at):
                at = ending.start()
            else:
                file.problem(f"`{word.text}` is never ended", word.start)
                break
    file.close_all()


def _end_of(text: str, start: int, closer: str) -> int:
    """In `{{ f({"a": {}}) }}`, the first two braces close no tag."""
    end = text.find(closer, start)
    for _ in range(_MOST_NESTED_BRACES if closer == "}}" else 0):
        body = text[start : max(start, end)]
        if body.count("{") <= body.count("}") or "(" not in body or "{{" in body:
            break
        end = max(end, text.find(closer, end + 1))
    return end


class _Tag(Infix):
    def lower(self, word: Token) -> None:
        if word.text.startswith("end"):
            self._end(word)
        elif word.kind == "name" and word.text not in _WITHOUT_EFFECT:
            _TAGS.get(word.text, _Tag._custom)(self, word)

    def evaluate(self, word: Token | None = None) -> None:
        for _, value in self.arguments():
            self.file.out.evaluate(value)

    def _end(self, word: Token) -> None:
        file, ended = self.file, word.text.removeprefix("end")
        if ended in _ENDED and file.blocks and file.blocks[-1][0] == ended:
            file.close()
        elif ended in _ENDED:
            file.problem(f"`{word.text}` ends nothing", word.start)

    def _bind(self, name: str, value: e.Expression) -> None:
        self.file.out.bind(name, value, at=self.tokens.peek().start)

    def _names(self, *ends: str) -> list[str]:
        names = []
        while self.tokens and not self.tokens.skip(*ends):
            if (token := self.tokens.take()).kind == "name":
                names.append(token.text)
        return names

    def _custom(self, word: Token) -> None:
        self._result(self.file.call(word.text, self.arguments("as"), word.start))

    def _result(self, value: e.Expression) -> None:
        if self.tokens.skip("as"):
            self._bind(self.tokens.take().text, value)
        else:
            self.file.out.evaluate(value)

    def _if(self, word: Token) -> None:
        self.evaluate()
        self.file.open(word.text, word.start, None)

    def _block(self, word: Token) -> None:
        self.file.open(word.text, word.start, None)

    def _for(self, word: Token) -> None:
        names = self._names("in")
        item = e.Element(self.operand(), v.ITEM)
        self.file.open(word.text, word.start)
        self._bind("loop", BUILT_IN)
        self._bind("forloop", BUILT_IN)
        shared = self.file.out.share(item)
        for place, name in enumerate(names):
            self._bind(name, e.Element(shared, v.ITEM, position=place) if names[1:] else shared)
        self.tokens.skip("if")
        self.evaluate()

    def _with(self, word: Token) -> None:
        given = []
        while self.tokens:
            self.tokens.skip("with", "and")
            given += self.arguments("as")
            if self.tokens.skip("as") and given:
                given[-1] = self.tokens.take().text, given[-1][1]
        self.file.open(word.text, word.start)
        for name, value in given:
            self._bind(name, value)

    def _set(self, word: Token) -> None:
        is_plain = self.tokens.peek(1).text == "="
        names = self._names("=")
        value = e.either([each for _, each in self.arguments()] or [e.UNKNOWN])
        self._bind(names[0] if names else "", value if is_plain else e.Unknown((value,)))

    def _macro(self, word: Token) -> None:
        name = self.tokens.take().text
        given = self.enclosed(")") if self.tokens.skip("(") else []
        names = [label or getattr(value, "name", "") for label, value in given]
        self.file.open_function(word.text, word.start, name, names)

    def _include(self, word: Token) -> None:
        name, *rest = self.arguments() or positional(e.NULL)
        is_alone = any(not label and getattr(each, "name", "") == "only" for label, each in rest)
        arguments = [name, *(each for each in rest if each[0])]
        callee = v.EXTENDS if word.text == "extends" else v.INCLUDE_ONLY if is_alone else v.INCLUDE
        self.file.out.evaluate(self.file.call(callee, arguments, word.start))

    def _import(self, word: Token) -> None:
        self._result(self.file.call(v.IMPORT, positional(self.expression()), word.start))

    def _from(self, word: Token) -> None:
        tokens = self.tokens
        macros = self.file.call(v.IMPORT, positional(self.expression()), word.start)
        shared = self.file.out.share(macros)
        while tokens.skip("import", ","):
            name = tokens.take().text
            self._bind(tokens.take().text if tokens.skip("as") else name, e.Member(shared, name))

    def _load(self, word: Token) -> None:
        written = self.file.text[self.tokens.peek().start : self.tokens.peek(2**30).start]
        for library in written.rpartition(" from ")[2].split():
            self.file.out.evaluate(e.Imported(string(library).text, self.file.line(word.start)))

    def _url(self, word: Token) -> None:
        self._result(self.file.call(v.ROUTE_NAME, self.arguments("as"), word.start))

    def _regroup(self, word: Token) -> None:
        file, items = self.file, self.file.out.share(self.operand())
        key: e.Expression = e.Element(items, v.ITEM)
        while self.tokens.skip("by", "."):
            name = self.tokens.take()
            key = file.member(key, name.text, name.start)
        self.arguments("as")
        group = file.call(v.RECORD, [("grouper", key), ("list", items)], word.start)
        self._result(e.Collection("list", (group,)))

    def _filter(self, word: Token) -> None:
        while self.tokens.peek().kind == "name":
            self.file.out.evaluate(self._filtered(e.NULL, self.tokens.take()))
            self.tokens.skip("|")


_TAGS: dict[str, Callable[[_Tag, Token], None]] = {
    **dict.fromkeys(("elif", "do", "call", "firstof", "ifchanged"), _Tag.evaluate),
    **dict.fromkeys(("with", *_TRANSLATIONS), _Tag._with),
    **dict.fromkeys(("include", "extends"), _Tag._include),
    "if": _Tag._if,
    "block": _Tag._block,
    "for": _Tag._for,
    "set": _Tag._set,
    "macro": _Tag._macro,
    "import": _Tag._import,
    "from": _Tag._from,
    "load": _Tag._load,
    "url": _Tag._url,
    "regroup": _Tag._regroup,
    "filter": _Tag._filter,
}
