"""The vocabulary in which channels are declared, as rows in `ecosystems/LANGUAGE/channels.py`.

A row says *where* it applies, and reads *values* there. `Sends` and `Receives` make a *key* of
them, and are joined where kind and key are equal. `Runs` is for a call that is itself given what
will run. Dotted names and arguments are written as in `frameworks.spec`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, TypeAlias

from codehop_ingest.frameworks.spec import Argument

# Where a row applies.


class Call:
    """A call of a function or a constructor. A library's method counts as a member of its package,
    so `rq.enqueue` also matches `rq.Queue().enqueue(...)`."""

    def __init__(self, *names: str) -> None:
        self.names = names


class Decorator:
    """A definition with one of these decorators or annotations. The arguments are those of that."""

    def __init__(self, *names: str) -> None:
        self.names = names


@dataclass(frozen=True)
class Method:
    """A call of a method on a value that is of one of some types, or was decorated by one."""

    types: tuple[str, ...]
    names: tuple[str, ...]
    """With `types` empty, any call of these names. The key alone must then show what it is."""
    fluent: tuple[str, ...] = ()
    """The methods that return their receiver, which is then that of the next call in a chain."""


@dataclass(frozen=True)
class Subclass:
    """The methods of each class that has one of some ancestors. With no `methods`, the class."""

    bases: tuple[str, ...]
    methods: tuple[str, ...] = ()


@dataclass(frozen=True)
class ClassNamed:
    """A class that a library finds by its name, as `WorkerSettings`."""

    name: str


class Record:
    """A table's literal with all of some keys, or any call with those keywords. Its entries are
    read as keyword arguments, and its line is that of the first key."""

    def __init__(self, *keys: str) -> None:
        self.keys = keys


Where: TypeAlias = Call | Decorator | Method | Subclass | ClassNamed | Record

INVOKED: Final = "()"
"""As the name of a `Method`: a call of a function that a variable holds, which is the receiver.
An operator goes by the name of its method."""
ASSIGNED: Final = "="
"""As the name of a `Method`: a write of its argument to a field, which is the receiver."""

# The values that can be read there.


class Here(Enum):
    RECEIVER = auto()
    """What a method is called on."""
    RESULT = auto()
    """What the call gives."""
    DEFINITION = auto()
    """What is decorated, or what `Subclass` found. In a receiver's key, each thing that runs."""
    CLASS = auto()
    """The class that `Subclass` found, or else the one around the code."""
    OWNER = auto()
    """The function whose code it is. Only `Receives.runs` may be this."""


RECEIVER: Final = Here.RECEIVER
RESULT: Final = Here.RESULT
DEFINITION: Final = Here.DEFINITION
CLASS: Final = Here.CLASS
OWNER: Final = Here.OWNER


@dataclass(frozen=True)
class Parameter:
    """A parameter of the definition. Only its type is known."""

    position: int = 0


@dataclass(frozen=True)
class TypeArgument:
    """One of the type of a value, or of each item that it lists. With no `of`, as written at the
    call or the matched base class."""

    position: int = 0
    of: Value | None = None


@dataclass(frozen=True)
class Attribute:
    """What a member of a class, an object or an object literal holds."""

    of: Value
    name: str


@dataclass(frozen=True)
class MadeWith:
    """An argument of the call that made a value, as the name in `new Queue("mail")`."""

    of: Value
    argument: Argument


@dataclass(frozen=True)
class MemberNamed:
    """The member of a value whose name is passed as a literal string."""

    of: Value
    argument: Argument


@dataclass(frozen=True)
class DecoratedWith:
    """The first argument of one of some decorators, on a field that is named or on a class."""

    of: Value
    names: tuple[str, ...]


@dataclass(frozen=True)
class Holder:
    """What a member is read from, as `queue` in `queue.Name`."""

    of: Value


@dataclass(frozen=True)
class Callee:
    """What was called to make a value, as `save` in `dispatch(save(draft))`."""

    of: Value


@dataclass(frozen=True)
class CalledWith:
    """An argument of the file's calls of some methods on the same object as a value."""

    of: Value
    methods: tuple[str, ...]
    argument: Argument
    first: str = ""
    """The string that their first argument must be, if any."""


