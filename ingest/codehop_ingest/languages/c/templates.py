"""Lowers `template<…>` clauses, and the qualifiers of what is defined outside its class."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import ORDINARY, TYPE, UNKNOWN, Expression, Name, TypeParameter
from codehop_ingest.facts import Linkage, ScopeKind, Visible
from codehop_ingest.languages.c.names import compact_text, word_of
from codehop_ingest.languages.c.types import type_of
from codehop_ingest.languages.syntax import children_in, children_of, line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering


def templated(file: Lowering) -> AbstractContextManager[tuple[Expression, ...]]:
    """Lower a declaration inside the parameters of the clauses that it has not yet used."""
    parameters = [each for template in file.templates for each in template]
    file.templates = []
    return _bound(file, parameters)


@contextmanager
def qualified_by(file: Lowering, steps: Sequence[Node]) -> Iterator[None]:
    """Lower a definition as a further member of what `a::b::` names.

    Only other files may tell that a step is a namespace. The module map then makes it one.
    """
    is_private = file.is_private
    with ExitStack() as stack:
        for step in steps:
            _extend(file, step, stack)
        file.is_private = is_private
        yield


def extension(file: Lowering, name: str, line: int, variables: tuple[Expression, ...] = ()) -> int:
    """The scope that adds to the class of a name."""
    out, key = file.out, (file.out.scope, name)
    if key not in file.extensions:
        index = file.extensions[key] = out.new_scope(ScopeKind.EXTENSION)
        scope = out.facts.scopes[index]
        scope.bases = (Name(name, out.scope, line=line, space=TYPE),)
        scope.type_parameters = variables
        file.linkages.append(Linkage(file.qualified(name), index))
    return file.extensions[key]


def _extend(file: Lowering, step: Node, stack: ExitStack) -> None:
    name, variables = word_of(step), tuple[Expression, ...]()
    if step.type == "template_type":
        arguments = children_in(step, "arguments")
        template = file.templates.pop(0) if file.templates else []
        variables = stack.enter_context(_bound(file, template))
        given = [compact_text(each).removesuffix("...") for each in arguments]
        is_general = given == [_name_of(each) for each in template]
        # Under `template<>`, one member is specialized, and not its class.
        is_of_member = not template and _is_under_clause(step)
        name = name if is_general or is_of_member else compact_text(step)
    index, place = extension(file, name, line_of(step), variables), file.place
    inner = replace(
        place,
        scope=index,
        cls=index,
        names=(*place.names, name),
        qualifier=(*place.qualifier, name),
    )
    stack.enter_context(file.entered(inner))


def _is_under_clause(node: Node | None) -> bool:
    while node is not None and node.type != "function_definition":
        node = node.parent
    return bool(node and node.parent and node.parent.type == "template_declaration")


@contextmanager
def _bound(file: Lowering, parameters: list[Node]) -> Iterator[tuple[Expression, ...]]:
    if not parameters:
        yield ()
        return
    out, variables = file.out, list[Expression]()
    with out.block():
        for node in parameters:
            name = _name_of(node) or f"%{len(variables)}"
            default = type_of(file, node.child_by_field_name("default_type"))
            out.evaluate(file.part(node, "default_value"))
            out.evaluate(type_of(file, node.child_by_field_name("type")) or UNKNOWN)
            declared = TypeParameter(name, default=default)
            out.bind(name, declared, space=ORDINARY, visible=Visible.INSIDE)
            variables.append(Name(name, out.scope, space=TYPE))
        yield tuple(variables)


def _name_of(parameter: Node) -> str:
    node = parameter.child_by_field_name("name") or parameter.child_by_field_name("declarator")
    if node is None and parameter.child_by_field_name("type") is None:
        node = None if parameter.child_by_field_name("default_type") else parameter
    while node is not None and (inner := children_of(node)):
        node = inner[-1]
    return text_of(node) if node is not None and node.type.endswith("identifier") else ""


def _template(file: Lowering, node: Node) -> None:
    file.templates.append(children_in(node, "parameters"))
    for child in children_of(node)[1:]:
        if child.type != "requires_clause":
            file.statement(child)
    file.templates = []


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {"template_declaration": _template}
