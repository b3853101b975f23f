"""Routes, roles and injected dependencies, from what `catalog/` declares of each framework."""

from __future__ import annotations

from collections.abc import Mapping

from codehop_ingest.frameworks.ecosystem import Ecosystem
from codehop_ingest.frameworks.fixtures import link_autouse
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.injection import link_injected
from codehop_ingest.frameworks.naming import Naming
from codehop_ingest.frameworks.origins import Origins
from codehop_ingest.frameworks.project import Project
from codehop_ingest.frameworks.roles import Roles
from codehop_ingest.frameworks.routes import Routes
from codehop_ingest.frameworks.steps import Steps
from codehop_ingest.graph.builder import GraphBuilder

__all__ = ["add_frameworks"]


def add_frameworks(builder: GraphBuilder, ecosystems: Mapping[str, Ecosystem]) -> None:
    naming, origins = Naming(builder.resolver, builder.manifests), Origins(builder)
    for program in builder.resolver.programs:
        language = next(iter(program.files.values())).facts.language
        if ecosystem := ecosystems.get(language):
            _link(Project(builder, program, ecosystem.frameworks, naming, origins), ecosystem)
    for kind, source, _ in builder.edges:
        if kind == "DECORATES":
            builder.add_value(source, "roles", "decorator")


def _link(project: Project, ecosystem: Ecosystem) -> None:
    steps, handlers = Steps(project), Handlers(project)
    found = steps.find()
    Routes(project, steps, handlers).add(found)
    Roles(project, steps, handlers).add(found)
    link_injected(project, handlers)
    tests = list(dict.fromkeys(ecosystem.tests(project)))
    for test in tests:
        project.give(test.owner, "test")
    link_autouse(project, tests)
    for symbol in ecosystem.entry_points(project):
        project.give(symbol, "entry_point")
