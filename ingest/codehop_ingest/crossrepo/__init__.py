"""A project's border: what it offers to other projects, and what it wants of them."""

from __future__ import annotations

from collections.abc import Mapping

from codehop_ingest.crossrepo.exports import library_of
from codehop_ingest.crossrepo.imports import Wants
from codehop_ingest.crossrepo.packaging import Packaging
from codehop_ingest.crossrepo.requests import requests_of
from codehop_ingest.graph.builder import GraphBuilder
from codehop_queries.model.interface import Border, Demand, Route, Supply
from codehop_queries.model.urls import address_of, pattern_of

__all__ = ["border_of"]


def border_of(builder: GraphBuilder, packagings: Mapping[str, Packaging]) -> Border:
    supply, demand = Supply(routes=_routes(builder)), Demand(requests=requests_of(builder))
    supplied = {key for route in supply.routes if (key := pattern_of(route).key)}
    demanded = {key for request in demand.requests for key in address_of(request.url).keys}
    for program in builder.resolver.programs:
        language = next(iter(program.files.values())).facts.language
        if packaging := packagings.get(language):
            wants = Wants(builder, program, packaging)
            library = library_of(
                builder.resolver,
                program,
                packaging.modules(program, builder.manifests),
                wants.is_wanted,
            )
            builder.dependencies.package_keys[program.name] = wants.keys
            supply.libraries[language] = library
            supply.requires[language] = sorted(set(packaging.requires(builder.manifests)))
            demand.wants[language], demand.shapes[language] = wants.uses(), wants.shapes()
            supplied |= {f"{language}:{packaging.key(name)}" for name in library.modules}
            demanded |= {f"{language}:{key}" for key in wants.keys}
    supply.keys, demand.keys = sorted(supplied), sorted(demanded)
    return Border(supply, demand)


def _routes(builder: GraphBuilder) -> list[Route]:
    routes = [(n.id, n.properties) for n in builder.nodes.values() if n.label == "Route"]
    return sorted(
        Route(route, it["file"], it["method"], it["path"], it["framework"])
        for route, it in routes
        if not it["is_test"]
    )
