"""The forms in which an ecosystem declares its packaging and its HTTP clients."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codehop_ingest.frameworks.spec import Argument
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.language import Location
from codehop_ingest.resolve import File, Heading, Program


class PublishedModule(NamedTuple):
    """A module, under a name by which other projects import it."""

    name: str
    location: Location
    distributions: tuple[str, ...] = ()
    must_be_required: bool = False


@dataclass(frozen=True)
class Packaging:
    """How one language's projects name what they publish, and what they depend on."""

    modules: Callable[[Program, Sequence[Heading], Mapping[str, str]], Iterable[PublishedModule]]
    """From the language's files that are no tests, and the manifests."""
    key: Callable[[str], str]
    """The start that a module's name shares with every external name that leads into it."""
    is_standard: Callable[[str], bool]
    """Whether a key is the platform's, so that no project provides it."""
    requires: Callable[[Mapping[str, str]], Iterable[str]] = lambda manifests: ()
    """The distributions that manifests ask for, where an import does not name one itself."""
    imports_whole_packages: bool = True
    """False if importing from a package of many files needs only the member's file."""
    implicit_interfaces: bool = False
    """A type implements every interface whose methods it has."""
    namespaces: Callable[[GraphBuilder, File], Iterable[str]] = lambda builder, file: ()
    """Where external names are bare: the external modules that any of a file's may lie in."""
    awaitables: tuple[str, ...] = ()
    """The built-in classes of which a caller gets the last type argument, by awaiting them."""
    results: tuple[str, ...] = ()
    """The built-in classes that hold their first type argument, or else an error."""
    entering: tuple[str, ...] = ()
    """The methods whose result a block gets when it uses an object as a context manager."""


def key_matching(pattern: str) -> Callable[[str], str]:
    """A `Packaging.key` that takes the start of a name which fits a pattern."""
    match = re.compile(pattern).match
    return lambda name: found[0] if (found := match(name)) else name


class Sender(NamedTuple):
    """A function that sends a request. A keyword may also be a member of an object literal."""

    method: str = "GET"
    """What it uses unless `methods` gives another."""
    url: Argument = (0, "url")
    methods: Argument = ()
    options: Argument = ()
    """Where such an object literal may stand."""
    base: str = ""
    """What stands before its URLs where the client's own base is not found."""
    variables: bool = False
    """`url` and `options` name variables of the function that makes the call."""


IN_PROJECT = "."
"""The base of a generated client, which is set at run time, and may end in a part of the path."""
ANY_NAME = "*"
"""Stands for the owner of a function of the project's own. Alone, it stands for any such function,
and then the call must spell its request out in an object literal."""


METHOD_FIRST = Sender(url=(1, "url"), methods=(0, "method"))


def members(owners: Iterable[str], **senders: Sender) -> dict[str, Sender]:
    """The same functions on each of some modules or classes, by dotted name."""
    return {f"{owner}.{name}": sender for owner in owners for name, sender in senders.items()}


def in_project(**senders: Sender) -> dict[str, Sender]:
    """The helpers that a generator writes into a project, by their bare names."""
    return {f"{ANY_NAME}.{name}": each._replace(base=IN_PROJECT) for name, each in senders.items()}


class DeclaredClient(NamedTuple):
    """A library that implements an interface whose annotated methods stand for requests."""

    methods: Mapping[str, Sender]
    """By the dotted name of a method's annotation. Its URL may start with the HTTP method."""
    mark: tuple[str, ...] = ()
    """The annotations of which the interface needs one, if any are listed."""
    host: Argument = ()
    """Where the mark names the service."""
    prefixes: Mapping[str, Argument] = {}
    """The interface's annotations that give the start of all its paths."""
