"""Works out which class has which table in the database."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator

from codehop_ingest import expressions as e
from codehop_ingest.fields.arguments import arguments_at, written_call
from codehop_ingest.fields.spec import Orm, TableNaming
from codehop_ingest.frameworks.dotted_names import DottedNames, NameTable
from codehop_ingest.resolve import Resolver, Scope, Symbol


class Tables:
    """`followed` has the methods whose results were read for a table's name."""

    def __init__(
        self, resolver: Resolver, names: DottedNames, is_model: Callable[[Scope, Orm], bool]
    ) -> None:
        self._resolver, self._names, self._is_model = resolver, names, is_model
        self._classes: dict[Orm, dict[str, list[Scope]]] = {}
        self.followed: set[Symbol] = set()

    def classes(self, orm: Orm, table: str) -> list[Scope]:
        """A table's name is compared without its case and its underscores."""
        if orm.tables and orm not in self._classes:
            by_table = self._classes[orm] = defaultdict[str, list[Scope]](list)
            for cls in (
                it for it in self._names.program.classes() if it.symbol and self._is_model(it, orm)
            ):
                for name in set(map(_plain, self._tables_of(cls, orm.tables))):
                    by_table[name].append(cls)
        return self._classes.get(orm, {}).get(_plain(table), [])

    def _tables_of(self, cls: Scope, naming: TableNaming) -> list[str]:
        if naming.marks and not NameTable.of(*naming.marks).first(
            self._names.decorators(cls.owner)
        ):
            return []
        given = [*self._held(cls, naming.attribute), *self._in_decorators(cls, naming)]
        texts = [each.text for each in given if type(each) is e.Literal and each.text]
        return texts[:1] or list(naming.default(cls.name, cls.file.facts.path))

    def _held(self, cls: Scope, path: str) -> Iterator[e.Expression | None]:
        """A subclass has a table of its own, so what it inherits does not count."""
        name, _, rest = path.partition(".")
        for each in self._resolver.own_bindings(cls, name):
            if (inner := each.declared) is None:
                yield each.binding.value
            elif rest:
                yield from self._held(inner, rest)
            else:
                self.followed.add(inner.owner)
                yield inner.facts.result

    def _in_decorators(self, cls: Scope, naming: TableNaming) -> Iterator[e.Expression | None]:
        for name, keys in naming.decorators.items():
            for decorator in cls.owner.decorators:
                if not NameTable.of(name).first(self._names.of(cls.file, e.head_of(decorator))):
                    continue
                for value in arguments_at(written_call(decorator), keys):
                    if type(value) is e.Cast and type(value.type) is e.Declared:
                        given = cls.file.scopes[value.type.scope].names.get("name", ())
                        yield from (each.value for each in given)
                    else:
                        yield value


def _plain(table: str) -> str:
    return table.lower().replace("_", "")
