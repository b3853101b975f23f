"""Lists a file's sites: its calls, reads, writes, imports and decorators."""

from __future__ import annotations

from collections.abc import Container
from enum import IntEnum
from sys import intern
from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr

from codehop_ingest import expressions as e
from codehop_ingest.expressions import Call, Literal
from codehop_ingest.facts import ScopeKind, Store, Visible
from codehop_ingest.resolve.contextual_typing import Surrounding, Surroundings
from codehop_ingest.resolve.outcomes import Outcome
from codehop_ingest.resolve.program import File, Scope, Symbol

_FEW_BINDINGS = 4


class SiteKind(IntEnum):
    CALL = 0
    READ = 1
    WRITE = 2
    IMPLIED = 3
    """A loop, an index or an operator, which may run a method."""
    IMPORT = 4
    DECORATE = 5


class Site(Struct, eq=False):
    """A place in the code of the symbol `owner` that refers to something."""

    kind: SiteKind
    owner: Symbol
    subject: Any
    """An expression, or for a write the `Store`."""
    outcomes: tuple[Outcome, ...] = ()
    is_resolved: bool = False


def walked(file: File) -> tuple[list[Site], Surroundings]:
    """A stub has neither."""
    surroundings = Surroundings()
    return [] if file.is_stub else _Walk(file, surroundings).run(), surroundings


def stored_names(site: Site, setter_names: Container[str]) -> list[str]:
    """The names that a site may store under."""
    subject = site.subject
    if type(subject) is Store:
        return [subject.key.text] if type(subject.key) is Literal else []
    is_setter = type(subject) is Call and getattr(subject.callee, "name", "") in setter_names
    if is_setter and site.kind is SiteKind.CALL:
        return [each.text for each in subject.arguments if type(each) is Literal]
    return []


