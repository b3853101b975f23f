"""codehop's own Neo4j: start it on demand, stop it, and say how it is."""

import http.client
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Literal

import psutil

from codehop.progress import Progress, no_progress
from codehop.server import configuration, idle, process
from codehop.server.configuration import HOST, Ports, configured_ports
from codehop.server.lock import locked
from codehop.server.password import USER, ensure_password, password_file, read_password
from codehop.server.runtime import prepare_runtime
from codehop.settings import Settings
from codehop_queries.db.database import Address
from codehop_queries.errors import CodehopError

State = Literal["running", "starting", "stopped"]

_ANSWER_SECONDS = 5.0
_LAUNCHES = 3
_SLOW_START_SECONDS = 45


@dataclass(frozen=True)
class Status:
    """How the local server is. It holds no secret; a stopped server has no pid or addresses."""

    state: State
    pid: int | None
    uri: str | None
    browser: str | None
    user: str
    password_file: str
    home: str
    log: str
    idle_timeout: float | None
    """The idle seconds after which it stops by itself, or None if it stays."""

    @property
    def stays(self) -> bool:
        return self.state != "stopped" and self.idle_timeout is None


class LocalServer:
    """The server whose data lies in `settings.home`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.folder = settings.home / "neo4j"

    def start(self, progress: Progress = no_progress, *, stays: bool = True) -> Address:
        """The server's address once it answers, launching it unless some command already has.

        Unless some start says that it `stays`, it stops by itself when it is idle.
        """
        with self.explaining_errors():
            may_run = idle.note_use(self.folder, stays=stays) and process.find_process(self.folder)
            ports = (self._ready_ports() if may_run else None) or self._bring_up(progress, stays)
            password = read_password(self.folder)
        if password is None:
            raise CodehopError(
                f"The local Neo4j is running, but its password is gone from "
                f"{password_file(self.folder)}. Run `codehop db stop`: the next start makes a "
                "new password and keeps the graph."
            )
        return Address(_uri(ports), USER, password, "neo4j")

    def stop(self, progress: Progress = no_progress) -> bool:
        """Stop the server, and say whether it was running."""
        with self.explaining_errors():
            if not self.folder.is_dir():
                return process.end_all(self.folder)
            with locked(self.folder, progress):
                return process.end_all(self.folder)

    def status(self) -> Status:
        """Look without changing anything."""
        with self.explaining_errors():
            server = process.find_process(self.folder)
            ports = configured_ports(self.folder) if server else None
            unready: State = "starting" if server else "stopped"
            return Status(
                state="running" if ports and _answers(ports) else unready,
                pid=server.pid if server else None,
                uri=_uri(ports) if ports else None,
                browser=_browser(ports) if ports else None,
                user=USER,
                password_file=str(password_file(self.folder)),
                home=str(self._settings.home),
                log=str(process.debug_log(self.folder)),
                idle_timeout=idle.timeout_of(self.folder) if server else None,
            )

    @contextmanager
    def held_stopped(self, progress: Progress) -> Iterator[None]:
        """Stop the server, and keep other commands from starting it until the block ends."""
        with locked(self.folder, progress):
            process.end_all(self.folder)
            yield

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Turn trouble with files and processes into advice."""
        try:
            yield
        except (OSError, psutil.AccessDenied) as error:
            raise CodehopError(
                f"Cannot manage the local Neo4j: {error}. CODEHOP_HOME ({self._settings.home}) "
                f"and CODEHOP_CACHE ({self._settings.cache}) must be folders of your own, with "
                "free space."
            ) from error

    def _bring_up(self, progress: Progress, stays: bool) -> Ports:
        """Only the launch holds the lock, so that `stop` can end a start that hangs."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for _ in range(_LAUNCHES):
            with locked(self.folder, progress):
                server = process.find_process(self.folder) or self._launch(progress, stays)
                # Another command may have launched it while this one waited.
                idle.note_use(self.folder, stays=stays)
            if ports := self._wait_for(server, progress):
                return ports
            # Another program can take a port between our choosing it and Neo4j's binding it.
            if not process.port_was_taken(self.folder):
                break
        raise CodehopError(
            f"The local Neo4j ended while starting. It said:\n{process.last_words(self.folder)}\n"
            f"Its logs are in {process.debug_log(self.folder).parent}. Fix the cause and try "
            "again, or set CODEHOP_HOME to a new folder to begin with an empty graph."
        )

    def _launch(self, progress: Progress, stays: bool) -> psutil.Process:
        runtime = prepare_runtime(self._settings, progress)
        progress("Starting Neo4j", 0, None)
        self.folder.chmod(0o700)
        configuration.write_configuration(self.folder, runtime.plugins)
        ensure_password(self.folder, runtime)
        server = process.launch(self.folder, runtime.java, runtime.options)
        idle.start_keeper(self.folder, server, 0 if stays else self._settings.idle_timeout)
        return server

    def _wait_for(self, server: psutil.Process, progress: Progress) -> Ports | None:
        """Its ports once it answers, or None if it ends first."""
        stages = {"Starting Neo4j"}
        began = time.monotonic()
        while process.is_alive(server):
            ports = self._ready_ports()
            idle.note_use(self.folder, stays=False)  # It listens a while before it answers.
            for stage in stages:
                progress(stage, *((1, 1) if ports else (0, None)))
            if ports:
                return ports
            waited = time.monotonic() - began
            if waited > self._settings.start_timeout or not configured_ports(self.folder):
                raise CodehopError(
                    f"The local Neo4j (pid {server.pid}) is alive but does not answer. See "
                    f"{process.debug_log(self.folder)}. Try again, with a longer "
                    "CODEHOP_START_TIMEOUT if need be, or first end it with `codehop db stop`."
                )
            if waited > _SLOW_START_SECONDS:
                stages.add("Still waiting (a busy machine, or recovery after a crash)")
            time.sleep(0.1)
        return None

    def _ready_ports(self) -> Ports | None:
        ports = configured_ports(self.folder)
        return ports if ports and _answers(ports) else None


def _answers(ports: Ports) -> bool:
    """HTTP is the last part to start, and its front page names the Bolt port."""
    try:
        with closing(
            http.client.HTTPConnection(HOST, ports.http, timeout=_ANSWER_SECONDS)
        ) as connection:
            connection.request("GET", "/", headers={"Accept": "application/json"})
            return _uri(ports).encode() in connection.getresponse().read(4096)
    except (OSError, http.client.HTTPException):
        return False


def _uri(ports: Ports) -> str:
    return f"bolt://{HOST}:{ports.bolt}"


def _browser(ports: Ports) -> str:
    return f"http://{HOST}:{ports.http}/browser/?dbms=bolt://{USER}@{HOST}:{ports.bolt}"
