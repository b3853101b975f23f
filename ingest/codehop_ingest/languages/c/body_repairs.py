"""Rewrites macro uses in function bodies and initializers, so that the grammar parses them."""

from __future__ import annotations

from collections.abc import Callable

from codehop_ingest.languages.c.edits import SourceEdits
from codehop_ingest.languages.c.token_list import TokenList
from codehop_ingest.languages.c.tokens import (
    CLASS_KEYS,
    KEYWORDS,
    PRIMITIVES,
    is_name,
    is_word,
    looks_like_macro,
)

_STARTS_TYPE = PRIMITIVES | CLASS_KEYS | {"const"}
_STARTS_STATEMENT = frozenset({"return", "goto", "for", "while", "if", "do", "throw", "break"})
_BEFORE_STATEMENT = frozenset({";", "{", "}", ")", ":", "else", "do"})
_ENDS_NO_VALUE = frozenset("*&=<>|^/%;")


class BodyRepairs:
    """`local_class` repairs a class defined at a token, and gives the index past it, or 0."""

    def __init__(
        self, edits: SourceEdits, run: TokenList, local_class: Callable[[int], int]
    ) -> None:
        self._edits, self._run, self._texts = edits, run, run.texts
        self._local_class = local_class

    def items(self, opener: int) -> None:
        """Part the macros in an initializer that bring their own commas."""
        run, texts = self._run, self._texts
        for item in run.arguments(opener):
            place = item.start
            while is_name(texts[place]) and (following := run.after_call(place)) < item.stop:
                is_list = texts[following] == "{" and run.starts_line(following)
                if not is_name(texts[following]) and not is_list:
                    break
                self._edits.append(run.tokens[following - 1], ",")
                place = following
        self.repair(opener, run.closers[opener], has_statements=False)

    def repair(self, place: int, end: int, has_statements: bool = True) -> None:
        texts, tokens, ended = self._texts, self._run.tokens, -1
        while place < end:
            text = texts[place]
            starts = has_statements and (texts[place - 1] in _BEFORE_STATEMENT or place == ended)
            if starts and text in CLASS_KEYS and (following := self._local_class(place)):
                place = following
                continue
            if text == "offsetof":  # The grammar takes only its simplest form.
                self._edits.replace(tokens[place], tokens[place], "__offsetof")
            if is_name(text):
                if starts and self._lacks_semicolon(place):
                    ended = self._run.after_call(place)
                    self._edits.append(tokens[ended - 1], ";")
                elif texts[place - 1][-1:] == '"' or self._is_qualifier(place):
                    self._edits.take_out(tokens[place : self._run.after_call(place)], runs=True)
                if texts[place + 1] == "(" and not self._is_declared(place):
                    self._arguments(place + 1)
            place += 1

    def _is_declared(self, name: int) -> bool:
        before = self._texts[name - 1]
        return (is_name(before) or before in PRIMITIVES) and not self._run.starts_line(name)

    def _is_qualifier(self, place: int) -> bool:
        """As in `CONST char *text` and `struct state FAR *state`."""
        texts = self._texts
        if (following := texts[place + 1]) == "*":
            before = place - (texts[place - 1] == "const")
            return self._is_declared(before) and looks_like_macro(texts[place])
        if not is_word(following) or self._run.starts_line(place + 1):
            return False
        if following == "const":
            following = texts[place + 2] if texts[place + 2] in (*PRIMITIVES, "auto") else ""
        is_third = is_name(following) and is_name(texts[place + 2]) and texts[place + 3] != "*"
        is_before_type = following in PRIMITIVES or following in ("struct", "auto")
        return is_before_type or (is_third and looks_like_macro(texts[place]))

    def _lacks_semicolon(self, place: int) -> bool:
        """As `FOR_EACH(item, list) {` does, and `BEGIN_THREADS` on a line of its own."""
        run, texts = self._run, self._texts
        following = run.after_call(place)
        text, is_apart = texts[following], run.starts_line(following)
        is_bare = following == place + 1
        if text == "}":
            is_last = texts[place - 1] != "{" or (is_apart and not is_bare)
            return is_last and (not is_bare or looks_like_macro(texts[place]))
        if is_bare:
            return ((is_apart and is_word(text)) or text == "{") and looks_like_macro(texts[place])
        return text == "{" or (is_word(text) and (is_apart or text in KEYWORDS))

    def _arguments(self, opener: int) -> None:
        """Take out a macro's arguments that are no expressions: types, operators, statements."""
        run = self._run
        is_declarator = self._texts[run.after(opener)] == "("
        for argument in run.arguments(opener):
            texts = self._texts[argument.start : argument.stop]
            if not texts:
                self._edits.append(run.tokens[argument.start - 1], " 0")
            elif not is_declarator and _is_no_value(texts):
                self._edits.take_out(run.tokens[argument.start : argument.stop], "0", runs=True)


def _is_no_value(texts: list[str]) -> bool:
    first, last = texts[0], texts[-1]
    if "<" in texts[:-1] and first not in _STARTS_STATEMENT:
        return False  # The comma that ends it may part a template's arguments.
    if first in _STARTS_TYPE:
        return ">" not in texts and "(" not in texts and "{" not in texts
    if not any(each[0].isalnum() or each[0] in "_\"'{[.$" for each in texts):
        return True
    is_block = first == "{" and ";" in texts
    is_pair = is_name(first) and is_name("".join(texts[1:2])) and texts[2:3] != ["*"]
    return last in _ENDS_NO_VALUE - {">"} or first in _STARTS_STATEMENT or is_block or is_pair
