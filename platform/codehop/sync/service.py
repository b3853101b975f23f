"""A worker that stays running: it syncs each repository whenever the `schedule` says so."""

import logging
import os
import threading
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack
from typing import NamedTuple

from codehop.progress import Progress
from codehop.sync.config import read_config
from codehop.sync.job import RepositoryResult, SyncJob
from codehop.sync.schedule import Schedule
from codehop.sync.watching import in_background
from codehop_queries.errors import RequestError

INTERVAL_RANGE = (1, 365 * 86_400)

_TIDY_SECONDS = 3600
_POLL_SECONDS = 0.5

_log = logging.getLogger(__name__)


class Listening(NamedTuple):
    """Where webhooks are taken. `announce` gets the URL once connections are accepted."""

    host: str
    port: int
    announce: Callable[[str], None] | None


def keep_synced(
    job: SyncJob,
    config: str | os.PathLike[str],
    interval: float,
    webhooks: Listening | None,
    stop: threading.Event,
) -> Generator[RepositoryResult, None, None]:
    """The result of each attempt. Only what is wrong at the start is raised."""
    least, most = INTERVAL_RANGE
    if not least <= interval <= most:
        raise RequestError("The interval must be from a second to a year.")
    schedule, seen = Schedule(interval), _stamp(config)
    schedule.configure(read_config(config))
    embedded: set[str] = set()

    def embed(name: str, progress: Progress) -> list[str]:
        done = job.embed_unless_held(name, progress)
        if done and done["complete"]:
            embedded.add(name)
        return done["warnings"] if done else []

    with ExitStack() as running:
        if webhooks:
            from codehop.sync.webhooks import listening

            url = running.enter_context(
                listening(job.settings, webhooks.host, webhooks.port, schedule)
            )
            if webhooks.announce:
                webhooks.announce(url)
        job.prepare()
        ask_for_vectors = running.enter_context(in_background(embed))
        tidy_at = 0.0
        while not stop.is_set():
            if (stamp := _stamp(config)) != seen:
                seen = stamp
                _reconfigure(schedule, config)
            if (repository := schedule.take()) is None:
                if time.monotonic() > tidy_at:
                    job.tidy()
                    tidy_at = time.monotonic() + _TIDY_SECONDS
                stop.wait(_POLL_SECONDS)
            elif (outcome := job.attempt(repository)) is None:
                schedule.note_held(repository.name)
            else:
                schedule.note_end(repository.name, succeeded=outcome["status"] != "failed")
                if outcome["status"] != "unchanged":
                    embedded.discard(repository.name)
                if job.embed and outcome["index"] and repository.name not in embedded:
                    ask_for_vectors(repository.name)
                yield outcome


def _reconfigure(schedule: Schedule, config: str | os.PathLike[str]) -> None:
    try:
        schedule.configure(read_config(config))
    except RequestError as error:
        _log.warning("%s The earlier list stays in use.", error)


def _stamp(config: str | os.PathLike[str]) -> tuple[int, ...] | None:
    """Differs once the file has been written or replaced."""
    try:
        found = os.stat(os.path.expanduser(config))
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
