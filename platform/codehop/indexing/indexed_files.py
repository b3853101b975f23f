"""Remembers which files a folder had when it was last indexed, so as to name those that differ."""

from contextlib import suppress
from pathlib import Path

from codehop_ingest.discover.side_files import side_file_digests
from codehop_ingest.inputs import Inputs
from codehop_ingest.system.cache_files import STAMPS_SUFFIX, cache_file, read_checked, write_checked

_SUFFIX = f".indexed{STAMPS_SUFFIX}"


def remember(cache: Path, inputs: Inputs) -> None:
    with suppress(OSError):  # The fact cache beside it gives the warning.
        write_checked(_file(cache, inputs.root), (inputs.fingerprint(), _digests(inputs)))


def was_indexed_here(cache: Path, root: Path) -> bool:
    """A project's root may be the same path on someone else's machine."""
    return _file(cache, root).is_file()


def differing(cache: Path, inputs: Inputs, fingerprint: str | None) -> list[str] | None:
    """The files that differ from a graph's. None unless that is the last one made from here."""
    with suppress(OSError, ValueError):
        made, digests = read_checked(_file(cache, inputs.root), tuple[str, dict[str, str]])
        if made == fingerprint:
            return sorted({path for path, _ in digests.items() ^ _digests(inputs).items()})
    return None


def _file(cache: Path, root: Path) -> Path:
    return cache_file(cache, root, _SUFFIX)


def _digests(inputs: Inputs) -> dict[str, str]:
    return inputs.digests | dict(side_file_digests(inputs.found, inputs.digests))
