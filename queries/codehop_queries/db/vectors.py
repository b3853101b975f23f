"""Stores the embeddings for search, beside the graph. A node's *passage* is the text embedded.

Each pair of a project and a model is a *space*, with a vector index of its own, so no search meets
another project's or another model's vectors. A vector is a node apart, which holds an id and the
passage that it was made from. It counts only while a public node has that id and that passage. So
publishing never has to move a vector, and cannot leave a stale one in use.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codehop_queries.db.database import Database
from codehop_queries.db.statements import statement
from codehop_queries.db.view import View
from codehop_queries.model.embedder import EmbeddingError, Vector

# Below this a scan is quick and exact, and a new index would make the server plan all afresh.
_LEAST_INDEXED_NODES = 2000
_DELETED_AT_ONCE = 5000

# Counting reads the whole project, so the last count is kept with the state that it describes.
_counts: dict[tuple[str, bool], tuple[object, tuple[int, int]]] = {}


@dataclass(frozen=True)
class Space:
    """`complete` is the last generation of the project in which every passage had a vector.

    `source_complete` is the same without test code. `stamp` changes whenever vectors are stored.
    """

    key: str
    model: str
    dimensions: int
    complete: int | None
    source_complete: int | None
    stamp: str | None

    @property
    def label(self) -> str:
        return f"_Vector_{self.key}"

    @property
    def index(self) -> str:
        return f"codehop_vector_{self.key}"

    def check(self, vector: Vector) -> None:
        """Refuse a vector that must have come from another model under the same name."""
        if len(vector) != self.dimensions:
            raise EmbeddingError(
                f"{self.model} now gives vectors of {len(vector)} dimensions, and gave "
                f"{self.dimensions} before. Run `codehop embed --rebuild`."
            )


class Passage(NamedTuple):
    id: str
    text: str
    is_test: bool


def space_key(project: str, model_identity: str) -> str:
    return hashlib.sha256(f"{model_identity}\n{project}".encode()).hexdigest()[:20]


def wants_index(view: View) -> bool:
    return view.project.nodes >= _LEAST_INDEXED_NODES


def spaces_of(view: View) -> dict[str, Space]:
    """The project's spaces, by key."""
    return {row["key"]: Space(**row) for row in view.run("vectors/spaces")}


def coverage(view: View, space: Space, include_tests: bool) -> tuple[int, int]:
    """How many of the project's passages have a vector in a space, and how many there are."""
    key, state = (space.key, include_tests), (view.generation, space.stamp)
    kept = _counts.get(key)
    if kept is None or kept[0] != state:
        (row,) = view.run("vectors/coverage", space=space.key, include_tests=include_tests)
        kept = _counts[key] = state, (row["embedded"], row["total"])
    return kept[1]


def missing(view: View, key: str) -> list[Passage]:
    """The passages with no vector: source before tests, and in each, functions and types first."""
    return [Passage(**row) for row in view.run("vectors/missing", space=key)]


def outdated(view: View) -> list[list[str]]:
    """The space and id of each vector whose node has changed or gone."""
    return [[row["space"], row["id"]] for row in view.run("vectors/outdated")]


def open_space(database: Database, project: str, key: str, model: str, dimensions: int) -> Space:
    """The space, made if need be."""
    (row,) = database.write(
        "vectors/open", project=project, space=key, model=model, dimensions=dimensions
    )
    return Space(**row)


def ensure_index(database: Database, space: Space) -> None:
    creation = statement(
        "vectors/create_index", name=space.index, label=space.label, dimensions=space.dimensions
    )
    database.create_index(creation)
    database.read("vectors/await_index", name=space.index)


def store(
    database: Database, space: Space, passages: Sequence[Passage], vectors: Sequence[Vector]
) -> None:
    """Store each vector, unless its node has changed meanwhile."""
    for vector in vectors:
        space.check(vector)
    rows = [[each.id, each.text, vector] for each, vector in zip(passages, vectors, strict=True)]
    database.write("vectors/put", space=space.key, label=space.label, rows=rows)


def mark_complete(database: Database, key: str, generation: int | None, *, tests: bool) -> None:
    """Note that a generation's source has its vectors, and whether its tests have too."""
    database.write("vectors/mark_complete", space=key, generation=generation, tests=tests)


def discard(database: Database, project: str, rows: list[list[str]]) -> None:
    """Delete what `outdated` listed, unless it has come back into use."""
    for start in range(0, len(rows), _DELETED_AT_ONCE):
        batch = rows[start : start + _DELETED_AT_ONCE]
        database.write("vectors/discard", project=project, rows=batch)


def discard_outdated(database: Database, project: str) -> None:
    """Delete each model's vectors whose node has changed or gone, and so their old passages."""
    rows = database.read("vectors/outdated", project=project)
    discard(database, project, [[row["space"], row["id"]] for row in rows])


def drop_space(database: Database, space: Space) -> None:
    """The space itself goes last, so that a drop that was stopped can be finished."""
    mark_complete(database, space.key, None, tests=True)
    database.write(statement("vectors/drop_index", name=space.index))
    while database.write("vectors/sweep", space=space.key, limit=_DELETED_AT_ONCE)[0]["done"]:
        pass
    database.write("vectors/close", space=space.key)


def drop_orphans(database: Database) -> None:
    """Delete the vectors of projects that have been removed."""
    for row in database.read("vectors/orphans"):
        drop_space(database, Space(**row))
