"""Adds the accessors and builders that Lombok's annotations generate. They get no nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.expressions import NULL, VALUE, Declared, Name, TypeOf
from codehop_ingest.facts import Binding, Parameter, ScopeFacts, ScopeKind
from codehop_ingest.languages.java.declarations import modifiers_of
from codehop_ingest.languages.java.implicit_members import STATIC
from codehop_ingest.languages.shorthands import builtin_type

if TYPE_CHECKING:
    from codehop_ingest.languages.java.classes import EnclosingClass
    from codehop_ingest.languages.java.lowering import Lowering

_GETTERS = {"Getter", "Data", "Value"}
_SETTERS = {"Setter", "Data"}
_BUILDERS = {"Builder", "SuperBuilder"}


def accessors(file: Lowering, own: EnclosingClass, field: Binding, annotations: list[str]) -> None:
    """The getter and setter that a field's annotations, or its class's, ask for."""
    asked = {*annotations, *modifiers_of(own.node).annotation_names}
    stem, prefix = field.name[:1].upper() + field.name[1:], "get"
    if field.annotation == builtin_type("boolean"):
        is_prefixed = field.name.startswith("is") and field.name[2:3].isupper()
        stem, prefix = field.name[2:] if is_prefixed else stem, "is"
    value = Name(field.name, own.scope, space=VALUE)
    if asked & _GETTERS and prefix + stem not in own.method_counts:
        with file.implicit_method(prefix + stem, 0, field.definition) as scope:
            scope.result = value
    if asked & _SETTERS and f"set{stem}" not in own.method_counts:
        with file.implicit_method(f"set{stem}", 0, field.definition) as scope:
            scope.returns = NULL
            _take(file, scope, own, field)


def builder(file: Lowering, own: EnclosingClass) -> None:
    """`builder()`, whose result has a method for each field, and `build()`."""
    if not _BUILDERS & {*modifiers_of(own.node).annotation_names} or "builder" in own.method_counts:
        return
    out = file.out
    fields = [each for each in out.facts.bindings if each.scope == own.scope]
    index = out.new_scope(ScopeKind.CLASS)
    with file.body(index):
        for field in (each for each in fields if each.space == VALUE and each.definition >= 0):
            with file.implicit_method(field.name, 0, field.definition) as scope:
                scope.returns = Declared(index)
                _take(file, scope, own, field)
        with file.implicit_method("build", 0, out.facts.scopes[own.scope].definition) as scope:
            scope.returns = Declared(own.scope)
    for name, traits in (("builder", STATIC), ("toBuilder", 0)):
        with file.implicit_method(name, traits) as scope:
            scope.returns = Declared(index)


def _take(file: Lowering, method: ScopeFacts, own: EnclosingClass, field: Binding) -> None:
    """Give a method one parameter, which it stores in a field."""
    out, declared = file.out, TypeOf(Name(field.name, own.scope, space=VALUE))
    method.parameters = (Parameter(out.bind(field.name, annotation=declared, space=VALUE)),)
    file.store_parameter(own.scope, field.name, out.facts.definitions[field.definition].line)
