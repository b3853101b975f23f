"""Lowers C's and C++'s names, plain or qualified."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import BEYOND_FILE, TYPE, UNKNOWN, Apply, Expression, Member, Name
from codehop_ingest.languages.c.vocabulary import DESTRUCTOR
from codehop_ingest.languages.syntax import children_of, last_child, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

TEMPLATES = ("template_type", "template_function", "template_method")

_LOOSE_SPACE = re.compile(r"\s+(?!\w)|(?<!\w)\s+")


def steps_of(name: Node) -> list[Node]:
    """The parts of a name between its `::`."""
    steps = []
    while name.type in ("qualified_identifier", "dependent_name", "dependent_type"):
        if scope := name.child_by_field_name("scope"):
            steps.append(scope)
        inner = name.child_by_field_name("name") or last_child(name)
        if inner is None or inner == scope:
            return steps or [name]
        name = inner
    if name.type == "nested_namespace_specifier":
        return [step for each in children_of(name) for step in steps_of(each)] or [name]
    return [*steps, name]


def compact_text(node: Node | None) -> str:
    """A node's text, with only the spaces that part words."""
    return _LOOSE_SPACE.sub("", " ".join(text_of(node).split()))


def word_of(step: Node) -> str:
    """One step of a name, without its template arguments."""
    if step.type in TEMPLATES:
        return compact_text(step.child_by_field_name("name"))
    if step.type == "operator_cast":
        return compact_text(step).partition("(")[0]
    return compact_text(step) if step.child_count else text_of(step)


def named(file: Lowering, node: Node, space: int, base: Expression | None = None) -> Expression:
    """What a name means in some namespaces of names; with a `base`, as a member of that."""
    if not node.child_count and base is None:
        return Name(text_of(node), file.out.scope, node.start_byte, file.line(node), space)
    is_global = node.type == "qualified_identifier" and node.children[0].type == "::"
    scope = BEYOND_FILE if is_global else file.out.scope
    *outer, last = steps_of(node)
    for step in outer:
        base = _step(file, step, TYPE, base, scope)
    return _step(file, last, space, base, scope)


def _step(
    file: Lowering, step: Node, space: int, base: Expression | None, scope: int
) -> Expression:
    if step.type == "dependent_name" and (inner := children_of(step)):
        step = inner[-1]
    if step.type == "decltype":
        return file.expression(step)
    word = DESTRUCTOR if step.type == "destructor_name" else word_of(step)
    if not word:
        return UNKNOWN
    value: Expression = (
        Name(word, scope, step.start_byte, file.line(step), space)
        if base is None
        else Member(base, word, file.line(step), space)
    )
    if step.type in TEMPLATES:
        return Apply(value, file.expressions(step.child_by_field_name("arguments")))
    return value
