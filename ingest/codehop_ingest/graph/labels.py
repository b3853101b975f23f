"""What the tasks for the whole project know of each node, with no file loaded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.captions import PLACE, owner_of, places_of
from codehop_ingest.graph.parts import home_of
from codehop_ingest.tables import hash_of
from codehop_queries.model.rows import Node

CAPTION_GROUPS = 8
"""Namesakes are in one group, and each group is a task, so an edit concerns few captions."""


class Label(Struct, array_like=True, gc=False):
    id: str
    name: str


class _Caption(Struct, array_like=True, gc=False):
    owner: str
    name: str
    id: str
    label: str


def write_labels(builder: GraphBuilder) -> None:
    """Those of the nodes in files that the task has added."""
    rows: dict[str, list[Label | _Caption]] = defaultdict(list)
    for node in (each for each in builder.nodes.values() if "file" in each.properties):
        name, owner = node.properties["name"], owner_of(node)
        rows[f"labels {home_of(node.id)}"].append(Label(node.id, name))
        if owner is not None:
            group = hash_of(owner + name) % CAPTION_GROUPS
            rows[f"captions {group}"].append(_Caption(owner, name, node.id, node.label))
    for key, row in rows.items():
        builder.write(key, row)


def add_places(group: int, builder: GraphBuilder) -> None:
    """Tell namesakes apart."""
    namesakes: dict[tuple[str, str], list[_Caption]] = defaultdict(list)
    for each in builder.items(f"captions {group}", list[_Caption]):
        namesakes[each.owner, each.name].append(each)
    for own in (each for each in namesakes.values() if len(each) > 1):
        places = places_of([(home_of(each.id), each.label) for each in own])
        for each, place in zip(own, places, strict=True):
            if place:
                builder.properties(each.id)[PLACE] = place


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
