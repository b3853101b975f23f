"""Gives symbols roles, such as model or middleware, by base class, decorator or registration."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from codehop_ingest import expressions as e
from codehop_ingest.dataflow.expressions import first_line
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.frameworks.api_calls import ApiCall, ApiCalls
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.origins import Place, callables_in
from codehop_ingest.frameworks.spec import Framework
from codehop_ingest.resolve import Class, Scope, Symbol

_SOUGHT = "what is registered with a framework"


class Roles:
    def __init__(self, context: FrameworkContext, handlers: Handlers) -> None:
        self._context, self._handlers = context, handlers
        self._seeking = context.builder.seeking

    def add_registered(self, calls: ApiCalls, found: Sequence[ApiCall]) -> None:
        for call in found:
            if call.effect.role:
                with self._seeking(call.place.file, call.line, _SOUGHT) as losses:
                    scopes = self._handlers.of(calls.used_by(call))
                scopes += self._handlers.missed_by(losses)
                self._add_role(scopes, call.framework, call.effect.role, call.owner)

    def add_declared(self) -> None:
        self._by_bases()
        self._by_decorators()
        self._by_type_arguments()
        for framework in self._context.frameworks:
            self._by_settings(framework)
            self._by_signature(framework)
            self._by_field_tags(framework)

    def _add_role(
        self, scopes: Iterable[Scope], framework: Framework, role: str, user: Symbol | None = None
    ) -> None:
        for scope in scopes:
            takes_error = 0 < framework.error_parameters == len(scope.facts.parameters)
            symbols = self._handlers.running(scope, framework, user)
            for symbol in symbols[: 1 if role == "model" else None]:
                self._context.add_role(symbol, "error_handler" if takes_error else role)

    def _by_bases(self) -> None:
        bases = self._context.table(lambda each: each.bases)
        for cls in self._context.classes:
            for framework, role in bases.all(self._context.names.ancestry(cls)[1:]):
                self._add_role([cls], framework, role)

    def _by_decorators(self) -> None:
        context = self._context
        decorators = context.table(lambda each: each.decorators)
        for symbol, names in context.decorated.items():
            if scope := symbol.scope:
                for framework, role in decorators.all(names):
                    self._add_role([scope], framework, role)

    def _by_type_arguments(self) -> None:
        context = self._context
        generics = context.table(lambda each: each.type_arguments)
        for cls in context.classes if generics.by_last_name else ():
            for written in (each for each in _types_in(cls) if type(each) is e.Apply):
                for framework, role in generics.all(context.names.of(cls.file, written)):
                    given = (context.resolver.type_of(cls.file, a) for a in written.arguments[:1])
                    own = [a.cls for values in given for a in values if type(a) is Class]
                    self._add_role([c for c in own if not c.file.is_stub], framework, role)

    def _by_settings(self, framework: Framework) -> None:
        for name, role in framework.settings.items():
            for file in self._context.files:
                bindings = file.scopes[0].names.get(name, ())
                for value in filter(None, (each.value for each in bindings if not each.is_alias)):
                    place = Place(file, value)
                    with self._seeking(file, first_line(value), _SOUGHT) as losses:
                        scopes = [*self._handlers.of([place]), *self._named(place)]
                    self._add_role(scopes + self._handlers.missed_by(losses), framework, role)

    def _named(self, place: Place) -> list[Scope]:
        """The functions and classes that dotted strings name."""
        context, scopes = self._context, []
        for text in context.strings.of(place):
            module, _, name = text.rpartition(".")
            found = context.named(place.file.facts.path, module, [name])
            scopes += callables_in(context.resolver.values_of(found))
        return scopes

    def _by_field_tags(self, framework: Framework) -> None:
        for tag, role in framework.field_tags.items():
            for cls in self._context.classes:
                fields = (cls.file.symbol_of(b) for each in cls.names.values() for b in each)
                if any(f and tag in f.signature for f in fields):
                    self._add_role([cls], framework, role)

    def _by_signature(self, framework: Framework) -> None:
        context, wrapped = self._context, NameTable.of(*framework.wrapped_types)

        def is_wrapped(scope: Scope, written: e.Expression | None) -> bool:
            return bool(written and wrapped.first(context.names.of(scope.file, written)))

        for file in context.files if framework.wrapped_types else ():
            for scope in file.scopes_of(ScopeKind.FUNCTION):
                types = [file.facts.bindings[p.binding].annotation for p in scope.facts.parameters]
                is_code = scope.owner.definition and context.resolver.body_of(scope)
                takes = is_code and any(is_wrapped(scope, each) for each in types)
                if takes and is_wrapped(scope, scope.facts.returns):
                    context.add_role(scope.owner, "middleware")


def _types_in(cls: Scope) -> Iterator[e.Expression | None]:
    """A class's bases, and the types that are written for its fields and properties."""
    yield from cls.facts.bases
    for binding in (each for bindings in cls.names.values() for each in bindings):
        getter = cls.file.declared_by(binding)
        yield getter.facts.returns if getter and getter.flags & Flag.GETTER else binding.annotation
