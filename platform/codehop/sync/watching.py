"""Follows a working tree: indexes it again whenever something that may shape its graph changes."""

import logging
import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import watchfiles

from codehop.indexing.result import IndexResult
from codehop.indexing.update import WatchState
from codehop.progress import Progress
from codehop.settings import Settings
from codehop_ingest.discover.listing import VERSION_CONTROL
from codehop_ingest.discover.side_files import may_name_code
from codehop_ingest.extract.pool import Standby
from codehop_ingest.languages.registry import REGISTRY
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.git import GitError, WorkTree, run_git
from codehop_queries.errors import CodehopError, RequestError

_QUIET_MILLISECONDS = 30
_IDLE_MILLISECONDS = 200
_RETRY_SECONDS = 5
_NEVER_READ = VERSION_CONTROL.union(*(files.cache_folders for files in REGISTRY.values()))
_COUNTERS = {"changed_files": 0, "parsed_files": 0, "resolved_files": 0, "why_resolved": []}

_log = logging.getLogger(__name__)


def follow(
    root: Path,
    settings: Settings,
    first: Callable[[WatchState], IndexResult],
    again: Callable[[WatchState], IndexResult],
    *,
    stop: threading.Event | None,
    on_error: Callable[[CodehopError], None] | None,
) -> Iterator[IndexResult]:
    """The result of `first`, then of each `again` that changed something or follows a failure."""
    with closing(_changes(root, settings, stop)) as changes, Standby() as standby:
        watch_state = WatchState(standby)
        next(changes, None)  # from here on no edit is missed, even one made while indexing
        last: IndexResult | None = first(watch_state)
        assert last
        yield last
        retry_at = None
        for changed in changes:
            if not (changed or (retry_at and time.monotonic() > retry_at)):
                continue
            retry_at = None
            watch_state.changed |= changed
            try:
                result = again(watch_state)
            except CodehopError as error:
                last = None
                (on_error or _log.warning)(error)
                if not isinstance(error, RequestError):
                    retry_at = time.monotonic() + _RETRY_SECONDS
                continue
            if last is None or result != {**last, **_COUNTERS}:
                yield result
            last = result


@contextmanager
def in_background(embed: Callable[[str, Progress], list[str]]) -> Iterator[Callable[[str], None]]:
    """A way to ask for a project's vectors without waiting, since edits must not wait for them."""
    wanted, ended = threading.Event(), threading.Event()
    waiting: OrderedDict[str, None] = OrderedDict()

    def stop_if_ended(stage: str, done: int, total: int | None) -> None:
        if ended.is_set():
            raise _Ended

    def work() -> None:
        with suppress(_Ended):
            while wanted.wait() and not ended.is_set():
                wanted.clear()
                while waiting and not ended.is_set():
                    project, _ = waiting.popitem(last=False)
                    try:
                        warnings = embed(project, stop_if_ended)
                    except CodehopError as error:
                        warnings = [f"{project} is ready, but embedding it failed: {error}"]
                    for warning in warnings:
                        _log.warning("%s", warning)

    def ask(project: str) -> None:
        waiting[project] = None
        wanted.set()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield ask
    finally:
        ended.set()
        wanted.set()
        thread.join(_RETRY_SECONDS)


class _Ended(Exception):
    """The watch is over, so embedding stops at its next batch."""


def _changes(
    root: Path, settings: Settings, stop: threading.Event | None
) -> Generator[set[str], None, None]:
    """The locations in each burst of changes, and none now and then while all is quiet."""
    git_folder = _git_folder(root)
    heads = {git_folder / "HEAD", git_folder / "logs" / "HEAD"} if git_folder else set()
    # A commit or a checkout changes the project, though it may touch no file in the folder.
    outside = {head.parent for head in heads if head.parent.name == "logs" and head.exists()}
    own = [each for each in (settings.cache, settings.home) if not root.is_relative_to(each)]

    def matters(change: watchfiles.Change, location: str) -> bool:
        path = Path(location)
        if path in heads:
            return True
        if not path.is_relative_to(root) or any(map(path.is_relative_to, own)):
            return False
        is_read = may_name_code(location) or not os.path.isfile(path)
        return is_read and _NEVER_READ.isdisjoint(path.relative_to(root).parts)

    try:
        for burst in watchfiles.watch(
            root,
            *(folder for folder in outside if not folder.is_relative_to(root)),
            watch_filter=matters,
            step=_QUIET_MILLISECONDS,
            rust_timeout=_IDLE_MILLISECONDS,
            yield_on_timeout=True,
            stop_event=stop,
            ignore_permission_denied=True,
        ):
            yield {location for _, location in burst}
    except (OSError, RuntimeError) as error:
        raise CodehopError(
            f"Cannot watch {printable(str(root))}: {error}. If the system's limit on watches is "
            "the cause, raise it or set WATCHFILES_FORCE_POLLING=1."
        ) from error


def _git_folder(root: Path) -> Path | None:
    """None also where git refuses the folder, which indexing then warns of."""
    with suppress(GitError):
        if WorkTree.at(root):
            return Path(run_git(root, "rev-parse", "--absolute-git-dir").removesuffix("\n"))
    return None
