"""A team's repositories as one graph in Neo4j. `CodeGraph`, in `facade`, is the Python API.

`cli` and `mcp` are thin layers over it, and `render` has the wording that they share. It is
configured by `settings`, and reaches Neo4j through `connection`.
"""

from typing import TYPE_CHECKING, Any

from codehop_queries.errors import CodehopError, RequestError
from codehop_queries.traversal.symbols import AmbiguousSymbol, UnknownSymbol

if TYPE_CHECKING:
    from codehop.facade import CodeGraph

__all__ = ["AmbiguousSymbol", "CodeGraph", "CodehopError", "RequestError", "UnknownSymbol"]


def __getattr__(name: str) -> Any:
    """Import the façade at its first use, so that `codehop --help` need not."""
    if name == "CodeGraph":
        from codehop.facade import CodeGraph

        return CodeGraph
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
