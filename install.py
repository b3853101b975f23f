"""Installs codehop into an environment of its own, then runs it or its tests.

    python3 install.py                    install only
    python3 install.py index PATH         install, then run this or any other codehop command
    python3 install.py test [ARGUMENTS]   install with the development tools, then run pytest
    python3 install.py --dev              install with the development tools only

It uses the standard library alone, and skips whatever is already done.
"""

from __future__ import annotations

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
NO_JAVA = 3
JAVA_PROBE = f"""
from codehop.server.java import JavaNotFoundError, find_java
try:
    find_java()
except JavaNotFoundError:
    raise SystemExit({NO_JAVA})
"""
NO_PIP = """\
This Python has no ensurepip and no usable pip, so it cannot install anything. Do one of these, then
run the same command again:
  On Debian or Ubuntu:  sudo apt install python{0}.{1}-venv
  Without root:         install uv or pip for your own user, or use another Python"""


def main(arguments: list[str]) -> int:
    """Install, run what the arguments ask for, and return its exit status."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"codehop needs Python 3.11 or later, but this is {sys.version.split()[0]}.")
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    testing = arguments[:1] == ["test"]
    environment = _choose_environment()
    _install(environment, "dev" if testing or arguments == ["--dev"] else "")
    if _lacks_java(environment):
        _say("Found no Java 17 or 21, so adding the `java` extra.")
        _install(environment, "java")
    # From here on Ctrl-C is the child's to handle, and it may have a server to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    if testing:
        return subprocess.call([_program(environment, "pytest"), *arguments[1:]], cwd=ROOT)
    status = 0
    if arguments and arguments != ["--dev"]:
        status = subprocess.call([_program(environment, "codehop"), *arguments])
    if status == 0 and shutil.which("codehop") != _program(environment, "codehop"):
        script = str(Path(_program(environment, "python")).with_name("activate"))
        activate = script if WINDOWS else f". {shlex.quote(script)}"
        _say(f"\nTo put `codehop` on this shell's PATH:  {activate}")
    return status


def _choose_environment() -> Path:
    """`.venv` in the clone, or a folder in the user's home if the clone is someone else's."""
    beside = ROOT / ".venv"
    if os.access(beside if beside.exists() else ROOT, os.W_OK):
        return beside
    return Path.home() / ".local" / "share" / "codehop" / "venv"


def _install(environment: Path, extra: str) -> None:
    """An editable install, so it is out of date only if the clone or its dependencies moved."""
    python = _program(environment, "python")
    stamp = environment / f"codehop-{extra or 'base'}.installed"
    state = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text() == state and os.path.exists(python):
        return
    target = f".[{extra}]" if extra else "."
    _say(f"Installing codehop{target[1:]} into {environment} ...")
    if not _succeeds([python, "-I", "-m", "pip", "--version"]):
        _create(environment)
    _run([python, "-I", "-m", "pip", "install", "--quiet", "--editable", target])
    stamp.write_text(state)


def _create(environment: Path) -> None:
    """Debian's Python lacks ensurepip, so any other pip on the machine may supply ours."""
    python = _program(environment, "python")
    _run([sys.executable, "-I", "-m", "venv", "--without-pip", str(environment)])
    ways = [
        [python, "-I", "-m", "ensurepip"],
        [sys.executable, "-m", "pip", "--python", python, "install", "pip"],
        ["pip3", "--python", python, "install", "pip"],
        ["uv", "pip", "install", "--python", python, "pip"],
    ]
    if any(_succeeds(way) for way in ways):
        return
    if _succeeds([sys.executable, "-m", "pip", "--version"]):
        _say("This machine's pip is older than 22.3, or cannot reach its package index.")
    sys.exit(NO_PIP.format(*sys.version_info))


def _lacks_java(environment: Path) -> bool:
    """Any other failure of the probe is left for codehop to report when it needs Java."""
    if os.environ.get("CODEHOP_JAVA_HOME"):
        return False
    probe = [_program(environment, "python"), "-I", "-c", JAVA_PROBE]
    return subprocess.run(probe, capture_output=True).returncode == NO_JAVA


def _program(environment: Path, name: str) -> str:
    return str(environment / "Scripts" / f"{name}.exe" if WINDOWS else environment / "bin" / name)


def _succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def _run(command: list[str]) -> None:
    """Its output goes to stderr, which leaves stdout to codehop's answer."""
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"The install failed at: {shlex.join(command)}\nMend the cause and run it again.")


def _say(text: str) -> None:
    print(text, file=sys.stderr)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command to carry on.")
