"""The data classes of the TypeScript front end's state."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import UNKNOWN, Expression

# The members that stand for syntax. No identifier can clash with the first three.
CALL_MEMBER = "()"
INDEX_MEMBER = "[]"
ANY_MEMBER = "*"
DEFAULT = "default"

_PROTOTYPE_OWNER = re.compile(rb"(?<![\w$])([\w$]+)\.prototype\b|\binherits\(\s*([\w$]+)")


@dataclass
class Frame:
    """What is gathered while one body is lowered."""

    scope: int
    """Where `var` binds."""
    this: Expression = UNKNOWN
    returns: list[Expression] = field(default_factory=list)
    yields: list[Expression] = field(default_factory=list)


class Naming(NamedTuple):
    """A symbol's name and position, which may lie outside its node: `const f = () => 1`."""

    name: str
    label: str
    place: Node
    """What holds the name."""
    whole: Node
    qualifier: str = ""
    flags: int = 0
    this: Expression = UNKNOWN
    """The receiver, if it turns out to be a function that has one of its own."""
    is_test: bool = False
    first: Node | None = None
    """Its first decorator, where the grammar leaves that outside `whole`."""
    parent: int | None = None
    """The symbol that holds it, if that is not the one around it."""


class Write(NamedTuple):
    """An assignment to a name, whose declaration may come later in the file."""

    scope: int
    name: str
    value: Expression
    fills: bool = False
    """The value only says what was put into the container that the name holds."""


class Prototypes:
    """What a file shows of the objects that it builds by assignment."""

    def __init__(self, source: bytes) -> None:
        mentioned = b"prototype" in source or b"inherits(" in source
        found = _PROTOTYPE_OWNER.findall(source) if mentioned else []
        self.owners = {(owner or heir).decode() for owner, heir in found}
        """The names whose prototype is used, which makes a function of that name a class."""
        self.classes: dict[str, int] = {}
        """The scope of each class that the file declares."""
        self.bases: dict[str, list[Expression]] = {}
        """The bases given to classes that are declared further down."""
        self.objects: set[str] = set()
        """The variables that hold an object literal or a prototype."""
        self.functions: dict[str, int] = {}
        """The scope that each function is declared in."""
