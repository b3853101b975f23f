"""Reads the values that a row names at a match: as expressions, as types, or as code to run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from codehop_ingest import expressions as e
from codehop_ingest.channels.matches import (
    Match,
    callee_of,
    class_around,
    methods_named,
    receiver_of,
)
from codehop_ingest.channels.spec import (
    Annotated,
    Attribute,
    CalledWith,
    Callee,
    DecoratedWith,
    Here,
    Holder,
    MadeWith,
    MemberNamed,
    Parameter,
    Readers,
    Subclass,
    TypeArgument,
    Value,
)
from codehop_ingest.channels.uses import LOOP, ObjectUses
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments, members_of
from codehop_ingest.resolve import (
    AtomicType,
    Class,
    Function,
    Instance,
    Scope,
    Site,
    Symbol,
    Values,
    symbols_in,
)


class ValueReader:
    def __init__(self, context: FrameworkContext) -> None:
        self._context, self._resolver, self._origins = context, context.resolver, context.origins
        self._uses = ObjectUses(context)

    def places(self, match: Match, value: Value) -> list[Place]:
        """The expressions that stand for a value. One that is only a type has none."""
        call, file = match.call, match.file
        match value:
            case tuple() if call:
                return arguments(file, call, value)
            case Here.RECEIVER if call and type(callee := callee_of(call)) is e.Member:
                return [Place(file, receiver_of(callee, match.row))]
            case Here.RESULT if call:
                return [Place(file, call)]
            case MadeWith():
                origins = self._origins.of_all(self.places(match, value.of))
                return [each for origin in origins for each in arguments(*origin, value.argument)]
            case DecoratedWith():
                wanted = NameTable.of(*value.names)
                return [
                    argument
                    for symbol in self._declared(match, value.of)
                    for each in symbol.decorators
                    if wanted.first(self._context.names.of(symbol.file, e.head_of(each)))
                    for argument in arguments(symbol.file, each.callee, (0,))
                ]
            case Holder():
                members = (each.expression for each in self.places(match, value.of))
                return [Place(file, each.base) for each in members if type(each) is e.Member]
            case Callee():
                given = (each.expression for each in self.places(match, value.of))
                return [Place(file, callee_of(each)) for each in given if type(each) is e.Call]
            case CalledWith():
                sites = self._uses.of(file, self.places(match, value.of), value.methods)
                return [
                    each
                    for site in sites
                    if not value.first or value.first in self._first_texts(site)
                    for each in arguments(file, site.subject, value.argument)
                ]
            case Attribute():
                found = self._resolver.find_member(self.types(match, value.of), value.name)
                origins = self._origins.of_all(self.places(match, value.of))
                written = [each for it in origins for each in _given_as(it, value.name)]
                return written or self._origins.of_found(found)
        return []

    def types(self, match: Match, value: Value) -> Values:
        resolver, definition = self._resolver, match.definition
        match value:
            case Here.DEFINITION if definition:
                is_class = definition.kind is ScopeKind.CLASS
                return (Class(definition) if is_class else Function(definition),)
            case Here.CLASS:
                return self._own_class(match)
            case Here.RECEIVER if match.call and type(callee_of(match.call)) is e.Name:
                return self._own_class(match) if match.file.rules.implicit_receiver else ()
            case Annotated() if definition and definition.kind is ScopeKind.CLASS:
                wanted, marks = NameTable.of(value.name), self._context.names.decorators
                own = (scope for _, scope in resolver.methods(definition))
                return tuple(Function(it) for it in own if wanted.first(marks(it.owner)))
            case Parameter() if definition:
                declared = resolver.parameter_types(Function(definition))
                return declared[value.position] if value.position < len(declared) else ()
            case Attribute() if held := self._members(match, value.of, value.name):
                return held
            case MemberNamed():
                places = self.places(match, value.argument)
                given = [each for place in places for each in e.walk(place.expression)]
                texts = [each.text for each in given if type(each) is e.Literal]
                return tuple(it for name in texts for it in self._members(match, value.of, name))
            case TypeArgument(of=None):
                return tuple(
                    atom
                    for place in self._applied(match)
                    for written in e.parts_of(place.expression)[1:][value.position :][:1]
                    for atom in resolver.annotation_type(place.file, written)
                )
            case TypeArgument(of=of) if of is not None:
                return self._type_arguments(match, of, value.position)
        return tuple(atom for it in self.places(match, value) for atom in resolver.type_of(*it))

    def code(self, match: Match, value: Value, methods: Sequence[str]) -> list[Scope]:
        """The project's functions and lambdas that run for a value. What comes in through a
        parameter is left out: each caller chooses its own."""
        if places := self.places(match, value):
            return [scope for place in places for scope in self._code_at(place, methods)]
        return self._code_in(self.types(match, value), methods)

    def readers(self, match: Match, value: Value) -> list[Symbol]:
        """The functions that take messages by themselves. Any other value gives none."""
        if type(value) is not Readers:
            return [match.owner] if value is Here.OWNER else []
        sites = self._uses.of(match.file, self.places(match, value.of), (LOOP, *value.methods))
        return [site.owner for site in sites] or [match.owner]

    def is_dispatched(self, match: Match, value: Value, method: Scope) -> bool:
        """Whether a value is a method that is bound to an object, so that an override may run."""
        return any(
            type(atom) is Function
            and atom.scope is method
            and self._resolver.is_dispatched(match.owner, atom)
            for atom in self.types(match, value)
        )

    def code_named(self, match: Match, value: Value) -> list[Scope]:
        """The functions that strings name, as `module.function` or `module:function`."""
        context, scopes = self._context, []
        for place in self.places(match, value):
            is_text = any(
                type(atom) is Instance and atom.cls.file.is_stub
                for atom in self._resolver.type_of(*place)
            )
            for text in context.strings.of(place) if is_text else ():
                module, _, path = text.rpartition(":" if ":" in text else ".")
                found = context.named(match.file.facts.path, module, path.split("."))
                scopes += self._code_in(self._resolver.values_of(found), ())
        return scopes

    def _type_arguments(self, match: Match, of: Value, position: int) -> Values:
        """A subclass has those of its nearest ancestor that takes any."""
        resolver, found = self._resolver, list[AtomicType]()
        rows = [it for it in self.places(match, of) if type(it.expression) is e.Row]
        items = [item for row in rows for item in self._origins.items(row)]
        for atom in [it for item in items for it in resolver.type_of(*item)] or self.types(
            match, of
        ):
            if isinstance(atom, Instance | Class):
                views = (resolver.arguments_as(atom, cls) for cls in resolver.mro(atom.cls))
                given = next(filter(None, views), ())
                found += given[position] if position < len(given) else ()
        return tuple(found)

    def _declared(self, match: Match, value: Value) -> list[Symbol]:
        """What a value's expression names, or with none, the value's class."""
        if not (places := self.places(match, value)):
            return [
                it.cls.owner for it in self.types(match, value) if isinstance(it, Instance | Class)
            ]
        return [
            symbol
            for file, expression in places
            if isinstance(expression, e.Name | e.Member)
            for symbol in symbols_in(self._resolver.lookup(file, expression))
        ]

    def _members(self, match: Match, of: Value, name: str) -> Values:
        """A member of a class or an object, or of what a pointer points to."""
        given = [it for it in self.types(match, of) if isinstance(it, Instance | Class)]
        pointed = (it.arguments[0] for it in given if it.cls.is_synthetic and it.arguments)
        owners = (*given, *(it for each in pointed for it in each if type(it) is Instance))
        return self._resolver.values_of(self._resolver.find_member(owners, name))

    def _first_texts(self, call: Site) -> list[str]:
        given = arguments(call.owner.file, call.subject, (0,))
        return [text for each in given for text in self._context.strings.of(each)]

    def _code_at(self, place: Place, methods: Sequence[str]) -> list[Scope]:
        expression = place.expression
        options = map(place.at, expression.options if type(expression) is e.Either else ())
        if items := self._origins.items(place) or list(options):
            return [scope for item in items for scope in self._code_at(item, methods)]
        found = self._code_in(self._resolver.type_of(*place), methods)
        if type(expression) is e.Cast and expression.value and not found:
            return self._code_at(place.at(expression.value), methods)
        if type(expression) is not e.Call or any(each.symbol for each in found):
            return found
        # A wrapper stands for the function that it is given, as `debounce(f)` and `f.bind(x)` do.
        callee = expression.callee
        inner = [*([callee.base] if type(callee) is e.Member else ()), *expression.arguments]
        for each in map(place.at, inner):
            given = self._origins.items(each) or [each]
            if wrapped := self._code_in(self._resolver.type_of(*given[0]), ()):
                return wrapped
        return found

    def _code_in(self, values: Values, methods: Sequence[str]) -> list[Scope]:
        scopes = [each.scope for each in values if type(each) is Function]
        for atom in values if methods else ():
            if isinstance(atom, Instance | Class):
                scopes += methods_named(self._context, atom.cls, methods)
        return [scope for scope in scopes if not scope.file.is_stub]

    def _own_class(self, match: Match) -> Values:
        scope = match.definition or next(
            (each for each in match.file.scopes if each.symbol is match.owner), None
        )
        cls = match.cls or class_around(scope)
        return (Instance(self._resolver.extended(cls)),) if cls else ()

    def _applied(self, match: Match) -> Iterator[Place]:
        """Where type arguments are written: at the call, or at the base that the row names."""
        if match.call and type(match.call.callee) is e.Apply:
            yield Place(match.file, match.call.callee)
        if match.cls and type(match.row.at) is Subclass:
            wanted = NameTable.of(*match.row.at.bases)
            for cls in self._resolver.mro(match.cls):
                for base in cls.facts.bases:
                    if type(base) is e.Apply and wanted.first(
                        self._context.names.of(cls.file, base)
                    ):
                        yield Place(cls.file, base)


def _given_as(origin: Place, name: str) -> list[Place]:
    """What an object literal, a table's literal or a construction gives for a member."""
    entries = e.entries_of(origin.expression)
    listed = [origin.at(it) for key, it in entries if type(key) is e.Literal and key.text == name]
    return members_of(origin, [name]) + listed + arguments(*origin, (name,))
