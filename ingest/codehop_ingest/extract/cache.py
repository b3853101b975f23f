"""Facts from earlier runs, so that an unchanged file is not parsed again.

Each indexed folder has one file, checksummed and replaced whole, so runs that overlap or are killed
cannot leave a mixture. It holds the last run's files only.
"""

import functools
import hashlib
import os
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path

import msgspec

import codehop_ingest
from codehop_ingest.decoding import printable
from codehop_ingest.extract.protocol import Outcome

MAX_IDLE_SECONDS = 30 * 24 * 3600
MAX_TOTAL_BYTES = 2_000_000_000
RECORD_SUFFIX = ".record"

AFTER_EXTRACTION = frozenset({"amend", "link", "resolve"})
_LIBRARIES = ("msgspec", "tree-sitter", "tree-sitter-language-pack")
_CHECKSUM_BYTES = 4
_SUFFIX = ".facts"
_UNFINISHED_SUFFIX = ".unfinished"
_UNFINISHED_SECONDS = 3600


def cache_key(path: str, content_hash: str) -> bytes:
    """Everything that a file's facts depend on."""
    return hashlib.sha256(f"{extraction_fingerprint()}{content_hash}{path}".encode()).digest()


@functools.cache
def extraction_fingerprint() -> str:
    """A hash of the code and the libraries that make facts."""
    digest = hashlib.sha256(repr([metadata.version(name) for name in _LIBRARIES]).encode())
    package = Path(codehop_ingest.__file__).parent
    for file in sorted(package.rglob("*")):
        parts = file.relative_to(package).parts
        if parts[0] not in AFTER_EXTRACTION and "__pycache__" not in parts and file.is_file():
            digest.update(repr(parts).encode() + file.read_bytes())
    return digest.hexdigest()


def cache_file(folder: Path, root: Path, suffix: str) -> Path:
    """Where something about the indexed folder `root` is kept."""
    return folder / (hashlib.sha256(os.fsencode(root)).hexdigest()[:32] + suffix)


@contextmanager
def replacing(file: Path) -> Iterator[str]:
    """The path of an empty file, which takes the place of `file` if the block ends well."""
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, unfinished = tempfile.mkstemp(_UNFINISHED_SUFFIX, dir=file.parent)
    os.close(descriptor)
    try:
        yield unfinished
        os.replace(unfinished, file)
    finally:
        Path(unfinished).unlink(missing_ok=True)


class FactCache:
    """The outcomes of one indexed folder, by `cache_key`. Trouble ends up in `warnings`."""

    def __init__(self, cache_folder: Path, root: Path, section: str = "facts") -> None:
        self.warnings: list[str] = []
        self._file = cache_file(cache_folder / section, root, _SUFFIX)
        self._keys: set[bytes] = set()

    def load(self) -> dict[bytes, Outcome]:
        """What the last run saved, or nothing."""
        try:
            data = memoryview(self._file.read_bytes())
            checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
            if checksum != _checksum(body):
                raise ValueError("it is damaged")
            outcomes = msgspec.msgpack.decode(body, type=dict[bytes, Outcome])
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, msgspec.DecodeError) as error:
            self._warn("could not be read", error, "Every file was parsed again.")
            return {}
        self._keys = set(outcomes)
        return outcomes

    def save(self, outcomes: dict[bytes, Outcome]) -> None:
        """Keep these outcomes in place of the earlier ones, and drop other folders' stale files."""
        kept = {key: outcome for key, outcome in outcomes.items() if outcome.repeatable}
        try:
            if kept.keys() != self._keys:
                self._write(msgspec.msgpack.encode(kept))
            elif kept:
                os.utime(self._file)
        except OSError as error:
            self._warn("could not be written", error, "Set CODEHOP_CACHE to a writable folder.")
        else:
            self._prune()

    def _write(self, body: bytes) -> None:
        with replacing(self._file) as unfinished, open(unfinished, "wb") as stream:
            stream.writelines([_checksum(body), body])

    def _prune(self) -> None:
        lifetimes = dict.fromkeys((_SUFFIX, RECORD_SUFFIX), MAX_IDLE_SECONDS)
        lifetimes[_UNFINISHED_SUFFIX] = _UNFINISHED_SECONDS
        files = []
        for file in self._file.parent.glob("*"):
            if file.suffix in lifetimes:
                with suppress(FileNotFoundError):  # another run removed it first
                    files.append((file.stat(), file))
        total = 0
        for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime):
            total += status.st_size
            is_stale = time.time() - status.st_mtime > lifetimes[file.suffix]
            is_surplus = total > MAX_TOTAL_BYTES and file.suffix != _UNFINISHED_SUFFIX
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


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)
