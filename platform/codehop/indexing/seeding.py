"""Starts a new view as a copy of a version that this machine has indexed, and of its caches.

The index that follows is then an update. The caches hold unmasked text, so they are never shared
through the graph. A machine's first view is therefore indexed whole, but it too sends only what
differs from a copy.
"""

import logging
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from codehop.indexing import indexed_files
from codehop.progress import Progress, no_progress
from codehop_ingest.system.cache_files import STAMPS_SUFFIX, cache_file, has_store
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.files import replacing
from codehop_ingest.system.git import WorkTree
from codehop_queries.db.database import Database
from codehop_queries.db.origins import Origin
from codehop_queries.model.schema import FORMAT_VERSION
from codehop_queries.publishing import publish_copy
from codehop_queries.publishing.identity import Identity

LEAST_FILES = 100
"""A smaller project is indexed about as quickly as it is copied."""

_log = logging.getLogger(__name__)


def seed(
    database: Database,
    projects: Sequence[Origin],
    base: Origin,
    view: str,
    root: Path,
    cache: Path,
    progress: Progress,
) -> Callable[[], None] | None:
    """Does nothing if the view exists.

    With no caches to start from, it returns the work of copying the team's graph. That is the
    server's, so it can go on while the files are indexed.
    """
    if base.files < LEAST_FILES or any(each.name == view for each in projects):
        return None
    versions = [base, *(each for each in projects if each.view_of == base.name)]
    for each in sorted(versions, key=lambda each: each.root != str(root)):
        folder = Path(each.root or "")
        made_from = indexed_files.inputs_of(cache, folder, each.fingerprint)
        if each.subfolder != base.subfolder or not (made_from and has_store(cache, folder)):
            continue
        if folder == root or _copy_caches(cache, folder, root):
            _copy_graph(database, each, view, root, made_from, progress)
            return None
    if base.format_version != FORMAT_VERSION:
        return None
    return partial(_copy_graph, database, base, view, root, None, no_progress)


def _copy_graph(
    database: Database,
    source: Origin,
    view: str,
    root: Path,
    fingerprint: str | None,
    progress: Progress,
) -> None:
    tree = WorkTree.at(root)
    origin = tree.origin() if tree else None
    identity = Identity(
        printable(str(root)), origin and printable(origin), source.root_commit, source.subfolder
    )
    publish_copy(
        database,
        source.name,
        view,
        fingerprints=(source.fingerprint, fingerprint),
        identity=identity,
        progress=lambda done, total: progress("Copying the graph", done, total),
    )


def _copy_caches(cache: Path, source: Path, root: Path) -> bool:
    """False if an index has written to them since the one that was noted, or does meanwhile."""
    old, new = (cache_file(cache, each, "").name for each in (source, root))
    try:
        noted = indexed_files.noted_at(cache, source)
        _remove(cache, new)
        for file in _files(cache, old):
            with replacing(file.with_name(file.name.replace(old, new, 1))) as unfinished:
                shutil.copyfile(file, unfinished)
        if all(file.stat().st_mtime_ns <= noted for file in _files(cache, old)):
            return True
        _remove(cache, new)
    except OSError as error:
        _log.info("The caches of %s were not copied: %s", source, error)
    return False


def _files(cache: Path, stem: str) -> list[Path]:
    """Stamps are of one folder's own files."""
    return [each for each in cache.glob(f"*/{stem}.*") if each.suffix != STAMPS_SUFFIX]


def _remove(cache: Path, stem: str) -> None:
    for file in _files(cache, stem):
        file.unlink(missing_ok=True)
