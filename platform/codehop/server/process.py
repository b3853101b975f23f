"""The server's process: launching it, knowing it again, and ending it."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from codehop.server.files import write_private
from codehop.server.java import java_environment, write_argument_file

_MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
_SECONDS_TO_STOP = 60


def launch(folder: Path, java: Path, java_options: list[str]) -> psutil.Process:
    """Start the server in `folder`, detached so that it outlives this command and its terminal."""
    options = write_argument_file(folder / "conf" / "server.args", java_options)
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    console_log(folder).parent.mkdir(exist_ok=True)
    with console_log(folder).open("wb") as console:
        child = subprocess.Popen(
            [
                java,
                options,
                *_identity(folder),
                f"--config-dir={folder / 'conf'}",
                "--console-mode",
            ],
            cwd=folder,
            env=java_environment(),
            stdin=subprocess.DEVNULL,
            stdout=console,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            creationflags=flags,
        )
    process = psutil.Process(child.pid)
    threading.Thread(target=child.wait, name="reap-neo4j", daemon=True).start()
    write_private(folder / "pid", f"{child.pid}\n".encode())
    return process


def find_process(folder: Path) -> psutil.Process | None:
    """The server that runs in `folder`, known by its command line.

    The pid file is only a hint: it may be lost, or name a pid that another program now has.
    """
    for pid in _likely_pids(folder):
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if set(_identity(folder)) <= set(process.cmdline()) and is_alive(process):
                return process
    return None


def is_alive(process: psutil.Process) -> bool:
    """A zombie counts as dead, since in a container nothing may ever reap it."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def end(process: psutil.Process) -> bool:
    """Ask the server to stop, and kill it if it will not. Say whether it is gone."""
    for send_signal in (process.terminate, process.kill):
        with suppress(psutil.NoSuchProcess):
            send_signal()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while time.monotonic() < deadline:
            if not is_alive(process):
                return True
            time.sleep(0.05)
    return False


def console_log(folder: Path) -> Path:
    """What Java printed since the latest launch."""
    return folder / "logs" / "console.log"


def _identity(folder: Path) -> list[str]:
    return [_MAIN_CLASS, f"--home-dir={folder}"]


def _likely_pids(folder: Path) -> Iterator[int]:
    with suppress(FileNotFoundError, ValueError):
        if 0 < (pid := int((folder / "pid").read_bytes())) < 2**31:
            yield pid
    yield from psutil.pids()
