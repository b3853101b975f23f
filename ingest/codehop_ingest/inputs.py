"""All that a folder's graph is made from, and a fingerprint of it that is cheap to take."""

import functools
import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import codehop_queries
from codehop_ingest.discover import Discovery, discover, existing_folder
from codehop_ingest.extract.cache import AFTER_EXTRACTION, extraction_fingerprint
from codehop_ingest.side_files import side_file_digests


@dataclass(frozen=True)
class Inputs:
    """A folder's files, found but not yet parsed, and the settings that shape its graph."""

    root: Path
    found: Discovery
    history_commits: int

    def fingerprint(self) -> str:
        """Equal fingerprints mean equal graphs, wherever the folders lie."""
        return fingerprint_of(self.setting, self.digests, self.found.dirty)

    @functools.cached_property
    def digests(self) -> dict[str, str]:
        """Those of the sources, by path."""
        return {file.path: self.found.reader.digest(file.location) for file in self.found.sources}

    @functools.cached_property
    def setting(self) -> str:
        """A fingerprint of all but what the sources hold."""
        found = self.found
        return fingerprint_of(
            list(self.digests),
            [(file.path, found.reader.digest(file.location)) for file in found.manifests],
            [each for each in side_file_digests(found) if each[0] not in self.digests],
            found.skipped,
            (found.commit, self.history_commits),
            found.tree and (found.tree.prefix, found.tree.shallow_commits()),
        )


def find_inputs(
    path: str | os.PathLike[str],
    *,
    exclude: Sequence[str] = (),
    history_commits: int = 0,
    progress: Callable[[str, int, int | None], None] = lambda stage, done, total: None,
) -> Inputs:
    """`exclude` holds patterns in `.gitignore`'s syntax, which no file of the folder can undo."""
    root = existing_folder(path)
    progress("Finding files", 0, None)
    found = discover(root, exclude)
    progress("Finding files", len(found.sources), len(found.sources))
    return Inputs(root, found, history_commits)


def fingerprint_of(*inputs: object) -> str:
    """A hash of some values, and of the codehop that is to make a graph of them."""
    return hashlib.sha256(ascii((_code_fingerprint(), inputs)).encode()).hexdigest()


@functools.cache
def _code_fingerprint() -> str:
    """Python's version is in it because it decides which modules are the standard library."""
    digest = hashlib.sha256(f"{extraction_fingerprint()}{sys.version_info[:2]}".encode())
    ingest, queries = Path(__file__).parent, Path(codehop_queries.__file__).parent
    files = [file for name in AFTER_EXTRACTION for file in (ingest / name).rglob("*.py")]
    files += queries.rglob("*.py")
    for file in sorted(files):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()
