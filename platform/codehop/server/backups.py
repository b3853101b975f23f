"""Backing up the local server's graph, and restoring it without losing what was there."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TypedDict

from codehop.progress import Progress, no_progress
from codehop.server import backup_file
from codehop.server.local import LocalServer
from codehop.server.lock import locked
from codehop.server.runtime import Runtime, prepare_runtime
from codehop.settings import Settings
from codehop_queries.db.database import Database
from codehop_queries.db.projects import list_projects
from codehop_queries.errors import CodehopError, RequestError

_LOGINS = ("databases/system", "transactions/system", "dbms")


class BackedUp(TypedDict):
    file: str
    bytes: int


class Restored(TypedDict):
    """`previous_data` is the folder that now holds what the server had before, if it had any."""

    file: str
    projects: list[str]
    previous_data: str | None


def back_up(settings: Settings, file: Path, progress: Progress = no_progress) -> BackedUp:
    """Write every project to a new file. The server is stopped meanwhile, and left as it was."""
    server = _local_server(settings)
    backup_file.check_target(file)
    if not (server.folder / "data" / "databases" / "neo4j").is_dir():
        raise RequestError(f"{settings.home} holds no graph to back up. Check CODEHOP_HOME.")
    before = server.status()
    with server.explaining_errors(), _workspace(server, progress) as work:
        runtime = prepare_runtime(settings, progress)
        try:
            if _dump(server, runtime, work, progress):
                # After a crash, only a start brings the store to a state that can be dumped.
                server.start(progress, stays=before.stays)
                if said := _dump(server, runtime, work, progress):
                    raise CodehopError(f"Neo4j could not dump the graph. It said:\n{said}")
            backup_file.pack(work / backup_file.DUMP, file)
        finally:
            if before.state != "stopped":
                server.start(progress, stays=before.stays)
    return {"file": str(file), "bytes": file.stat().st_size}


def restore(settings: Settings, file: Path, progress: Progress = no_progress) -> Restored:
    """Put a backup in place of the graph, keeping the logins and setting the old data aside."""
    server = _local_server(settings)
    with server.explaining_errors(), _workspace(server, progress) as work:
        backup_file.unpack(file, work)
        runtime = prepare_runtime(settings, progress)
        progress("Loading the backup", 0, None)
        if said := runtime.admin(work, "database", "load", "neo4j", "--from-path=."):
            raise backup_file.refusal(file, f"Neo4j said: {' '.join(said.split())}")
        progress("Loading the backup", 1, 1)

        stays = server.status().stays
        previous = _swap_in(server, work / "data", progress)
        try:
            with Database(server.start(progress, stays=stays)) as database:
                projects = [project.name for project in list_projects(database)]
        except CodehopError as error:
            with server.held_stopped(progress):
                (server.folder / "data").rename(work / "data")
                if previous:
                    previous.rename(server.folder / "data")
                    previous.parent.rmdir()
            raise CodehopError(
                f"The backup could not be opened, so the graph is as it was before. {error}"
            ) from error
    kept = str(previous) if previous else None
    return {"file": str(file), "projects": projects, "previous_data": kept}


def _local_server(settings: Settings) -> LocalServer:
    """With another server in use, a backup of this one would only seem to save the graph."""
    if settings.neo4j_uri:
        raise RequestError(
            "CODEHOP_NEO4J_URI is set, and `db backup` and `db restore` serve only the local "
            "server. Use neo4j-admin on that one, or unset the variable."
        )
    return LocalServer(settings)


@contextmanager
def _workspace(server: LocalServer, progress: Progress) -> Iterator[Path]:
    """An empty folder on the data's own disk. What a killed run left there is cleared."""
    server.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    transfers = server.folder / "transfers"
    transfers.mkdir(mode=0o700, exist_ok=True)
    with locked(transfers, progress):
        work = transfers / "work"
        if work.exists():
            shutil.rmtree(work)
        work.mkdir()
        try:
            yield work
        finally:
            shutil.rmtree(work)


def _dump(server: LocalServer, runtime: Runtime, work: Path, progress: Progress) -> str | None:
    with server.held_stopped(progress):
        progress("Writing the backup", 0, None)
        options = [f"--to-path={work.relative_to(server.folder)}", "--overwrite-destination=true"]
        said = runtime.admin(server.folder, "database", "dump", "neo4j", *options)
        progress("Writing the backup", 1, 1)
        return said


def _swap_in(server: LocalServer, loaded: Path, progress: Progress) -> Path | None:
    """Whole folders are renamed, so that no kill leaves a store made of two."""
    data, previous = server.folder / "data", None
    with server.held_stopped(progress):
        if data.exists():
            for part in _LOGINS:
                if (data / part).is_dir():
                    shutil.copytree(data / part, loaded / part, dirs_exist_ok=True)
            prefix = f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
            previous = data.rename(Path(tempfile.mkdtemp(dir=server.folder, prefix=prefix), "data"))
        loaded.rename(data)
    return previous
