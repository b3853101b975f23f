"""Edges to the dependencies that a framework calls on behalf of the code that declares them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.declarations import Framework
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.naming import Table
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.project import Project
from codehop_ingest.resolve import Site, SiteKind, Symbol

_DEPENDENCY = (0, "dependency")


def link_injected(project: Project, handlers: Handlers) -> None:
    """From each function or variable that declares a dependency, and each user of that variable."""
    aliases: dict[str, list[Symbol]] = defaultdict(list)
    for framework in project.frameworks:
        injectors = Table.of(*framework.injectors)
        for site in project.calls_named(injectors.by_last_name):
            file, call = site.owner.file, site.subject
            if site.kind is SiteKind.CALL and injectors.first(project.naming.of(file, call.callee)):
                declarer = _variable_around(site) or site.owner
                places = arguments(file, call, _DEPENDENCY) or _annotations(project, site)
                with project.builder.seeking(file, call.line, "a dependency") as losses:
                    scopes = handlers.of(places)
                for scope in scopes + handlers.beyond(losses):
                    for symbol in handlers.running(scope, framework):
                        project.refer(declarer.id, symbol, call.line)
                        aliases[declarer.id] += [symbol] if declarer is not site.owner else []
    if any(aliases.values()):
        _link_users(project, aliases)


def injected_by(project: Project, framework: Framework, places: Iterable[Place]) -> list[Place]:
    """Some values, with each such as `Depends(x)` replaced by its `x`."""
    if not framework.injectors:
        return list(places)
    injectors, found = Table.of(*framework.injectors), []
    for origin in project.origins.leaves(places):
        file, expression = origin
        if type(expression) is e.Call and injectors.first(
            project.naming.of(file, expression.callee)
        ):
            found += arguments(file, expression, _DEPENDENCY)
        else:
            found.append(origin)
    return found


def _link_users(project: Project, aliases: dict[str, list[Symbol]]) -> None:
    nodes = project.builder.nodes
    project.builder.dependencies.targets.update(aliases)
    for edge in list(project.builder.edges.values()):
        is_use = edge.type == "REFERENCES" and edge.target in aliases
        if is_use and nodes[edge.source].label in ("Function", "Method"):
            for symbol in aliases[edge.target]:
                project.refer(edge.source, symbol, edge.properties["lines"][0])


def _variable_around(site: Site) -> Symbol | None:
    """The variable whose value holds a call, as in `Database = Annotated[Session, Depends(x)]`."""
    for symbol in site.owner.file.symbols:
        own = symbol.definition
        is_variable = own and own.label == "Variable" and symbol.parent is site.owner
        if own and is_variable and own.line <= site.subject.line <= own.end_line:
            return symbol
    return None


def _annotations(project: Project, site: Site) -> list[Place]:
    """With no argument, the dependency is the type of the parameter that declares it."""
    file, scope = site.owner.file, project.naming.scopes.get(site.owner)
    if scope is None or scope.kind is not ScopeKind.FUNCTION:
        return []
    declared = [(p, file.facts.bindings[p.binding].annotation) for p in scope.facts.parameters]
    by_default = [written for p, written in declared if p.default is site.subject]
    by_line = [w for _, w in declared if getattr(w, "line", 0) == site.subject.line]
    return [Place(file, written) for written in by_default or by_line if written]
