"""The pass that finds HTTP routes, roles (model, middleware, test...) and injected dependencies.

It knows no framework. Each is declared in `ecosystems/LANGUAGE/frameworks.py`, in the terms of
`spec`: that file is the place to add one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from codehop_ingest.frameworks.api_calls import ApiCalls
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.decorators import add_bases, add_decorators
from codehop_ingest.frameworks.file_routes import file_routes
from codehop_ingest.frameworks.guards import Guards
from codehop_ingest.frameworks.guards.spec import Guarding
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.injection import add_injections
from codehop_ingest.frameworks.nesting import Nesting
from codehop_ingest.frameworks.roles import Roles
from codehop_ingest.frameworks.routes import Routes
from codehop_ingest.frameworks.spec import ROUTER, Framework
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Program, Scope, Symbol


@dataclass(frozen=True)
class Wiring:
    """How one language's frameworks, test runners and runtime call a project's code."""

    frameworks: tuple[Framework, ...] = ()
    tests: Callable[[FrameworkContext], Iterable[Scope]] = lambda context: ()
    """The test cases that its runners collect, and the classes that they are collected from."""
    entry_points: Callable[[FrameworkContext], Iterable[Symbol]] = lambda context: ()
    """What the platform runs by convention."""
    announce: Callable[[FrameworkContext], None] = lambda context: None
    """Writes the rows that `finish` reads of other files."""
    follow_manifests: Callable[[FrameworkContext], None] = lambda context: None
    """Adds what runs because a manifest says so. It is one task, after all files' `finish`."""
    package_names: Callable[[Mapping[str, str]], Mapping[str, str]] = lambda manifests: {}
    """Where manifests decide what a package is imported as: that name, by the package's folder."""
    settings: tuple[Callable[[Mapping[str, str]], object], ...] = ()
    """What else files' tasks ask `of_manifests`."""
    finish: Callable[[FrameworkContext, list[Scope]], None] = lambda context, tests: None
    """Adds what no declaration can express. It is given the test cases."""
    adapters: tuple[str, ...] = ()
    """The members that make a handler of the function or class that they are called on."""
    dependencies: Callable[[Mapping[str, str]], Mapping[str, set[str]]] = lambda manifests: {}
    """The packages that each of the project's own depends on, by its folder."""
    guarding: Guarding = field(default_factory=Guarding)


def context_of(builder: GraphBuilder, program: Program, wiring: Wiring) -> FrameworkContext:
    packages = builder.of_manifests(wiring.package_names)
    return FrameworkContext(builder, program, wiring.frameworks, packages)


def add_declared(context: FrameworkContext, wiring: Wiring) -> None:
    """What one file declares: decorators, roles, injected dependencies and tests."""
    handlers = Handlers(context, wiring.adapters)
    add_decorators(context, context.decorated, wiring.guarding.adapters)
    add_bases(context, context.classes)
    Roles(context, handlers).add_declared()
    add_injections(context, handlers)
    tests = list(dict.fromkeys(wiring.tests(context)))
    for test in tests:
        context.add_role(test.owner, "test")
        context.builder.post("tests", [context.program.name])
    wiring.finish(context, tests)


def add_routes(context: FrameworkContext, wiring: Wiring) -> None:
    """A route's path is made in many files, so all of a language's are one task."""
    calls, handlers = ApiCalls(context), Handlers(context, wiring.adapters)
    needs = wiring.dependencies(context.builder.manifests)
    files = list(file_routes(context, wiring.frameworks, needs))
    for placed in (each for each in files if each.method == ROUTER):
        for function in handlers.of(placed.handlers.exported):
            calls.add_router(placed.framework, placed.path, function)
    found = calls.find()
    Nesting(context, calls, handlers).set_paths(found)
    routes = Routes(context, calls, handlers)
    routes.add(found)
    for placed in (each for each in files if each.method != ROUTER):
        routes.add_file_route(placed)
    if routes.served:
        Guards(context, calls, handlers, found, wiring.guarding).add(routes.served)
    Roles(context, handlers).add_registered(calls, found)
