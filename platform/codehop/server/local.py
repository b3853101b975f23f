"""codehop's own Neo4j: start it on demand, stop it, and say how it is."""

import http.client
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from os import pathsep
from typing import Literal

import psutil

from codehop.progress import Progress, no_progress
from codehop.server import configuration, logs, process
from codehop.server.configuration import HOST, Ports, configured_ports
from codehop.server.files import locked
from codehop.server.java import find_java
from codehop.server.password import USER, ensure_password, password_file, read_password
from codehop.settings import Settings
from codehop_queries.database import Address
from codehop_queries.errors import CodehopError, RequestError

_ANSWER_SECONDS = 5.0
_LAUNCHES = 3
_SLOW_START_SECONDS = 45


@dataclass(frozen=True)
class Status:
    """How the local server is. It holds no secret; a stopped server has no pid or addresses."""

    state: Literal["running", "starting", "stopped"]
    pid: int | None
    uri: str | None
    browser: str | None
    user: str
    password_file: str
    home: str
    log: str


class LocalServer:
    """The server whose data lies in `settings.home`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._folder = settings.home / "neo4j"

    def start(self, progress: Progress = no_progress) -> Address:
        """The server's address once it answers, launching it unless some command already has."""
        with self._worded_errors():
            ports = self._ready_ports() if process.find_process(self._folder) else None
            ports = ports or self._bring_up(progress)
            password = read_password(self._folder)
        if password is None:
            raise CodehopError(
                f"The local Neo4j is running, but its password is gone from "
                f"{password_file(self._folder)}. Run `codehop db stop`: the next start makes a "
                "new password and keeps the graph."
            )
        return Address(_uri(ports), USER, password, "neo4j")

    def stop(self, progress: Progress = no_progress) -> bool:
        """Stop the server, and say whether it was running."""
        with self._worded_errors():
            if not self._folder.is_dir():
                return self._end()
            with locked(self._folder, progress):
                return self._end()

    def status(self) -> Status:
        """Look without changing anything."""
        with self._worded_errors():
            server = process.find_process(self._folder)
            ports = configured_ports(self._folder) if server else None
            return Status(
                state="running"
                if ports and _answers(ports)
                else "starting"
                if server
                else "stopped",
                pid=server.pid if server else None,
                uri=_uri(ports) if ports else None,
                browser=_browser(ports) if ports else None,
                user=USER,
                password_file=str(password_file(self._folder)),
                home=str(self._settings.home),
                log=str(logs.debug_log(self._folder)),
            )

    def _bring_up(self, progress: Progress) -> Ports:
        """Only the launch holds the lock, so that `stop` can end a start that hangs."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for _ in range(_LAUNCHES):
            with locked(self._folder, progress):
                server = process.find_process(self._folder) or self._launch(progress)
            if ports := self._wait_for(server, progress):
                return ports
            # Another program can take a port between our choosing it and Neo4j's binding it.
            if not logs.port_was_taken(self._folder):
                break
        raise CodehopError(
            f"The local Neo4j ended while starting. It said:\n{logs.last_words(self._folder)}\n"
            f"Its logs are in {logs.debug_log(self._folder).parent}. Mend the cause and try "
            "again, or set CODEHOP_HOME to a new folder to begin with an empty graph."
        )

    def _launch(self, progress: Progress) -> psutil.Process:
        from codehop.server.artifacts import install, pinned_artifacts

        settings = self._settings
        if pathsep in str(settings.cache):
            raise RequestError(
                f"Java cannot load from {settings.cache}, since the path holds {pathsep!r}. "
                "Set CODEHOP_CACHE to another folder."
            )
        java = find_java(settings.java_home)
        mirror = settings.maven_mirror.get_secret_value() if settings.maven_mirror else None
        jars = install(pinned_artifacts(), settings.cache, mirror, progress)
        progress("Starting Neo4j", 0, None)
        self._folder.chmod(0o700)
        configuration.write_configuration(self._folder, jars.plugins)
        options = configuration.java_options(settings.heap_size)
        options += ["-cp", pathsep.join(map(str, jars.classpath))]
        ensure_password(self._folder, java, options)
        return process.launch(self._folder, java, options)

    def _wait_for(self, server: psutil.Process, progress: Progress) -> Ports | None:
        """Its ports once it answers, or None if it ends first."""
        stages = {"Starting Neo4j"}
        began = time.monotonic()
        while process.is_alive(server):
            ports = self._ready_ports()
            for stage in stages:
                progress(stage, *((1, 1) if ports else (0, None)))
            if ports:
                return ports
            waited = time.monotonic() - began
            if waited > self._settings.start_timeout or not configured_ports(self._folder):
                raise CodehopError(
                    f"The local Neo4j (pid {server.pid}) is alive but does not answer. See "
                    f"{logs.debug_log(self._folder)}. Try again, with a longer "
                    "CODEHOP_START_TIMEOUT if need be, or first end it with `codehop db stop`."
                )
            if waited > _SLOW_START_SECONDS:
                stages.add("Still waiting (a busy machine, or recovery after a crash)")
            time.sleep(0.1)
        return None

    def _end(self) -> bool:
        """There are two processes to end if `java` is a script that runs the real one."""
        was_running = False
        while server := process.find_process(self._folder):
            was_running = True
            if not process.end(server):
                raise CodehopError(f"The local Neo4j (pid {server.pid}) outlived a kill signal.")
        (self._folder / "pid").unlink(missing_ok=True)
        return was_running

    def _ready_ports(self) -> Ports | None:
        ports = configured_ports(self._folder)
        return ports if ports and _answers(ports) else None

    @contextmanager
    def _worded_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, psutil.AccessDenied) as error:
            raise CodehopError(
                f"Cannot manage the local Neo4j: {error}. CODEHOP_HOME ({self._settings.home}) "
                f"and CODEHOP_CACHE ({self._settings.cache}) must be folders of your own, with "
                "free space."
            ) from error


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
