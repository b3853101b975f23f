"""The `Ecosystem` of Python, and how test cases and entry points are found."""

import re
from collections.abc import Iterator
from posixpath import basename

from codehop_ingest import expressions as e
from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.ecosystems.python.channels import CHANNELS
from codehop_ingest.ecosystems.python.clients import REQUESTING
from codehop_ingest.ecosystems.python.collection import collected, namings_in
from codehop_ingest.ecosystems.python.conventions import CONVENTIONS
from codehop_ingest.ecosystems.python.fixtures import add_autouse, add_requested, announce_autouse
from codehop_ingest.ecosystems.python.frameworks import FRAMEWORKS, HTTP_CLIENTS
from codehop_ingest.ecosystems.python.guards import GUARDING
from codehop_ingest.ecosystems.python.orms import ORMS
from codehop_ingest.ecosystems.python.packaging import PACKAGING
from codehop_ingest.ecosystems.python.services import GRPC, TOPICS
from codehop_ingest.ecosystems.python.templates import TEMPLATING
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks import Wiring
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.languages.python.manifests import read_manifest
from codehop_ingest.resolve import File, Function, Module, Scope, Symbol, symbols_in

_REFERENCE = re.compile(r"\s*(?:[^=\n]*=\s*)?([\w.]+)\s*(?::\s*([\w.]+))?\s*(?:\[.*\])?\s*")
_WRAPS = NameTable.of("functools.wraps")


def _entry_points(context: FrameworkContext) -> Iterator[Symbol]:
    for file in context.files:
        guards = (
            _is_main_guard(each.expression) for each in file.facts.statements if not each.scope
        )
        is_listed = "entry_point" in context.builder.roles(file.symbol.id)
        if is_listed or basename(file.facts.path) == "__main__.py" or any(guards):
            _add_main_line(context, file)
            yield file.symbol


def _add_scripts(context: FrameworkContext) -> None:
    for symbol in _scripts(context):
        context.add_role(symbol, "entry_point")


def _scripts(context: FrameworkContext) -> Iterator[Symbol]:
    """What `module:function` means in pyproject.toml, setup.cfg and setup.py."""
    for path, text in context.builder.manifests.items():
        listed = read_manifest(path, text).entry_points
        for reference in filter(None, map(_REFERENCE.fullmatch, listed)):
            found = context.named(path, reference[1], filter(None, (reference[2] or "").split(".")))
            yield from symbols_in(found)
            for module in (each for each in found if type(each) is Module):
                yield from (file.symbol for file in context.program.files_of(module.location))


def _is_main_guard(test: e.Expression) -> bool:
    if type(test) is e.Either:
        return any(map(_is_main_guard, test.options))
    parts = test.parts if type(test) is e.Unknown else ()
    if e.Literal("str", "__main__") in parts:
        return any(type(part) is e.Name and part.name == "__name__" for part in parts)
    return any(map(_is_main_guard, parts))


def _finish(context: FrameworkContext, tests: list[Scope]) -> None:
    add_autouse(context, tests)
    add_requested(context, tests)
    for symbol, names in context.decorated.items():
        if _WRAPS.first(names) and (wrapper := symbol.scope):
            _add_decorator_role(context, wrapper)


def _add_main_line(context: FrameworkContext, script: File) -> None:
    """Note where a script's `__main__` block begins: at the file's last read of `__name__`."""
    own = (it.subject for it in context.builder.sites_in(script) if it.owner is script.symbol)
    if lines := [each.line for each in own if type(each) is e.Name and each.name == "__name__"]:
        context.builder.properties(script.symbol.id)["main_line"] = max(lines)


def _add_decorator_role(context: FrameworkContext, wrapper: Scope) -> None:
    """The outermost function that returns a wrapper is a decorator, even if never applied."""
    scope = wrapper
    while scope.parent and scope.parent.kind is ScopeKind.FUNCTION and scope.parent.facts.result:
        values = context.resolver.type_of(scope.file, scope.parent.facts.result)
        if not any(type(atom) is Function and atom.scope is scope for atom in values):
            break
        scope = scope.parent
    if scope is not wrapper and scope.symbol:
        context.add_role(scope.symbol, "decorator")


_WIRING = Wiring(
    FRAMEWORKS,
    collected,
    _entry_points,
    announce_autouse,
    _add_scripts,
    settings=(namings_in,),
    finish=_finish,
    adapters=("as_view",),
    guarding=GUARDING,
)
ECOSYSTEM = Ecosystem(
    _WIRING,
    CONVENTIONS,
    PACKAGING,
    HTTP_CLIENTS,
    channels=(*CHANNELS, *TOPICS),
    services=GRPC,
    orms=ORMS,
    requesting=REQUESTING,
    templating=TEMPLATING,
)
