"""Works out which class has which table in the database."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.fields.arguments import arguments_at, written_call
from codehop_ingest.fields.spec import Orm, TableNaming
from codehop_ingest.frameworks.dotted_names import DottedNames, NameTable
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Scope


class TableNames:
    """Those that classes would have as models. They are compared without case and underscores."""

    def __init__(self, builder: GraphBuilder, names: DottedNames) -> None:
        self._builder, self._resolver, self._names = builder, builder.resolver, names

    def post(self, file: File, orms: Sequence[Orm]) -> None:
        self._builder.post("table", [key for orm in orms for key, _ in self._in_file(file, orm)])

    def classes(self, orm: Orm, table: str) -> list[Scope]:
        wanted = _key(orm, table)
        files = self._builder.files_with("table", [wanted])
        return [cls for file in files for key, cls in self._in_file(file, orm) if key == wanted]

    def _in_file(self, file: File, orm: Orm) -> Iterator[tuple[str, Scope]]:
        for cls in file.scopes_of(ScopeKind.CLASS):
            if cls.symbol and orm.tables:
                for key in {_key(orm, each) for each in self._tables_of(cls, orm.tables)}:
                    yield key, cls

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
                yield self._resolver.body_of(inner)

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


def _key(orm: Orm, table: str) -> str:
    return f"{orm.name} {table.lower().replace('_', '')}"
