"""Lowers functions and methods: their prototypes, definitions and parameters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import (
    Definition,
    Flag,
    Parameter,
    Passing,
    ScopeFacts,
    ScopeKind,
    Visible,
)
from codehop_ingest.languages.c.names import TEMPLATES, compact_text, named, steps_of, word_of
from codehop_ingest.languages.c.state import Frame, Place
from codehop_ingest.languages.c.symbols import describe, publish
from codehop_ingest.languages.c.templates import extension, qualified_by, templated
from codehop_ingest.languages.c.testing import MacroFunction
from codehop_ingest.languages.c.types import (
    Declarator,
    declarator_of,
    declared_by,
    is_constant,
    type_of,
    type_text,
)
from codehop_ingest.languages.c.vocabulary import (
    ANY_VALUE,
    CONSTRUCTOR,
    CONVERTED,
    DESTRUCTOR,
    OWNED,
)
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of,
    children_of_type,
    end_line_of,
    has_token,
    last_child,
    line_of,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

CONSTANT = "const"
"""What ends the signature of a `const` method."""

_BODIES = ("compound_statement", "try_statement")
_SPECIFIERS = ("storage_class_specifier", "explicit_function_specifier")


def has_word(declaration: Node, word: str) -> bool:
    """Whether a keyword such as `static` stands in a declaration's head."""
    heads = (each for each in declaration.children if each.type in (word, *_SPECIFIERS))
    return any(text_of(each).startswith(word) for each in heads)


def function(file: Lowering, node: Node, declarator: Node | None, is_friend: bool = False) -> None:
    """Lower the function that one of a declaration's declarators declares or defines."""
    parts = function_parts(declarator)
    if parts is None:
        file.statements(node)
        return
    *outer, last = steps_of(parts[0])
    if made := file.edits.macro_functions.get(text_of(last)):
        _made_by_macro(file, node, made)
        return
    with qualified_by(file, outer):
        _Function(file, node, declarator, last, parts[1], is_friend).lower(bool(outer))


def inside_function(
    file: Lowering, index: int, is_const: bool = False
) -> AbstractContextManager[ScopeFacts]:
    place = replace(file.place, scope=index, qualifier=(), is_local=True, is_foreign=False)
    return file.entered(place, Frame(is_const))


def parameters(file: Lowering, listed: Node | None) -> tuple[Parameter, ...]:
    """Bind parameters in the current scope."""
    found = [_parameter(file, each) for each in _parameter_nodes(listed)]
    if listed is not None and has_token(listed, "..."):
        found.append(Parameter(file.out.bind("%rest"), Passing.REST, optional=True))
    return tuple(found)


def body(file: Lowering, node: Node | None, scope: ScopeFacts) -> None:
    if node is not None:
        file.statements(node)
        file.lower_removed(end_line_of(node))
    scope.result = e.either(file.frame.returns)


def trailing_type(file: Lowering, declarator: Node | None) -> e.Expression | None:
    return next(iter(file.expressions(child_of_type(declarator, "trailing_return_type"))), None)


def disambiguate_overloads(file: Lowering) -> None:
    """An id ends in its function's parameters if the file has others under the same name."""
    signatures: dict[str, set[str]] = defaultdict(set)
    for _, name, signature in file.overloads:
        signatures[name].add(signature)
    for definition, name, signature in file.overloads:
        if file.is_cpp and len(signatures[name]) > 1:
            definition.overload = signature


