"""Each file's text as it was indexed.

It lies compressed on the file's internal `_Part` node. So it changes with the graph, in the same
transaction, and no pattern over code nodes, export or Browser panel meets it.
"""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from codehop_queries.db.view import View

_FASTEST = 1


def pack(text: bytes) -> bytes:
    """UTF-8 text in the form that is stored."""
    return zlib.compress(text, _FASTEST)


def text_of(view: View, path: str) -> str | None:
    """A file's text, with LF line ends, or None if the graph does not hold it."""
    rows = view.run("source/text", path=path)
    return zlib.decompress(rows[0]["packed"]).decode() if rows else None
