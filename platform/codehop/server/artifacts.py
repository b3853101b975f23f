"""Fetches the pinned jars of Neo4j, Browser and GDS into the cache, and checks their sums."""

import hashlib
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

import requests
from jgo.constants import MAVEN_CENTRAL_URL

from codehop.progress import Progress
from codehop.server.files import locked
from codehop_queries.errors import CodehopError

ARTIFACT_LIST = Path(__file__).with_name("artifacts.txt")

_ATTEMPTS = 3
_FIRST_PAUSE = 1.0
_LONGEST_PAUSE = 60
_THREADS = 6


@dataclass(frozen=True)
class Artifact:
    """One jar in a Maven repository."""

    sha256: str
    group: str
    name: str
    version: str
    classifier: str = ""

    @property
    def path(self) -> Path:
        """Its place in an installation. The group is in the name because names repeat."""
        folder = "plugins" if self.group == "org.neo4j.gds" else "lib"
        parts = (self.group, self.name, self.version, self.classifier)
        return Path(folder, "-".join(filter(None, parts)) + ".jar")

    @property
    def repository_path(self) -> str:
        """Its place in a Maven repository."""
        file = "-".join(filter(None, (self.name, self.version, self.classifier))) + ".jar"
        return "/".join((*self.group.split("."), self.name, self.version, file))


@dataclass(frozen=True)
class Installation:
    """Jars on disk whose sums were just checked."""

    classpath: list[Path]
    plugins: Path


def pinned_artifacts() -> list[Artifact]:
    """The server's jars, in classpath order."""
    lines = ARTIFACT_LIST.read_text(encoding="ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [Artifact(sha256, *coordinates.split(":")) for sha256, coordinates in rows]


def install(
    artifacts: Sequence[Artifact], cache: Path, mirror: str | None, progress: Progress
) -> Installation:
    """Check every jar, and fetch those that are missing or damaged.

    Each list of jars has its own folder, so two versions of codehop can share a cache.
    """
    edition = hashlib.sha256("".join(each.sha256 for each in artifacts).encode()).hexdigest()
    folder = cache / f"neo4j-{edition[:12]}"
    if wanted := _not_intact(artifacts, folder):
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder, progress):
            _download_all(_not_intact(wanted, folder), folder, mirror, progress)
    return Installation([folder / each.path for each in artifacts], folder / "plugins")


def sha256_of(path: Path) -> str:
    """The file's SHA-256 sum, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _not_intact(artifacts: Sequence[Artifact], folder: Path) -> list[Artifact]:
    return [
        each
        for each in artifacts
        if not (folder / each.path).is_file() or sha256_of(folder / each.path) != each.sha256
    ]


def _download_all(
    artifacts: Sequence[Artifact], folder: Path, mirror: str | None, progress: Progress
) -> None:
    if not artifacts:
        return
    stage = "Downloading Neo4j"
    progress(stage, 0, len(artifacts))
    # One session for all threads: a TLS handshake for each jar would cost more than the jars.
    with requests.Session() as session:
        pool = ThreadPoolExecutor(_THREADS)
        try:
            jobs = [pool.submit(_download, session, each, folder, mirror) for each in artifacts]
            for done, job in enumerate(as_completed(jobs), 1):
                job.result()
                progress(stage, done, len(artifacts))
        finally:
            pool.shutdown(cancel_futures=True)


def _download(
    session: requests.Session, artifact: Artifact, folder: Path, mirror: str | None
) -> None:
    """A jar is written only once its sum is right."""
    url = f"{(mirror or MAVEN_CENTRAL_URL).rstrip('/')}/{artifact.repository_path}"
    pause = 0.0
    for attempt in range(1, _ATTEMPTS + 1):
        time.sleep(pause)
        pause = attempt * _FIRST_PAUSE
        try:
            response = session.get(url, timeout=30)
        except requests.RequestException as error:
            problem = re.sub(r"//[^/\s]*@", "//", str(error))
            continue
        if not response.ok:
            problem = f"the answer was HTTP {response.status_code}"
            if (asked := response.headers.get("Retry-After", "")).isdecimal():
                pause = min(int(asked), _LONGEST_PAUSE)
        elif hashlib.sha256(response.content).hexdigest() != artifact.sha256:
            problem = "what arrived does not match its pinned SHA-256 checksum"
        else:
            jar = folder / artifact.path
            jar.parent.mkdir(exist_ok=True)
            jar.with_suffix(".part").write_bytes(response.content)
            jar.with_suffix(".part").replace(jar)
            return
    raise CodehopError(
        f"Could not download {artifact.group}:{artifact.name}:{artifact.version} from "
        f"{'CODEHOP_MAVEN_MIRROR' if mirror else 'Maven Central'}: {problem}. "
        "Check the network and try again; finished downloads are kept. CODEHOP_MAVEN_MIRROR "
        "names another Maven repository, and CODEHOP_NEO4J_URI a Neo4j that you already run."
    )
