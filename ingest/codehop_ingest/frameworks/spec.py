"""The vocabulary in which frameworks are declared.

A dotted name such as `flask.Flask` matches whatever resolves to `Flask` in the package `flask` or
below it, and the subclasses of that. An `Argument` lists where a value may be passed: positions,
slices of positions and keywords. Where an object literal is passed, the keywords name its members.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, TypeAlias

Argument: TypeAlias = tuple[int | slice | str, ...]

ANY: Final = "ANY"
VERBS: Final = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT")
ALL: Final = slice(0, None)
ROUTER: Final = "router"
RECEIVER: Final = "receiver"
HANDLER: Final = "handler"
"""What a route's decorator gives where the decorated function is then mounted."""


@dataclass(frozen=True, eq=False)
class Effect:
    """What one call or decorator of a framework does.

    Calls form a tree. Each lies under its receiver, or under the call that takes it as `inner`,
    and a route's path is made of the `path` of every call above it.
    """

    path: Argument = ()
    """Where its part of a route's path is passed."""
    method: str = ""
    """If set, the call declares a route, with this method unless `methods` gives others."""
    methods: Argument = ()
    """Where the HTTP methods are passed."""
    handler: Argument = ()
    """Where the function or class that answers is passed."""
    actions: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The method and the rest of the path for each member of a handler that is a set of views."""
    decorates: bool = False
    """Its handler, or what it gives its `role` to, may be the definition that it decorates."""
    inner: Argument = ()
    """Routers that it mounts. A call that mounts one is no route itself."""
    inner_method: str = ""
    """The method in which a subclass of the class that is called returns routes of its own."""
    outer: Argument = ()
    """The router that it lies under, where that is passed and is not its receiver."""
    uses: Argument = ()
    """What runs for every route below it, or for those of its receiver if it has no path."""
    role: str = ""
    """The role of what it `uses`."""
    gives: str = ""
    """The kind of object that it returns, which is a key of `members`, or else `RECEIVER`."""
    callback: Argument = ()
    """A function whose first parameter gets that object."""
    optional_path: bool = False
    """The place of its path may hold a function instead."""
    optional_name: bool = False
    """A name may come before its path."""
    only_on: str = ""
    """The name that its receiver must have, if the method's own is too common to trace them all."""
    shares_routes: bool = False
    """What it gives has its receiver's routes, so to mount one is to mount the other."""
    replaces_prefix: bool = False
    """Its path, if given, stands in place of the one that the inner router has."""
    keeps_path: bool = False
    """Inner routers see the whole path, so its own is no prefix of theirs."""
    in_order: bool = False
    """What it `uses` runs only for the routes that its receiver gets after it."""
    is_global: bool = False
    """It lies above every controller in its file's folder and below."""
    excepts: Argument = ()
    """The paths that do not get its own: strings, or objects with a `path` and a `method`."""
    configures: bool = False
    """Its path or methods are its receiver's, as in `route.Methods("GET")`."""
    chains: bool = False
    """Only its `callback` gets what it `gives`. The call itself returns its receiver."""
    trailing_slash: Argument = ()
    """Where it may be told that the paths below it end with no slash."""
    nested: NestedRouter | None = None
    """Its routes lie below one item of a set of views that another router has."""
    parent_keys: Argument = ()
    """It is made on another set of views, and lies below an item of that. Here are the names of
    the keys of all the sets above it."""
    parent_key: str = "{}"
    """How a path spells one of those."""
    version: Argument = ()
    """The versions of the API that a controller's routes serve. The innermost ones count."""
    versioning: Versioning | None = None
    """It puts versions into the paths of controllers."""
    controllers: Argument = ()
    """The controllers that belong to the class that it decorates, which is then a module."""
    modules: ModuleTable | None = None
    """It gives paths to modules."""


@dataclass(frozen=True)
class NestedRouter:
    parent: Argument
    under: Argument
    """The path of the parent's set of views."""
    name: Argument
    """What goes before the name of that set's key."""
    default_name: str
    """With `{}` for how deep it lies."""


@dataclass(frozen=True)
class Versioning:
    scheme: Argument
    in_path: str
    """The name of the one scheme that changes paths, which is also the default."""
    prefix: Argument
    default_prefix: str


@dataclass(frozen=True)
class ModuleTable:
    """Where a list of object literals is passed, and the names of their members."""

    rows: Argument
    path: str
    module: str
    children: str


@dataclass(frozen=True)
class ViewSets:
    """Classes whose members each answer one method at one path, where `{pk}` is an item's key."""

    inherited: Mapping[str, tuple[str, ...]]
    """The members that each of the framework's base classes has."""
    key_attributes: tuple[str, ...]
    """The attributes in which a class may give the key another name."""
    decorator: str
    """It makes a route of any other member. These are the places of its arguments:"""
    path: Argument
    methods: Argument
    is_for_item: Argument
    mapping: str = ""
    """The attribute of such a member that has a decorator for each further HTTP method."""


