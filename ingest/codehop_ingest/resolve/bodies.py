"""Functions' bodies, so that a task need not depend on all of each file that it looks into.

One that follows values through a project is slow. It keeps a digest of each body that it has read,
which an update takes again.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import roots_of
from codehop_ingest.resolve.api import spelled
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.program import File, Scope, outermost_function
from codehop_ingest.resolve.spelling import shape_of
from codehop_ingest.tables import encode, hash_of


def body_read(function: str) -> str:
    return f"body {function}"


class Bodies:
    """One file's. A body includes the functions and classes inside it."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._roots: dict[str, list[e.Expression]] = defaultdict(list)
        self.around: dict[int, str] = {}
        """By the identity of an expression, the key of the outermost function that holds it."""
        self.digest = cache(self._digest)
        key_of = cache(lambda index: _outermost(file.scopes[index]))
        for index, root in roots_of(file.facts):
            if key := key_of(index):
                self._roots[key].append(root)
                self.around.update((id(each), key) for each in e.walk(root))

    def _digest(self, engine: Engine, function: str) -> int:
        """Of how a body is written and of what its names and calls mean, but of no position."""
        file, roots, meanings = self._file, self._roots.get(function, ()), []
        for each in (it for root in roots for it in e.walk(root)):
            if isinstance(each, e.Name | e.Member):
                meanings.append(spelled(engine, engine.types.found(file, each)))
            if isinstance(each, e.Name | e.Member | e.Call):
                meanings.append(spelled(engine, engine.types.of(file, each)))
        return hash_of(encode((shape_of(file, roots)[0], meanings)))


def _outermost(scope: Scope) -> str:
    function = outermost_function(scope.owner)
    return function.scope.key if function and function.scope else ""
