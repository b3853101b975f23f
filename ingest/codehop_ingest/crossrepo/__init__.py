"""The pass that sums up a project's interface: the symbols and routes that it exports, and the
imports, HTTP requests and messages by which it uses others. Links between projects are made from
these.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from codehop_ingest.crossrepo.channels import receivers_of, senders_of
from codehop_ingest.crossrepo.exports import library_of
from codehop_ingest.crossrepo.imports import ImportUses
from codehop_ingest.crossrepo.requests import requests_of
from codehop_ingest.crossrepo.spec import DeclaredClient, Packaging, Sender
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Program
from codehop_queries.model.interface import Exports, Imports, Interface, Route
from codehop_queries.model.urls import parse_url, pattern_of

__all__ = ["interface_of"]


def interface_of(
    builder: GraphBuilder,
    packagings: Mapping[Program, Packaging],
    clients: Mapping[Program, Mapping[str, Sender]],
    declared: Mapping[Program, Sequence[DeclaredClient]],
) -> Interface:
    exports = Exports(routes=_routes(builder), receivers=receivers_of(builder))
    imports = Imports(requests=requests_of(builder, clients, declared), senders=senders_of(builder))
    exported_keys = {key for route in exports.routes if (key := pattern_of(route).key)}
    imported_keys = {key for request in imports.requests for key in parse_url(request.url).keys}
    exported_keys |= {each.key for each in exports.receivers}
    imported_keys |= {each.key for each in imports.senders}
    for program, packaging in packagings.items():
        language = program.name
        uses = ImportUses(builder, program, packaging)
        modules = packaging.modules(program, builder.manifests)
        library = library_of(builder.resolver, program, packaging, modules, uses.is_imported)
        builder.dependencies.package_keys[program.name] = uses.keys
        exports.libraries[language] = library
        exports.requires[language] = sorted(set(packaging.requires(builder.manifests)))
        imports.uses[language], imports.method_sets[language] = uses.uses(), uses.method_sets()
        exported_keys |= {f"{language}:{packaging.key(name)}" for name in library.modules}
        imported_keys |= {f"{language}:{key}" for key in uses.keys}
    exports.keys, imports.keys = sorted(exported_keys), sorted(imported_keys)
    return Interface(exports, imports)


def _routes(builder: GraphBuilder) -> list[Route]:
    routes = [(n.id, n.properties) for n in builder.nodes.values() if n.label == "Route"]
    return sorted(
        Route(route, it["file"], it["method"], it["path"], it["framework"])
        for route, it in routes
        if not it["is_test"]
    )
