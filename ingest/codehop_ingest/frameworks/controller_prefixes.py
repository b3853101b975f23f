"""The parts of a controller's paths that are declared elsewhere: its version and its module's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.api_calls import ApiCall, ApiCalls
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, callables_in, is_object_literal, members_of
from codehop_ingest.frameworks.spec import Argument, ModuleTable
from codehop_ingest.resolve import Scope, Symbol
from codehop_queries.model.interface import UNKNOWN_PART

Parts = list[tuple[str, ApiCall]]
"""The choices for one part of a path, each with the call that gives it."""


class ControllerPrefixes:
    def __init__(
        self, context: FrameworkContext, calls: ApiCalls, found: Sequence[ApiCall]
    ) -> None:
        self._context, self._calls, self._origins = context, calls, context.origins
        self._modules: dict[Scope, list[Symbol | None]] = defaultdict(list)
        self._paths: dict[Symbol | None, Parts] = defaultdict(list)
        for call in (each for each in found if not each.place.file.facts.is_test):
            for cls in self._classes(calls.given(call, call.effect.controllers)):
                self._modules[cls].append(call.annotated)
            if table := call.effect.modules:
                self._read(call, table, call.arguments(table.rows), "", set())

    def of_module(self, controller: Scope) -> Parts:
        return [part for module in self._modules[controller] for part in self._paths[module]]

    def of_version(self, calls: Sequence[ApiCall]) -> Parts:
        """`calls` are those above a route, outermost first."""
        for call in calls:
            if versioning := call.effect.versioning:
                schemes = self._origins.leaves(self._calls.given(call, versioning.scheme))
                if all(e.last_name(each.expression) == versioning.in_path for each in schemes):
                    prefixes = self._texts(call, versioning.prefix) or [versioning.default_prefix]
                    given = [self._texts(each, each.effect.version) for each in calls]
                    versions = next(filter(None, reversed(given)), [])
                    return [(each and f"{prefixes[0]}{each}", call) for each in versions]
        return []

    def _texts(self, call: ApiCall, wanted: Argument) -> list[str]:
        """A value that is no string, such as the one for "any version", is empty."""
        places = self._calls.given(call, wanted)
        if any(isinstance(each, str) for each in wanted):
            direct = {id(each.expression) for each in call.arguments(wanted)}
            places = [each for each in places if id(each.expression) not in direct]
        texts = [text for each in places for text in self._context.strings.of(each)]
        return ["" if text == UNKNOWN_PART else text for text in texts]

    def _read(
        self, call: ApiCall, table: ModuleTable, rows: list[Place], above: str, around: set[int]
    ) -> None:
        for row in self._origins.leaves(rows):
            if not is_object_literal(row):
                for module in self._classes([row]):
                    self._paths[module.symbol].append((above, call))
            elif id(row.expression) not in around:
                given = members_of(row, [table.path])
                own = next((it for each in given for it in self._context.strings.of(each)), "")
                inner = members_of(row, [table.module, table.children])
                path = f"{above}/{own.strip('/')}".strip("/")
                around.add(id(row.expression))
                self._read(call, table, inner, path, around)

    def _classes(self, places: Iterable[Place]) -> list[Scope]:
        resolver = self._context.resolver
        leaves = self._origins.leaves(places)
        return [cls for each in leaves for cls in callables_in(resolver.type_of(*each))]
