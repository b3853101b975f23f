"""Remembers what a folder held when it was last indexed, so as to name the files that differ."""

from contextlib import suppress
from pathlib import Path

import msgspec

from codehop_ingest.inputs import Inputs
from codehop_ingest.system.cache_files import STAMPS_SUFFIX, cache_file, read_checked, write_checked

_SUFFIX = f".indexed{STAMPS_SUFFIX}"


class _Indexed(msgspec.Struct):
    """The fingerprints of the graph and of the inputs, which differ for a clone that is synced."""

    graph: str
    inputs: str
    digests: dict[str, str]


def remember(cache: Path, inputs: Inputs, fingerprint: str | None) -> None:
    """`fingerprint` is the graph's, if that is not the inputs' own."""
    own = inputs.fingerprint()
    with suppress(OSError):  # The store beside it gives the warning.
        write_checked(
            _file(cache, inputs.root), _Indexed(fingerprint or own, own, _digests(inputs))
        )


def was_indexed_here(cache: Path, root: Path) -> bool:
    """A project's root may be the same path on someone else's machine."""
    return _file(cache, root).is_file()


def noted_at(cache: Path, root: Path) -> int:
    """When the last index ended, in nanoseconds. Raises OSError."""
    return _file(cache, root).stat().st_mtime_ns


def inputs_of(cache: Path, root: Path, fingerprint: str | None) -> str | None:
    """The fingerprint of a graph's inputs. None unless it is the last one made from the folder."""
    indexed = _read(cache, root, fingerprint)
    return indexed.inputs if indexed else None


def differing(cache: Path, inputs: Inputs, fingerprint: str | None) -> list[str] | None:
    """The files that differ from a graph's. None unless it is the last one made from the folder."""
    if indexed := _read(cache, inputs.root, fingerprint):
        return sorted({path for path, _ in indexed.digests.items() ^ _digests(inputs).items()})
    return None


def _read(cache: Path, root: Path, fingerprint: str | None) -> _Indexed | None:
    with suppress(OSError, ValueError):
        if (indexed := read_checked(_file(cache, root), _Indexed)).graph == fingerprint:
            return indexed
    return None


def _file(cache: Path, root: Path) -> Path:
    return cache_file(cache, root, _SUFFIX)


def _digests(inputs: Inputs) -> dict[str, str]:
    return inputs.digests | inputs.side_digests
