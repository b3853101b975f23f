"""Fetches the pinned jars of Neo4j, Browser and GDS into the cache, and checks their sums."""

import hashlib
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import requests
from jgo.constants import MAVEN_CENTRAL_URL

from codehop.http_client import with_retries
from codehop.progress import Progress
from codehop.server.lock import locked
from codehop_ingest.system.files import replacing, sha256_of
from codehop_queries.errors import CodehopError

ARTIFACT_LIST = Path(__file__).with_name("artifacts.txt")

_TRIES = 3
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


def pinned_artifacts() -> list[Artifact]:
    """The server's jars, in classpath order."""
    lines = ARTIFACT_LIST.read_text(encoding="ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [Artifact(sha256, *coordinates.split(":")) for sha256, coordinates in rows]


def install(
    artifacts: Sequence[Artifact], cache: Path, mirror: str | None, progress: Progress
) -> Path:
    """The folder that holds the jars, once all are checked and any missing or damaged fetched.

    Each list of jars has its own folder, so two versions of codehop can share a cache.
    """
    edition = hashlib.sha256("".join(each.sha256 for each in artifacts).encode()).hexdigest()
    folder = cache / f"neo4j-{edition[:12]}"
    if wanted := _not_intact(artifacts, folder):
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder, progress):
            _download_all(_not_intact(wanted, folder), folder, mirror, progress)
    return folder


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

    def problem_with(response: requests.Response) -> str | None:
        if not response.ok:
            return f"the answer was HTTP {response.status_code}"
        is_intact = hashlib.sha256(response.content).hexdigest() == artifact.sha256
        return None if is_intact else "what arrived does not match its pinned SHA-256 checksum"

    try:
        response = with_retries(partial(session.get, url, timeout=30), problem_with, _TRIES)
        problem = problem_with(response)
    except requests.RequestException as error:
        problem = re.sub(r"//[^/\s]*@", "//", str(error))
    if problem is None:
        with replacing(folder / artifact.path) as unfinished:
            unfinished.write_bytes(response.content)
            unfinished.chmod(0o644)  # Other users may share the cache.
        return
    raise CodehopError(
        f"Could not download {artifact.group}:{artifact.name}:{artifact.version} from "
        f"{'CODEHOP_MAVEN_MIRROR' if mirror else 'Maven Central'}: {problem}. "
        "Check the network and try again; finished downloads are kept. CODEHOP_MAVEN_MIRROR "
        "names another Maven repository, and CODEHOP_NEO4J_URI a Neo4j that you already run."
    )
