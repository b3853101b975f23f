"""The terms in which `ecosystems/LANGUAGE/orms.py` says where a library names a model's fields.

Dotted names are matched as in `NameTable`: `a.C` also stands for `a.b.C`, and `a.add` for the
method `a.b.Session.add`. A class matches by any of its ancestors.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from codehop_ingest.resolve import Access

Key = int | str
"""An argument's position or keyword, or a key of a dictionary or an object literal."""


CONSTRUCTION = "()"
"""Among the names of methods: a call of the class itself."""


class Path(NamedTuple):
    """Fields that a text names: one of the model, then one of the model that it leads to..."""

    steps: tuple[str, ...]
    access: Access = Access.READ
    """With no steps, what is done to the model itself."""
    model: str = ""
    """The name of the class or the table to start from, if the text gives one."""
    table: str = ""
    """Or else the name of its table, which may be any in the project."""
    is_joined: bool = False
    """Each step is capitalized, and may be several run together, as `AddressZipCode`."""
    is_qualified: bool = False
    """The first step may be a table's name, or an alias that another call gives."""
    lines_before: int = 0
    """How many lines of the text lie above it."""


Parser = Callable[[str], Iterable[Path]]


class Link(NamedTuple):
    """A field that a relation's tag names."""

    name: str
    is_own: bool
    """It is of the model that has the relation, and not of the one that this leads to."""


class Tag(NamedTuple):
    """What the text of a field's declaration says."""

    column: str = ""
    prefix: str | None = None
    """Set if the fields of its type are columns too, with this before their names."""
    readings: tuple[tuple[Link, ...], ...] = ()
    """The ways to understand the fields that it names. The one whose first fields exist holds."""


@dataclass(frozen=True, eq=False)
class Fields:
    """How a value, or a call's arguments, name fields. A list is read item by item, a variable by
    what it was given, and a positional argument as the arguments as a whole are."""

    access: Access = Access.READ
    """Of the last field of each path. Those on the way to it are read."""
    strings: bool = False
    """A string is a path."""
    keywords: bool = False
    """A call's keywords are paths, and so are the keys of what it spreads into them."""
    keys: bool = False
    """The keys of a dictionary or an object literal are paths."""
    options: Mapping[Key, Fields | None] = field(default_factory=dict)
    """The keys that are no paths, and how the value of each is read. None passes over it."""
    groups: tuple[str, ...] = ()
    """The keys that are no paths, and whose values are read as the whole is, such as `AND`."""
    descends: bool = False
    """Any key that is no field is one of the `groups`, as an operator or a compound key is."""
    related: Callable[[], Fields] | None = None
    """How the value under a field's key is read, for the model that the field leads to. It is a
    function so that it can give what is declared later."""
    parser: Parser | None = None
    """A string is a query in some language, which this reads."""


@dataclass(frozen=True, eq=False)
class Operation:
    """What a call does with a model."""

    access: Access = Access.READ
    """To the model itself: whether it fetches or changes its rows."""
    fields: Fields | None = None
    model: tuple[Key, ...] = ()
    """Where among the arguments the model is, if it is not the receiver's. A class, an instance, a
    query or a list of these will do."""
    configures: tuple[Key, ...] = ()
    """Where among the arguments a class is, whose `Declaration` is about the model."""
    after: tuple[str, ...] = ()
    """The methods, such as `join`, after which it is about the model that they were given."""
    gives_query: bool = False
    """The result is a query for the `model`, where no stub says so."""
    reaches_back: bool = False
    """Unless its receiver has a model, the earlier calls of its chain are about its `model` too."""
    follows_path: bool = False
    """The result is a query for the model that the field in its first argument leads to."""
    names_model: bool = False
    """It has no model but those that its text names."""
    table: tuple[Key, ...] = ()
    """Where among the arguments the name of the model's table is."""
    alias: int | None = None
    """The position of a name that the function's other texts may use for the argument before it,
    or else for the model."""


