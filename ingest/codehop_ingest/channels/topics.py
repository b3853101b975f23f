"""Shorthands for the rows of topics and queues, and the keys that all languages share for them.

A key starts with the kind of broker, so that a Kafka topic does not meet a Redis channel.
"""

from __future__ import annotations

import re
from functools import partial

from codehop_ingest.channels.spec import (
    OWNER,
    Each,
    First,
    Forwards,
    Key,
    Part,
    Receives,
    Sends,
    Text,
    Value,
    Where,
)

_KIND = "topic"
_DEFAULT_EXCHANGE, _ANY_ROUTING_KEY = "-", "#"
_WILDCARDS = ((r"\.[^.]+$", ".*"), (r"^[^.]+\.", "*."), (r"\..+", ".#"), (r"\.[^.]+$", ".#"))
"""From a routing key to the usual patterns that it matches."""

TO_SERVER, TO_CLIENT = "socket.io server", "socket.io client"
"""How the keys of Socket.IO's events start, in any language."""


def publishes(at: Where, key: Key) -> Sends:
    return Sends(_KIND, at, key)


def consumes(at: Where, key: Key, runs: Value = OWNER, methods: tuple[str, ...] = ()) -> Receives:
    return Receives(_KIND, at, key, runs, methods)


def forwards(at: Where, key: Key, to: Key) -> Forwards:
    return Forwards(_KIND, at, key, to)


def named(broker: Part, *values: Value) -> Key:
    """A topic whose name is the first of some values that is a constant."""
    return broker, _first(values)


def located(broker: str, *values: Value) -> Key:
    """The same where the name may be the end of a URL or a path."""
    return broker, First(*[Text(each, lambda it: re.split("[/:]", it)[-1]) for each in values])


def queue(*values: Value) -> Key:
    """An AMQP queue, which takes what is sent to the default exchange under its name."""
    return "amqp", _DEFAULT_EXCHANGE, _first(values)


def routed(exchange: Value, *routing_keys: Value, to_queue: bool = False) -> Key:
    """What is sent to an AMQP exchange. With `to_queue`, where bindings cannot be read, it also
    reaches the queue that is named like the routing key."""
    exchanges = (Each if to_queue else First)(Text(exchange), _DEFAULT_EXCHANGE)
    patterns = [Text(it, partial(re.sub, *each)) for it in routing_keys for each in _WILDCARDS]
    return "amqp", exchanges, Each(_first(routing_keys), *patterns, _ANY_ROUTING_KEY)


def bound(exchange: Value, *routing_keys: Value) -> Key:
    """What a binding takes from an exchange: with no constant routing key, everything."""
    return "amqp", Text(exchange), First(_first(routing_keys), _ANY_ROUTING_KEY)


def _first(values: tuple[Value, ...]) -> Part:
    return First(*map(Text, values))
