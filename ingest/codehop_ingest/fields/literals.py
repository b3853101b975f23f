"""Finds the object literals that name a model's fields because of the type expected of them."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.fields.models import Model, Models
from codehop_ingest.fields.paths import Place
from codehop_ingest.fields.spec import Fields
from codehop_ingest.fields.values import ValueReader
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.resolve import File, Instance, Scope, Symbol


class LiteralReader:
    def __init__(self, models: Models, values: ValueReader) -> None:
        self._models, self._values, self._resolver = models, values, models.resolver
        self._rows = NameTable(
            (name, (orm, fields)) for orm in models.orms for name, fields in orm.typed.items()
        )

    def read(self, file: File, symbols: Iterable[Symbol]) -> None:
        """Read the literals in the code of some symbols. One inside another is read with that."""
        if not self._rows.by_last_name:
            return
        owners: set[Symbol | None] = set(symbols)
        covered: set[Scope | None] = set()
        for index, scope in enumerate(file.scopes):
            if scope.kind is not ScopeKind.CLASS or scope.symbol or not _is_in(scope, owners):
                continue
            if scope.parent in covered:
                covered.add(scope)
            elif line := next((each[0].line for each in scope.names.values() if each[0].line), 0):
                for fields, model in self._expected(scope):
                    covered.add(scope)
                    place = Place(scope.owner, line)
                    self._values.read(place, file, e.Declared(index), fields, model)

    def _expected(self, literal: Scope) -> list[tuple[Fields, Model]]:
        """A library's type for a query says more than the model that it is mixed with."""
        values = self._resolver.concrete(self._resolver.expected_of(literal))
        instances = [each for each in values if type(each) is Instance]
        return [found for each in instances for found in self._by_row(each)] or [
            (model.orm.constructor, model)
            for each in instances
            for model in self._models.extended_by(each.cls)
            if model.orm.constructor
        ]

    def _by_row(self, expected: Instance) -> Iterator[tuple[Fields, Model]]:
        models = self._models
        names = models.names.ancestry(expected.cls) if expected.cls.file.is_stub else ()
        for orm, fields in self._rows.all(names):
            for cls in models.classes_in(models.first_argument(expected)):
                yield fields, Model(orm, cls)


def _is_in(literal: Scope, owners: Container[Symbol | None]) -> bool:
    """A variable may hold a literal while the calls around that belong to its parent."""
    owner = literal.owner
    is_variable = owner.definition is not None and owner.definition.label == "Variable"
    return owner in owners or (is_variable and owner.parent in owners)
