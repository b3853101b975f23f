"""Parses C#, keeping every branch of each `#if` where the result still parses."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from codehop_ingest.languages.syntax import blanked, errors_in, parse

_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(if|elif|else|endif)\b([^\n\"]*?)(//.*)?$", re.MULTILINE)
_NO_CODE = re.compile(
    rb"""//.*|/\*(?s:.*?)\*/|^[ \t]*\#.*|@"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'""",
    re.MULTILINE,
)
_WORD = re.compile(rb"\b[^\W\d]\w*")

Span = tuple[int, int]


class _Arm(NamedTuple):
    condition: bytes
    span: Span


def parse_csharp(source: bytes) -> tuple[Node, dict[str, int]]:
    """The syntax tree, in which everything keeps its position, and the words left out of it.

    Those are in the arms that had to go. Each comes with a line on which it stands.
    """
    groups = list(_conditionals(source))
    if not groups:
        return parse("csharp", source), {}
    never = [arm.span for arms in groups for arm in arms if arm.condition == b"false"]
    plain = blanked(source, [*never, *(each.span() for each in _DIRECTIVE.finditer(source))])
    choices: list[Callable[[list[_Arm]], bool]] = [
        lambda arms: False,
        lambda arms: not all(_stands_alone(plain[slice(*arm.span)]) for arm in arms),
        lambda arms: True,
    ]
    tried = []
    for needs_choice in choices:
        spans = [span for arms in groups if needs_choice(arms) for span in _not_chosen(arms)]
        root = parse("csharp", blanked(plain, spans))
        tried.append(
            (sum(each.end_byte - each.start_byte + 1 for each in errors_in(root)), root, spans)
        )
        if not root.has_error:
            break
    _, root, spans = min(tried, key=lambda each: each[0])
    return root, _words(plain, spans)


def _conditionals(source: bytes) -> Iterator[list[_Arm]]:
    """The arms of each `#if`."""
    unclosed: list[list[_Arm]] = []
    for directive in _DIRECTIVE.finditer(source):
        keyword = directive[1]
        if keyword == b"if":
            unclosed.append([])
        elif not unclosed:
            continue
        arms = unclosed[-1]
        if arms:
            arms[-1] = arms[-1]._replace(span=(arms[-1].span[0], directive.start()))
        if keyword == b"endif":
            yield unclosed.pop()
        else:
            arms.append(_Arm(directive[2].strip(), (directive.end(), directive.end())))


def _stands_alone(arm: bytes) -> bool:
    """Whether an arm is whole statements or declarations."""
    code = _NO_CODE.sub(b"", arm).strip()
    is_balanced = code.count(b"{") == code.count(b"}") and code.count(b"(") == code.count(b")")
    return is_balanced and code[-1:] in b";}]" and not code.startswith((b"else", b"=>", b"{", b"."))


def _not_chosen(arms: list[_Arm]) -> list[Span]:
    """All but one arm. The choice goes by the condition, so it is the same throughout a file."""
    possible = [arm for arm in arms if arm.condition != b"false"] or arms
    chosen = next((arm for arm in possible if arm.condition[:1] in b"!"), possible[0])
    return [arm.span for arm in arms if arm is not chosen]


def _words(source: bytes, spans: list[Span]) -> dict[str, int]:
    words: dict[str, int] = {}
    line, position = 1, 0
    for start, end in sorted(spans):
        line, position = line + source.count(b"\n", position, start), start
        for word in _WORD.findall(_NO_CODE.sub(b" ", source[start:end])):
            words.setdefault(word.decode(), line)
    return words
