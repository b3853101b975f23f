"""A project's border: what it offers to other projects, and what it wants of them."""

from __future__ import annotations

from codehop_ingest.crossrepo.exports import library_of
from codehop_ingest.crossrepo.imports import Wants
from codehop_ingest.crossrepo.requests import requests_of
from codehop_ingest.ecosystems.packaging import PACKAGING
from codehop_ingest.graph.builder import Linking
from codehop_queries.model.interface import Border, Demand, Route, Supply
from codehop_queries.model.urls import address_of, pattern_of

__all__ = ["border_of"]


def border_of(linking: Linking) -> Border:
    supply, demand = Supply(routes=_routes(linking)), Demand(requests=requests_of(linking))
    supplied = {key for route in supply.routes if (key := pattern_of(route).key)}
    demanded = {key for request in demand.requests for key in address_of(request.url).keys}
    for world in linking.resolver.worlds:
        language = next(iter(world.units.values())).facts.language
        if packaging := PACKAGING.get(language):
            wants = Wants(linking, world, packaging)
            library = library_of(
                linking.resolver,
                world,
                packaging.modules(world, linking.manifests),
                wants.is_wanted,
            )
            linking.reliance.package_keys[world.name] = wants.keys
            supply.libraries[language] = library
            supply.requires[language] = sorted(set(packaging.requires(linking.manifests)))
            demand.wants[language], demand.shapes[language] = wants.uses(), wants.shapes()
            supplied |= {f"{language}:{packaging.key(name)}" for name in library.modules}
            demanded |= {f"{language}:{key}" for key in wants.keys}
    supply.keys, demand.keys = sorted(supplied), sorted(demanded)
    return Border(supply, demand)


def _routes(linking: Linking) -> list[Route]:
    routes = [(n.id, n.properties) for n in linking.nodes.values() if n.label == "Route"]
    return sorted(
        Route(route, it["file"], it["method"], it["path"], it["framework"])
        for route, it in routes
        if not it["is_test"]
    )
