"""Adds `aliases`: the dotted names under which packages re-export a symbol, as `shop.Cart`."""

from collections.abc import Iterator

from codehop_ingest.expressions import ORDINARY
from codehop_ingest.facts import Binding, Visible
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Resolver, Scope, symbols_in

MOST_WILDCARDS = 100
"""A name that a package gets through a longer chain of them is no alias, unless it is listed."""


def post_packages(builder: GraphBuilder, file: File) -> None:
    builder.post("package", _packages_around(file.name))


def add_aliases(builder: GraphBuilder, file: File) -> None:
    """A name counts if its module lists it as public, or is a package that holds the symbol."""
    resolver, top, public = builder.resolver, file.scopes[0], set(file.facts.public or ())
    for name in (
        _reexported(resolver, top) | public if builder.has("package", file.name) else public
    ):
        for symbol in symbols_in(resolver.in_namespace(top, name, ORDINARY)):
            is_below = symbol.file.name.startswith(f"{file.name}.")
            if file.name and symbol.file is not file and (is_below or name in public):
                builder.add_value(symbol.id, "aliases", f"{file.name}.{name}")


def _reexported(resolver: Resolver, top: Scope) -> set[str]:
    """The names that a file may take from others and show as its own."""
    names = {name for name, binding in _public_bindings(top) if binding.is_alias}
    seen, layer = {top}, {top}
    for _ in range(MOST_WILDCARDS):
        modules = (
            module for each in layer for module in resolver.reexported_modules(each, ORDINARY)
        )
        files = (file for module in modules for file in module.program.files_of(module.location))
        layer = {file.scopes[0] for file in files if not file.is_stub} - seen
        if not layer:
            break
        seen |= layer
        for each in layer:
            resolver.members_of(each)
        names.update(name for each in layer for name, _ in _public_bindings(each))
    return names


def _public_bindings(top: Scope) -> Iterator[tuple[str, Binding]]:
    for name, bindings in top.names.items():
        yield from ((name, each) for each in bindings if each.visible is not Visible.INSIDE)


def _packages_around(name: str) -> Iterator[str]:
    while name := name.rpartition(".")[0]:
        yield name
