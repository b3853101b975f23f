"""Parses Go, helping the grammar over what the compiler accepts and it does not."""

import re
from typing import Final

from tree_sitter import Node

from codehop_ingest.languages.syntax import errors_in, parse

NEW_OF_VALUE: Final = "nEw"
"""Stands for the `new` in `new(f(x))`, after which the grammar accepts only a type."""

_NEW = re.compile(rb"(?<![\w.])new(?=\()")


def parse_go(source: bytes) -> Node:
    """The syntax tree, in which everything stands at the same position as in the source."""
    source = source if source.endswith(b"\n") else source + b"\n"
    root = parse("go", source)
    if not root.has_error or b"new(" not in source:
        return root
    lines = source.split(b"\n")
    for error in errors_in(root):
        for row in range(error.start_point[0], min(error.end_point[0] + 1, len(lines))):
            lines[row] = _NEW.sub(NEW_OF_VALUE.encode(), lines[row])
    repaired = parse("go", b"\n".join(lines))
    return root if repaired.has_error else repaired
