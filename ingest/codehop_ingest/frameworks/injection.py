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
from codehop_ingest.resolve.program import Symbol
from codehop_ingest.resolve.sites import Site, Use

_DEPENDENCY = (0, "dependency")


def link_injected(project: Project, handlers: Handlers) -> None:
    """From each function or variable that declares a dependency, and each user of that variable."""
    aliases: dict[str, list[Symbol]] = defaultdict(list)
    for framework in project.frameworks:
        injectors = Table.of(*framework.injectors)
        for site in project.calls_named(injectors.by_last_name):
            unit, call = site.owner.unit, site.subject
            if site.use is Use.CALL and injectors.first(project.naming.of(unit, call.callee)):
                declarer = _variable_around(site) or site.owner
                places = arguments(unit, call, _DEPENDENCY) or _annotations(project, site)
                with project.linking.seeking(unit, call.line, "a dependency") as losses:
                    bodies = handlers.of(places)
                for body in bodies + handlers.beyond(losses):
                    for symbol in handlers.running(body, framework):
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
        unit, expression = origin
        if type(expression) is e.Call and injectors.first(
            project.naming.of(unit, expression.callee)
        ):
            found += arguments(unit, expression, _DEPENDENCY)
        else:
            found.append(origin)
    return found


def _link_users(project: Project, aliases: dict[str, list[Symbol]]) -> None:
    nodes = project.linking.nodes
    project.linking.reliance.targets.update(aliases)
    for edge in list(project.linking.edges.values()):
        is_use = edge.type == "REFERENCES" and edge.target in aliases
        if is_use and nodes[edge.source].label in ("Function", "Method"):
            for symbol in aliases[edge.target]:
                project.refer(edge.source, symbol, edge.properties["lines"][0])


def _variable_around(site: Site) -> Symbol | None:
    """The variable whose value holds a call, as in `Database = Annotated[Session, Depends(x)]`."""
    for symbol in site.owner.unit.symbols:
        own = symbol.definition
        is_variable = own and own.label == "Variable" and symbol.parent is site.owner
        if own and is_variable and own.line <= site.subject.line <= own.end_line:
            return symbol
    return None


def _annotations(project: Project, site: Site) -> list[Place]:
    """With no argument, the dependency is the type of the parameter that declares it."""
    unit, body = site.owner.unit, project.naming.bodies.get(site.owner)
    if body is None or body.kind is not ScopeKind.FUNCTION:
        return []
    declared = [(p, unit.facts.bindings[p.binding].annotation) for p in body.scope.parameters]
    by_default = [written for p, written in declared if p.default is site.subject]
    by_line = [w for _, w in declared if getattr(w, "line", 0) == site.subject.line]
    return [Place(unit, written) for written in by_default or by_line if written]
