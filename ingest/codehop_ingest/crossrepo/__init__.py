"""The pass that sums up a project's interface: the symbols and routes that it exports, and the
imports, HTTP requests and messages by which it uses others. Links between projects are made from
these.
"""

from __future__ import annotations

from collections.abc import Mapping

from codehop_ingest.channels import all_ends
from codehop_ingest.crossrepo.channels import receivers_of, senders_of, serving_among
from codehop_ingest.crossrepo.exports import write_exports, write_modules
from codehop_ingest.crossrepo.imports import ImportUses, in_order, post_imported
from codehop_ingest.crossrepo.spec import Packaging
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Program
from codehop_queries.model.interface import (
    Exports,
    Imports,
    ImportUse,
    Interface,
    Library,
    MethodSet,
    Request,
    Route,
)
from codehop_queries.model.urls import parse_url, pattern_of

__all__ = ["add_interface", "post_imported", "write_exports", "write_modules", "write_uses"]


def write_uses(builder: GraphBuilder, file: File, packaging: Packaging) -> None:
    uses = ImportUses(builder, file, packaging)
    builder.write(f"wants {file.program.name}", uses.uses())
    builder.write(f"shapes {file.program.name}", uses.method_sets())


def add_interface(builder: GraphBuilder, packagings: Mapping[Program, Packaging]) -> None:
    """Put together what the other tasks have written, but for the files' exports."""
    senders, receivers = all_ends(builder)
    serving = serving_among(builder, receivers)
    exports = Exports(routes=_routes(builder), receivers=receivers_of(serving))
    requests = sorted(set(builder.items("requests", list[Request])))
    imports = Imports(requests=requests, senders=senders_of(senders, serving))
    exported_keys = {key for route in exports.routes if (key := pattern_of(route).key)}
    imported_keys = {key for request in imports.requests for key in parse_url(request.url).keys}
    exported_keys |= {each.key for each in exports.receivers}
    imported_keys |= {each.key for each in imports.senders}
    for program, packaging in packagings.items():
        language = program.name
        exports.requires[language] = sorted(set(packaging.requires(builder.manifests)))
        imports.uses[language] = in_order(builder.items(f"wants {language}", list[ImportUse]))
        imports.method_sets[language] = builder.items(f"shapes {language}", list[MethodSet])
        (library,) = builder.read(f"library {language}", Library)
        exports.libraries[language] = library
        exported_keys |= {f"{language}:{packaging.key(name)}" for name in library.modules}
        keys = builder.items(f"packages {language}", list[str])
        imported_keys |= {f"{language}:{key}" for key in keys}
    exports.keys, imports.keys = sorted(exported_keys), sorted(imported_keys)
    builder.write("interface", Interface(exports, imports))


def _routes(builder: GraphBuilder) -> list[Route]:
    routes = [(node.id, node.properties) for node in builder.routes()]
    return sorted(
        Route(route, it["file"], it["method"], it["path"], it["framework"])
        for route, it in routes
        if not it["is_test"]
    )
