"""What resolving a reference ends in: an edge, something external, or a reason why it failed."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

from codehop_ingest.expressions import Access
from codehop_ingest.resolve.program import Symbol


class Resolution(StrEnum):
    """How a call was bound, from the most certain way to the least."""

    SCOPE = "scope"
    TYPE = "type"
    INFERRED = "inferred"


class Reason(StrEnum):
    UNKNOWN_RECEIVER = "unknown receiver"
    NO_SUCH_MEMBER = "no such member"
    UNDEFINED_NAME = "undefined name"
    CALLBACK = "callback"
    READ = "read on an unknown receiver"
    """Not written as a call, but it may run a property or take a method as a value."""
    AMBIGUOUS_OVERLOAD = "ambiguous overload"


class ResolvedEdge(Struct, frozen=True):
    type: str
    source: Symbol
    target: Symbol
    line: int = 0
    resolution: Resolution = Resolution.SCOPE
    dispatch: bool = False
    receiver: Symbol | None = None
    """The class of the receiver, if that is a subclass of the one that declares the target."""
    access: Access = Access.NONE


class ExternalCall(Struct, frozen=True):
    source: Symbol
    name: str
    line: int


class ExternalImport(Struct, frozen=True):
    source: Symbol
    package: str
    line: int


class Unresolved(Struct, frozen=True):
    source: Symbol
    name: str
    line: int
    reason: Reason


Outcome = ResolvedEdge | ExternalCall | ExternalImport | Unresolved
