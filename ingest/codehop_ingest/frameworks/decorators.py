"""Adds the dotted names of a symbol's decorators, annotations, attributes and external bases."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments, callables_in
from codehop_ingest.resolve import Class, External, File, Function, Scope, Symbol, bindings_in

DECORATOR = (0, "decorator")
"""Where a function that adapts decorators takes them."""


def add_decorators(
    context: FrameworkContext, symbols: Iterable[Symbol], adapters: tuple[str, ...]
) -> None:
    """`adapters` are the functions that apply the decorators which they are given."""
    table = NameTable.of(*adapters)
    for symbol in symbols:
        written = [applied(Place(symbol.file, each)) for each in symbol.decorators]
        if names := list(dict.fromkeys(_names(context, written, table))):
            context.builder.properties(symbol.id)["decorators"] = names


def add_bases(context: FrameworkContext, classes: Iterable[Scope]) -> None:
    """A base from outside the project has no node, so its name is kept on the class."""
    for cls in classes:
        outside = [
            name
            for base in cls.facts.bases
            if all(it.file.is_stub for it in callables_in(context.resolver.type_of(cls.file, base)))
            if (name := name_of(context, Place(cls.file, base)))
        ]
        if outside and cls.symbol:
            context.builder.properties(cls.symbol.id)["external_bases"] = outside


def applied(decorator: Place) -> Place:
    """A decorator as it is written, without its application to the definition."""
    call = decorator.expression
    is_application = type(call) is e.Call and call.kind is not e.CallKind.SILENT
    return decorator.at(call.callee) if type(call) is e.Call and is_application else decorator


def name_of(context: FrameworkContext, place: Place) -> str:
    """The dotted name of what is named or called; as it is spelled, if it does not resolve."""
    head = e.head_of(place.expression)
    names = context.names.of(place.file, head)
    if (
        type(head) is e.Name
        and len(set(names)) > 1
        and _is_from_wildcard(context, place.file, head)
    ):
        return head.name
    for atom in context.resolver.type_of(place.file, head):
        scope = atom.scope if type(atom) is Function else atom.cls if type(atom) is Class else None
        if scope and scope.symbol and not scope.file.is_stub:
            return scope.symbol.qualified_name
        if (scope and scope.symbol) or type(atom) is External:
            return context.names.of_values((atom,))[0]
    variables = [symbol.qualified_name for symbol, _ in variables_of(context, place.at(head))]
    start, members = e.member_path(head)
    return next(iter(variables or names), ".".join(filter(None, (e.last_name(start), *members))))


def _is_from_wildcard(context: FrameworkContext, file: File, name: e.Name) -> bool:
    """Whether a name is external and unbound, so that any package imported whole may have it."""
    found = context.resolver.lookup(file, name)
    return name.name not in file.scopes[0].names and all(type(it) is External for it in found)


def variables_of(context: FrameworkContext, place: Place) -> Iterator[tuple[Symbol, Place]]:
    """The project's variables that a name means, each with its value."""
    if isinstance(place.expression, e.Name | e.Member):
        for slot in bindings_in(context.resolver.lookup(place.file, place.expression)):
            file, value = slot.home.file, slot.binding.value
            symbol = file.symbol_of(slot.binding)
            if symbol and value and not slot.declared and not file.is_stub:
                yield symbol, Place(file, value)


def _names(
    context: FrameworkContext, written: list[Place], adapters: NameTable[bool]
) -> Iterator[str]:
    seen = set()
    for place in written:
        if id(place.expression) in seen:
            continue
        seen.add(id(place.expression))
        if isinstance(place.expression, e.Collection | e.Row | e.Either):
            written += map(place.at, e.parts_of(place.expression))
        elif variables := list(variables_of(context, place.at(e.head_of(place.expression)))):
            yield from (symbol.qualified_name for symbol, _ in variables)
            written += [value for _, value in variables]
        elif name := name_of(context, place):
            yield name
            written += arguments(*place, DECORATOR) if adapters.first([name]) else []
