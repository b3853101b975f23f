"""Facts from earlier runs, so that an unchanged file is not parsed again.

Each indexed folder has one file, checksummed and replaced whole, so runs that overlap or are killed
cannot leave a mixture. It holds the last run's files only.
"""

import functools
import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import codehop_ingest
from codehop_ingest.extract.protocol import Outcome
from codehop_ingest.system.cache_files import (
    FACTS_SUFFIX,
    RECORD_SUFFIX,
    STAMPS_SUFFIX,
    cache_file,
    read_checked,
    write_checked,
)
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.files import UNFINISHED_SUFFIX

MAX_IDLE_SECONDS = 30 * 24 * 3600
MAX_TOTAL_BYTES = 2_000_000_000

AFTER_EXTRACTION = frozenset(
    {
        "amend",
        "changes",
        "crossrepo",
        "dataflow",
        "ecosystems",
        "frameworks",
        "graph",
        "passes.py",
        "resolve",
        "templates",
        "usage",
    }
)
_LIBRARIES = (
    "charset-normalizer",
    "detect-secrets",
    "msgspec",
    "tree-sitter",
    "tree-sitter-c-sharp",
    "tree-sitter-language-pack",
)
_UNFINISHED_SECONDS = 3600


def cache_key(path: str, content_hash: str) -> bytes:
    """Everything that a file's facts depend on."""
    return hashlib.sha256(f"{extraction_fingerprint()}{content_hash}{path}".encode()).digest()


@functools.cache
def extraction_fingerprint() -> str:
    """A hash of the code and the libraries that make facts."""
    versions = repr([metadata.version(name) for name in _LIBRARIES])
    package = os.path.dirname(codehop_ingest.__file__)
    return versions + code_digest(package, lambda top: top not in AFTER_EXTRACTION)


def code_digest(package: str, is_wanted: Callable[[str], bool]) -> str:
    """A hash of the files in a package, or below those of its entries that are wanted."""
    digest = hashlib.sha256()
    pending = sorted(filter(is_wanted, os.listdir(package)))
    while pending:
        name = pending.pop()
        path = os.path.join(package, name)
        if os.path.isfile(path):
            with open(path, "rb", buffering=0) as stream:
                digest.update(name.encode() + stream.readall())
        elif not name.endswith("__pycache__"):
            pending += sorted(f"{name}/{each}" for each in os.listdir(path))
    return digest.hexdigest()


class FactCache:
    """The outcomes of one indexed folder, by `cache_key`. Trouble ends up in `warnings`."""

    def __init__(self, cache_folder: Path, root: Path, section: str = "facts") -> None:
        self.warnings: list[str] = []
        self._file = cache_file(cache_folder, root, FACTS_SUFFIX, section)
        self._keys: set[bytes] = set()

    def load(self) -> dict[bytes, Outcome]:
        """What the last run saved, or nothing."""
        try:
            outcomes = read_checked(self._file, dict[bytes, Outcome])
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError) as error:
            self._warn("could not be read", error, "Every file was parsed again.")
            return {}
        self._keys = set(outcomes)
        return outcomes

    def save(self, outcomes: dict[bytes, Outcome]) -> None:
        """Keep these outcomes in place of the earlier ones, and drop other folders' stale files."""
        kept = {key: outcome for key, outcome in outcomes.items() if outcome.repeatable}
        try:
            if kept.keys() != self._keys:
                write_checked(self._file, kept)
            elif kept:
                os.utime(self._file)
        except OSError as error:
            self._warn("could not be written", error, "Set CODEHOP_CACHE to a writable folder.")
        else:
            self._prune()

    def _prune(self) -> None:
        lifetimes = dict.fromkeys((FACTS_SUFFIX, RECORD_SUFFIX, STAMPS_SUFFIX), MAX_IDLE_SECONDS)
        lifetimes[UNFINISHED_SUFFIX] = _UNFINISHED_SECONDS
        files = []
        for file in self._file.parent.glob("*"):
            if file.suffix in lifetimes:
                with suppress(FileNotFoundError):  # another run removed it first
                    files.append((file.stat(), file))
        total = 0
        for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime):
            total += status.st_size
            is_stale = time.time() - status.st_mtime > lifetimes[file.suffix]
            is_surplus = total > MAX_TOTAL_BYTES and file.suffix != UNFINISHED_SUFFIX
            if file.stem != self._file.stem and (is_stale or is_surplus):
                try:
                    file.unlink(missing_ok=True)
                except OSError as error:
                    self._warn("could not be pruned", error, "Its files are safe to delete.")
                    return

    def _warn(self, what: str, error: Exception, advice: str) -> None:
        cause = error.strerror if isinstance(error, OSError) else error
        folder = printable(str(self._file.parent))
        self.warnings.append(f"The fact cache in {folder} {what} ({cause}). {advice}")