class _Function:
    """The lowering of one function's prototype or definition."""

    def __init__(
        self,
        file: Lowering,
        node: Node,
        declarator: Node | None,
        name: Node,
        call: Node,
        is_friend: bool,
    ) -> None:
        self._file, self._node, self._declarator, self._call = file, node, declarator, call
        self._name, self._word, self._is_friend = name, word_of(name), is_friend
        self._listed = call.child_by_field_name("parameters")
        self._is_method = file.is_in_class and not is_friend
        self._body = next((it for it in node.children if it.type in _BODIES), None)
        self._is_pure = self._is_method and bool(
            has_token(node, "pure_virtual_clause") or node.child_by_field_name("default_value")
        )
        self._is_prototype = node.type != "function_definition" and not self._is_pure
        self._is_constructor = (
            self._is_method
            and name.type not in ("destructor_name", "operator_cast", "operator_name")
            and node.child_by_field_name("type") is None
        )

    def lower(self, is_out_of_line: bool) -> None:
        file, node, out = self._file, self._node, self._file.out
        if has_token(node, "delete_method_clause"):
            return
        label = "Method" if self._is_method else "Function"
        line = line_of(self._name)
        definition = describe(file, node, self._word, line, label, self._call.end_byte)
        symbol = -1 if self._is_prototype else file.out.add(definition)
        file.lower_removed(line_of(self._body or node) - 1)
        with templated(file) as variables, file.at_line(None):
            index = out.new_scope(ScopeKind.FUNCTION, symbol, self._flags(is_out_of_line))
            with inside_function(file, index, is_constant(self._call)) as scope:
                scope.type_parameters = variables
                with file.at_line(0 if self._is_prototype else None):
                    self._head(scope)
                if node.type == "function_definition" and not self._is_pure:
                    self._code(scope)
            if not is_out_of_line:
                self._note_conversion(scope)
        self._publish(definition, index)

    def _head(self, scope: ScopeFacts) -> None:
        file, written = self._file, self._node.child_by_field_name("type")
        returns = declarator_of(file, type_of(file, written), self._declarator).type
        if self._name.type == "operator_cast":
            returns = declared_by(file, self._name).type
        scope.parameters = parameters(file, self._listed)
        scope.returns = trailing_type(file, self._call) or returns

    def _code(self, scope: ScopeFacts) -> None:
        file, code = self._file, self._body
        for each in children_of_type(self._node, "declaration"):
            file.statement(each)  # The parameters' types, in an old definition.
        for holder in (self._node, code):
            for each in children_of(child_of_type(holder, "field_initializer_list")):
                _initialize(file, each)
        body(file, code, scope)

    def _flags(self, is_out_of_line: bool) -> int:
        file, node = self._file, self._node
        flags = Flag.OVERLOAD if file.is_cpp else 0
        if self._is_constructor:
            return flags | Flag.CONSTRUCTOR
        if not self._is_method or is_out_of_line:
            return flags
        if has_word(node, "static"):
            return flags | Flag.STATIC | Flag.FINAL
        # A method is virtual without saying so if one of its class's bases has said it.
        may_be_virtual = has_word(node, "virtual") or file.out.facts.scopes[file.place.cls].bases
        return flags | Flag.ABSTRACT * self._is_pure | Flag.FINAL * (not may_be_virtual)

    def _note_conversion(self, scope: ScopeFacts) -> None:
        file, taken = self._file, scope.parameters
        takes_one = taken and all(each.optional for each in taken[1:])
        if self._is_constructor and takes_one and not has_word(self._node, "explicit"):
            first = next(iter(_parameter_nodes(self._listed)), self._call)
            with file.at_line(0):
                source = _parameter_type(file, first)[1]
            home = file.place.scope
            file.out.bind(CONVERTED, annotation=source or e.UNKNOWN, scope=home, is_inherited=False)

    def _publish(self, definition: Definition, index: int) -> None:
        file, place = self._file, self._file.place
        name = CONSTRUCTOR if self._is_constructor else self._word
        name = DESTRUCTOR if self._name.type == "destructor_name" else name
        types = ",".join(map(type_text, _parameter_nodes(self._listed)))
        is_specialized = self._name.type in TEMPLATES
        arguments = compact_text(self._name).removeprefix(self._word) if is_specialized else ""
        signature = f"{arguments}({types}){CONSTANT * is_constant(self._call)}"
        if self._is_friend:
            file.place = _namespace_around(file)
        file.overloads.append((definition, file.qualified(name), signature))
        publish(
            file,
            name,
            e.Declared(index),
            is_internal=not self._is_method and has_word(self._node, "static"),
            signature=signature,
            prototype=definition if self._is_prototype else None,
            space=ANY_VALUE,
            # Other files may hold further overloads, so a name is sought in its whole namespace.
            visible=Visible.BOTH if file.is_in_code else Visible.OUTSIDE,
            is_inherited=not self._is_constructor,
        )
        file.place = place