@dataclass(frozen=True)
class Readers:
    """The file's functions that loop over an object or call one of its methods, or else `OWNER`.
    Only `Receives.runs` may be this."""

    of: Value
    methods: tuple[str, ...]


@dataclass(frozen=True)
class Annotated:
    """The methods of the decorated class that have an annotation."""

    name: str


Value: TypeAlias = (
    Argument
    | Here
    | Parameter
    | TypeArgument
    | Attribute
    | MadeWith
    | MemberNamed
    | DecoratedWith
    | Holder
    | Callee
    | CalledWith
    | Readers
    | Annotated
)

# The parts of a key. Each gives any number of strings, and a plain string stands for itself.


@dataclass(frozen=True)
class Text:
    """The constant strings that a value may be or list."""

    of: Value
    spelled: Callable[[str], str] = str
    """Brings a string into the form that both ends share. An empty result is left out."""


@dataclass(frozen=True)
class Identity:
    """Which object, function or class a value is: the dotted name under which it is defined."""

    of: Value
    imported_only: bool = False
    """Only a library's object counts. That needs no search, so it suits a very common call."""


@dataclass(frozen=True)
class Variable:
    """The project's variable or field that an expression names."""

    of: Value


@dataclass(frozen=True)
class Name:
    """The plain name of a function or class. With no `of`, the name that is called."""

    of: Value | None = None
    spelled: Callable[[str], str] = str


@dataclass(frozen=True)
class Type:
    """The project's classes that a value is, or is an instance of."""

    of: Value
    ancestors: bool = False
    external: bool = False
    """Libraries' classes count too."""


@dataclass(frozen=True)
class Emitter:
    """Which object a value is. Where that is not known at one end, as for `this`, two meet if
    the class of one is that of the other or derives from it."""

    of: Value


@dataclass(frozen=True)
class Message:
    """The class of what is sent or received. A receiver gets its class's subclasses, and also
    what is only declared as one of its ancestors."""

    of: Value


@dataclass(frozen=True)
class Without:
    """A string, if the call lacks an argument."""

    argument: Argument
    text: str


@dataclass(frozen=True)
class Provided:
    """What a part gives, if an argument is written as a name or a member that ends in `name`."""

    argument: Argument
    name: str
    part: Part


@dataclass(frozen=True)
class FileName:
    """That of the file, without its folder and extension."""


class First:
    """What the first of some parts gives that gives anything."""

    def __init__(self, *parts: Part) -> None:
        self.parts = parts


class Each:
    """All that some parts give."""

    def __init__(self, *parts: Part) -> None:
        self.parts = parts


Part: TypeAlias = (
    str
    | Text
    | Identity
    | Variable
    | Name
    | Type
    | Emitter
    | Message
    | Without
    | Provided
    | FileName
    | First
    | Each
)
Key: TypeAlias = tuple[Part, ...]
"""There is an end for each way to take one string from every part. Spaces join them."""

# Rows.


@dataclass(frozen=True, eq=False)
class Sends:
    """The code here causes the receivers of a key to run."""

    kind: str
    at: Where
    key: Key


@dataclass(frozen=True, eq=False)
class Receives:
    """Something is registered here, to run for a key."""

    kind: str
    at: Where
    key: Key
    runs: Value = DEFINITION
    methods: tuple[str, ...] = ()
    """What runs if that is a class or an object."""


@dataclass(frozen=True, eq=False)
class Runs:
    """The code here causes what it names to run."""

    kind: str
    at: Where
    runs: Value = (0,)
    methods: tuple[str, ...] = ()
    """What runs if that is a class or an object."""
    by_name: bool = False
    """It may be given as a string, such as `shop.jobs.pack` or `shop.jobs:pack`."""
    by: Value | None = None
    """The function that causes it instead, if that is the project's, as a signal of Qt's."""


@dataclass(frozen=True, eq=False)
class Forwards:
    """The code here makes a broker or a framework pass on what is sent for one key to another."""

    kind: str
    at: Where
    key: Key
    to: Key


Row: TypeAlias = Sends | Receives | Runs | Forwards
