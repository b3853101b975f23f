"""Works out the names by which code and templates may ask for a route's path."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, pairwise, product

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.api_calls import ApiCall
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.spec import Naming
from codehop_ingest.frameworks.views import ViewMethod
from codehop_ingest.resolve import Class, File, Instance, Scope, member_key
from codehop_queries.model.interface import UNKNOWN_PART

_MOST_NAMES = 20


def add_names(
    context: FrameworkContext, route: str, calls: Sequence[ApiCall], answer: ViewMethod
) -> None:
    """`calls` lead from a root to the one that declares the route."""
    if naming := calls[-1].framework.naming:
        names = _Names(context, naming)
        own, builder = names.own(calls[-1], answer), context.builder
        if not own and naming.by_handler and answer.handlers and not calls[-1].effect.actions:
            own = [answer.handlers[-1].name]
            builder.nodes[route].properties["named_after_handler"] = True
        for parts in islice(product(*names.groups(calls), own), _MOST_NAMES) if own else ():
            builder.add_value(route, "names", builder.masked_url(naming.separator.join(parts)))


class _Names:
    def __init__(self, context: FrameworkContext, naming: Naming) -> None:
        self._context, self._naming = context, naming

    def groups(self, calls: Sequence[ApiCall]) -> list[list[str]]:
        """For each group above a route, the names that it goes by."""
        top = calls[0]
        groups = [[] if top.is_root else self._of_module(top.place.file)]
        is_renamed = False
        for call, below in pairwise(calls):
            wanted = self._naming.groups.get(e.last_name(call.place.expression), ())
            names = [] if is_renamed else self._texts(call.arguments(wanted))
            if wanted and call.effect.inner and self._naming.module_variable:
                names += self._of_mounted(call, below)
            is_renamed = bool(names) and call.effect.replaces_prefix
            groups.append(names)
        return [each for each in groups if each]

    def own(self, call: ApiCall, answer: ViewMethod) -> list[str]:
        naming = self._naming
        if call.effect.actions:
            bases = self._texts(call.arguments(naming.of_set)) or self._of_model(answer.handlers)
            return [f"{base}-{ending}" for base in bases for ending in self._endings(call, answer)]
        if given := self._texts(call.arguments(naming.own)):
            return given
        if not naming.by_handler:
            return []
        made = self._context.origins.of_all(call.arguments(call.effect.handler))
        return self._texts([each for it in made for each in arguments(*it, (0, "name"))])

    def _of_mounted(self, mount: ApiCall, below: ApiCall) -> list[str]:
        """The name that is mounted with some routes, as a pair or in their module."""
        given = self._context.origins.of_all(mount.arguments(mount.effect.inner))
        pairs = [
            it.at(p)
            for it in given
            if type(it.expression) is e.Row
            for p in it.expression.items[1:]
        ]
        is_module = below.place.file is not mount.place.file
        return self._texts(pairs) + (self._of_module(below.place.file) if is_module else [])

    def _of_module(self, file: File) -> list[str]:
        self._context.resolver.keys.add(
            member_key(file.scopes[0].key, self._naming.module_variable)
        )
        bindings = file.scopes[0].names.get(self._naming.module_variable, ())
        return self._texts([Place(file, each.value) for each in bindings if each.value])

    def _endings(self, call: ApiCall, answer: ViewMethod) -> list[str]:
        """In a set of views: for all its objects, for one, or for a further action."""
        methods = [each for each in answer.handlers if each.kind is ScopeKind.FUNCTION]
        action = next((each for each in methods if each.name not in call.effect.actions), None)
        if action and action.owner.decorators and answer.suffix:
            marks = [
                arguments(action.file, it.callee, ("url_name",)) for it in action.owner.decorators
            ]
            return self._texts([it for each in marks for it in each]) or [
                action.name.replace("_", "-")
            ]
        every, one = self._naming.set_endings
        return [one] if "{" in answer.suffix else [every] if answer.suffix else [every, one]

    def _of_model(self, handlers: list[Scope]) -> list[str]:
        """A set of views is named after the class with which its attribute's expression starts."""
        resolver, names = self._context.resolver, []
        for cls in (each for each in handlers if each.kind is ScopeKind.CLASS):
            found = resolver.declared_member(Instance(cls), self._naming.set_attribute)
            for file, value in self._context.origins.of_found(found[:1]):
                parts = (each for each in e.walk(value) if isinstance(each, e.Name | e.Member))
                types = [atom for each in parts for atom in resolver.type_of(file, each)]
                names += [it.cls.name.lower() for it in types if type(it) is Class][-1:]
        return names

    def _texts(self, places: list[Place]) -> list[str]:
        texts = (text for each in places for text in self._context.strings.of(each))
        return [each for each in dict.fromkeys(texts) if each and UNKNOWN_PART not in each]
