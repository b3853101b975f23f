"""Turns the matches of rows into senders, receivers and calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from codehop_ingest import expressions as e
from codehop_ingest.channels.keys import Keys
from codehop_ingest.channels.matches import Match, Matcher
from codehop_ingest.channels.spec import DEFINITION, Forwards, Receives, Row, Runs, Sends
from codehop_ingest.channels.values import ValueReader
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.handlers import Handlers, symbol_for
from codehop_ingest.resolve import Scope, Site, Symbol, outermost_function
from codehop_queries.model.channels import End, Forward


class EndFinder:
    """Adds to the builder what the rows of one language find."""

    def __init__(self, context: FrameworkContext, rows: Sequence[Row]) -> None:
        self._builder, self._matcher = context.builder, Matcher(context, rows)
        self._files, self._values = context.files, ValueReader(context)
        self._keys, self._handlers = Keys(context, self._values), Handlers(context, ())

    def add(self, sites: Iterable[Site], classes: Iterable[Scope]) -> None:
        matcher = self._matcher
        records = (match for file in self._files for match in matcher.in_records(file))
        for match in (*matcher.at_sites(sites), *matcher.in_classes(classes), *records):
            with self._builder.seeking(match.file, match.line, "the other end of a channel"):
                self._add(match)

    def _add(self, match: Match) -> None:
        match match.row:
            case Sends() as row:
                keys = self._keys.of(match, row.key)
                self._builder.senders |= {
                    End(row.kind, it, match.owner.id, match.line) for it in keys
                }
            case Receives() as row:
                self._add_receivers(match, row)
            case Runs() as row:
                self._add_calls(match, row)
            case Forwards() as row if not match.owner.is_test:
                pairs = product(self._keys.of(match, row.key), self._keys.of(match, row.to))
                self._builder.forwards.update(Forward(row.kind, *pair) for pair in pairs)

    def _add_receivers(self, match: Match, row: Receives) -> None:
        within = _test_around(match)
        for scope in self._values.code(match, row.runs, row.methods):
            own = match if row.runs is DEFINITION else match._replace(definition=scope)
            self._builder.receivers.update(
                End(row.kind, key, symbol.id, match.line, within)
                for key in self._keys.of(own, row.key)
                for symbol in self._symbols([scope], match.owner)
            )
        for symbol in self._values.readers(match, row.runs):
            self._builder.receivers.update(
                End(row.kind, key, symbol.id, match.line, within)
                for key in self._keys.of(match, row.key)
            )

    def _add_calls(self, match: Match, row: Runs) -> None:
        scopes = self._values.code(match, row.runs, row.methods)
        if any(match.call is it for each in scopes for it in each.owner.decorators):
            return  # As a decorator, `sync_to_async` runs nothing.
        if not scopes and row.by_name:
            scopes = self._values.code_named(match, row.runs)
        causes = self._values.code(match, row.by, ()) if scopes and row.by is not None else []
        for cause in filter(None, (each.symbol for each in causes)):
            # The edge belongs to neither function, so it is made by the join.
            key, line = cause.id, cause.definition.line if cause.definition else 0
            self._builder.senders.add(End(row.kind, key, cause.id, line))
            self._builder.receivers.update(
                End(row.kind, key, symbol.id, match.line)
                for symbol in self._symbols(scopes, match.owner)
                if cause.is_test or not match.owner.is_test
            )
        # What a lambda calls is already a call of the symbol around it.
        for scope in () if causes else scopes:
            if symbol := symbol_for(scope, match.owner):
                self._builder.add_indirect_call(match.owner.id, symbol.id, match.line, row.kind)
                if self._values.is_dispatched(match, row.runs, scope):
                    self._builder.add_edge("CALLS", match.owner.id, symbol.id, dispatch=True)
        self._add_handed_on(match, row)

    def _add_handed_on(self, match: Match, row: Runs) -> None:
        """A method that is handed over will be called, as in `on_commit(task.delay)`."""
        for place in self._values.places(match, row.runs) if type(row.runs) is tuple else ():
            if type(place.expression) is e.Member:
                call = e.Call(place.expression, line=match.line)
                for inner in self._matcher.at_call(match.owner, call):
                    self._add(inner)

    def _symbols(self, scopes: Iterable[Scope], user: Symbol) -> Iterator[Symbol]:
        """A lambda has no node, so what it calls stands for it."""
        for scope in scopes:
            if symbol := symbol_for(scope, user):
                yield symbol
                continue
            yield from (it.target for it in self._handlers.used_by(scope) if it.type == "CALLS")


def _test_around(match: Match) -> str:
    """The id of the function or file that registers a receiver, if that is test code. What a test
    registers is not there when other code runs."""
    if not (match.call and match.owner.is_test):
        return ""
    is_decorated = match.definition is not None and match.definition.symbol is match.owner
    function = outermost_function(match.owner.parent if is_decorated else match.owner)
    return (function or match.file.symbol).id
