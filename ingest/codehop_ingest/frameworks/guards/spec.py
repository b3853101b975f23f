"""The vocabulary in which `ecosystems/LANGUAGE/guards.py` declares what runs around handlers, and
which of that authenticates. Dotted names and arguments are as in `frameworks.spec`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, TypeAlias

EVERY_GUARD: Final = ("",)


@dataclass(frozen=True)
class Setting:
    """A module's variable that lists middleware, also by dotted strings."""

    name: str
    key: str = ""
    """The key under which the list is, if the variable is a dictionary."""


@dataclass(frozen=True)
class Hook:
    """A member of any router, which registers something for all the application's routes."""

    name: str


@dataclass(frozen=True)
class Provider:
    """An object literal whose member `key` is `token`, and whose `values` name middleware."""

    key: str
    token: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Subclasses:
    """Classes that are middleware by their base. Which routes they run for is not known, unless a
    `Chain` registers them or they share an annotation that is marked `bound_by` with the route."""

    bases: tuple[str, ...]
    bound_by: tuple[str, ...] = ()


@dataclass(frozen=True)
class Chain:
    """A call that takes middleware as arguments or type arguments, and the calls on its result
    that say which routes it runs for."""

    adds: tuple[str, ...]
    includes: str = ""
    excludes: str = ""
    on: str = ""
    """The name of the member on which it must be called, where `adds` is too common a name."""
    needs_includes: bool = False
    covers_below: bool = False
    """A path that is given as a plain string also stands for those below it."""


@dataclass(frozen=True)
class Calls:
    """Calls that are themselves middleware, wherever they stand."""

    names: tuple[str, ...]
    assigned: tuple[str, ...] = ()
    """Members to which an assignment has the same effect."""


@dataclass(frozen=True)
class Conventions:
    """Calls on a route or on a group of routes, which apply to those."""

    names: tuple[str, ...]
    controllers: tuple[str, ...]
    """The calls whose result stands for all controllers' routes."""


@dataclass(frozen=True)
class UrlRules:
    """A function that lists patterns of paths, each with a demand. The first that fits counts."""

    starts: tuple[str, ...]
    """The calls that mark such a function."""
    matchers: tuple[str, ...]
    rest: tuple[str, ...]
    """The matchers that fit every request."""
    permits: tuple[str, ...]
    demands: tuple[str, ...]
    decides: tuple[str, ...]
    """They may permit or demand."""
    limits: tuple[str, ...]
    """The calls that limit all of a function's rules to some paths."""
    ignores: str
    """The call whose matchers take paths out of every function's rules."""
    no_routes: tuple[str, ...]
    """The calls that give patterns which no controller answers."""


Source: TypeAlias = Setting | Hook | Provider | Subclasses | Chain | Calls | Conventions | UrlRules


@dataclass(frozen=True)
class Pipeline:
    """Where middleware is declared apart from the routes that it runs for."""

    frameworks: tuple[str, ...]
    """The names of those whose routes it is for."""
    source: Source


@dataclass(frozen=True)
class Permissions:
    """A list of classes that a view has as an attribute, a keyword or a decorator's argument."""

    name: str
    views: tuple[str, ...]
    """The bases and decorators of the views that have one."""
    default: Setting
    computed_by: str
    """The method with which a view may choose others."""


@dataclass(frozen=True)
class Guarding:
    """All that is known of one language's guards."""

    guards: tuple[str, ...] = ()
    """What authenticates or demands a permission."""
    unsure: tuple[str, ...] = ()
    """What does so only in some uses."""
    for_writes: tuple[str, ...] = ()
    """What does so unless the method only reads."""
    neutral: tuple[str, ...] = ()
    """What refuses nobody, though its name suggests it."""
    lenient: tuple[str, ...] = ()
    """A guard is unsure if its arguments have one of these: a keyword, a word in a string, or
    `keyword=value`. All are in lower case."""
    permissive: tuple[str, ...] = ()
    """The strings with which a guard lets everyone pass, in lower case."""
    opt_outs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each mark on a route, the guards that it turns off, or `EVERY_GUARD`."""
    deciders: tuple[str, ...] = ()
    """The methods that refuse a request by their result."""
    hooks: tuple[str, ...] = ()
    """The other methods of a guard or a view that run before a handler."""
    afterwards: tuple[str, ...] = ()
    """The names of the calls that register what runs after a handler."""
    adapters: tuple[str, ...] = ()
    """The decorators that apply those which they are given, to the method `name` if given."""
    carriers: tuple[str, ...] = ()
    """The annotations whose arguments or type arguments are classes that run."""
    attributes: tuple[str, ...] = ()
    """Those of a view class that list decorators."""
    permissions: Permissions | None = None
    pipelines: tuple[Pipeline, ...] = ()


def within(package: str, names: str) -> tuple[str, ...]:
    """The dotted names of some of a package's members, which are given with spaces between."""
    return tuple(f"{package}.{name}" for name in names.split())
