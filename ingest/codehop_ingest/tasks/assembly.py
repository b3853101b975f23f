"""Puts the tasks' rows together: into a whole graph, or into its change since the last run."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache
from operator import attrgetter

from codehop_ingest.graph.captions import add_caption
from codehop_ingest.graph.labels import Label
from codehop_ingest.graph.parts import home_of, merged
from codehop_ingest.graph.search_text import add_search_text
from codehop_ingest.system.memory import check_memory
from codehop_ingest.tables import Tables, decode
from codehop_queries.model.interface import Interface
from codehop_queries.model.rows import Change, Graph

_KINDS = ("part ", "text ")
_OF_INTERFACE = ("interface", "exports ", "referred ")
_edge_key = attrgetter("type", "source", "target")


def graph_of(tables: Tables, keys: Collection[str]) -> Graph:
    """What some keys hold."""

    @cache
    def names_in(path: str) -> dict[str, str]:
        return {each.id: each.name for each in tables.items(f"labels {path}", list[Label])}

    graph = Graph([], [])
    if any(key.startswith(_OF_INTERFACE) for key in keys):
        graph.interface = _interface_in(tables)
    for key in sorted(each for each in keys if each.startswith(_KINDS)):
        check_memory()
        kind, _, subject = key.partition(" ")
        if kind == "text":
            graph.sources.update((subject, text) for text in tables.rows(key).values())
        else:
            part = merged(tables.rows(key).values())
            add_search_text(part, lambda node: names_in(home_of(node))[node])
            for node in part.nodes.values():
                add_caption(node)
            graph.nodes += part.nodes.values()
            graph.edges += part.edges.values()
    return graph


def change_of(tables: Tables, written: Iterable[str]) -> Change:
    """The rows of the graph that differ from what was stored."""
    keys = [key for key in written if tables.rows(key) != tables.stored(key)]
    old = graph_of(Tables(tables.stored), [key for key in keys if key.startswith(_KINDS)])
    new = graph_of(tables, keys)
    return Change(_without(old, new), _without(new, old))


def _interface_in(tables: Tables) -> Interface | None:
    if interface := tables.value("interface", Interface):
        for language, library in interface.exports.libraries.items():
            groups = tables.rows(f"exports {language}").values()
            library.groups = [decode(each, bytes) for each in groups]
            library.referred = sorted(set(tables.items(f"referred {language}", list[str])))
    return interface


def _without(graph: Graph, other: Graph) -> Graph:
    """Texts stay, since one may have moved between a source and a side file."""
    nodes = {node.id: node for node in other.nodes}
    edges = {_edge_key(edge): edge for edge in other.edges}
    return Graph(
        [node for node in graph.nodes if nodes.get(node.id) != node],
        [edge for edge in graph.edges if edges.get(_edge_key(edge)) != edge],
        graph.sources,
        graph.interface,
    )
