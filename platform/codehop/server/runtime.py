"""The Java and the jars that run Neo4j, and its admin tool."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from codehop.progress import Progress
from codehop.server.browser_guide import with_guide
from codehop.server.configuration import java_options
from codehop.server.java import find_java, java_environment, write_argument_file
from codehop.settings import Settings
from codehop_queries.errors import RequestError


@dataclass(frozen=True)
class Runtime:
    java: Path
    options: list[str]
    plugins: Path

    def admin(self, folder: Path, *command: str) -> str | None:
        """Run `neo4j-admin` on the stopped server in `folder`. If it fails, return what it said."""
        configuration = folder / "conf"
        configuration.mkdir(exist_ok=True)
        (configuration / "neo4j.conf").touch()
        arguments = configuration / "admin.args"
        words = [*self.options, "org.neo4j.cli.AdminTool", *command]
        places = {"NEO4J_HOME": os.fspath(folder), "NEO4J_CONF": os.fspath(configuration)}
        try:
            answer = subprocess.run(
                [self.java, write_argument_file(arguments, words)],
                cwd=folder,
                env=java_environment() | places,
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
        finally:
            arguments.unlink(missing_ok=True)
        if not answer.returncode:
            return None
        said = (answer.stdout + answer.stderr).decode(errors="replace").strip()
        return said or f"nothing, with exit status {answer.returncode}"


def prepare_runtime(settings: Settings, progress: Progress) -> Runtime:
    """Find Java, and fetch whichever jars are missing."""
    from codehop.server.artifacts import install, pinned_artifacts

    if os.pathsep in str(settings.cache):
        raise RequestError(
            f"Java cannot load from {settings.cache}, since the path holds {os.pathsep!r}. "
            "Set CODEHOP_CACHE to another folder."
        )
    java = find_java(settings.java_home)
    mirror = settings.maven_mirror.get_secret_value() if settings.maven_mirror else None
    jars = pinned_artifacts()
    folder = install(jars, settings.cache, mirror, progress)
    paths = [
        with_guide(folder / jar.path) if jar.name == "neo4j-browser" else folder / jar.path
        for jar in jars
    ]
    classpath = os.pathsep.join(map(str, paths))
    return Runtime(java, [*java_options(settings.heap_size), "-cp", classpath], folder / "plugins")
