"""What search needs of an embedding model. The platform supplies one."""

import math
from collections.abc import Sequence
from typing import Protocol

from codehop_queries.errors import CodehopError

Vector = list[float]

_MOST_DIMENSIONS = 4096  # of a vector index


class EmbeddingError(CodehopError):
    """The model cannot be had, or gave no usable vector."""


class Embedder(Protocol):
    """A model. Threads may share it, and all that fails in it raises `EmbeddingError`."""

    @property
    def name(self) -> str:
        """What to call it in an answer."""

    def identity(self) -> str:
        """A digest that two models share only if their vectors may be compared."""

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        """One vector for each text."""

    def embed_question(self, text: str) -> Vector:
        """The vector of a text that someone is waiting for."""


def checked_vector(numbers: Sequence[float]) -> Vector:
    """The numbers scaled to length 1. A ValueError if Neo4j could not compare them."""
    length = math.hypot(*numbers)
    if not 0 < length < math.inf or len(numbers) > _MOST_DIMENSIONS:
        raise ValueError(f"a vector must be 1 to {_MOST_DIMENSIONS} finite numbers, not all zero")
    return [number / length for number in numbers]
