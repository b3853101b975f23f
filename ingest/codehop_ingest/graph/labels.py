"""What the tasks for the whole project know of each node, with no file loaded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.captions import PLACE, owner_of, places_of
from codehop_ingest.graph.parts import home_of
from codehop_queries.model.rows import Node


class Label(Struct, array_like=True, gc=False):
    id: str
    label: str
    name: str
    owner: str | None
    """What goes before the name in its caption, if it has one."""


def write_labels(builder: GraphBuilder) -> None:
    """Those of the nodes in files that the task has added."""
    by_file = defaultdict(list)
    for node in builder.nodes.values():
        if "file" in node.properties:
            own = Label(node.id, node.label, node.properties["name"], owner_of(node))
            by_file[home_of(node.id)].append(own)
    for path, labels in by_file.items():
        builder.write(f"labels {path}", labels)
    builder.write("labelled", sorted(by_file))


def all_labels(builder: GraphBuilder) -> Iterator[tuple[str, Label]]:
    for path in sorted(set(builder.items("labelled", list[str]))):
        yield from ((path, each) for each in builder.items(f"labels {path}", list[Label]))


def add_places(builder: GraphBuilder) -> None:
    """Tell namesakes apart, and count the symbols."""
    namesakes: dict[tuple[str, str], list[tuple[str, Label]]] = defaultdict(list)
    counts: dict[str, int] = defaultdict(int)
    for path, each in all_labels(builder):
        counts[each.label] += 1
        if each.owner is not None:
            namesakes[each.owner, each.name].append((path, each))
    for group in (each for each in namesakes.values() if len(each) > 1):
        places = places_of([(path, each.label) for path, each in group])
        for (_, each), place in zip(group, places, strict=True):
            if place:
                builder.properties(each.id)[PLACE] = place
    builder.write("node counts", dict(sorted(counts.items())))


def add_history(builder: GraphBuilder) -> None:
    """An edge of the history may lead to a symbol that is gone."""
    for nodes, touched in builder.read("commits", tuple[list[Node], list[tuple[str, str]]]):
        present = set(_ids(builder, {home_of(target) for _, target in touched}))
        builder.nodes |= {each.id: each for each in nodes}
        for source, target in touched:
            if target in present:
                builder.add_edge("TOUCHES", source, target)


def _ids(builder: GraphBuilder, paths: Iterable[str]) -> Iterator[str]:
    return (each.id for path in paths for each in builder.items(f"labels {path}", list[Label]))
