"""Lowers a translated component. It is a function, named after its file, which a tag calls."""

from __future__ import annotations

import re
from posixpath import basename
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, Visible
from codehop_ingest.languages.syntax import (
    children_in,
    children_of,
    descendants,
    end_line_of,
    line_of,
    text_in,
    text_of,
)
from codehop_ingest.languages.typescript import functions
from codehop_ingest.languages.typescript.components.markup import MARKUP
from codehop_ingest.languages.typescript.components.registered import registered
from codehop_ingest.languages.typescript.nodes import callee_of, child_in, keywords, unwrapped
from codehop_ingest.languages.typescript.state import DEFAULT

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_RUN_FOR_EACH_INSTANCE = {"expression_statement", "labeled_statement", "if_statement"}
_NAMES = {"identifier", "shorthand_property_identifier"}
_DOTS = re.compile(r"\.+")


def lower_component(file: Lowering, root: Node) -> None:
    """The scripts' declarations are the file's, and the code that runs is the component's."""
    out = file.out
    markup, running, instances = None, [], []
    for node in children_of(root):
        if node.type == "function_declaration" and text_in(node, "name") == MARKUP:
            markup = node
        elif node.type in _RUN_FOR_EACH_INSTANCE:
            running.append(node)
        elif node.type == "export_statement" and DEFAULT in keywords(node):
            instances.append(_exported(file, node))
        else:
            file.statement(node)
    declared = {each.name for each in out.facts.bindings if each.scope == 0}
    hidden = set() if instances else declared  # An option wins over the script's own name.
    instances += _props(file, root)
    name = _DOTS.sub("", basename(out.facts.path).rsplit(".", 2)[0])
    place = markup or root
    symbol = out.define(name, "Function", line_of(place), end_line_of(place), signature=f"<{name}>")
    index = out.new_scope(ScopeKind.FUNCTION, symbol)
    out.bind(DEFAULT, e.Declared(index), visible=Visible.OUTSIDE)
    with functions.body_of(file, index, instances[0] if instances else e.UNKNOWN):
        for hook in file.hooks:
            out.evaluate(hook)
        file.hooks.clear()
        for variable in _computed_variables(file):
            out.evaluate(variable)
        for node in running:
            file.statement(node)
        if markup is not None:
            _markup(file, child_in(markup, "body"), instances, hidden)


def _computed_variables(file: Lowering) -> list[e.Name]:
    """Their values are computed for each instance, whether or not the markup shows them."""
    facts = file.out.facts
    return [
        e.Name(each.name, 0, line=facts.definitions[each.definition].line, space=e.VALUE)
        for each in facts.bindings
        if each.scope == 0 and each.definition >= 0 and not isinstance(each.value, e.Literal)
    ]


def _exported(file: Lowering, node: Node) -> e.Expression:
    """The instance that a script's default export describes."""
    if (declaration := node.child_by_field_name("declaration")) is not None:
        file.statement(declaration)
        return e.Cast(e.Name(text_in(declaration, "name"), 0))
    written = children_of(node)[-1]
    value = file.out.share(file.expression(written))
    return (
        e.Self(file.options[-1])
        if file.options and unwrapped(written).type != "identifier"
        else value
    )


def _props(file: Lowering, root: Node) -> list[e.Expression]:
    """The instance that `defineProps<T>()` describes."""
    calls = (each for each in descendants(root) if callee_of(each) == "defineProps")
    with file.at_line(0):
        types = (file.type(each) for call in calls for each in children_in(call, "type_arguments"))
        return [file.out.share(e.Cast(each)) for each in types if each]


def _markup(file: Lowering, body: Node, instances: list[e.Expression], hidden: set[str]) -> None:
    """A bare name in the markup may be a member of the instance, or one that is registered."""
    out = file.out
    declared = {each.name for each in out.facts.bindings if each.scope == 0}
    names = {text_of(each) for each in descendants(body) if each.type in _NAMES} - hidden
    if ".vue." in basename(out.facts.path):
        file.refs = {each.name for each in _computed_variables(file)}
    with out.block():
        for name in sorted(each for each in names - declared if not each[:1].islower()):
            out.bind(name, registered(name), visible=Visible.INSIDE, is_alias=True)
        with out.block():
            for name in sorted(names) if instances else ():
                member = e.Member(e.either(instances), name, space=e.VALUE)
                out.bind(name, member, visible=Visible.INSIDE, is_alias=True)
            with out.block():
                file.statements(body)
