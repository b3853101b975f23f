"""What a project offers to others and wants of them: all that linking needs to know of it.

An outside name is dotted, with `()` for a call's result and `[]` for an item drawn from a value,
as in `shop.connect().orders[].total`.
"""

from enum import IntEnum
from typing import Final, NamedTuple, TypeAlias

from msgspec import Struct

Ref: TypeAlias = int | str
"""A position in `Library.offers`, or an outside name."""

RECEIVER: Final = -1
"""The result of a method that returns the object that it was called on."""
UNKNOWN_PART: Final = "{?}"
ANY_METHOD: Final = "ANY"
ARRAY: Final = "[]"
"""Follows the name of an array's element type."""


class Kind(IntEnum):
    MODULE = 0
    CLASS = 1
    FUNCTION = 2
    GETTER = 3
    VALUE = 4


class Offer(Struct, array_like=True, omit_defaults=True, gc=False):
    """Something that a name can reach. `id` is its node's, or empty if it is no node."""

    kind: Kind
    id: str = ""
    file: str = ""
    gives: tuple[Ref, ...] = ()
    """A function's result, a variable's value, or what a module stands for."""
    items: tuple[Ref, ...] = ()
    """What can be drawn from that."""
    is_virtual: bool = False
    """A method that may be overridden, or a class whose methods may."""
    parameters: tuple[str, ...] | None = None
    """The bare name of each parameter's type, or "", where types tell functions apart."""
    is_variadic: bool = False
    members: dict[str, list[Ref]] = {}
    ancestors: tuple[Ref, ...] = ()
    """Where else members are sought, in order."""
    constructors: tuple[int, ...] = ()
    is_structural: bool = False
    files: tuple[str, ...] = ()


class Module(NamedTuple):
    offer: int
    distributions: tuple[str, ...] = ()
    """The names under which a manifest can ask for it."""
    must_be_required: bool = False
    """Its name is too common to mean this project, unless a manifest asks for it."""


class Library(Struct):
    """What a project offers in one language."""

    modules: dict[str, Module]
    offers: list[Offer]
    overloads_by_type: bool = False
    """One name may stand for a field and for several methods, across all ancestors."""
    primitives: tuple[str, ...] = ()


class Route(NamedTuple):
    id: str
    file: str
    method: str
    path: str
    framework: str


class Supply(Struct):
    """All that other projects' edges depend on. `keys` meet those of a `Demand`."""

    keys: list[str] = []
    libraries: dict[str, Library] = {}
    requires: dict[str, list[str]] = {}
    """By language, the distributions that its manifests ask for."""
    routes: list[Route] = []


class Use(IntEnum):
    CALL = 0
    SUPER_CALL = 1
    """A call that no override can take."""
    CONSTRUCTOR = 2
    """A base's constructor runs, though no instance of the base itself is made."""
    REFERENCE = 3
    IMPORT = 4
    INHERIT = 5
    OVERRIDE = 6


class Want(NamedTuple):
    """A use by the node `source`. The first of `names` that leads anywhere is what it means."""

    use: Use
    source: str
    names: tuple[str, ...]
    line: int = 0
    arguments: tuple[str, ...] | None = None
    """Where types tell functions apart, the bare names of the types that each argument is accepted
    as: its own first, with spaces between."""


class Shape(NamedTuple):
    """A class that implements, unasked, any interface whose methods it has."""

    id: str
    line: int
    methods: dict[str, tuple[str, tuple[str, ...]]]
    """By name, the id and the types of the parameters."""


class Request(NamedTuple):
    """An HTTP call. Its URL has `UNKNOWN_PART` wherever it is not constant."""

    source: str
    line: int
    method: str
    url: str


class Demand(Struct):
    """What a project wants. `wants` and `shapes` go by language."""

    keys: list[str] = []
    wants: dict[str, list[Want]] = {}
    shapes: dict[str, list[Shape]] = {}
    requests: list[Request] = []


class Border(NamedTuple):
    supply: Supply
    demand: Demand
