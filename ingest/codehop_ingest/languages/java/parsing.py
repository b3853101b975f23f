"""Parses Java, with a workaround for the qualified record patterns that the grammar lacks."""

from __future__ import annotations

import re

from tree_sitter import Node

from codehop_ingest.languages.syntax import better_tree, parse

JOINER = "$"
"""Stands for the dots of a record pattern's type, which the grammar takes only as one word."""

_QUALIFIED_RECORD = re.compile(rb"(?<![\w.@])(?<!new )[A-Z]\w*(?:\.[A-Z]\w*)+(?=\s*\()")


def parse_java(source: bytes) -> Node:
    """The syntax tree, in which everything keeps its position."""
    root = parse("java", source)
    if not root.has_error:
        return root
    joined = _QUALIFIED_RECORD.sub(lambda name: name[0].replace(b".", JOINER.encode()), source)
    return root if joined == source else better_tree("java", root, joined)
