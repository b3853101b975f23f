"""All that a folder's graph is made from, and a fingerprint of it that is cheap to take."""

import functools
import hashlib
import os
import sys
import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

import codehop_queries
from codehop_ingest.discover import Discovery, discover, existing_folder, is_source_file
from codehop_ingest.discover.digest_cache import DigestCache
from codehop_ingest.discover.reader import Reader
from codehop_ingest.discover.side_files import side_file_digests
from codehop_ingest.languages import is_manifest
from codehop_ingest.system.git import GitError

_LIBRARIES = (
    "charset-normalizer",
    "detect-secrets",
    "msgspec",
    "tree-sitter",
    "tree-sitter-c-sharp",
    "tree-sitter-language-pack",
)

Progress = Callable[[str, int, int | None], None]


@dataclass(frozen=True)
class Inputs:
    """A folder's files, found but not yet parsed, and the settings that shape its graph."""

    root: Path
    found: Discovery
    history_commits: int
    known_setting: str = ""

    def fingerprint(self) -> str:
        """Equal fingerprints mean equal graphs, wherever the folders lie."""
        return self._fingerprint

    def after_edits(self, locations: Collection[str]) -> "Inputs | None":
        """The inputs after some files were written to. None unless those are all known sources."""
        found = self.found
        paths = {file.location: file.path for file in found.sources}
        is_plain = paths.keys() >= set(locations) and not any(map(is_manifest, locations))
        if found.is_nested or not (
            is_plain and found.reader.steady and all(map(is_source_file, locations))
        ):
            return None
        try:
            tree, likely = found.tree, [paths[each] for each in sorted(locations)[:1]]
            has_edits = found.commit and tree and (tree.has_edits(likely) or tree.has_edits())
        except GitError:
            return None  # A new search warns of it.
        edited = replace(
            found,
            dirty=found.has_untracked or bool(has_edits),
            reader=found.reader.without(locations),
        )
        return Inputs(self.root, edited, self.history_commits, self.setting)

    @functools.cached_property
    def _fingerprint(self) -> str:
        fingerprint = fingerprint_of(self.setting, self.revision, self.digests, self.found.dirty)
        self.found.reader.save_digests()
        return fingerprint

    @functools.cached_property
    def digests(self) -> dict[str, str]:
        """Those of the sources, by path."""
        return {file.path: self.found.reader.digest(file.location) for file in self.found.sources}

    @functools.cached_property
    def side_digests(self) -> dict[str, str]:
        """Those of the other files that may name code."""
        return side_file_digests(self.found, self.digests)

    @functools.cached_property
    def setting(self) -> str:
        """A fingerprint of all but the history and what the sources hold."""
        found = self.found
        return self.known_setting or fingerprint_of(
            list(self.digests),
            [(file.path, found.reader.digest(file.location)) for file in found.manifests],
            self.side_digests,
            found.skipped,
        )

    @functools.cached_property
    def revision(self) -> str:
        """A fingerprint of what the history is made from."""
        found = self.found
        clone = found.tree and (found.tree.prefix, found.tree.shallow_commits())
        return fingerprint_of(found.commit, self.history_commits, clone)


def find_inputs(
    path: str | os.PathLike[str],
    *,
    exclude: Sequence[str] = (),
    history_commits: int = 0,
    cache_folder: Path | None = None,
    progress: Progress = lambda stage, done, total: None,
) -> Inputs:
    """`exclude` holds patterns in `.gitignore`'s syntax, which no file of the folder can undo."""
    root = existing_folder(path)
    progress("Finding files", 0, None)
    threading.Thread(target=_code_fingerprint, daemon=True).start()  # while git is waited for
    found = discover(
        root, exclude, Reader(DigestCache(cache_folder, root) if cache_folder else None)
    )
    progress("Finding files", len(found.sources), len(found.sources))
    return Inputs(root, found, history_commits)


def fingerprint_of(*inputs: object) -> str:
    """A hash of some values, and of the codehop that is to make a graph of them."""
    return hashlib.sha256(ascii((_code_fingerprint(), inputs)).encode()).hexdigest()


@functools.cache
def _code_fingerprint() -> str:
    """Python's version is in it because it decides which modules are the standard library."""
    digest = hashlib.sha256(repr([metadata.version(name) for name in _LIBRARIES]).encode())
    for package in map(os.path.dirname, (__file__, codehop_queries.__file__)):
        pending = sorted(os.listdir(package))
        while pending:
            path = os.path.join(package, name := pending.pop())
            if os.path.isfile(path):
                with open(path, "rb", buffering=0) as stream:
                    digest.update(name.encode() + stream.readall())
            elif not name.endswith("__pycache__"):
                pending += sorted(f"{name}/{each}" for each in os.listdir(path))
    return f"{digest.hexdigest()}{sys.version_info[:2]}"