@dataclass(frozen=True, eq=False)
class Declaration:
    """A kind of class that is about one model, such as a form, a repository or the model itself."""

    bases: tuple[str, ...]
    """With none, it is any class."""
    model: tuple[str, ...] = ()
    """The attributes that may hold the model or a query for it, as `Meta.model`. Else it is an
    argument of one of the `registrars`, a base's first type argument, or the class itself."""
    registrars: tuple[str, ...] = ()
    """Decorators of the class."""
    attributes: Mapping[str, Fields] = field(default_factory=dict)
    """By name, as `Meta.fields`."""
    methods: tuple[str, ...] = ()
    """How methods are named after fields, as `clean_{}`."""
    accessors: Mapping[str, Access] = field(default_factory=dict)
    """How the methods are named whose calls are uses of a field, as `set{}` for `setName`."""
    derived: Parser | None = None
    """Reads the name of a method that has no body, and no decorator that holds a query."""
    decorators: Mapping[str, Fields] = field(default_factory=dict)
    """On the class or its members. The call whose result a member is given counts as one."""
    related_decorators: Mapping[str, Fields] = field(default_factory=dict)
    """On a field. They name fields of the model that it leads to."""
    mirrors: Access | None = None
    """Set if an attribute that the class declares stands for the model's field of that name."""
    sources: tuple[str, ...] = ()
    """The keywords with which such an attribute names another path instead."""
    tables: tuple[str, ...] = ()
    """The members of an instance whose keys are the fields' names, as `cleaned_data`."""
    operations: Mapping[str, Operation] = field(default_factory=dict)
    """What the class's methods, and `CONSTRUCTION`, do with the model."""
    queries: tuple[str, ...] = ()
    """The members, and the parameters of its methods, that give a query for the model."""
    has_lists: bool = False
    """Any other list of strings in its body is one of fields, if most of the strings are."""


@dataclass(frozen=True, eq=False)
class TableNaming:
    """How a model's table gets its name, by which SQL means the model."""

    attribute: str = ""
    """The member that holds or returns it, as `Meta.db_table`."""
    decorators: Mapping[str, tuple[Key, ...]] = field(default_factory=dict)
    """Those that may give it, best first, and where. In an object literal it is under `name`."""
    default: Callable[[str, str], Iterable[str]] = lambda name, path: (name,)
    """What it may be otherwise, from the name of the class and the path of its file."""
    marks: tuple[str, ...] = ()
    """If there are any, only a class with one of these decorators has a table."""
    columns: Mapping[str, tuple[Key, ...]] = field(default_factory=dict)
    """Where a field's decorator, or the call that declares it, gives its column another name. They
    go by their last names, and `*` is any."""
    column_options: tuple[str, ...] = ()
    """The decorators that take it only as the `name` in an object literal."""
    column_pattern: str = ""
    """Or else what finds that name in the text of its declaration."""


@dataclass(frozen=True, eq=False)
class Orm:
    """A library that has models."""

    name: str
    models: tuple[str, ...] = ()
    """The bases or decorators of its models. With none, any class may be one."""
    queries: tuple[str, ...] = ()
    """The classes whose first type argument is a model."""
    has_columns: bool = False
    """A field, read on its class, stands for the model where a call takes one."""
    managers: tuple[str, ...] = ()
    """The members of a model's class that are queries for it, where no stub says so."""
    methods: Mapping[str, Operation] = field(default_factory=dict)
    """Of a query, by name."""
    other_methods: Operation | None = None
    """Any other method of a query, such as one that the project declares."""
    model_methods: Mapping[str, Operation] = field(default_factory=dict)
    """Of a model's class or instance, by name."""
    relation_methods: Mapping[str, Operation] = field(default_factory=dict)
    """Of a relation that is read on its class. They are about the model that it leads to."""
    functions: Mapping[str, Operation] = field(default_factory=dict)
    """Any other function or method, by its dotted name."""
    constructor: Fields | None = None
    """Also for an object literal that is expected to be a model, if there are `typed` rows."""
    typed: Mapping[str, Fields] = field(default_factory=dict)
    """For an object literal that is expected to be of a class whose type argument is a model."""
    expressions: Mapping[str, Fields] = field(default_factory=dict)
    """The calls that name fields of whichever query they are given to. `a.b.*` is all in `a.b`."""
    outer_references: tuple[str, ...] = ()
    """The names of the calls by which a subquery names fields of the query around it."""
    wrappers: tuple[str, ...] = ()
    """The calls and members that hand on their arguments or receiver, as `list` or `desc`."""
    mappers: tuple[str, ...] = ()
    """The names of calls that give a list of what their callback returns."""
    declarations: tuple[Declaration, ...] = ()
    separators: tuple[str, ...] = (".",)
    """Between the steps of a path. What follows the last field, such as `in`, is passed over."""
    marks: str = ""
    """The characters that may stand before a path, such as `-` for a descending order."""
    prefixes: tuple[str, ...] = ()
    """The operators that may stand there, such as `set__`."""
    accessors: tuple[str, ...] = ()
    """How further members of a model are named after a field, as `{}_id`."""
    tables: TableNaming | None = None
    metamodel: str = ""
    """What follows a model's name in that of a generated class with a member for each field."""
    spellings: Callable[[str], Iterable[str]] = lambda name: ()
    """The other members that a step may mean, as `CreatedAt` for `created_at`."""
    relations: Mapping[str, tuple[Key, ...]] = field(default_factory=dict)
    """The calls that declare a relation, and where its target is, if no stub gives its type."""
    tags: Callable[[str, str], Tag] | None = None
    """Reads a field's declaration, given the name of its model."""
