"""Checks that the built wheel, and an install from a git URL, index and trace on their own.

Both go into a new environment and run outside the checkout, against a local server in a temporary
home. The git URL gives the last commit, so commit first.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = {
    "billing.py": "from stripe import charge\n\ndef process_payment():\n    charge()\n",
    "stripe.py": "def charge():\n    pass\n",
}
KEPT_SETTINGS = {"CODEHOP_CACHE", "CODEHOP_JAVA_HOME", "CODEHOP_MAVEN_MIRROR"}


def main() -> None:
    """Install each way in turn, and ask each install the same question."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _isolate(folder)
        venv.create(folder / "venv", symlinks=os.name != "nt")
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = [sys.executable, "-m", "pip", "--quiet", "--python", str(folder / "venv")]
        _run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        requirements = {
            "wheel": f"codehop[java] @ {next(folder.glob('*.whl')).as_uri()}",
            "git-url": f"git+{ROOT.as_uri()}",
        }
        try:
            for way, requirement in requirements.items():
                _run(*pip, "uninstall", "--yes", "--quiet", "codehop")
                _run(*pip, "install", "--no-compile", requirement)
                _index_and_trace(programs / "codehop", folder / way)
                print(f"{way}: indexed and traced")
        finally:
            _run(sys.executable, "-c", "from codehop.cli import main; main()", "db", "stop")
            os.chdir(ROOT)


def _isolate(folder: Path) -> None:
    for name in list(os.environ):
        if name.upper().startswith(("CODEHOP_", "PYTHONPATH")) and name not in KEPT_SETTINGS:
            del os.environ[name]
    os.environ["CODEHOP_HOME"] = str(folder / "home")
    os.chdir(folder)


def _index_and_trace(codehop: Path, repository: Path) -> None:
    repository.mkdir()
    for name, source in SOURCES.items():
        (repository / name).write_text(source)
    options = ("--project", repository.name, "--json")
    _run(codehop, "index", repository, "--no-embed", *options)
    answer = json.loads(_run(codehop, "trace", "charge", "--direction", "inbound", *options))
    callers = [node["id"] for node in answer["nodes"]]
    if callers != ["billing.py::process_payment"]:
        sys.exit(f"{repository.name}: the trace gave {callers}")


def _run(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


if __name__ == "__main__":
    main()
