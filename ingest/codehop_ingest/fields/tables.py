"""Works out which class has which table in the database."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.fields.arguments import arguments_at, written_call
from codehop_ingest.fields.spec import Key, Orm, TableNaming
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
        files = filter(None, map(self._builder.file, self._builder.posters("table", [wanted])))
        return [cls for file in files for key, cls in self._in_file(file, orm) if key == wanted]

    def columns(self, cls: Scope, naming: TableNaming) -> dict[str, str]:
        """The name of each field whose column has a name of its own, by that in lower case."""
        fields: dict[str, str] = {}
        for home in reversed(self._resolver.mro(cls)):
            members = {} if home.file.is_stub else self._resolver.members_of(home)
            for name, (binding, *_) in members.items():
                if symbol := home.file.symbol_of(binding):
                    calls = [*map(written_call, symbol.decorators), binding.value]
                    texts = [text for call in calls for text in _given(home.file, call, naming)]
                    if naming.column_pattern:
                        texts += re.findall(naming.column_pattern, symbol.signature)
                    fields |= {text.strip('"`').lower(): name for text in texts[:1]}
        return fields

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
                yield from _names_at(cls.file, written_call(decorator), keys)


def _given(file: File, call: e.Expression | None, naming: TableNaming) -> list[str]:
    """The names that a call gives a column."""
    if type(call) is not e.Call:
        return []
    keys = naming.columns.get(e.last_name(call)) or naming.columns.get("*", ())
    if e.last_name(call) in naming.column_options:
        keys = tuple(at for at, each in enumerate(call.arguments) if type(each) is not e.Literal)
    names = _names_at(file, call, keys)
    return [each.text for each in names if type(each) is e.Literal and each.text]


def _names_at(file: File, call: e.Call, keys: Sequence[Key]) -> Iterator[e.Expression | None]:
    for value in arguments_at(call, keys):
        if type(value) is e.Cast and type(value.type) is e.Declared:
            yield from (each.value for each in file.scopes[value.type.scope].names.get("name", ()))
        else:
            yield value


def _key(orm: Orm, table: str) -> str:
    return f"{orm.name} {table.lower().replace('_', '')}"
