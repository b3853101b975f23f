"""What a name in a template may be: the resolver's types, and a few things of templates' own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from codehop_ingest.facts import FileFacts
from codehop_ingest.resolve import AtomicType

_WIDEST = 200
_DEEPEST = 4


class Slot:
    """All that has been given for a name. One with `fields` is also a value: a context, a table."""

    __slots__ = ("fields", "things")

    def __init__(self) -> None:
        self.things: dict[Thing, None] = {}
        self.fields: dict[str, Slot] = {}

    @property
    def values(self) -> Things:
        return (*self.things, self) if self.fields else tuple(self.things)

    def add(self, things: Iterable[Thing], depth: int = _DEEPEST) -> bool:
        """Whether anything was new. Tables are merged, so that many callers cost as one."""
        is_new = False
        for thing in things:
            if type(thing) is not Slot:
                if thing not in self.things and len(self.things) < _WIDEST:
                    self.things[thing], is_new = None, True
            elif thing is not self and depth:
                is_new |= self.add(list(thing.things), depth)
                for name, inner in list(thing.fields.items()):
                    is_new |= self.put(name, [inner], depth - 1)
        return is_new

    def put(self, name: str, things: Iterable[Thing], depth: int = _DEEPEST) -> bool:
        if name not in self.fields:
            self.fields[name] = Slot()
        return self.fields[name].add(things, depth)


@dataclass(eq=False)
class Template:
    facts: FileFacts
    context: Slot = field(default_factory=Slot)
    arguments: dict[int, Slot] = field(default_factory=dict)
    """By the binding of a parameter, once something has called its macro."""
    macros: Slot = field(default_factory=Slot)
    """Those that its `heirs`, which extend it, see."""
    heirs: dict[Template, None] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return self.facts.path


class Items(NamedTuple):
    """A list that no code spells, such as a generic view's."""

    each: Things


class Text(NamedTuple):
    """A string, which may name a template or a member, and where a template spells it."""

    text: str
    path: str = ""
    line: int = 0


class Macro(NamedTuple):
    template: Template
    scope: int

    def give(self, parameter: int | str, things: Iterable[Thing]) -> bool:
        """Add to an argument, by its position or its name. Says whether anything was new."""
        facts, arguments = self.template.facts, self.template.arguments
        for position, each in enumerate(facts.scopes[self.scope].parameters):
            if parameter in (position, facts.bindings[each.binding].name):
                is_new = each.binding not in arguments
                return arguments.setdefault(each.binding, Slot()).add(things) or is_new
        return False


Thing: TypeAlias = AtomicType | Slot | Template | Items | Text | Macro
"""A `Template` stands for its macros."""
Things: TypeAlias = tuple[Thing, ...]
"""Empty if nothing is known."""


def merged(parts: Iterable[Iterable[Thing]]) -> Things:
    return tuple(dict.fromkeys(thing for part in parts for thing in part))[:_WIDEST]
