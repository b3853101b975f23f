"""Reads the URLs that code passes on, and finds for each the code that chooses it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Final, NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.local_origins import HOLE, Hole, LocalOrigins, Selector
from codehop_ingest.crossrepo.url_strings import UrlStrings
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments, distinct
from codehop_ingest.frameworks.spec import Argument
from codehop_ingest.requests.spec import Requesting
from codehop_ingest.resolve import (
    Class,
    Instance,
    ResolvedBinding,
    Scope,
    Site,
    SiteKind,
    Symbol,
    bindings_in,
)
from codehop_queries.model.interface import UNKNOWN_PART

NAMED: Final = re.compile("\ud803([^\ud803\ud804]*)\ud804")
"""Stands in a text for the path of the route that has some name."""
ANYTHING: Final = "\ud805"
"""Stands for what an unseen caller passes. It may be any part of a path, and not only a key."""
_LONGEST_CHAIN = 8
_MOST_READINGS = 20_000


class Reading(NamedTuple):
    """A text, and the code that gives the last of its parts."""

    text: str
    owner: Symbol
    line: int


class Urls:
    def __init__(
        self, context: FrameworkContext, spec: Requesting, links: Mapping[str, Argument]
    ) -> None:
        self._context, self._builder = context, context.builder
        self._tables = NameTable(spec.tables.items())
        self._senders = {name for client in spec.clients for name in client.senders}
        self.origins = _Overridable(context.builder)
        self.strings = _WithNames(self.origins, context, NameTable(links.items()))
        self._callers = cache(self._callers_of)

    def readings(self, texts: Iterable[str], owner: Symbol, line: int) -> Iterator[Reading]:
        """Each caller of a helper fills its holes anew, and so gets only its own URLs."""
        pending = [(Reading(text, owner, line), frozenset[Scope]()) for text in texts]
        seen, room = set[Reading](), _MOST_READINGS
        while pending:
            reading, chain = pending.pop()
            if reading in seen:
                continue
            seen.add(reading)
            if not (hole := HOLE.search(reading.text)):
                yield reading
                continue
            helper = self.origins.holes[hole[0]].function
            calls = self._callers(helper)
            room -= len(calls)
            if helper in chain or len(chain) == _LONGEST_CHAIN or room < 0:
                yield reading._replace(text=HOLE.sub(ANYTHING, reading.text))
                continue
            filled = [
                Reading(text, site.owner, site.subject.line)
                for site in calls
                for text in self.strings.with_arguments(
                    reading.text, [helper], Place(site.owner.file, site.subject)
                )
            ]
            if not calls or self._builder.has("REFERENCES", helper.owner.id):
                filled += [reading._replace(text=it) for it in self._unseen(reading.text, helper)]
            pending += [(each, chain | {helper}) for each in filled]

    def _callers_of(self, function: Scope) -> list[Site]:
        """A call that is unresolved may mean any helper of its name."""
        builder, symbol = self._builder, function.symbol
        if symbol is None:
            return []
        passing = {id(each.expression) for each in self.origins.callers(function)}
        above = [
            it for each in builder.overridden(symbol.id) for it in builder.users_of("CALLS", each)
        ]
        sites = [
            *builder.users_of("CALLS", symbol.id),
            *(it for it in above if id(it.subject) in passing),
        ]
        if symbol.is_test and function.name not in self._senders:
            sites += builder.users_of("unresolved in a test", function.name)
        calls = (each for each in dict.fromkeys(sites) if each.kind is SiteKind.CALL)
        return [each for each in calls if each.owner.is_test == symbol.is_test]

    def _unseen(self, text: str, function: Scope) -> list[str]:
        """A text with what a runner, or other code that is not seen, passes to a function."""
        holes, pieces = self.origins.holes, HOLE.split(text)
        return self.strings.joined([
            [piece]
            if piece not in holes or holes[piece].function is not function
            else self._spelled(self._tabled(holes[piece]))
            for piece in pieces
        ])  # fmt: skip

    def _spelled(self, cells: list[Place]) -> list[str]:
        return [
            ANYTHING if text == UNKNOWN_PART and type(cell.expression) is not e.Literal else text
            for cell in cells
            for text in self.strings.of_all([cell])
        ] or [ANYTHING]

    def _tabled(self, hole: Hole) -> list[Place]:
        """The column of a parametrized test's table."""
        function, origins = hole.function, self.origins
        file, cells = function.file, list[Place]()
        name = file.facts.bindings[function.facts.parameters[hole.position].binding].name
        for mark in function.symbol.decorators if function.symbol else ():
            table = self._tables.first(self._context.names.of(file, e.head_of(mark)))
            if table is None:
                continue
            heads = self.strings.of_all(arguments(file, mark.callee, table[0]))
            columns = [column.strip() for each in heads for column in each.split(",")]
            if name not in columns:
                continue
            for listed in origins.of_all(arguments(file, mark.callee, table[1])):
                rows = origins.of_all(origins.items(listed)) or [listed.at(e.UNKNOWN)]
                cells += (
                    rows if len(columns) == 1 else [_cell(it, columns.index(name)) for it in rows]
                )
        for selector in hole.selectors if cells else ():
            cells = origins.selected(cells, selector)
        return cells


