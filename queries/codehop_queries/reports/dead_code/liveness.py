"""Decides which symbols are dead, by reachability.

It searches from the roots, then from the symbols that might be used in ways no edge shows (the
doubts), then from the tests. What none of these reaches is dead.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from codehop_queries.model.implicit import DOUBTS, Implicit
from codehop_queries.reports.dead_code.code import CodeNode, NonTestCode

_RUN_BY_FRAMEWORKS = frozenset({"endpoint", "middleware", "error_handler"})
_WITH_CONTAINER = frozenset({Implicit.SPECIAL, Implicit.CALLBACK})


@dataclass(frozen=True)
class Liveness:
    """The symbols that no root reaches, by id. One that is not dead maps to what led to it."""

    roots: dict[str, int]
    doubted: dict[str, tuple[str, str]]
    test_only: dict[str, str]
    dead: set[str]


def judge(code: NonTestCode, added: Collection[str]) -> Liveness:
    items, reachability = code.items.values(), _Reachability(code)
    roots = {item.id: kind for item in items if (kind := _root_kind(item, added))}
    reachability.reach(
        roots,
        [item.id for item in items if not item.is_judged or _WITH_CONTAINER & {*item.implicit}],
    )
    doubted: dict[str, tuple[str, str]] = {}
    for doubt in DOUBTS:
        marked = [item.id for item in items if doubt in item.implicit]
        # To run a method that a decorator has registered, a framework makes its object.
        registered = marked if doubt is Implicit.REGISTERED else []
        reached = reachability.reach([n for n in registered if _is_top_level(code, n)], marked)
        doubted |= {node: (doubt.value, origin) for node, origin in reached.items()}
    test_only = reachability.reach([item.id for item in items if item.test], [])
    named = [item.id for item in items if Implicit.NAMED_IN_TESTS in item.implicit]
    test_only |= reachability.reach([], named)
    dead = {item.id for item in items if item.is_judged and item.id not in reachability.live}
    return Liveness(dict(sorted(Counter(roots.values()).items())), doubted, test_only, dead)


def _root_kind(item: CodeNode, added: Collection[str]) -> str | None:
    if item.kind == "file":
        return "top_level_code"
    if item.has_route:
        return "route"
    if "entry_point" in item.roles or Implicit.ENTRY_POINT in item.implicit:
        return "entry_point"
    if Implicit.PUBLIC_API in item.implicit:
        return "public_api"
    if item.has_external_user:
        return "used_from_outside"
    if item.id in added:
        return "added"
    return "framework" if _RUN_BY_FRAMEWORKS & {*item.roles} else None


def _is_top_level(code: NonTestCode, node: str) -> bool:
    """Whether a symbol is outside any function, and so is defined when its file is loaded."""
    return all(each.kind not in ("function", "method") for each in code.containers(node))


class _Reachability:
    def __init__(self, code: NonTestCode) -> None:
        self._code = code
        self.live: set[str] = set()
        self._waiting: dict[str, list[str]] = defaultdict(list)
        """For each container that is not live, the symbols that will be when it is."""

    def reach(self, certain: Iterable[str], with_container: Iterable[str]) -> dict[str, str]:
        """Make some symbols live, and give each newly live one with the one that led to it."""
        items = self._code.items
        ready = [node for node in with_container if self._is_ready(node)]
        pending = deque((node, node) for node in (*certain, *ready))
        reached = {}
        while pending:
            node, origin = pending.popleft()
            if node not in self.live:
                self.live.add(node)
                if items[node].is_judged:
                    reached[node] = origin
                pending += ((each, origin) for each in self._kept_by(items[node]))
        return reached

    def _kept_by(self, item: CodeNode) -> list[str]:
        code = self._code
        coupled = [each for each in code.coupled.get(item.id, ()) if self._is_ready(each)]
        # A method cannot stay without the one that it overrides.
        needed = [*sorted(item.uses), item.container or "", *item.overrides]
        kept = [*needed, *coupled, *self._waiting.pop(item.id, ())]
        return [each for each in kept if each in code.items]

    def _is_ready(self, node: str) -> bool:
        """Whether a symbol's container is live. If it is not, the symbol waits for it."""
        container = self._code.items[node].container
        if container is None or container in self.live or container not in self._code.items:
            return True
        self._waiting[container].append(node)
        return False
