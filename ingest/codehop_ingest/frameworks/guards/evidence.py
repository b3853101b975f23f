"""Reads functions for signs that they authenticate."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.guards.spec import Guarding
from codehop_ingest.frameworks.guards.words import (
    CONTINUATIONS,
    LOGGERS,
    Sign,
    Verdict,
    by_name,
    signs_in,
    words_of,
)
from codehop_ingest.resolve import File, ResolvedEdge, Scope, Symbol

DEPTH = 2
"""How many calls are followed."""
_INHERITED = (
    Sign.CREDENTIALS | Sign.UNAUTHORIZED | Sign.FORBIDDEN | Sign.STOPS | Sign.GUARD | Sign.CHECK
)
"""The signs that count for a function's callers too."""


class Body(NamedTuple):
    """What a function's own code shows, with that of the functions inside it."""

    signs: Sign
    used: frozenset[Symbol]


class Evidence:
    def __init__(self, context: FrameworkContext, guarding: Guarding) -> None:
        self._context, self._guarding = context, guarding
        self._guards = NameTable.of(*guarding.guards)
        self._hooks = {name for each in context.frameworks for name in each.hooks}
        self._hooks |= {*guarding.hooks, *guarding.deciders}
        self._files: dict[File, _Code] = {}
        self._bodies: dict[Scope, Body] = {}
        self._signs: dict[tuple[Scope, int], Sign] = {}

    def of(self, scope: Scope, depth: int = DEPTH) -> Sign:
        """The signs in a function or in a class's hooks, and in what those use."""
        if (scope, depth) not in self._signs:
            read = self._of_class if scope.kind is ScopeKind.CLASS else self._of_function
            self._signs[scope, depth] = read(scope, depth)
        return self._signs[scope, depth]

    def hooks(self, cls: Scope) -> list[Scope]:
        return [scope for name, scope in self._context.methods(cls).items() if name in self._hooks]

    def body(self, function: Scope) -> Body:
        if function not in self._bodies:
            file = function.file
            code = self._files.get(file) or self._files.setdefault(file, _Code(file))
            self._context.resolver.depend_on_code_of(function.owner)
            signs, used, passes = Sign.NONE, set[Symbol](), 0
            for expression in code.inside(function):
                signs |= self._shown_by(file, expression)
                edges = self._context.edges_at(file, expression)
                used.update(each.target for each in edges if _is_code(each))
                passes += _passes_on(expression)
            signs |= Sign.BYPASS if passes > 1 else Sign.NONE
            self._bodies[function] = Body(signs, frozenset(used))
        return self._bodies[function]

    def is_lenient(self, file: File, call: e.Expression) -> bool:
        """Whether a guard's arguments let some requests pass that have no credentials."""
        return not _options(file, call).isdisjoint(self._guarding.lenient)

    def _of_class(self, cls: Scope, depth: int) -> Sign:
        is_guard = self._guards.first(self._context.names.ancestry(cls))
        signs = Sign.GUARD if is_guard else Sign.NONE
        for hook in self.hooks(cls):
            signs |= self.of(hook, depth)
            signs |= Sign.STOPS if hook.name in self._guarding.deciders else Sign.NONE
        return signs

    def _of_function(self, function: Scope, depth: int) -> Sign:
        signs, used = self.body(function)
        for symbol in used if depth else ():
            if scope := symbol.scope:
                found = self.of(scope, depth - 1)
                signs |= found & _INHERITED
                # A list of exempt requests may lie in a helper beside the guard.
                is_beside = scope.file is function.file and found & Sign.PUBLIC
                signs |= Sign.PUBLIC if is_beside else Sign.NONE
                if any(by_name(e.last_name(it)) is Verdict.YES for it in symbol.decorators):
                    signs |= Sign.CHECK
        return signs

    def _shown_by(self, file: File, expression: e.Expression) -> Sign:
        if type(expression) is e.Literal:
            # A message or a template's name says nothing of how a request is treated.
            is_constant = len(expression.text.split()) == 1 and "/" not in expression.text
            return signs_in(expression.text) if is_constant else Sign.NONE
        if type(expression) is e.Name:
            return signs_in(expression.name)
        if type(expression) is e.Member:
            is_session = e.last_name(expression.base) == "session"
            return signs_in(f"session {expression.name}" if is_session else expression.name)
        if type(expression) is not e.Call and type(expression) is not e.Apply:
            return Sign.NONE
        if _logs(expression):
            texts = (each.text for each in e.walk(expression) if type(each) is e.Literal)
            is_failure = any(signs_in(each) & Sign.UNAUTHORIZED for each in texts)
            return Sign.CHECK if is_failure else Sign.NONE
        head, *given = e.parts_of(expression)
        if "session" in (e.last_name(head), e.last_name(getattr(head, "base", head))):
            keys = [each.text for each in given[:1] if type(each) is e.Literal]
            return signs_in(" ".join(["session", *keys]))
        for used in (head, *given):
            if e.last_name(used) in self._guards.by_last_name and type(used) is not e.Call:
                is_guard = self._guards.first(self._context.names.of(file, used))
                if is_guard and not self.is_lenient(file, expression):
                    return Sign.GUARD
        is_check = type(expression) is e.Call and by_name(e.last_name(head)) is Verdict.YES
        return Sign.CHECK if is_check else Sign.NONE


class _Code:
    """A file's expressions by scope."""

    def __init__(self, file: File) -> None:
        self._roots: dict[Scope, list[e.Expression]] = defaultdict(list)
        self._children: dict[Scope | None, list[Scope]] = defaultdict(list)
        for index, root in roots_of(file.facts):
            self._roots[file.scopes[index]].append(root)
        for scope in file.scopes:
            self._children[scope.parent].append(scope)

    def inside(self, function: Scope) -> Iterator[e.Expression]:
        scopes = [function]
        for scope in scopes:
            scopes += self._children.get(scope, ())
            decorators = scope.symbol.decorators if scope.symbol and scope is not function else ()
            pending = [*self._roots.get(scope, ()), *decorators]
            while pending:
                yield (expression := pending.pop())
                pending += () if _logs(expression) else e.parts_of(expression)


def _logs(call: e.Expression) -> bool:
    """What is only logged, such as a request's path, decides nothing."""
    callee = call.callee if type(call) is e.Call else None
    return type(callee) is e.Member and e.last_name(callee.base).lower().lstrip("_") in LOGGERS


def _passes_on(call: e.Expression) -> bool:
    """Whether middleware lets a request go on. Express's `next(error)` does not."""
    if type(call) is not e.Call:
        return False
    name = e.last_name(call)
    return name in CONTINUATIONS and (name != "next" or not call.arguments)


def _is_code(edge: ResolvedEdge) -> bool:
    definition = edge.target.definition
    return bool(definition and definition.label != "Variable" and edge.type != "DECORATES")


def _options(file: File, call: e.Expression) -> set[str]:
    """The keywords and strings in a call's arguments, and each `keyword=constant`."""
    pairs: list[tuple[str, e.Expression | None]] = []
    for each in e.walk(call):
        if type(each) is e.Call and each.labels:
            pairs += zip(each.labels, each.arguments, strict=True)
        elif type(each) is e.Literal:
            pairs += [(word, None) for word in words_of(each.text)]
        elif type(each) is e.Declared and file.scopes[each.scope].kind is ScopeKind.CLASS:
            members = file.scopes[each.scope].names
            pairs += [(name, it.value) for name, bindings in members.items() for it in bindings]
    texts = [f"{key}={value.text}" for key, value in pairs if type(value) is e.Literal]
    return {each.lower() for each in (*texts, *(key for key, _ in pairs))}