def _namespace_around(file: Lowering) -> Place:
    scopes, place = file.out.facts.scopes, file.place
    scope, names = place.scope, place.names
    while scopes[scope].kind is not ScopeKind.MODULE:
        names = names[:-1] if scopes[scope].kind is not ScopeKind.BLOCK else names
        scope = scopes[scope].parent
    return replace(place, scope=scope, names=names, cls=-1)


def function_parts(declarator: Node | None) -> tuple[Node, Node] | None:
    """The name of the function that a declarator declares, and the part with its parameters."""
    call, node = None, declarator
    while node is not None and node.type.endswith("declarator"):
        if node.type == "function_declarator":
            call = node
        elif node.type not in ("parenthesized_declarator", "attributed_declarator"):
            call = None
        node = node.child_by_field_name("declarator") or last_child(node)
    if node is not None and (last := steps_of(node)[-1]).type == "operator_cast":
        call = last
        while call is not None and call.type != "abstract_function_declarator":
            call = last_child(call)
    return (node, call) if node and call and not node.is_missing else None


def _parameter_nodes(listed: Node | None) -> list[Node]:
    nodes = [each for each in children_of(listed) if not each.is_error]
    return [] if len(nodes) == 1 and nodes[0].text == b"void" else nodes


def _parameter_type(file: Lowering, node: Node) -> tuple[Node | None, e.Expression | None]:
    """A parameter's name and type."""
    found = Declarator(node, None) if node.type == "identifier" else declared_by(file, node)
    return found.name, found.value_type(file)


def _parameter(file: Lowering, node: Node) -> Parameter:
    name, declared = _parameter_type(file, node)
    text = text_of(name) or f"%{node.start_byte}"
    file.frame.constancy[text] = is_constant(node)
    if node.type.startswith("variadic"):
        return Parameter(file.out.bind(text, space=ANY_VALUE), Passing.REST, optional=True)
    binding = file.out.bind(text, annotation=declared, space=ANY_VALUE)
    with file.at_line(None):
        default = file.optional_part(node, "default_value")
    return Parameter(binding, optional=default is not None, default=default)


def _initialize(file: Lowering, node: Node) -> None:
    """`name(arguments)` before a constructor's body. Only the class tells a field from a base."""
    out, parts, line = file.out, children_of(node), line_of(node)
    if len(parts) < 2:
        return
    name, arguments = parts[0], tuple([out.share(each) for each in file.expressions(parts[-1])])
    with file.at_line(0):
        base = named(file, name, e.TYPE)
    out.evaluate(e.Call(base, arguments, line, kind=e.CallKind.IMPLICIT))
    if name.child_count:
        out.evaluate(named(file, name, e.TYPE))
        return
    text, cls = text_of(name), file.place.cls
    owned = e.ClassOf(e.Name(text, cls, space=OWNED))
    out.evaluate(e.Call(owned, arguments, line, kind=e.CallKind.IMPLICIT))
    field = e.TypeOf(e.Name(text, cls, line=line, space=ANY_VALUE, access=e.Access.WRITE))
    out.evaluate(
        e.Cast(field, arguments[0] if len(arguments) == 1 else e.Unknown(arguments), hint=True)
    )


def _made_by_macro(file: Lowering, node: Node, made: MacroFunction) -> None:
    """A function whose head is a macro, such as a test. No name is known to lead to it."""
    out, code, place = file.out, node.child_by_field_name("body"), file.place
    definition = describe(file, node, made.name, line_of(node), "Function")
    definition.signature, definition.is_test = made.signature, made.is_test
    definition.qualifier = ".".join(filter(None, (*place.qualifier, made.group)))
    symbol, line = file.out.add(definition), definition.line
    if made.fixture:
        cls = extension(file, made.fixture, line)
        place = replace(place, scope=cls, cls=cls)
    with file.entered(place):
        index = out.new_scope(ScopeKind.FUNCTION, symbol)
        with inside_function(file, index) as scope:
            for name in filter(None, (made.macro, made.fixture)):
                out.evaluate(e.Call(e.Name(name, index), (), line, kind=e.CallKind.IMPLICIT))
            body(file, code, scope)


def _definition(file: Lowering, node: Node) -> None:
    function(file, node, node.child_by_field_name("declarator"))


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {"function_definition": _definition}
