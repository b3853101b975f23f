"""Dependency injection: edges to the providers that code asks for, as with `Depends(get_db)`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.spec import Framework
from codehop_ingest.resolve import FUNCTIONS, Site, SiteKind, Symbol

DEPENDENCY = (0, "dependency")


def add_injections(context: FrameworkContext, handlers: Handlers) -> None:
    """From each function or variable that declares a dependency, and each user of that variable."""
    aliases: dict[str, list[Symbol]] = defaultdict(list)
    for framework in context.frameworks:
        for site, declarer, places in injections(context, framework):
            line = site.subject.line
            with context.builder.seeking(site.owner.file, line, "a dependency") as losses:
                scopes = handlers.of(places)
            for scope in scopes + handlers.missed_by(losses):
                for symbol in handlers.running(scope, framework):
                    context.add_reference(declarer.id, symbol, line)
                    aliases[declarer.id] += [symbol] if declarer is not site.owner else []
    if any(aliases.values()):
        _add_for_users(context, aliases)


def injections(
    context: FrameworkContext, framework: Framework
) -> Iterator[tuple[Site, Symbol, list[Place]]]:
    """Each call of an injector, with the symbol that declares it and the provider that it names."""
    injectors = NameTable.of(*framework.injectors)
    for site in context.calls_named(injectors.by_last_name):
        file, call = site.owner.file, site.subject
        if site.kind is SiteKind.CALL and injectors.first(context.names.of(file, call.callee)):
            places = arguments(file, call, DEPENDENCY) or _annotations(context, site)
            yield site, _variable_around(site) or site.owner, places


def injected_by(
    context: FrameworkContext, framework: Framework, places: Iterable[Place]
) -> list[Place]:
    """Some values, with each such as `Depends(x)` replaced by its `x`."""
    if not framework.injectors:
        return list(places)
    injectors, found = NameTable.of(*framework.injectors), []
    for origin in context.origins.leaves(places):
        file, call = origin
        is_injector = type(call) is e.Call and injectors.first(context.names.of(file, call.callee))
        found += arguments(file, call, DEPENDENCY) if is_injector else [origin]
    return found


def _add_for_users(context: FrameworkContext, aliases: dict[str, list[Symbol]]) -> None:
    for alias in (each for each, providers in aliases.items() if providers):
        lines: dict[Symbol, int] = {}
        for site in context.builder.users_of("REFERENCES", alias):
            lines[site.owner] = min(site.subject.line, lines.get(site.owner, site.subject.line))
        for user, line in lines.items():
            if user.definition and user.definition.label in FUNCTIONS:
                for symbol in aliases[alias]:
                    context.add_reference(user.id, symbol, line)


def _variable_around(site: Site) -> Symbol | None:
    """The variable whose value holds a call, as in `Database = Annotated[Session, Depends(x)]`."""
    for symbol in site.owner.file.symbols:
        own = symbol.definition
        is_variable = own and own.label == "Variable" and symbol.parent is site.owner
        if own and is_variable and own.line <= site.subject.line <= own.end_line:
            return symbol
    return None


def _annotations(context: FrameworkContext, site: Site) -> list[Place]:
    """With no argument, the dependency is the type of the parameter that declares it."""
    file, scope = site.owner.file, site.owner.scope
    if scope is None or scope.kind is not ScopeKind.FUNCTION:
        return []
    declared = [(p, file.facts.bindings[p.binding].annotation) for p in scope.facts.parameters]
    by_default = [written for p, written in declared if p.default is site.subject]
    by_line = [w for _, w in declared if getattr(w, "line", 0) == site.subject.line]
    return [Place(file, written) for written in by_default or by_line if written]
