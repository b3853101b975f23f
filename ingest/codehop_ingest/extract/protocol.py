"""The messages between the pool and its worker processes: length-prefixed msgpack."""

from typing import IO

import msgspec

from codehop_ingest.facts import FileFacts, Unreadable
from codehop_ingest.system.deep import recursion_limit

_LENGTH_BYTES = 4
FACT_LEVELS = 20_000  # msgspec recurses in C, and this many levels fit an ordinary stack
_decode_facts = msgspec.msgpack.Decoder(FileFacts).decode


class Job(msgspec.Struct, array_like=True, frozen=True):
    """One file to extract, and the time that it may take."""

    path: str
    raw: bytes
    seconds: float


class Outcome(msgspec.Struct, array_like=True, frozen=True):
    """A file's encoded facts, or the reason that it has none."""

    facts: bytes = b""
    reason: str | None = None
    repeatable: bool = True  # False after a crash or a time-out, which another run may not meet


def send(stream: IO[bytes], message: object) -> None:
    """Write one message. None is a worker's word that it is ready."""
    data = msgspec.msgpack.encode(message)
    stream.write(len(data).to_bytes(_LENGTH_BYTES))
    stream.write(data)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    """One message, still encoded. Raises EOFError when the other side is gone."""
    header = stream.read(_LENGTH_BYTES)
    length = int.from_bytes(header)
    if len(header) < _LENGTH_BYTES or len(data := stream.read(length)) < length:
        raise EOFError
    return data


def facts_in(outcome: Outcome) -> FileFacts:
    """The facts that a job gave, or else Unreadable."""
    if outcome.reason is not None:
        raise Unreadable(outcome.reason)
    try:
        return decoded_facts(outcome.facts)
    except RecursionError:
        raise Unreadable("nested too deeply") from None


def decoded_facts(value: bytes) -> FileFacts:
    with recursion_limit(FACT_LEVELS):
        return _decode_facts(value)
