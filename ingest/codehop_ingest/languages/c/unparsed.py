"""Lowers tokens that no parser can read, such as a macro's body, for the names and calls there."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import groupby

from codehop_ingest import expressions as e
from codehop_ingest.languages.c.token_list import TokenList
from codehop_ingest.languages.c.tokens import CLASS_KEYS, PRIMITIVES, Token, is_name
from codehop_ingest.languages.c.vocabulary import ANY_VALUE, PASTE, STRING, arrow, pointer_to


def lower_tokens(
    tokens: Sequence[Token], scope: int, *, runs: bool = True, parameters: Container[str] = ()
) -> e.Unknown:
    """Unless the tokens `runs`, what looks like a call only refers to its callee.

    `parameters` are those of the macro whose body the tokens are.
    """
    run = TokenList(tokens)
    return e.Unknown(tuple(_Reader(run, scope, runs, parameters).parts(0, run.end)))


class _Reader:
    def __init__(self, run: TokenList, scope: int, runs: bool, parameters: Container[str]) -> None:
        self._parameters = parameters
        self._run, self._texts, self._scope, self._runs = run, run.texts, scope, runs

    def parts(self, place: int, end: int) -> list[e.Expression]:
        texts, found = self._texts, list[e.Expression]()
        while place < end:
            text, before = texts[place], texts[place - 1]
            if texts[place + 1] == "##" and text != ",":
                part, place = self._pasted(place)
            elif is_name(text) and before != "#":
                part, place = self._chain(place, end)
            elif self._runs and self._pointee(place):
                part, place = self._after(self._cast(place), self._run.after(place), end)
            elif text[0] == '"':
                part, place = e.Literal(STRING, text[1:-1]), place + 1
            else:
                place += 1
                continue
            found.append(part)
        return found

    def _pasted(self, place: int) -> tuple[e.Expression, int]:
        """`on_ ## name` builds a name, of which any word may be the constant part.

        It is kept as an unresolved call of `on_##`, where `##` stands for the macro's arguments.
        """
        texts, words, line = self._texts, [self._texts[place]], self._run.tokens[place].line
        while texts[place + 1] == "##" and place + 2 < self._run.end:
            place += 2
            words.append(texts[place])
        head, tail = e.Literal(STRING, words[0]), e.Literal(STRING, words[-1])
        shapes = e.Unknown((head, e.UNKNOWN), STRING), e.Unknown((e.UNKNOWN, tail), STRING)
        search = e.Call(e.Name(PASTE, e.PRELUDE), shapes, kind=e.CallKind.SILENT)
        built = ""
        for is_given, group in groupby(words, self._parameters.__contains__):
            built += PASTE if is_given else "".join(group)
        if PASTE not in built or not is_name(built.replace(PASTE, "x")):
            return search, place + 1
        return e.Unknown(
            (search, e.Call(e.Name(built, self._scope, line=line), (), line))
        ), place + 1

    def _chain(self, place: int, end: int) -> tuple[e.Expression, int]:
        """A name with the members and calls that follow it."""
        before = self._texts[place - 1]
        is_declared = before in PRIMITIVES or (is_name(before) and not self._run.starts_line(place))
        return self._after(self._first(place), place + 1, end, is_declared)

    def _pointee(self, place: int) -> int:
        """Where the type's name stands, if `((const Name *) value)` starts here; else 0."""
        texts, name = self._texts, place + 2
        if texts[place:name] != ["(", "("] or place not in self._run.closers:
            return 0
        while texts[name] == "const" or texts[name] in CLASS_KEYS:
            name += 1
        return name if is_name(texts[name]) and texts[name + 1 : name + 3] == ["*", ")"] else 0

    def _cast(self, place: int) -> e.Expression:
        name = self._pointee(place)
        token, operand = self._run.tokens[name], self.parts(name + 3, self._run.closers[place])
        pointee = e.Name(token.text, self._scope, line=token.line, space=e.TYPE)
        return e.Cast(pointer_to(pointee), e.Unknown(tuple(operand)))

    def _after(
        self, value: e.Expression, place: int, end: int, is_declared: bool = False
    ) -> tuple[e.Expression, int]:
        """A value with the members and calls that follow it."""
        run, texts = self._run, self._texts
        while place < end:
            text, following = texts[place], texts[place + 1]
            if text == "<" and texts[run.after_angles(place)] in ("::", "("):
                types = self.parts(place + 1, place := run.after_angles(place))
                if texts[place] == "(" and self._runs:
                    value, place = self._call(value, place), run.after(place)
                return e.Unknown((value, *types)), place
            if text in (".", "->", "::") and is_name(following) and texts[place + 2] != "##":
                base = arrow(value) if text == "->" else value
                value = e.Member(
                    base, following, run.tokens[place + 1].line, self._space(place + 1)
                )
                place += 2
            elif text == "(" and self._runs and not is_declared:
                value, place = self._call(value, place), run.after(place)
            else:
                break
        return value, place

    def _first(self, place: int) -> e.Expression:
        token, before = self._run.tokens[place], self._texts[place - 1]
        is_of_template = before == "::" and self._texts[place - 2] == ">"
        if before in (".", "->") or is_of_template:
            return e.Member(e.UNKNOWN, token.text, token.line, ANY_VALUE)
        return e.Name(token.text, self._scope, line=token.line, space=self._space(place))

    def _space(self, place: int) -> int:
        is_type = self._texts[place + 1] == "::" or self._texts[place - 1] in CLASS_KEYS
        return e.TYPE if is_type else e.ORDINARY

    def _call(self, callee: e.Expression, opener: int) -> e.Call:
        listed = self._run.arguments(opener)
        arguments = tuple([e.Unknown(tuple(self.parts(each.start, each.stop))) for each in listed])
        is_spread = "__VA_ARGS__" in self._texts[opener : self._run.closers[opener]]
        labels = ("",) * (len(listed) - 1) + (e.SPREAD,) if is_spread else ()
        return e.Call(callee, arguments, self._run.tokens[opener - 1].line, labels)
