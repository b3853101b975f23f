"""Each file's text as it was indexed.

It lies compressed on the file's internal `_Part` node. So it changes with the graph, in the same
transaction, and no pattern over code nodes, export or Browser panel meets it.
"""

import zlib
from collections.abc import Collection
from functools import partial

from codehop_queries.db.database import Database
from codehop_queries.db.view import View

pack = partial(zlib.compress, level=zlib.Z_BEST_SPEED)
unpack = zlib.decompress

SIDE_FILE = "/side/"
"""Starts the name of the part of a file that has no node. No relative path can start so."""

_SEPARATORS = bytes(c for c in range(128) if not (chr(c).isalnum() or chr(c) in "_-"))
_BLANKS = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))


def unpack_text(packed: bytes) -> str:
    return unpack(packed).decode(errors="replace")


def word_list(text: bytes) -> str:
    """A text's distinct words, each between spaces. `a-b` gives itself, `a` and `b`.

    It is stored beside the text, so that a search for a name fetches only the files that hold it.
    """
    words = dict.fromkeys(text.translate(_BLANKS).split())
    joined = b" ".join(words)
    parts = b" ".join([word for word in words if b"-" in word]).replace(b"-", b" ")
    return f" {joined.decode(errors='replace')} {parts.decode(errors='replace')} "


def stored_texts(database: Database, project: str, paths: Collection[str]) -> dict[str, bytes]:
    """The texts that the graph holds for some paths. One that ends in `/` is a whole folder."""
    rows = database.read("source/texts", project=project, paths=list(paths))
    return {row["path"]: unpack(row["packed"]) for row in rows}


def text_of(view: View, path: str) -> str | None:
    """A file's text, with LF line ends, or None if the graph does not hold it."""
    text = stored_texts(view.database, view.name, [path]).get(path)
    return None if text is None else text.decode()
