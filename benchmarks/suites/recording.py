"""Which functions really run in the test suites of flask and sphinx, test by test.

usage: recording.py [NAME...] [--work FOLDER] [--corpora FOLDER]

Each suite runs once, in a copy of the corpus and a virtual environment of its own. The record is
kept in the work folder, beside an untouched copy of the corpus for indexing.
"""

import argparse
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).resolve().parent
_SOME_TESTS_FAILED = 1


class Suite(NamedTuple):
    """A corpus, the folder of its own source, and the part of its tests that needs no network."""

    corpus: str
    source: str
    requirements: str
    tests: str
    left_out: str = ""


SUITES = {
    "flask": Suite(
        "flask-3.1.0",
        "src/flask/",
        "pytest==8.3.3 werkzeug==3.1.3 click==8.1.7 asgiref python-dotenv greenlet",
        "tests",
    ),
    "sphinx": Suite(
        "sphinx-8.1.3",
        "sphinx/",
        "pytest==8.3.3 pygments==2.18.0 snowballstemmer==2.2.0 defusedxml setuptools "
        "typing_extensions",
        """
        tests/test_util tests/test_pycode tests/test_config tests/test_environment
        tests/test_markup tests/test_transforms tests/test_writers tests/test_directives
        tests/test_search.py tests/test_quickstart.py tests/test_versioning.py tests/test_roles.py
        tests/test_project.py tests/test_application.py
        tests/test_extensions/test_ext_napoleon_docstring.py
        tests/test_extensions/test_ext_autodoc.py tests/test_extensions/test_ext_apidoc.py
        tests/test_extensions/test_ext_autosummary.py tests/test_extensions/test_ext_viewcode.py
        tests/test_extensions/test_ext_todo.py tests/test_extensions/test_ext_coverage.py
        tests/test_extensions/test_ext_doctest.py tests/test_builders/test_build_text.py
        tests/test_builders/test_build_manpage.py tests/test_builders/test_build_gettext.py
        tests/test_domains/test_domain_py.py
        """,
        "intersphinx or image or imgconverter or remote",
    ),
}


class Function(NamedTuple):
    """A code object. `first_line` is that of its first decorator, if it has any."""

    file: str
    first_line: int
    name: str


@dataclass(frozen=True)
class Recording:
    """What ran. A test is a pytest node id without its parameters."""

    root: Path
    by_test: dict[str, set[Function]]
    outside_tests: set[Function]

    @property
    def ran(self) -> set[Function]:
        """Everything that ran, in a test or while the tests were collected."""
        return self.outside_tests.union(*self.by_test.values())


def record(name: str, work: Path, corpora: Path | None = None) -> Recording:
    """The recording of a suite, made now unless the work folder holds it."""
    suite, work = SUITES[name], work.resolve()
    root, stored = work / suite.corpus, work / f"{suite.corpus}.json"
    if not root.exists():
        _lay_out(suite, root, corpora)
    if not stored.exists():
        _run(suite, root, stored)
    return read_recording(root, stored)


def read_recording(root: Path, stored: Path) -> Recording:
    """What `record_calls.py` wrote, perhaps compressed, for the project in a folder."""
    text = stored.read_bytes()
    data = json.loads(gzip.decompress(text) if stored.suffix == ".gz" else text)
    functions = [Function(*each) for each in data["functions"]]
    by_test = {test: {functions[n] for n in numbers} for test, numbers in data["tests"].items()}
    outside_tests = by_test.pop("")
    return Recording(root, by_test, outside_tests)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The arguments of every benchmark that uses the recordings."""
    parser.add_argument("names", nargs="*", default=list(SUITES), help="flask or sphinx")
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir(), "codehop-suites"),
        help="where the corpora and their recordings are kept",
    )
    parser.add_argument("--corpora", type=Path, help="a folder of corpora, to spare the download")


def _lay_out(suite: Suite, root: Path, corpora: Path | None) -> None:
    if corpora:
        shutil.copytree(corpora / suite.corpus, root, symlinks=True)
    else:
        subprocess.run(
            ["bash", _HERE.parent / "accuracy/corpus.sh", suite.corpus, root], check=True
        )


def _run(suite: Suite, root: Path, stored: Path) -> None:
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        copy, python = Path(scratch, suite.corpus), Path(scratch, "venv/bin/python")
        shutil.copytree(root, copy, symlinks=True)
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
        install = ["install", "--quiet", "--editable", str(copy), *suite.requirements.split()]
        subprocess.run([python, "-m", "pip", *install], check=True)

        output = Path(scratch, "record.json")
        variables = {"PYTHONHASHSEED": "0", "PYTHONPATH": _HERE, "RECORD_CALLS_TO": output}
        options = ["-q", "--tb=no", "--assert=plain", "-p", "record_calls"]
        options += ["-k", f"not ({suite.left_out})"] if suite.left_out else []
        done = subprocess.run(
            [python, "-m", "pytest", *options, *suite.tests.split()],
            cwd=copy,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            stdout=sys.stderr,
        )
        if done.returncode != _SOME_TESTS_FAILED:
            done.check_returncode()
        output.replace(stored)


def main() -> None:
    parser = argparse.ArgumentParser(description="Record which functions each test runs.")
    add_arguments(parser)
    arguments = parser.parse_args()
    for name in arguments.names:
        recording = record(name, arguments.work, arguments.corpora)
        print(f"{name}: {len(recording.by_test):,} tests ran {len(recording.ran):,} code objects")


if __name__ == "__main__":
    main()
