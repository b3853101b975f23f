"""Where a value may start within one symbol's code. An origin that is a string is its slot."""

from __future__ import annotations

from codehop_ingest.dataflow.solver import OWN_STATE, Value, Vertex, origins_of
from codehop_ingest.resolve import Symbol


class Input:
    """A parameter of a function or lambda."""

    __slots__ = ("passed", "position", "siblings", "slot")

    def __init__(self, siblings: list[Input], slot: str, is_of_lambda: bool) -> None:
        self.siblings, self.position, self.slot = siblings, len(siblings), slot
        self.passed = Vertex() if is_of_lambda else None
        """What a lambda's callers pass, which stands in for it: a lambda is no node."""


class Captured:
    """A value that another symbol, `home`, shares through a local variable."""

    __slots__ = ("home", "line", "name", "slot", "value")

    def __init__(self, home: Symbol, name: str, slot: str, value: Value, line: int) -> None:
        self.home, self.name, self.slot, self.value, self.line = home, name, slot, value, line


def slots_of(value: Value) -> set[str]:
    """The slots that a value is made from, after solving."""
    slots: set[str] = set()
    origins, seen = origins_of(value), set()
    for origin in origins:
        if type(origin) is str:
            slots.add(origin)
        elif type(origin) is Input and origin.passed is not None:
            if origin not in seen:
                seen.add(origin)
                origins += origins_of(origin.passed.value)
        elif type(origin) is Input or type(origin) is Captured:
            slots.add(origin.slot)
    slots.discard(OWN_STATE)
    return slots
