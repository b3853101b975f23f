"""From resolved facts to the rows of a project's graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from codehop_ingest.crossrepo import border_of
from codehop_ingest.dataflow import link_flows
from codehop_ingest.discover.side_files import SideFile
from codehop_ingest.facts import FileFacts
from codehop_ingest.frameworks import link_frameworks
from codehop_ingest.graph.aliases import link_aliases
from codehop_ingest.graph.builder import Cut, Linking
from codehop_ingest.graph.counts import CallCounts
from codehop_ingest.graph.edges import edges_of
from codehop_ingest.graph.main_guards import link_main_guards
from codehop_ingest.graph.nodes import containment, nodes_of
from codehop_ingest.graph.search_text import link_search_text
from codehop_ingest.graph.type_uses import link_type_uses
from codehop_ingest.languages import languages_of
from codehop_ingest.resolve import Resolver
from codehop_ingest.resolve.inheritance import inheritance_links
from codehop_ingest.system.deep import run_deep
from codehop_ingest.usage import link_implicit
from codehop_queries.model.rows import Graph

__all__ = ["CallCounts", "Cut", "build_graph", "link"]

_Linker = Callable[[Linking], None]
_EDGE_LINKERS: tuple[_Linker, ...] = (link_frameworks, link_type_uses)
"""They may change any edge."""
_NODE_LINKERS: tuple[_Linker, ...] = (
    link_aliases,
    link_main_guards,
    link_implicit,
    link_search_text,
)
"""They only add properties to nodes. Each sees what those before it have added."""


def build_graph(
    files: Sequence[FileFacts], manifests: Mapping[str, str], texts: Iterable[SideFile] = ()
) -> tuple[Graph, CallCounts]:
    """A project's nodes and edges, and how its call sites ended."""
    linking = link(files, manifests, texts)
    return linking.graph(), linking.calls


def link(
    files: Sequence[FileFacts],
    manifests: Mapping[str, str],
    texts: Iterable[SideFile] = (),
    on_rows: Callable[[Graph], None] = lambda rows: None,
    on_pass: Callable[[str], None] = lambda name: None,
) -> Linking:
    """Resolve a project, and run every linker. `on_rows` gets rows early: each edge once it
    is final, and each node again when it has gained properties. `on_pass` gets the name of each
    pass that follows resolving, as it begins."""

    def run() -> Linking:
        resolver = Resolver(languages_of(each.path for each in files), files, manifests)
        linking = _resolved(resolver, manifests, texts)
        on_pass("Finding routes")
        for linker in _EDGE_LINKERS:
            linker(linking)
        on_rows(Graph([], list(linking.edges.values())))
        on_pass("Finding implicit uses")
        for linker in _NODE_LINKERS:
            linker(linking)
        on_rows(Graph(list(linking.nodes.values()), []))
        on_pass("Finding exports and requests")
        linking.border = border_of(linking)
        # Data flow takes the most memory, so it comes last, when the sites can be freed.
        linking.release_sites()
        on_pass("Following data flow")
        link_flows(linking, on_rows)
        return linking

    return run_deep(run)


def _resolved(
    resolver: Resolver, manifests: Mapping[str, str], texts: Iterable[SideFile]
) -> Linking:
    sites = resolver.resolve()
    outcomes = [outcome for site in sites for outcome in site.outcomes]
    outcomes += inheritance_links(resolver)
    outcomes += containment(resolver)
    nodes, edges = nodes_of(resolver.units, outcomes), edges_of(outcomes)
    return Linking(resolver, sites, manifests, nodes, edges, texts)
