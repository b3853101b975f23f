"""Starts a new view as a copy of a version that this machine has indexed, and of its caches.

The index that follows is then an update. The caches hold unmasked text, so they are never shared
through the graph, and a machine's first view is indexed whole.
"""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

from codehop.indexing import indexed_files
from codehop.progress import Progress
from codehop_ingest.system.cache_files import STAMPS_SUFFIX, cache_file, has_store
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.files import replacing
from codehop_ingest.system.git import WorkTree
from codehop_queries.db.database import Database
from codehop_queries.db.origins import Origin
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
) -> None:
    """Does nothing if the view exists, or if there is nothing to start from."""
    if base.files < LEAST_FILES or any(each.name == view for each in projects):
        return
    versions = [base, *(each for each in projects if each.view_of == base.name)]
    for each in sorted(versions, key=lambda each: each.root != str(root)):
        folder = Path(each.root or "")
        made_from = indexed_files.inputs_of(cache, folder, each.fingerprint)
        if each.subfolder != base.subfolder or not (made_from and has_store(cache, folder)):
            continue
        if folder != root and not _copy_caches(cache, folder, root):
            continue
        tree = WorkTree.at(root)
        origin = tree.origin() if tree else None
        identity = Identity(
            printable(str(root)), origin and printable(origin), each.root_commit, each.subfolder
        )
        publish_copy(
            database,
            each.name,
            view,
            fingerprints=(each.fingerprint, made_from),
            identity=identity,
            progress=lambda done, total: progress("Copying the graph", done, total),
        )
        return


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
