"""Runs an application's whole suite with its own runner, and says which tests pass."""

import json
import os
import posixpath
import re
import shlex
import subprocess
import tempfile
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

from codehop_queries.impact.answers import AffectedTest


class Case(NamedTuple):
    """`test` is the least that a command can choose, and `part` one case of it."""

    test: str
    part: str = ""


class Suite(ABC):
    usual_program: str

    def __init__(self, root: Path, program: str | None) -> None:
        self.root, self._program = root, shlex.split(program or self.usual_program)

    @abstractmethod
    def passing(self) -> set[Case]:
        """A test that cannot be built or loaded does not pass."""

    def names(self, row: AffectedTest) -> list[str]:
        """What `passing` calls a test that `impact` chose."""
        return row["runner_ids"]

    def _run(self, *arguments: str) -> str:
        """Python would take a cached file for an edit of the same size and second."""
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        command = [*self._program, *arguments]
        return subprocess.run(
            command, cwd=self.root, env=env, capture_output=True, text=True
        ).stdout


class Pytest(Suite):
    usual_program = "python -m pytest"

    def passing(self) -> set[Case]:
        options = "-rp", "--tb=no", "-pno:cacheprovider", "--continue-on-collection-errors"
        found = re.findall(r"^PASSED ([^[\n]+)(.*)", self._run(*options), re.MULTILINE)
        return {Case(*each) for each in found}


class Vitest(Suite):
    """Its tests are chosen by the file."""

    usual_program = "npx --no-install vitest"

    def passing(self) -> set[Case]:
        with tempfile.TemporaryDirectory() as folder:
            report = Path(folder, "report.json")
            self._run("--run", "--reporter=json", f"--outputFile={report}")
            files = json.loads(report.read_bytes())["testResults"] if report.exists() else []
        return {
            Case(Path(file["name"]).relative_to(self.root).as_posix(), each["fullName"])
            for file in files
            for each in file["assertionResults"]
            if each["status"] == "passed"
        }


class Go(Suite):
    """Each test has a process of its own, since a panic would keep the later ones from running."""

    usual_program = "go"

    def passing(self) -> set[Case]:
        packages = {each.parent for each in self.root.rglob("*_test.go")}
        return {case for package in packages for case in self._passing_in(package)}

    def names(self, row: AffectedTest) -> list[str]:
        return [f"{posixpath.dirname(row['file'] or '') or '.'} {row['name']}"]

    def _passing_in(self, package: Path) -> set[Case]:
        folder = package.relative_to(self.root).as_posix()
        with tempfile.TemporaryDirectory() as built:
            program = Path(built, "tests")
            self._run("test", "-c", "-vet=off", "-ldflags=-s -w", f"-o={program}", f"./{folder}")

            def run(option: str) -> subprocess.CompletedProcess[str]:
                return subprocess.run(
                    [program, option], cwd=package, capture_output=True, text=True, errors="replace"
                )

            names = run("-test.list=^Test").stdout.split() if program.exists() else []
            return {Case(f"{folder} {e}") for e in names if not run(f"-test.run=^{e}$").returncode}


SUITES: dict[str, type[Suite]] = {"pytest": Pytest, "go": Go, "vitest": Vitest}
