"""Channels: the wiring that a framework does between code that never names the other side.

One place says that it sends on a kind and a key, and another that it receives on them. Each such
*end* depends only on its own file and on what that resolves. `join` pairs them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple


class End(NamedTuple):
    """A sender or a receiver. One that answers to several keys is an end for each."""

    kind: str
    """Such as `signal` or `template`. It becomes the `indirect` of the call."""
    key: str
    node: str
    """The id of the code that sends, or of that which is run."""
    line: int = 0
    within: str = ""
    """For a receiver that only the senders in one file or function reach, the id of that."""


class Forward(NamedTuple):
    """A broker passes on what is sent for one key to another, as an exchange does to a queue."""

    kind: str
    key: str
    to: str

    @property
    def reversed(self) -> Forward:
        return Forward(self.kind, self.to, self.key)


def forwarded(ends: Iterable[End], forwards: Iterable[Forward]) -> set[End]:
    """A copy of each end for each key that its own is passed on to, in any number of steps."""
    targets: dict[tuple[str, str], list[str]] = defaultdict(list)
    for kind, key, to in forwards:
        targets[kind, key].append(to)

    @cache
    def reached(kind: str, key: str) -> set[str]:
        found, pending = set[str](), [key]
        while pending:
            further = set(targets.get((kind, pending.pop()), ())) - found
            found |= further
            pending += further
        return found

    passed = (end for end in ends if (end.kind, end.key) in targets)
    return {end._replace(key=to) for end in passed for to in reached(end.kind, end.key)}


def join(senders: Iterable[End], receivers: Iterable[End]) -> Iterator[tuple[End, End]]:
    """Each sender with each receiver of its kind and key, in an order that is theirs alone."""
    listening: dict[tuple[str, str], list[End]] = defaultdict(list)
    for receiver in sorted(receivers):
        listening[receiver.kind, receiver.key].append(receiver)
    for sender in sorted(senders):
        for receiver in listening.get((sender.kind, sender.key), ()):
            if not receiver.within or _lies_in(sender.node, receiver.within):
                yield sender, receiver


def _lies_in(node: str, outer: str) -> bool:
    return node == outer or node.startswith(f"{outer}." if "::" in outer else f"{outer}::")
