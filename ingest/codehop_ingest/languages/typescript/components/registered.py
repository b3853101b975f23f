"""What a Vue application registers for all its components: other components, and `$properties`.

Each becomes a global of its package, under a name that only a component looks for.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Linkage, ScopeFacts, ScopeKind
from codehop_ingest.languages.syntax import descendants, squeezed, text_of
from codehop_ingest.languages.typescript.components.markup import pascal_case
from codehop_ingest.languages.typescript.nodes import (
    arguments_of,
    callee_of,
    child_in,
    dotted,
    string_value,
    unwrapped,
)
from codehop_ingest.languages.typescript.state import DEFAULT

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_MAY_REGISTER = re.compile(rb"\.component\(|\.globalProperties\.|\bVue\.prototype\.")
_REGISTERS = re.compile(r"(Vue|(\w+\.)?\w*[aA]pp)\b.*\bcomponent")
_PROPERTY = re.compile(r"(?:Vue\.prototype|[\w.]+\.globalProperties)\.(\$\w+)")
_PREFIX = "%vue "


def registered(name: str) -> e.Name:
    """What the application has registered under a name, if anything."""
    return e.Name(_PREFIX + name, e.BEYOND_FILE, space=e.VALUE)


def declare_registered(file: Lowering, root: Node, source: bytes) -> None:
    facts = file.out.facts
    for node in descendants(root) if _MAY_REGISTER.search(source) else ():
        if (found := _registration(node)) and (value := _value(unwrapped(found[1]))):
            name, scope = _PREFIX + found[0], len(facts.scopes)
            facts.scopes.append(ScopeFacts(ScopeKind.MODULE, 0))
            file.out.bind(name, value, scope=scope, is_alias=not isinstance(value, e.Cast))
            facts.linkages += (Linkage(name, scope),)


def _registration(node: Node) -> tuple[str, Node] | None:
    if node.type == "assignment_expression":
        found = _PROPERTY.fullmatch(dotted(node.child_by_field_name("left")))
        return (found[1], child_in(node, "right")) if found else None
    if node.type == "call_expression" and len(arguments := arguments_of(node)) == 2:
        name = string_value(arguments[0])
        if name and _REGISTERS.fullmatch(squeezed(node.child_by_field_name("function"))):
            return pascal_case(name), arguments[1]
    return None


def _value(node: Node) -> e.Expression | None:
    """A name of the file's top level, an instance of one, or a component that is loaded later."""
    if node.type == "identifier":
        return e.Name(text_of(node), 0)
    if node.type == "new_expression":
        return e.Cast(e.Name(dotted(node.child_by_field_name("constructor")), 0))
    return lazily_loaded(node)


def lazily_loaded(node: Node) -> e.Expression | None:
    """The component that `() => import("./A.vue")` stands for."""
    if node.type == "arrow_function" or callee_of(node) == "defineAsyncComponent":
        loads = (each.parent for each in descendants(node) if each.type == "import")
        specifiers = (string_value(each) for call in loads if call for each in arguments_of(call))
        return next((e.Member(e.Imported(each), DEFAULT) for each in specifiers if each), None)
    return None
