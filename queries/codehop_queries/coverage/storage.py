"""The stored form: an internal node for each file, and one that lists the tests.

They belong to no version of the graph, so updates leave them alone. A question reads only those
of the files that it is about. A set of tests is a bit for each position in the list.
"""

import zlib
from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec

from codehop_queries.coverage.sources import Fingerprint, Shape
from codehop_queries.db.database import Database, Transaction
from codehop_queries.db.projects import UnknownProject
from codehop_queries.db.view import View
from codehop_queries.publishing.cutover import locked
from codehop_queries.publishing.indexes import ensure_indexes
from codehop_queries.publishing.state import ProjectState, save

_HEADER = "/"


class RecordedTest(NamedTuple):
    """`id` is its function's. Several classes may inherit that, each with a runner's id."""

    id: str
    runner: str | None
    runner_id: str


class Header(msgspec.Struct):
    """`generation` is that of the graph that was recorded."""

    commit: str | None
    dirty: bool
    generation: int
    stored_at: str
    tests: list[RecordedTest]
    partial: bytes
    """The tests of which it may have only a part."""


class Entry(msgspec.Struct, array_like=True):
    """What is known of a symbol."""

    fingerprint: Fingerprint
    is_case: bool
    ran: bytes = b""
    """The tests that ran it."""
    is_complete: bool = False
    """Whether it is a measured function, and only those tests and the `sharing` depend on it."""
    sharing: bytes = b""
    """The tests that may have got its result from a cache."""
    shape: Shape | None = None
    """That of a function outside test code."""


Entries = dict[str, Entry]
"""By the symbol's id."""


def as_bytes(tests: int) -> bytes:
    return tests.to_bytes((tests.bit_length() + 7) // 8, "little")


def as_bits(tests: bytes) -> int:
    return int.from_bytes(tests, "little")


Part = tuple[str, str | None, bytes]


def packed(header: Header, files: Mapping[str, Entries], digests: Mapping[str, str]) -> list[Part]:
    """A recording as it is stored."""
    contents: dict[str, object] = {_HEADER: header, **files}
    encode = msgspec.msgpack.encode
    return [(name, digests.get(name), zlib.compress(encode(c))) for name, c in contents.items()]


def replace(database: Database, project: str, parts: list[Part]) -> None:
    """Put a recording, or none, in the place of the last. Readers see one or the other."""

    def write(transaction: Transaction, state: ProjectState) -> None:
        if state.format_version is None:
            names = (row["project"]["name"] for row in transaction.run("projects/list"))
            raise UnknownProject(project, names)
        transaction.run("coverage/delete", project=project)
        transaction.run("coverage/put", project=project, parts=[list(part) for part in parts])
        save(transaction, state)

    ensure_indexes(database)
    locked(database, project, write)


def read_header(view: View) -> Header | None:
    content = _read(view, [_HEADER]).get(_HEADER)
    return None if content is None else msgspec.msgpack.decode(content, type=Header)


def read_entries(view: View, files: Collection[str]) -> dict[str, Entries]:
    """By file, for those of some files that were recorded."""
    contents = _read(view, files).items()
    return {file: msgspec.msgpack.decode(content, type=Entries) for file, content in contents}


def _read(view: View, names: Collection[str]) -> dict[str, bytes]:
    parts = view.run("coverage/read", names=list(names))[0]["parts"] if names else []
    return {name: zlib.decompress(content) for name, content in parts}
