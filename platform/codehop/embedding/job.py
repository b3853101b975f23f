"""Embeds what a project lacks, a batch at a time, so that stopping it loses one batch at most."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from codehop.embedding.cache import VectorCache
from codehop.progress import Progress
from codehop_queries import guard
from codehop_queries.db import vectors
from codehop_queries.db.database import Database
from codehop_queries.db.view import View
from codehop_queries.model.embedder import Embedder, Vector
from codehop_queries.publishing.indexes import ensure_indexes

_BATCH = 256
_STAGE = "Embedding for search (safe to stop; `codehop embed` goes on)"


class Embedded(TypedDict):
    """What an embedding run did. docs/search.md describes each key."""

    project: str
    model: str
    stored: int
    computed: int
    complete: bool
    warnings: list[str]


def embed_project(
    database: Database,
    project: str,
    embedder: Embedder,
    cache_folder: Path,
    progress: Progress,
    *,
    rebuild: bool = False,
) -> Embedded:
    """Give every passage a vector. Safe to stop, to repeat and to run twice at once."""
    spaces = guard.read(database, project, vectors.spaces_of, is_local=True)
    identity = embedder.identity()
    cache = VectorCache(cache_folder, identity)
    job = _Job(database, project, vectors.space_key(project, identity), embedder, cache)
    if rebuild:
        embedder.embed_question("test")  # nothing is dropped for a model that does not work
        cache.clear()
        for space in spaces.values():
            vectors.drop_space(database, space)
    complete = job.is_complete() or job.run(progress)
    return Embedded(
        project=project,
        model=embedder.name,
        stored=job.stored,
        computed=job.computed,
        complete=complete,
        warnings=cache.warnings,
    )


@dataclass
class _Job:
    database: Database
    project: str
    key: str
    embedder: Embedder
    cache: VectorCache
    space: vectors.Space | None = None
    wants_index: bool = False
    stored: int = 0
    computed: int = 0

    def is_complete(self) -> bool:
        def look(view: View) -> bool:
            space = vectors.spaces_of(view).get(self.key)
            return space is not None and space.complete == view.generation

        return guard.read(self.database, self.project, look, is_local=True)

    def run(self, progress: Progress) -> bool:
        """False if the project was indexed again meanwhile, and may lack vectors."""
        ensure_indexes(self.database)
        view, missing, outdated = guard.read(
            self.database,
            self.project,
            lambda view: (view, vectors.missing(view, self.key), vectors.outdated(view)),
            is_local=True,
        )
        self.wants_index = vectors.wants_index(view)
        vectors.discard(self.database, self.project, outdated)
        for tests in (False, True):
            passages = [passage for passage in missing if passage.is_test == tests]
            for start in range(0, len(passages), _BATCH):
                progress(_STAGE, self.stored, len(missing))
                self._store(passages[start : start + _BATCH])
            vectors.mark_complete(self.database, self.key, view.generation, tests=tests)
        if missing:
            progress(_STAGE, len(missing), len(missing))
        vectors.drop_orphans(self.database)
        return self.is_complete()

    def _store(self, passages: list[vectors.Passage]) -> None:
        made = self._vectors([passage.text for passage in passages])
        if self.space is None:
            self.space = vectors.open_space(
                self.database, self.project, self.key, self.embedder.name, len(made[0])
            )
            if self.wants_index:
                vectors.ensure_index(self.database, self.space)
        vectors.store(self.database, self.space, passages, made)
        self.stored += len(passages)

    def _vectors(self, texts: list[str]) -> list[Vector]:
        known = self.cache.get(texts)
        if unknown := [text for text in dict.fromkeys(texts) if text not in known]:
            fresh = dict(zip(unknown, self.embedder.embed(unknown), strict=True))
            self.cache.put(fresh)
            self.computed += len(fresh)
            known |= fresh
        return [known[text] for text in texts]
