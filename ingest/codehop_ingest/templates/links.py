"""Leads from a route's name, or from its path in a template, to the route."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from posixpath import dirname

from codehop_ingest import expressions as e
from codehop_ingest.facts import FileFacts
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.templates.catalog import nearest
from codehop_ingest.templates.host import Host
from codehop_queries.model.rows import Node

_PARAMETER = re.compile(r"\{[^{}/]*+\}")
_ANY = "{}"


class RouteIndex:
    def __init__(self, nodes: Iterable[Node]) -> None:
        self.by_name: dict[str, list[Node]] = defaultdict(list)
        self._by_path: dict[tuple[str, ...], list[Node]] = defaultdict(list)
        for route in (each for each in nodes if each.label == "Route"):
            self._by_path[_segments(route.properties["path"])].append(route)
            for name in route.properties.get("names", ()):
                self.by_name[name].append(route)
                if "." in name:
                    self.by_name["." + name.rpartition(".")[2]].append(route)

    def named(self, name: str, user: FileFacts) -> list[str]:
        """`.edit` is the route `edit` of the user's own group."""
        found = self.by_name.get(name, [])
        own = [each for each in found if each.properties["file"] == user.path]
        return _nearest(own or found, user)

    def at_path(self, path: str, user: FileFacts) -> list[str]:
        """A constant segment may fill a parameter, if no route spells it."""
        segments = _segments(path.partition("?")[0] if "{?}" not in path else path)
        shapes = [
            segments,
            *((*segments[:n], _ANY, *segments[n + 1 :]) for n in range(1, len(segments))),
        ]
        found = next(filter(None, map(self._by_path.get, shapes)), [])
        return _nearest(found, user) if path.startswith("/") else []


def route_index(builder: GraphBuilder) -> RouteIndex:
    return RouteIndex(builder.routes())


def add_links(host: Host) -> None:
    """Add the edges from the code that takes a route's name."""
    table = NameTable(host.spec.links.items())
    for site in host.context.calls_named(table.by_last_name):
        call = Place(site.owner.file, site.subject)
        names = arguments(*call, host.entry_for(table, call) or ())
        # What is redirected to may also be a path or an object.
        names = [each for each in names if type(each.expression) is not e.Call]
        for reading in host.readings(names, site, table) if names else ():
            for route in host.builder.shared(route_index).named(
                reading.text, reading.owner.file.facts
            ):
                host.builder.add_edge("REFERENCES", reading.owner.id, route, reading.line)


def _nearest(routes: list[Node], user: FileFacts) -> list[str]:
    usable = [each for each in routes if user.is_test or not each.properties["is_test"]]
    found = nearest(usable, user.path, lambda route: dirname(route.properties["file"]))
    return [each.id for each in found]


def _segments(path: str) -> tuple[str, ...]:
    return tuple(_PARAMETER.sub(_ANY, path).strip("/").split("/"))
