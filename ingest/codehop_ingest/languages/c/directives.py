"""Removes preprocessor directives before parsing, keeping each `#if` branch that can parse."""

from __future__ import annotations

import re

from codehop_ingest.languages.c.edits import Fragment, Macro, SourceEdits
from codehop_ingest.languages.c.tokens import Token, is_word, tokens_in, tokens_of

_HEADER = re.compile(r'"[^"\n]+"|<[^>\n]+>')
_OPENING = ("if", "ifdef", "ifndef")
_CONTINUING = ("elif", "elifdef", "elifndef", "else")
_DEPTHS = {"(": 1, "{": 1, ")": -1, "}": -1}


def without_directives(edits: SourceEdits) -> list[Token]:
    """The tokens that are left for the parser."""
    groups = [_Group(is_off=False)]
    for token in tokens_of(edits.source):
        if token.text[0] in "# \t\f":
            edits.replace(token, token)
            _directive(edits, token, groups)
        else:
            groups[-1].arms[-1].append(token)
    while len(groups) > 1:
        _close(edits, groups)
    return groups[0].arms[0]


class _Group:
    """An `#if` with its arms so far."""

    def __init__(self, is_off: bool) -> None:
        self.arms: list[list[Token]] = [[]]
        self.is_off = is_off
        """The last arm is under `#if 0`, and so a comment."""

    def end_arm(self, edits: SourceEdits) -> None:
        if self.is_off and (arm := self.arms.pop()):
            edits.replace(arm[0], arm[-1])
        self.is_off = False


def _directive(edits: SourceEdits, directive: Token, groups: list[_Group]) -> None:
    first, *rest = tokens_in(directive) or [directive]
    is_off = any(group.is_off for group in groups)
    if first.text in _OPENING:
        groups.append(_Group(is_off=[each.text for each in rest] == ["0"]))
    elif first.text in _CONTINUING and len(groups) > 1:
        groups[-1].end_arm(edits)
        groups[-1].arms.append([])
    elif first.text == "endif" and len(groups) > 1:
        _close(edits, groups)
    if is_off or not rest:
        return
    if first.text in (*_OPENING, *_CONTINUING):
        edits.fragments.append(Fragment(rest, runs=False))
    elif first.text == "define" and is_word(rest[0].text):
        edits.macros.append(_macro(directive, rest))
    elif first.text in ("include", "include_next", "import"):
        header = _HEADER.match(edits.source, rest[0].start)
        edits.includes += [(header[0], directive.line)] if header else []


def _close(edits: SourceEdits, groups: list[_Group]) -> None:
    """Arms that are each a piece of one statement cannot follow each other: the first stays."""
    group = groups.pop()
    group.end_arm(edits)
    arms = [arm for arm in group.arms if arm]
    kept = len(arms) if len(arms) < 2 or all(map(_is_whole, arms)) else 1
    for arm in arms[:kept]:
        groups[-1].arms[-1] += arm
    for arm in [] if any(each.is_off for each in groups) else arms[kept:]:
        edits.take_out(arm, runs=True)


def _is_whole(arm: list[Token]) -> bool:
    depth, has_end = 0, arm[-1].text in ",:"
    for token in arm:
        depth += _DEPTHS.get(token.text, 0)
        if depth < 0:
            return False
        has_end = has_end or (depth == 0 and token.text in ";}")
    return has_end and depth == 0


def _macro(directive: Token, tokens: list[Token]) -> Macro:
    name, texts = tokens[0], [token.text for token in tokens]
    if texts[1:2] != ["("] or tokens[1].start != name.end or ")" not in texts:
        return Macro(name, None, tokens[1:], directive)
    close = texts.index(")")
    listed = "".join(texts[2:close])
    return Macro(name, listed.split(",") if listed else [], tokens[close + 1 :], directive)