class _Walk:
    def __init__(self, file: File, context: Surroundings) -> None:
        self._file, self._context = file, context
        self._sites: list[Site] = []
        self._owner = file.symbol
        self._same = dict[Any, Any]().setdefault

    def run(self) -> list[Site]:
        file, facts = self._file, self._file.facts
        for binding in facts.bindings:
            origin = binding.origin if binding.origin >= 0 else binding.scope
            self._owner = file.scopes[origin].owner
            if binding.is_alias and binding.value is not None:
                self._import(binding.value)
                continue
            self._root(binding.annotation, None)
            self._root(binding.value, binding)
        for statement in facts.statements:
            self._owner = file.scopes[statement.scope].owner
            self._visit(statement.expression)
        for store in facts.stores:
            self._owner = file.scopes[store.scope].owner
            self._sites.append(Site(SiteKind.WRITE, self._owner, store))
            self._visit(store.target)
            self._visit(store.key)
            self._root(store.value, store)
        for wildcard in facts.wildcards:
            self._owner = file.symbol
            self._import(wildcard.source)
        for scope in file.scopes:
            self._scope(scope)
        for symbol, definition in zip(file.symbols, facts.definitions, strict=True):
            self._owner = symbol.parent or file.symbol
            for decorator in definition.decorators:
                self._sites.append(Site(SiteKind.DECORATE, symbol, decorator))
                self._decorator(decorator)
        return self._sites

    def _scope(self, scope: Scope) -> None:
        facts, self._owner = scope.facts, scope.owner
        for expression in (facts.returns, facts.guard, facts.metaclass):
            self._root(expression, None)
        for parameter in facts.parameters:
            self._root(parameter.default, self._file.facts.bindings[parameter.binding])
        self._root(facts.result, scope)
        for base in facts.bases if scope.kind is ScopeKind.CLASS else ():
            if scope.symbol is None:
                self._visit(base)
            else:
                self._without_head(base)

    def _decorator(self, decorator: e.Call) -> None:
        """Applying what a factory such as `@route("/")` returns is implicit, so is no call."""
        if type(decorator.callee) is e.Call:
            self._visit(decorator.callee)
        elif decorator.kind is e.CallKind.SILENT:
            self._without_head(decorator.callee)
            for argument in decorator.arguments:
                self._visit(argument)
        else:
            self._visit(decorator)

    def _import(self, expression: e.Expression) -> None:
        root, _ = e.member_path(expression)
        if type(root) is e.Imported and root.line:
            self._sites.append(Site(SiteKind.IMPORT, self._file.symbol, expression))

    def _root(self, expression: e.Expression | None, around: Surrounding | None) -> None:
        if expression is not None and self._visit(expression) and around is not None:
            self._context.around[id(expression)] = around

    def _without_head(self, expression: e.Expression) -> None:
        """Visit a callee or a base, whose own name is no mere reference."""
        if type(expression) is e.Name or type(expression) is e.Member:
            self._share(expression)
        if type(expression) is e.Member:
            self._visit(expression.base)
        elif type(expression) is e.Apply:
            self._sites.append(Site(SiteKind.IMPLIED, self._owner, expression))
            self._without_head(expression.base)
            for argument in expression.arguments:
                self._visit(argument)
        elif type(expression) is not e.Name:
            self._visit(expression)

    def _visit(self, expression: e.Expression) -> bool:
        """Add an expression's sites, and say whether it holds a lambda or an object literal."""
        if type(expression) is e.Name:
            self._share(expression)
            if expression.line and not self._is_plain_local(expression):
                self._sites.append(Site(SiteKind.READ, self._owner, expression))
            return False
        if type(expression) is e.Literal:
            force_setattr(expression, "type", intern(expression.type))
            force_setattr(expression, "text", self._same(expression.text, expression.text))
            force_setattr(expression, "line", self._same(expression.line, expression.line))
            return False
        if type(expression) is e.Declared:
            self._context.expressions.setdefault(self._file.scopes[expression.scope], expression)
            return True
        if type(expression) is e.Member:
            self._share(expression)
            if expression.line:
                self._sites.append(Site(SiteKind.READ, self._owner, expression))
            self._visit(expression.base)
            return False
        holds = False
        for part in self._enter(expression):
            if self._visit(part):
                self._context.around[id(part)] = expression
                holds = True
        return holds

    def _enter(self, expression: e.Expression) -> tuple[e.Expression, ...]:
        """Add the site that an expression itself is, and give the parts still to be visited."""
        if type(expression) is e.Call and expression.kind is not e.CallKind.SILENT:
            self._sites.append(Site(SiteKind.CALL, self._owner, expression))
            force_setattr(expression, "line", self._same(expression.line, expression.line))
            force_setattr(expression, "labels", self._same(expression.labels, expression.labels))
            self._without_head(expression.callee)
            return expression.arguments
        if (type(expression) is e.Element or type(expression) is e.Apply) and expression.line:
            self._sites.append(Site(SiteKind.IMPLIED, self._owner, expression))
        elif type(expression) is e.Imported:
            self._import(expression)
        return e.parts_of(expression)

    def _is_plain_local(self, name: e.Name) -> bool:
        """Whether a name is a variable of the function that it stands in, which is no symbol."""
        if name.scope <= 0 or name.space == e.INJECTED:
            return False
        file = self._file
        bindings = file.scopes[name.scope].names.get(name.name, ())
        for binding in bindings[:_FEW_BINDINGS]:
            is_plain = binding.at <= name.at and binding.space & name.space and not binding.is_alias
            is_member = binding.visible is Visible.OUTSIDE  # In `{a: a}`, the value is another `a`.
            if not is_plain or is_member or file.symbol_of(binding) is not None:
                return False
        return 0 < len(bindings) <= _FEW_BINDINGS

    def _share(self, expression: e.Name | e.Member) -> None:
        """Decoding gives each expression its own name and line, which costs memory and lookups."""
        force_setattr(expression, "name", intern(expression.name))
        force_setattr(expression, "line", self._same(expression.line, expression.line))
