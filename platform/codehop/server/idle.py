"""Stops a server that a command started for itself, once nobody has used it for a time.

A small process, the keeper, lives as long as such a server. A use is a command that asks for the
address, or a connection: Browser, `serve`, a watch and `sync` each keep one open.

The file `idle` holds the timeout, and was last touched at the latest use. Without it the server
stays. A command touches it and then looks for `stopping`; the keeper makes `stopping` and then
looks at `idle`. So either the keeper sees the use, or the command waits and starts a new server.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from codehop.progress import no_progress
from codehop.server import process
from codehop.server.configuration import Ports, configured_ports
from codehop.server.lock import locked

# A closed connection stays in the system's table for about this long, so none is missed.
_SECONDS_BETWEEN_LOOKS = 30.0
_KEEPER = "from codehop.server.idle import main; main()"


def start_keeper(folder: Path, server: psutil.Process, timeout: float) -> None:
    """For a server just launched, under the folder's lock. With a timeout of 0 it stays."""
    (folder / "stopping").unlink(missing_ok=True)
    if not timeout:
        note_use(folder, stays=True)
        return
    (folder / "idle").write_text(f"{timeout}\n")
    command = [sys.executable, "-P", "-c", _KEEPER, str(folder), str(server.pid)]
    process.start_detached(command, folder, folder / "logs" / "idle.log")


def note_use(folder: Path, *, stays: bool) -> bool:
    """Put off the stop, for good if it `stays`. False if it may be too late for that."""
    with suppress(FileNotFoundError):
        (os.unlink if stays else os.utime)(folder / "idle")
    return not (folder / "stopping").exists()


def timeout_of(folder: Path) -> float | None:
    """The idle seconds after which the running server stops, or None if it stays."""
    try:
        return float((folder / "idle").read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def main() -> None:
    with suppress(psutil.NoSuchProcess):
        keep(Path(sys.argv[1]), psutil.Process(int(sys.argv[2])))


def keep(folder: Path, server: psutil.Process) -> None:
    """Return when the server has ended, by whatever hand, or is to stay."""
    seen: set[object] = set()
    looked = 0.0
    while process.is_alive(server) and (timeout := timeout_of(folder)):
        if _is_idle(folder) or time.monotonic() - looked > min(_SECONDS_BETWEEN_LOOKS, timeout / 2):
            looked = time.monotonic()
            is_used, seen = _look(server, configured_ports(folder), seen)
            if is_used:
                note_use(folder, stays=False)
            elif _is_idle(folder):
                _stop_if_idle(folder, server)
        time.sleep(1)


def _look(
    server: psutil.Process, ports: Ports | None, seen: set[object]
) -> tuple[bool, set[object]]:
    """Whether it is starting, or has had a client since those `seen`; and its clients now."""
    try:
        sockets = [(each.laddr, each.raddr, each.status) for each in psutil.net_connections("tcp")]
    except psutil.AccessDenied:  # macOS shows only a process's own, which lack the closed ones.
        sockets = [(each.laddr, each.raddr, each.status) for each in server.net_connections("tcp")]
    if ports is None:
        return True, seen
    listens, is_open = False, False
    clients: set[object] = set()
    for local, remote, status in sockets:
        ends = [end.port for end in (local, remote) if end and end.ip.endswith("127.0.0.1")]
        if status == psutil.CONN_LISTEN:
            listens |= ports.http in ends
        elif ports.bolt in ends:
            is_open |= status == psutil.CONN_ESTABLISHED
            clients.add(frozenset(ends))
    return not listens or is_open or not clients <= seen, clients


def _is_idle(folder: Path) -> bool:
    with suppress(FileNotFoundError):
        idle = time.time() - (folder / "idle").stat().st_mtime
        return (timeout := timeout_of(folder)) is not None and idle >= timeout
    return False


def _stop_if_idle(folder: Path, server: psutil.Process) -> None:
    with locked(folder, no_progress):
        (folder / "stopping").touch()
        try:
            if process.is_alive(server) and _is_idle(folder):
                print(f"{time.ctime()}: nobody has used Neo4j, so it is stopped.", flush=True)
                process.end_all(folder)
        finally:
            (folder / "stopping").unlink(missing_ok=True)
