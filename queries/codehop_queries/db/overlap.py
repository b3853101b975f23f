"""Runs large independent statements in parallel threads, since Neo4j gives each one core."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_NODES_FOR_ONE_THREAD = 500


def at_once(fetches: Sequence[Callable[[], T]], nodes: int) -> list[T]:
    """The result of each fetch. `nodes` is how many they ask about."""
    if len(fetches) < 2 or nodes <= _NODES_FOR_ONE_THREAD:
        return [fetch() for fetch in fetches]
    with ThreadPoolExecutor(len(fetches)) as threads:
        return list(threads.map(lambda fetch: fetch(), fetches))
