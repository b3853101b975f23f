"""Matches a call with the rows that say what it does, and with the models that it does it to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, Passing
from codehop_ingest.fields.arguments import arguments_at
from codehop_ingest.fields.models import Model, Models
from codehop_ingest.fields.spec import CONSTRUCTION, Fields, Key, Operation
from codehop_ingest.resolve import Access, Class, File, Instance, Scope

Match = tuple[Operation, Model]

_MOST_HANDS = 3
"""Through how many of the project's functions keywords are followed."""


class CallMatcher:
    def __init__(self, models: Models) -> None:
        self._models, self._resolver = models, models.resolver
        orms = models.orms
        self._methods = {name for orm in orms for name in orm.methods}
        self._any_method = any(orm.other_methods for orm in orms)
        self._model_methods = {name for orm in orms for name in orm.model_methods}
        self._of_relations = {name for orm in orms for name in orm.relation_methods}
        self._declared = {n for orm in orms for row in orm.declarations for n in row.operations}
        self._names = {*self._methods, *self._model_methods, *self._of_relations, *self._declared}
        self._function_names = cache(self._function_names_in)
        self._constructions = cache(self._constructions_of)
        self._handed_on = cache(self._handed_on_by)

    def telling_names(self, file: File) -> set[str] | None:
        """A call that runs none of the project's code can match only under one of these names.
        None if it can under any."""
        return None if self._any_method else self._names | self._function_names(file)

    def matches(
        self, file: File, call: e.Call, is_own: bool, hands: int = _MOST_HANDS
    ) -> list[Match]:
        """`is_own` is false if the call is known to run none of the project's code."""
        callee = call.callee
        found: list[Match] = []
        while type(callee) is e.Apply:
            callee = callee.base
        if type(callee) is e.Member and (callee.name in self._names or self._any_method):
            self._add_methods(file, call, callee, found)
        if getattr(callee, "name", "") in self._function_names(file):
            found += self._models.operations(file, call)
        for target in self._resolver.call_targets(file, call) if is_own and call.arguments else ():
            if type(target.callee) is Class:
                found += self._constructions(target.callee.cls)
            for function in target.functions if call.labels and hands else ():
                found += self._handed_on(function.scope, hands - 1)
        return found

    def _add_methods(self, file: File, call: e.Call, callee: e.Member, found: list[Match]) -> None:
        models, name, base = self._models, callee.name, callee.base
        if name in self._methods or (self._any_method and call.arguments):
            for model in models.queried(file, base):
                if row := model.orm.methods.get(name, model.orm.other_methods):
                    found += [(row, each) for each in self._joined(file, base, row, model)]
        if name in self._model_methods:
            for model in models.of_receiver(file, base):
                if row := model.orm.model_methods.get(name):
                    found.append((row, model))
        if name in self._of_relations and type(base) is e.Member:
            for model in models.of_receiver(file, base.base):
                if row := model.orm.relation_methods.get(name):
                    found += [(row, each) for each in models.related(model, base.name)]
        if name in self._declared:
            for atom in self._resolver.concrete(self._resolver.type_of(file, base)):
                if type(atom) is Class or type(atom) is Instance:
                    found += self._of_subjects(atom.cls, name)

    def _joined(self, file: File, query: e.Expression, row: Operation, own: Model) -> list[Model]:
        """The model that a query has last joined, if a method means that one and not its own."""
        while row.after and type(query) is e.Call and type(query.callee) is e.Member:
            if query.callee.name in row.after:
                given = arguments_at(query, (0,))
                return [m for each in given for m in self._models.of_argument(file, each, own.orm)]
            query = query.callee.base
        return [own]

    def _function_names_in(self, file: File) -> set[str]:
        """The names under which a file may call the functions that have rows."""
        names = self._models.functions.by_last_name
        bindings = (each for each in file.facts.bindings if each.is_alias)
        return {*names, *(b.name for b in bindings if b.value and e.last_name(b.value) in names)}

    def _of_subjects(self, cls: Scope, name: str) -> list[Match]:
        subjects = self._models.subjects(cls)
        return [(row.operations[name], model) for row, model in subjects if name in row.operations]

    def _constructions_of(self, cls: Scope) -> list[Match]:
        found = self._of_subjects(cls, CONSTRUCTION)
        model = next((each for each in self._models.of_class(cls) if each.orm.constructor), None)
        if model is None or (fields := model.orm.constructor) is None:
            return found
        for constructor in self._constructors(cls) if fields.keywords else ():
            if _rest_keywords(constructor) is None:
                return found
            fields = _without_parameters(fields, constructor)
        return [*found, (Operation(Access.NONE, fields), model)]

    def _constructors(self, cls: Scope) -> Iterator[Scope]:
        """Those that the project declares for a class or its ancestors."""
        for ancestor in (each for each in self._resolver.mro(cls) if not each.file.is_stub):
            for name in ancestor.file.rules.constructors:
                yield from filter(
                    None, map(ancestor.file.declared_by, ancestor.names.get(name, ()))
                )

    def _handed_on_by(self, function: Scope, hands: int) -> list[Match]:
        """What a function's further keywords name, if it spreads them into a call with a row."""
        file, rest = function.file, _rest_keywords(function)
        if file.is_stub or rest is None or function.symbol is None:
            return []
        found: dict[tuple[Access, Model], Match] = {}
        calls = self._resolver.calls_of(function.symbol)
        for call in (each for each in calls if _spreads(each, rest.name)):
            for row, model in self.matches(file, call, True, hands):
                if row.fields and row.fields.keywords:
                    named: dict[Key, Fields | None] = {
                        k: v for k, v in row.fields.options.items() if type(k) is str
                    }
                    fields = Fields(row.fields.access, keywords=True, options=named)
                    operation = Operation(Access.NONE, _without_parameters(fields, function))
                    found.setdefault((fields.access, model), (operation, model))
        return list(found.values())


def _spreads(call: e.Call, variable: str) -> bool:
    spread = arguments_at(call, (e.SPREAD_KEYWORDS,))
    return any(type(each) is e.Name and each.name == variable for each in spread)


def _rest_keywords(function: Scope) -> Binding | None:
    last = function.facts.parameters[-1:]
    is_rest = last and last[0].passing is Passing.REST_KEYWORDS
    return function.file.facts.bindings[last[0].binding] if is_rest else None


def _without_parameters(fields: Fields, function: Scope) -> Fields:
    """A keyword that one of the project's functions takes by name is no field's."""
    bindings = function.file.facts.bindings
    taken: list[Key] = [bindings[each.binding].name for each in function.facts.parameters[:-1]]
    return replace(fields, options={**fields.options, **dict.fromkeys(taken)})