def _cell(row: Place, position: int) -> Place:
    """A row is a tuple, or a call that takes its items."""
    items = row.expression.items if type(row.expression) is e.Row else ()
    found = [row.at(each) for each in items[position:]] or arguments(*row, (position,))
    return found[0] if found else row.at(e.UNKNOWN)


class _Overridable(LocalOrigins):
    """A member of the receiver may also be that of a subclass, since tests are inherited."""

    def _traced(self, place: Place) -> list[Place]:
        file, read = place
        if type(read) is not e.Member:
            return super()._traced(place)
        resolver = self._resolver
        found = [
            slot
            for atom in resolver.type_of(file, read.base)
            if isinstance(atom, Instance | Class) and atom.is_self and not atom.super_of
            for cls in resolver.subclasses(atom.cls)
            for slot in bindings_in(resolver.declared_member(Instance(cls), read.name))
        ]
        below = self.of_found(tuple(found))
        own = [each for each in super()._traced(place) if not below or each.expression is not read]
        return distinct([*own, *below])

    def _part(self, origin: Place, selector: Selector) -> list[Place]:
        """A row of a table that cannot be read must not pass for no row."""
        found = super()._part(origin, selector)
        return found or ([origin.at(e.UNKNOWN)] if isinstance(selector, Place) else [])

    def _fields_given(self, origin: Place, name: str) -> list[Place]:
        """Also by its position."""
        for each in self.targets(origin):
            if type(each.callee) is Class and not each.constructors:
                own = self._resolver.members_of(each.callee.cls)
                fields = [it for it in own if own[it][0].annotation is not None]
                return arguments(*origin, (name, fields.index(name)) if name in fields else (name,))
        return []

    def _values(self, slot: ResolvedBinding) -> list[Place]:
        """Facts give `url += more` as `url = url or more`, which is what it is for a parameter."""
        file, value = slot.home.file, slot.binding.value
        parts = value.options if type(value) is e.Either else ()
        first = parts[0] if len(parts) == 2 else None
        if not isinstance(first, e.Name | e.Member) or first.name != slot.name:
            return super()._values(slot)
        before = bindings_in(self._resolver.lookup(file, first))
        is_given = any(each.home.position_of(each.binding) is not None for each in before)
        joined = self._sums.setdefault(id(value), Place(file, e.Unknown(parts, "str")))
        return [joined, *super()._values(slot)] if is_given else [joined]

    @cached_property
    def _sums(self) -> dict[int, Place]:
        return {}

    def results(self, call: Place) -> list[Place]:
        return super().results(call) + self.overriding_results(call)


class _WithNames(UrlStrings):
    """A call that gives the path of a named route is read as that name."""

    def __init__(
        self, origins: LocalOrigins, context: FrameworkContext, links: NameTable[Argument]
    ) -> None:
        super().__init__(origins)
        self._names, self._links = context.names, links

    def _of_call(self, origin: Place, call: e.Call) -> list[str]:
        wanted = self._links.first(self._names.of(origin.file, call.callee))
        if wanted and (given := arguments(*origin, wanted)):
            return [f"\ud803{name}\ud804" for name in self.of_all(given)]
        return super()._of_call(origin, call) or [UNKNOWN_PART]