@dataclass(frozen=True)
class RouteFiles:
    """Files that are routes by their place in a package."""

    pattern: str
    """Matches a path without its extension. Its groups are `path`, and perhaps `method`."""
    exports: Mapping[str, str]
    """The HTTP method that each export answers. The empty name stands for the file itself.
    `ROUTER` is for a function that is given a router, mounted at the file's path."""
    prefix: str = ""
    around: tuple[str, ...] = ()
    """Patterns of the files that also run: for the routes in their group `folder`, or for all."""


@dataclass(frozen=True)
class FileRouting:
    package: str
    """The dependency that marks a package whose files are read in this way."""
    files: tuple[RouteFiles, ...]
    roots: tuple[str, ...]
    """The folders of a package in which the patterns may start. The first that has routes does."""
    settings: str = ""
    """The name, less its extension, of a file that marks one too."""
    base_path: str = ""
    """The key in that file whose value goes before every path."""
    pathless: str = r"\(.*\)"
    """Matches the names of folders that add nothing to a path."""


@dataclass(frozen=True)
class Naming:
    """How routes get the names by which code asks for their paths."""

    own: Argument
    """Where a route's own name is passed."""
    groups: Mapping[str, Argument]
    """By the name of a call above it, where that takes a name to put before."""
    separator: str
    by_handler: bool = False
    """A route that is given no name has its handler's."""
    module_variable: str = ""
    """The variable that names the group of a module's routes."""
    of_set: Argument = ()
    """Where the start of the names of a set of views is passed."""
    set_attribute: str = ""
    """Its attribute that names a class to take that from instead."""
    set_endings: tuple[str, str] = ("", "")
    """How the name ends for all of its objects, and for one."""


@dataclass(frozen=True, eq=False)
class Framework:
    """All that is known of one library. Most need only `functions` and `members`."""

    name: str
    packages: tuple[str, ...]
    """It is looked for only in a project that imports, or is, one of these; if none, in all."""
    functions: Mapping[str, Effect] = field(default_factory=dict)
    """By the dotted name of a function, a class or a decorator."""
    types: Mapping[str, str] = field(default_factory=dict)
    """The kind of the instances of each type. The classes in `functions` need no entry."""
    members: Mapping[str, Mapping[str, Effect]] = field(default_factory=dict)
    """For each kind of object, its methods and attributes."""
    controllers: tuple[str, ...] = ()
    """The decorators of which a class needs one for its decorated methods to be routes."""
    name_tokens: Mapping[str, str] = field(default_factory=dict)
    """If set, any class that has instances is a controller. These are the placeholders in a path
    for its name and then its method's, each with an ending that the name loses. With no path given,
    the two are the path."""
    bases: Mapping[str, str] = field(default_factory=dict)
    """The role of the subclasses of each class."""
    decorators: Mapping[str, str] = field(default_factory=dict)
    """The role of what each decorator is applied to."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """The role of what a module's variable of each name holds, or names in dotted strings."""
    field_tags: Mapping[str, str] = field(default_factory=dict)
    """The role of a class that has each text in the declaration of a field."""
    type_arguments: Mapping[str, str] = field(default_factory=dict)
    """The role of the first type argument of each class, where that is a base or a field's type."""
    wrapped_types: tuple[str, ...] = ()
    """A function from one of these types to the same is middleware."""
    injectors: tuple[str, ...] = ()
    """Functions whose argument the framework calls on behalf of whatever declares them."""
    hooks: tuple[str, ...] = ()
    """The members that run when a class or an instance is a handler or has a role."""
    plain_views: tuple[str, ...] = ()
    """The bases that answer no method themselves. A view's `get` answers GET, and so on."""
    methods_attribute: str = ""
    """The attribute in which a view class may list its methods."""
    method_decorators: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The methods to which each decorator limits a handler, unless its argument lists them."""
    naming: Naming | None = None
    module_routes: str = ""
    """The variable that holds the routes of a module that is mounted."""
    root_setting: str = ""
    """The variable that names a module whose routes are served as they stand."""
    error_parameters: int = 0
    """Middleware with this many parameters is an error handler."""
    concatenates: bool = False
    """Paths are joined as they stand, and not with one slash between them."""
    roots: tuple[str, ...] = ()
    """A part of a path that starts with one of these drops the parts before it."""
    view_sets: ViewSets | None = None
    file_routing: FileRouting | None = None
    trailing_slash: bool = True
    """A slash at the end of a path is part of it."""
