"""A project's interface: what it exports to other projects, and what it imports from them.

Ingest builds it, publishing stores it, and `crossrepo` joins one project's imports to the others'
exports. An external name is dotted, with `()` for a call's result and `[]` for an item of a
container, as in `shop.connect().orders[].total`. The encoded field names are the stored format.
"""

import zlib
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from typing import Final, NamedTuple, TypeAlias

from msgspec import Struct, field, msgpack

from codehop_queries.model.channels import End

Ref: TypeAlias = int | str
"""A key of `Library.exports`, or an external name."""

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


class Export(Struct, array_like=True, omit_defaults=True, gc=False):
    """A module, class, function or variable that others can name. `id` is its node's, if any."""

    kind: Kind
    id: str = ""
    file: str = ""
    gives: tuple[Ref, ...] = ()
    """A function's result, a variable's value, or what a module stands for."""
    items: tuple[Ref, ...] = ()
    """What iterating over that, or indexing it, yields."""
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


class ExportedModule(NamedTuple):
    export: int
    """Its key in `Library.exports`."""
    distributions: tuple[str, ...] = ()
    """The names under which a manifest can ask for it."""
    must_be_required: bool = False
    """Its name is too common to mean this project, unless a manifest asks for it."""


class Library(Struct, dict=True):
    """What a project exports in one language."""

    modules: dict[str, ExportedModule]
    overloads_by_type: bool = False
    """One name may stand for a field and for several methods, across all ancestors."""
    primitives: tuple[str, ...] = ()
    groups: list[bytes] = []
    """Each file's exports, by `packed`. So an update need not read those of other files."""
    referred: list[str] = []
    """The external names in those."""
    offers: list[Export] = []
    """Format 1 has these in place of both, and their positions as keys."""

    @cached_property
    def exports(self) -> dict[int, Export]:
        exports = dict(enumerate(self.offers))
        for group in self.groups:
            exports |= msgpack.decode(zlib.decompress(group), type=dict[int, Export])
        return exports

    @property
    def external_names(self) -> set[str]:
        return external_names_in(self.offers).union(self.referred)


def packed(exports: dict[int, Export]) -> bytes:
    return zlib.compress(msgpack.encode(exports), zlib.Z_BEST_SPEED)


def external_names_in(exports: Iterable[Export]) -> set[str]:
    lists = (it for e in exports for it in (e.gives, e.items, e.ancestors, *e.members.values()))
    return {ref for refs in lists for ref in refs if isinstance(ref, str)}


class Route(NamedTuple):
    id: str
    file: str
    method: str
    path: str
    framework: str


class Exports(Struct):
    """All that links into a project depend on.

    A key names a package, the start of a URL or a channel. Projects are compared only if one
    exports a key that the other imports, and then by `crossrepo/keys.py`.
    """

    keys: list[str] = []
    libraries: dict[str, Library] = {}
    requires: dict[str, list[str]] = {}
    """By language, the distributions that its manifests ask for."""
    routes: list[Route] = []
    receivers: list[End] = []
    """The key of each is one of `keys`."""


class UseKind(IntEnum):
    CALL = 0
    SUPER_CALL = 1
    """A call that no override can take."""
    CONSTRUCTOR = 2
    """A base's constructor runs, though no instance of the base itself is made."""
    REFERENCE = 3
    IMPORT = 4
    INHERIT = 5
    OVERRIDE = 6


class ImportUse(NamedTuple):
    """A use of an imported name by the node `source`. It means the first of `names` that exists."""

    kind: UseKind
    source: str
    names: tuple[str, ...]
    line: int = 0
    arguments: tuple[str, ...] | None = None
    """Where types tell functions apart, the bare names of the types that each argument is accepted
    as: its own first, with spaces between."""


class MethodSet(NamedTuple):
    """The methods of a class, which implements any structural interface that has no others."""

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


class Imports(Struct):
    """All that links out of a project depend on. `uses` and `method_sets` go by language."""

    keys: list[str] = []
    uses: dict[str, list[ImportUse]] = field(default_factory=dict, name="wants")
    method_sets: dict[str, list[MethodSet]] = field(default_factory=dict, name="shapes")
    requests: list[Request] = []
    senders: list[End] = []


class Interface(NamedTuple):
    exports: Exports
    imports: Imports
