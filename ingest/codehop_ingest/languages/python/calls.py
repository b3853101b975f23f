"""Lowers Python's calls, among them the built-in ones that are really syntax."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.handlers import any_child
from codehop_ingest.languages.python import assignments
from codehop_ingest.languages.python.strings import string_value
from codehop_ingest.languages.python.testing import use_fixtures
from codehop_ingest.languages.python.types import TYPING_MODULES, annotation
from codehop_ingest.languages.syntax import children_of, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

_SPREADS = {"list_splat": e.SPREAD, "dictionary_splat": e.SPREAD_KEYWORDS}
_SPECIAL = {"super", "type", "getattr", "setattr", "importlib.import_module"}
_INSERTERS = {"bisect.insort", "bisect.insort_left", "bisect.insort_right", "heapq.heappush"}
# For each method that fills a container: its class, and how many arguments the method takes.
_FILLERS = {
    "append": ("list", 1),
    "extend": ("list", 1),
    "insert": ("list", 2),
    "add": ("set", 1),
    "update": ("_Assigned", 1),
    "setdefault": ("dict", 2),
}


def call(file: Lowering, node: Node) -> e.Expression:
    function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    is_generator = listed is not None and listed.type == "generator_expression"
    nodes = [listed] if listed is not None and is_generator else children_of(listed)
    name = file.dotted(function)
    is_special = name in _SPECIAL or name.startswith(TYPING_MODULES)
    if is_special and (special := _special(file, name, nodes, node)) is not None:
        return special
    callee = file.expression(function)
    labels, arguments = arguments_of(file, nodes)
    if isinstance(callee, e.Member) and function is not None:
        line = callee.line
        if callee.name == "getfixturevalue":
            use_fixtures(file, [node])
        fills = callee.name in _FILLERS and not labels
        if fills and (container := function.child_by_field_name("object")):
            arguments = _fill(file, container, callee.name, arguments)
    else:
        line = file.line(node)
    if name in _INSERTERS and len(arguments) == 2 and not labels:
        arguments = (arguments[0], *_fill(file, nodes[0], "append", arguments[1:]))
    lines = tuple(map(file.line, nodes)) if labels and file.line(nodes[-1]) != line else ()
    return e.Call(callee, arguments, line, labels, argument_lines=lines)


def arguments_of(
    file: Lowering, nodes: list[Node]
) -> tuple[tuple[str, ...], tuple[e.Expression, ...]]:
    """The labels and the values of a call's arguments."""
    labels, values = [], []
    for node in nodes:
        kind = node.type
        if kind == "keyword_argument":
            labels.append(text_in(node, "name"))
            values.append(file.part(node, "value"))
        elif kind in _SPREADS:
            labels.append(_SPREADS[kind])
            values.append(any_child(file, node))
        else:
            labels.append(e.POSITIONAL)
            values.append(file.expression(node))
    return tuple(labels) if any(labels) else (), tuple(values)


def _fill(
    file: Lowering, container: Node, method: str, arguments: tuple[e.Expression, ...]
) -> tuple[e.Expression, ...]:
    """Note what a call such as `items.append(x)` puts into a variable."""
    assignments.note_public(file, container, arguments)
    kind, count = _FILLERS[method]
    if len(arguments) != count or not assignments.can_fill(file, container):
        return arguments
    shared = tuple([file.out.share(argument) for argument in arguments])
    contents = shared if kind == "dict" else shared[-1:]
    if method == "update":
        contents = (e.Element(shared[0], "iterate"), e.Element(shared[0], "__value__"))
    if method == "extend":
        contents = (e.Element(shared[0], "iterate"),)
    assignments.fill(file, container, e.Collection(kind, contents))
    return shared


def _special(file: Lowering, name: str, nodes: list[Node], node: Node) -> e.Expression | None:
    if name.startswith(TYPING_MODULES):
        return _typing(file, name.rpartition(".")[2], nodes)
    if name == "super":
        return _super(file, nodes)
    if any(each.type in _SPREADS or each.type == "keyword_argument" for each in nodes):
        return None
    if name == "type" and len(nodes) == 1:
        return e.ClassOf(file.expression(nodes[0]))
    if name == "type" and len(nodes) == 3:
        return _made_class(file, nodes)
    if name == "getattr" and len(nodes) > 1 and (member := string_value(nodes[1])):
        found = e.Member(file.expression(nodes[0]), member, file.line(node))
        return e.either([found, *map(file.expression, nodes[2:])])
    if name == "setattr" and len(nodes) == 3:
        target, key, value = map(file.expression, nodes)
        file.out.store(target, key, value, file.line(node))
        return e.Literal("")
    if name == "importlib.import_module" and len(nodes) == 1:
        module = string_value(nodes[0])
        return e.Imported(module, file.line(node)) if module else None
    return None


def _made_class(file: Lowering, nodes: list[Node]) -> e.Expression:
    """`type(name, bases, members)`: a class with no name of its own."""
    out, (name, bases, members) = file.out, nodes
    out.evaluate(file.expression(name))
    index = out.new_scope(ScopeKind.CLASS)
    listed = file.expression(bases)
    out.facts.scopes[index].bases = (
        listed.items if isinstance(listed, e.Row) else (e.Element(listed, "iterate"),)
    )
    for entry in children_of(members) if members.type == "dictionary" else [members]:
        key = string_value(entry.child_by_field_name("key"))
        if key is None:
            out.evaluate(file.expression(entry))
        else:
            out.bind(key, file.part(entry, "value"), scope=index)
    return e.Declared(index)


def _super(file: Lowering, nodes: list[Node]) -> e.Expression | None:
    receiver = file.frame.receiver
    if receiver is None:
        return None
    facts, scope = file.out.facts, receiver.class_scope
    own_name = facts.definitions[facts.scopes[scope].definition].name
    if nodes and text_of(nodes[0]).rpartition(".")[2] not in (own_name, "__class__"):
        return e.Unknown(tuple(map(file.expression, nodes)))
    return e.Super(scope, receiver.static)


def _typing(file: Lowering, name: str, nodes: list[Node]) -> e.Expression | None:
    if name == "cast" and len(nodes) == 2:
        return e.Cast(annotation(file, nodes[0]), file.expression(nodes[1]))
    if name == "NewType" and len(nodes) == 2:
        return annotation(file, nodes[1])
    if name != "TypeVar" or not nodes:
        return None
    bounds = [
        annotation(file, each.child_by_field_name("value") or each)
        for each in nodes[1:]
        if each.type != "keyword_argument" or text_in(each, "name") == "bound"
    ]
    return e.TypeParameter(
        string_value(nodes[0]) or "", e.Either(tuple(bounds)) if bounds else None
    )
