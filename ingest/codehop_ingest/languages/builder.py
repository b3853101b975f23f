"""Collects one file's facts while a front end walks its syntax tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import (
    Binding,
    Definition,
    FileFacts,
    Parameter,
    ScopeFacts,
    ScopeKind,
    Statement,
    Store,
    Visible,
)

LONGEST_NAME = 300


class Narrowing(NamedTuple):
    """What a condition shows about the type of the variable or member written as `subject`."""

    subject: str
    type: e.Expression
    negated: bool = False


_EVERYWHERE = e.END, e.END, e.END
"""A region: the `end`, `resumes` and `loop` of what is assigned in it."""


class FactsBuilder:
    """One file's facts so far, with the current scope, branch and type narrowings."""

    def __init__(self, path: str, language: str, source: bytes) -> None:
        lines = source.count(b"\n") + (not source.endswith(b"\n"))
        module = ScopeFacts(ScopeKind.MODULE, -1)
        self.facts = FileFacts(path, language, lines, [module], [], [], [], [], [], [])
        self.scope = 0
        self.narrowings: dict[str, list[Narrowing]] = {}
        self._region: tuple[int, int, int] = _EVERYWHERE

    def new_scope(self, kind: ScopeKind, definition: int = -1, flags: int = 0) -> int:
        """Add a scope inside the current one."""
        self.facts.scopes.append(ScopeFacts(kind, self.scope, definition, flags))
        return len(self.facts.scopes) - 1

    @contextmanager
    def inside(self, scope: int) -> Iterator[ScopeFacts]:
        """Make a scope the current one. Only a block stays in the branch and loop around it."""
        outer, region = self.scope, self._region
        self.scope = scope
        if self.facts.scopes[scope].kind is not ScopeKind.BLOCK:
            self._region = _EVERYWHERE
        yield self.facts.scopes[scope]
        self.scope, self._region = outer, region

    def block(self, definition: int = -1) -> AbstractContextManager[ScopeFacts]:
        """Add a block scope, and make it the current one."""
        return self.inside(self.new_scope(ScopeKind.BLOCK, definition))

    @contextmanager
    def branch(self, end: int, resumes: int, loop: int = e.END) -> Iterator[None]:
        """Code up to `end` that may not run, after which control goes on at `resumes`.

        `resumes` is END for a branch that never comes back. A loop's body gives the loop's start.
        """
        outer = self._region
        self._region = end, resumes, min(loop, outer[2])
        yield
        self._region = outer

    @contextmanager
    def narrowed(self, narrowings: Sequence[Narrowing]) -> Iterator[None]:
        """Code in which tests hold. Whatever `narrow` adds inside it ends with it."""
        outer = self.narrowings
        self.narrow(narrowings)
        yield
        self.narrowings = outer

    def narrow(self, narrowings: Sequence[Narrowing]) -> None:
        """Let tests hold from here to the end of the enclosing `narrowed`."""
        for each in narrowings:
            earlier = self.narrowings.get(each.subject, [])[-3:]
            self.narrowings = {**self.narrowings, each.subject: [*earlier, each]}

    def as_narrowed(self, subject: str, value: e.Expression) -> e.Expression:
        """A name or member, under the tests that hold for its text."""
        for each in self.narrowings.get(subject, ()):
            value = e.Narrow(value, each.type, each.negated)
        return value

    def forget(self, subject: str) -> None:
        """Drop what tests showed about something that has been assigned to."""
        if subject in self.narrowings:
            self.narrowings = {k: v for k, v in self.narrowings.items() if k != subject}

    def define(self, name: str, label: str, line: int, end_line: int, **details: Any) -> int:
        """Add a symbol inside the nearest one around the current scope, or `details["parent"]`."""
        parent = details.pop("parent", self.definition_around(self.scope))
        return self.add(Definition(name[:LONGEST_NAME], label, parent, line, end_line, **details))

    def add(self, definition: Definition) -> int:
        self.facts.definitions.append(definition)
        return len(self.facts.definitions) - 1

    def bind(self, name: str, value: e.Expression | None = None, **details: Any) -> int:
        """Bind a name throughout the current scope, or throughout `details["scope"]`."""
        scope = details.pop("scope", self.scope)
        if scope != self.scope:
            details.setdefault("origin", self.scope)
        self.facts.bindings.append(Binding(name, scope, value, **details))
        return len(self.facts.bindings) - 1

    def assign(
        self, name: str, value: e.Expression | None, at: int, in_part: bool = False, **details: Any
    ) -> int:
        """Bind a name from the position `at` on, as far as the current branch lets it hold.

        A write `in_part`, as to an item of it, adds to the earlier values and hides none.
        """
        self.forget(name)
        end, resumes, loop = (at, at, self._region[2]) if in_part else self._region
        return self.bind(name, value, at=at, end=end, resumes=resumes, loop=loop, **details)

    def contribute(self, name: str, value: e.Expression, **details: Any) -> int:
        """Add a value that a name may have anywhere, hiding none of its others."""
        return self.bind(name, value, end=0, resumes=0, **details)

    def bind_type_parameter(
        self, parameter: e.TypeParameter, space: int = e.TYPE, **details: Any
    ) -> e.Name:
        """Bind a type variable in the current scope, and give a reference to it."""
        self.bind(parameter.name, parameter, space=space, visible=Visible.INSIDE, **details)
        return e.Name(parameter.name, self.scope, space=space)

    def store(
        self, target: e.Expression, key: e.Expression, value: e.Expression, line: int
    ) -> None:
        """Record a write to the member or item `key` of `target`."""
        self.facts.stores.append(Store(self.scope, target, key, value, line))

    @contextmanager
    def updating(self) -> Iterator[None]:
        """The write that ends the block, if it is a store, reads its member too."""
        known = len(self.facts.stores)
        yield
        for store in self.facts.stores[known:][-1:]:
            store.is_update = True

    def function_type(
        self, taken: Iterable[e.Expression], returns: e.Expression | None, name: str = ""
    ) -> e.Declared:
        """The type of functions with some parameter types. Each parameter is called `name`."""
        index = self.new_scope(ScopeKind.FUNCTION)
        with self.inside(index) as scope:
            scope.parameters = tuple(
                [Parameter(self.bind(name, annotation=each)) for each in taken]
            )
            scope.returns = returns
        return e.Declared(index)

    def evaluate(self, expression: e.Expression) -> None:
        """Keep an expression that is bound to no name, for the calls and references in it."""
        if type(expression) is not e.Literal and expression != e.UNKNOWN:
            self.facts.statements.append(Statement(self.scope, expression))

    def test(self, condition: e.Expression) -> None:
        """Keep an expression whose value is used, though bound to no name."""
        is_result = not isinstance(condition, (e.Literal, e.Unknown))
        self.evaluate(e.Unknown((condition,)) if is_result else condition)

    def share(self, expression: e.Expression) -> e.Expression:
        """An expression for the same value that may be used any number of times."""
        if isinstance(expression, (e.Name, e.Literal, e.Self)):
            return expression
        name = f"%{len(self.facts.bindings)}"
        self.bind(name, expression, visible=Visible.INSIDE)
        return e.Name(name, self.scope)

    def definition_around(self, scope: int) -> int:
        """The symbol that a scope's code belongs to; -1 for the file itself."""
        scopes = self.facts.scopes
        while scope >= 0 and scopes[scope].definition < 0:
            scope = scopes[scope].parent
        return scopes[scope].definition if scope >= 0 else -1

    def nearest(self, *kinds: ScopeKind) -> int:
        """The current scope or the nearest around it of one of some kinds; -1 if there is none."""
        scope = self.scope
        while scope >= 0 and self.facts.scopes[scope].kind not in kinds:
            scope = self.facts.scopes[scope].parent
        return scope
