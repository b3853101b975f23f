"""Go's blocks, and the local names declared in them so far.

A name is in scope from its declaration on, so the scope that a use means is known on the way
down the file. Whatever is not local belongs to the package, an import or the language.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any

from tree_sitter import Node

from codehop_ingest.expressions import Expression, Name, TypeOf
from codehop_ingest.facts import ScopeFacts, ScopeKind
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.locals import Locals
from codehop_ingest.languages.syntax import line_of, text_of

BLANK = "_"


@dataclass(eq=False)
class _Local:
    scope: int
    at: int
    is_type_parameter: bool = False
    assignments: list[int] = field(default_factory=list)


class Scopes:
    def __init__(self, out: FactsBuilder) -> None:
        self._out = out
        self._visible: Locals[_Local] = Locals()
        self._called: set[_Local] = set()

    @contextmanager
    def inside(self, index: int) -> Iterator[ScopeFacts]:
        """Make a scope the current one. What is declared in it ends with it."""
        mark = self._visible.mark()
        with self._out.inside(index) as scope:
            yield scope
        self._visible.restore(mark)

    def block(self) -> AbstractContextManager[ScopeFacts]:
        return self.inside(self._out.new_scope(ScopeKind.BLOCK))

    def declare(self, name: str, value: Expression | None, at: int = 0, **details: Any) -> int:
        """Bind a new name in the current scope."""
        self._add(name, _Local(self._out.scope, at))
        return self._out.bind(name, value, at=at if self._out.scope else 0, **details)

    def announce_type_parameter(self, name: str) -> None:
        """Bring a name into scope ahead of its binding, which may then mention it."""
        self._add(name, _Local(self._out.scope, 0, is_type_parameter=True))

    def is_type_parameter(self, name: str) -> bool:
        local = self._visible.get(name)
        return local.is_type_parameter if local else False

    def home_of(self, name: str) -> int:
        """The scope that declares a name; the file's if the name is not local."""
        local = self._visible.get(name)
        return local.scope if local else 0

    def use(self, node: Node) -> Name:
        name = text_of(node)
        return Name(name, self.home_of(name), node.start_byte, line_of(node))

    def assign(self, name: str, value: Expression, at: int, *, in_part: bool = False) -> None:
        """Give a local variable, or only a part of it, another value. It keeps its type."""
        out, local = self._out, self._visible[name]
        annotation = TypeOf(Name(name, local.scope, local.at))
        binding = out.assign(name, value, at, in_part, scope=local.scope, annotation=annotation)
        if not in_part:
            local.assignments.append(binding)

    def note_call(self, name: str) -> None:
        """Remember that a name is called, which shows that a variable holds functions."""
        if local := self._visible.get(name):
            self._called.add(local)

    def free_called_variables(self) -> None:
        """Let the functions assigned to a variable count, since they say more than its type."""
        for local in self._called:
            for binding in local.assignments:
                self._out.facts.bindings[binding].annotation = None

    def _add(self, name: str, local: _Local) -> None:
        if local.scope and name != BLANK:
            self._visible.declare(name, local)
