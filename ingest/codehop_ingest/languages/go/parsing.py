"""Parses Go, with workarounds for valid syntax that the grammar rejects."""

import re
from itertools import pairwise
from typing import Final

from tree_sitter import Node

from codehop_ingest.languages.syntax import errors_in, parse

NEW_OF_VALUE: Final = "nEw"
"""Stands for the `new` in `new(f(x))`, after which the grammar accepts only a type."""

_NEW = re.compile(rb"(?<![\w.])new(?=\()")
_GROUPS = ("const_declaration", "var_spec_list")


def parse_go(source: bytes) -> Node:
    """The syntax tree, in which everything stands on the same line as in the source."""
    source = source if source.endswith(b"\n") else source + b"\n"
    root = parse("go", source)
    errors = list(errors_in(root))
    ends = sorted(set(filter(None, map(_end_of_group, errors))))
    if not ends and not (errors and b"new(" in source):
        return root
    # The grammar wants a semicolon or a new line before the `)` of `const (A = iota; B)`.
    lines = b";".join(source[a:b] for a, b in pairwise([0, *ends, len(source)])).split(b"\n")
    for error in errors:
        for row in range(error.start_point[0], min(error.end_point[0] + 1, len(lines))):
            lines[row] = _NEW.sub(NEW_OF_VALUE.encode(), lines[row])
    repaired = parse("go", b"\n".join(lines))
    return root if repaired.has_error else repaired


def _end_of_group(error: Node) -> int | None:
    """Where the `)` stands that closes the declarations with an error."""
    group = error.parent if error.is_error else error
    if group and group.type in _GROUPS and group.children[-1].type == ")":
        return group.children[-1].start_byte
    return None
