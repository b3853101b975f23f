"""Launches, finds and stops the local Neo4j's process, and reads from its log why it ended."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from codehop.server.java import java_environment, write_argument_file
from codehop_queries.errors import CodehopError

_MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
_SECONDS_TO_STOP = 60
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
attached = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
sys.exit(not (attached and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""


def launch(folder: Path, java: Path, java_options: list[str]) -> psutil.Process:
    """Start the server in `folder`."""
    options = write_argument_file(folder / "conf" / "server.args", java_options)
    log = console_log(folder)
    log.parent.mkdir(exist_ok=True)
    arguments = [*_identity(folder), f"--config-dir={folder / 'conf'}", "--console-mode"]
    process = start_detached([java, options, *arguments], folder, log, java_environment())
    # In place, since Windows replaces no file that another command is reading.
    (folder / "pid").write_bytes(f"{process.pid}\n".encode())
    return process


def start_detached(
    command: Sequence[str | Path],
    folder: Path,
    log: Path,
    environment: Mapping[str, str] | None = None,
) -> psutil.Process:
    """Run a program in `folder`, so that it outlives this command and its terminal."""
    flags = 0
    if sys.platform == "win32":
        # A hidden console of its own. In a new process group it would ignore `_ask_to_stop`.
        flags = subprocess.CREATE_NO_WINDOW
    with log.open("wb") as output:
        child = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            creationflags=flags,
        )
    process = psutil.Process(child.pid)
    threading.Thread(target=child.wait, name="reaper", daemon=True).start()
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
    for send_signal in (_ask_to_stop, psutil.Process.kill):
        with suppress(psutil.NoSuchProcess):
            send_signal(process)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while time.monotonic() < deadline:
            if not is_alive(process):
                return True
            time.sleep(0.05)
    return False


def end_all(folder: Path) -> bool:
    """End the server in `folder`, and say whether it ran.

    There are two processes to end if `java` is a script that runs the real one.
    """
    was_running = False
    while server := find_process(folder):
        was_running = True
        if not end(server):
            raise CodehopError(f"The local Neo4j (pid {server.pid}) outlived a kill signal.")
    (folder / "pid").unlink(missing_ok=True)
    return was_running


def console_log(folder: Path) -> Path:
    """What Java printed since the latest launch."""
    return folder / "logs" / "console.log"


def debug_log(folder: Path) -> Path:
    """Neo4j's full log."""
    return folder / "logs" / "debug.log"


def last_words(folder: Path) -> str:
    """The last lines since the latest launch, without stack frames."""
    lines = [line for line in _console(folder).splitlines() if line[:1].strip()]
    return "\n".join(f"  {line[:400]}" for line in lines[-6:]) or "  nothing"


def port_was_taken(folder: Path) -> bool:
    """Whether the latest launch found one of its ports in use."""
    return "already in use" in _console(folder)


def _console(folder: Path) -> str:
    try:
        return console_log(folder).read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""


def _ask_to_stop(process: psutil.Process) -> None:
    """On Windows `terminate` kills, which leaves a store that cannot be dumped. There Java stops
    on Ctrl-C, which only a process attached to its console can send."""
    if sys.platform == "win32":
        command = [sys.executable, "-I", "-c", _PRESS_CTRL_C, str(process.pid)]
        if subprocess.call(command, creationflags=subprocess.CREATE_NO_WINDOW) == 0:
            return
    process.terminate()


def _identity(folder: Path) -> list[str]:
    return [_MAIN_CLASS, f"--home-dir={folder}"]


def _likely_pids(folder: Path) -> Iterator[int]:
    with suppress(FileNotFoundError, ValueError):
        if 0 < (pid := int((folder / "pid").read_bytes())) < 2**31:
            yield pid
    yield from psutil.pids()
