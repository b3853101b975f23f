"""Routes, roles and injected dependencies, from what `catalog/` declares of each framework."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from codehop_ingest.frameworks.declarations import Framework
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.injection import link_injected
from codehop_ingest.frameworks.naming import Naming
from codehop_ingest.frameworks.origins import Origins
from codehop_ingest.frameworks.project import Project
from codehop_ingest.frameworks.roles import Roles
from codehop_ingest.frameworks.routes import Routes
from codehop_ingest.frameworks.steps import Steps
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Program, Scope, Symbol


@dataclass(frozen=True)
class Wiring:
    """How one language's frameworks, test runners and runtime call a project's code."""

    frameworks: tuple[Framework, ...] = ()
    tests: Callable[[Project], Iterable[Scope]] = lambda project: ()
    """The test cases that its runners collect, and the classes that they are collected from."""
    entry_points: Callable[[Project], Iterable[Symbol]] = lambda project: ()
    """What the platform runs by convention, or because a manifest says so."""
    package_names: Callable[[Mapping[str, str]], Mapping[str, str]] = lambda manifests: {}
    """Where manifests decide what a package is imported as: that name, by the package's folder."""
    finish: Callable[[Project, list[Scope]], None] = lambda project, tests: None
    """Adds what no declaration can express. It runs last, and is given the test cases."""


def add_frameworks(builder: GraphBuilder, wirings: Mapping[Program, Wiring]) -> None:
    origins = Origins(builder)
    for program, wiring in wirings.items():
        naming = Naming(builder.resolver, program, wiring.package_names(builder.manifests))
        _add_language(Project(builder, program, wiring.frameworks, naming, origins), wiring)
    for kind, source, _ in builder.edges:
        if kind == "DECORATES":
            builder.add_value(source, "roles", "decorator")


def _add_language(project: Project, wiring: Wiring) -> None:
    steps, handlers = Steps(project), Handlers(project)
    found = steps.find()
    Routes(project, steps, handlers).add(found)
    Roles(project, steps, handlers).add(found)
    link_injected(project, handlers)
    tests = list(dict.fromkeys(wiring.tests(project)))
    for test in tests:
        project.give(test.owner, "test")
    for symbol in wiring.entry_points(project):
        project.give(symbol, "entry_point")
    wiring.finish(project, tests)
