"""Rewrites the server's list of jars and checksums. For maintainers; it needs Maven.

Change the versions below, run `python scripts/pin_artifacts.py`, then run the tests.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from codehop.server.artifacts import ARTIFACT_LIST
from codehop_ingest.system.files import sha256_of

GDS = ("proc", "proc-sysinfo", "opengds-extension", "open-model-catalog", "open-write-services")
# Neo4j comes first, so that its choice of a shared dependency's version wins.
ROOTS = [
    ("org.neo4j", "neo4j", "5.26.30"),
    ("org.neo4j.client", "neo4j-browser", "5.24.0"),
    *(("org.neo4j.gds", name, "2.13.9") for name in GDS),
]
HEADER = "# SHA-256, then group:name:version[:classifier]. Written by scripts/pin_artifacts.py.\n"


def main() -> None:
    """Resolve the roots with Maven, and list each jar in classpath order."""
    maven = shutil.which("mvn") or sys.exit("Maven (mvn) is needed to resolve the dependencies.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(_pom())
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
        command = [maven, "-B", "-q", "--strict-checksums", goal, "-DincludeScope=runtime"]
        classpaths = []
        for options in ([], ["-Dmdep.localRepoProperty=."]):
            subprocess.run([*command, "-Dmdep.outputFile=jars", *options], cwd=folder, check=True)
            classpaths.append(map(Path, Path(folder, "jars").read_text().split(os.pathsep)))
    lines = [
        f"{sha256_of(jar)}  {_coordinates(in_repository)}\n"
        for jar, in_repository in zip(*classpaths, strict=True)
    ]
    ARTIFACT_LIST.write_text(HEADER + "".join(lines), newline="\n")
    print(f"Pinned {len(lines)} jars in {ARTIFACT_LIST}")


def _pom() -> str:
    dependencies = "".join(f"<dependency>{_elements(*root)}</dependency>" for root in ROOTS)
    return (
        f"<project><modelVersion>4.0.0</modelVersion>{_elements('codehop', 'server', '1')}"
        f"<dependencies>{dependencies}</dependencies></project>"
    )


def _elements(group: str, name: str, version: str) -> str:
    return f"<groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>"


def _coordinates(in_repository: Path) -> str:
    *group, name, version, _ = in_repository.parts
    classifier = in_repository.stem.removeprefix(f"{name}-{version}").removeprefix("-")
    return ":".join(filter(None, (".".join(group), name, version, classifier)))


if __name__ == "__main__":
    main()
