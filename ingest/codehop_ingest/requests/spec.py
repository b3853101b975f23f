"""The forms in which an ecosystem declares how tests send requests, and how servers redirect."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from codehop_ingest.crossrepo.spec import Sender
from codehop_ingest.frameworks.spec import VERBS, Argument


@dataclass(frozen=True, eq=False)
class Client:
    """A library with which tests send requests. Patterns are regular expressions."""

    owners: str
    """A pattern for part of the dotted name of its senders, or of a class that has them."""
    senders: Mapping[str, Sender]
    """By their last names. One without a place for its URL may request anything."""
    follows: bool = False
    """Whether it follows redirects unless it is told otherwise."""
    switches: tuple[str, ...] = ()
    """The keywords or options that tell it, in a request or where the client is made."""
    followers: tuple[str, ...] = ()
    """The methods by which the function that sends a request has its redirect followed."""
    has_network: bool = False
    """Whether a URL's host counts. Then a relative URL is only handed to a handler."""
    variables: str = ""
    """A pattern for the names under which a runner hands it to tests, with no type."""


@dataclass(frozen=True)
class Redirects:
    """How a server sends a client on. A target is a URL or a route's name."""

    functions: Mapping[str, Argument] = field(default_factory=dict)
    """Where each takes the target, by dotted name. With no place, it may be any route."""
    methods: Mapping[str, Argument] = field(default_factory=dict)
    """The same for the methods of responses, which seldom have a known type."""
    views: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The base classes that redirect, each with the members that may give the target."""
    settings: tuple[str, ...] = ()
    """The variables and members that hold a target to which any route may redirect."""
    requests: tuple[str, ...] = ("request", "req")
    """The names under which a handler has the request."""
    prefix: str = ""
    """What a string starts with, if a handler returns it in order to redirect."""


@dataclass(frozen=True)
class Requesting:
    clients: tuple[Client, ...] = ()
    redirects: Redirects = Redirects()
    prepared: tuple[str, ...] = ()
    """The senders whose result may stand for a URL in another's call."""
    stand_ins: str = "(?!)"
    """A pattern for part of the dotted name of what takes a URL as a client does, and is none."""
    tables: Mapping[str, tuple[Argument, Argument]] = field(default_factory=dict)
    """The decorators that give a test its arguments: where they take the names, and the rows."""
    first_match: tuple[str, ...] = ()
    """The frameworks that try routes in the order of their declarations."""


def by_verb(spelling: str = "{lower}", url: Argument = (0, "url")) -> dict[str, Sender]:
    """A sender for each HTTP method, with a name such as `{title}Async`."""
    return {
        spelling.format(lower=verb.lower(), title=verb.title(), upper=verb): Sender(verb, url)
        for verb in VERBS[:8]
    }
