"""Works out which HTTP methods a handler accepts, and which method of a view class serves each."""

from __future__ import annotations

from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.spec import ANY, VERBS, Effect, Framework, ViewSets
from codehop_ingest.frameworks.strings import is_true
from codehop_ingest.resolve import Class, Scope

_KEY_NAME = "pk"
_KEY = f"{{{_KEY_NAME}}}"
_Action = tuple[str, str, str]
"""A view's member, the HTTP method that it answers, and the rest of its path."""


class ViewMethod(NamedTuple):
    """One HTTP method that a handler accepts."""

    method: str
    suffix: str
    """The rest of the path, for a view that has several."""
    handlers: list[Scope]
    helpers: list[Scope]
    """The members of a view that the framework may call on the way to a handler."""


class Views:
    def __init__(self, context: FrameworkContext, framework: Framework, effect: Effect) -> None:
        self._context, self._framework, self._effect = context, framework, effect
        self._plain = NameTable.of(*framework.plain_views)
        self._limits = NameTable(framework.method_decorators.items())

    def answers(self, handler: Scope | None, given: list[str]) -> list[ViewMethod]:
        """`given` are the methods that the registration lists, if it does."""
        default = self._effect.method
        if handler is None:
            return [ViewMethod(method, "", [], []) for method in given or [default]]
        given = given or self._declared_methods(handler)
        if handler.kind is not ScopeKind.CLASS:
            return [ViewMethod(method, "", [handler], []) for method in given or [default]]
        framework, own = self._framework, self._own_methods(handler)
        sets = framework.view_sets if self._effect.actions else None
        rows = self._of_view_set(handler, own, sets) if sets else self._of_view(own)
        actions = {name for name, _, _ in rows}
        helpers = [
            scope
            for name, scope in own.items()
            if framework.plain_views and name not in actions
            if not self._context.is_part_of(scope.file, framework)
        ]
        answers = [
            ViewMethod(method, suffix, [own[name], handler] if name in own else [handler], helpers)
            for name, method, suffix in rows
            if method in given or given in ([], [ANY])
        ]
        if not answers or (not sets and self._may_answer_more(handler)):
            hooks = [own[name] for name in framework.hooks if name in own]
            rest = [each for each in given or [default] if all(a.method != each for a in answers)]
            answers += [ViewMethod(method, "", [*hooks, handler], helpers) for method in rest]
        return answers

    def key_of(self, classes: list[Scope]) -> str:
        """The name under which a set of views takes an item's key."""
        names = sets.key_attributes if (sets := self._framework.view_sets) else ()
        keys = (text for cls in classes for name in names for text in self._attribute(cls, name))
        return next(keys, _KEY_NAME)

    def _of_view(self, own: dict[str, Scope]) -> list[_Action]:
        verbs = VERBS if self._framework.plain_views else ()
        return [(verb.lower(), verb, "") for verb in verbs if verb.lower() in own]

    def _of_view_set(self, cls: Scope, own: dict[str, Scope], sets: ViewSets) -> list[_Action]:
        context = self._context
        inherited = NameTable(sets.inherited.items()).all(context.names.ancestry(cls))
        members = set(own).union(*inherited)
        actions = [(name, *row) for name, row in self._effect.actions.items() if name in members]
        marks = NameTable.of(sets.decorator)
        for name, scope in own.items():
            for decorator in scope.owner.decorators:
                if marks.first(context.names.of(scope.file, e.head_of(decorator))):
                    actions += self._decorated(name, Place(scope.file, decorator.callee), sets)
        paths = {name: path for name, _, path in actions}
        for name, scope in own.items():
            for decorator in scope.owner.decorators:
                match e.head_of(decorator):
                    case e.Member(e.Member(e.Name(name=action), sets.mapping), verb):
                        actions += [(name, verb.upper(), paths[action])] if action in paths else []
        key = f"{{{self.key_of([cls])}}}"
        return [(name, method, path.replace(_KEY, key)) for name, method, path in actions]

    def _decorated(self, name: str, call: Place, sets: ViewSets) -> list[_Action]:
        strings = self._context.strings
        paths = [text for each in arguments(*call, sets.path) for text in strings.of(each)]
        methods = [it for each in strings.methods(arguments(*call, sets.methods)) for it in each]
        flags = self._context.origins.of_all(arguments(*call, sets.is_for_item))
        start = f"/{_KEY}" if any(is_true(each.expression) for each in flags) else ""
        return [(name, it, f"{start}/{at}/") for at in paths or [name] for it in methods or ["GET"]]

    def _attribute(self, cls: Scope, name: str) -> list[str]:
        context = self._context
        values = context.origins.of_found(context.resolver.declared_member(Class(cls), name)[:1])
        return [text for each in values for text in context.strings.of(each)]

    def _declared_methods(self, handler: Scope) -> list[str]:
        """The methods to which a handler's decorators, or its attribute, limit it."""
        context, framework, file = self._context, self._framework, handler.file
        places, methods = list[Place](), list[str]()
        for decorator in handler.symbol.decorators if handler.symbol else ():
            for fixed in self._limits.all(set(context.names.of(file, e.head_of(decorator)))):
                listed = arguments(file, decorator.callee, (0,))
                places += listed
                methods += [] if listed else fixed
        if handler.kind is ScopeKind.CLASS and framework.methods_attribute:
            found = context.resolver.declared_member(Class(handler), framework.methods_attribute)
            values = context.origins.of_found(found[:1])
            places += [each for each in values if not context.is_part_of(each.file, framework)]
        methods += [method for choice in context.strings.methods(places) for method in choice]
        return list(dict.fromkeys(methods))

    def _own_methods(self, cls: Scope) -> dict[str, Scope]:
        return {
            name: scope
            for name, scope in self._context.methods(cls).items()
            if scope.symbol and scope.symbol.parent
            if not self._plain.first([self._context.names.of_symbol(scope.symbol.parent)])
        }

    def _may_answer_more(self, cls: Scope) -> bool:
        """Whether a view has an external base that may answer methods which it does not define."""
        bases = self._context.resolver.external_bases(cls)
        return any(
            "." in name and not name.endswith("Mixin") and not self._plain.first([name])
            for name in self._context.names.of_values(bases)
        )
