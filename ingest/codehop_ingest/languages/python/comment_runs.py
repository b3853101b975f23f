"""Blanks the middle of very long comment blocks, which the grammar parses in quadratic time."""

import re

_KEPT_LINES = 300
"""What looks like a run may lie in a docstring, and this many lines fill a summary."""
_RUN = re.compile(rb"\n[ \t]*+#.*+(?:\n[ \t]*+(?:#.*+|(?=\n)))*+")
_DISPENSABLE = re.compile(rb"^[ \t]*#(?!.*(?:\"\"\"|''')).*")


def without_long_runs(source: bytes) -> bytes:
    """Everything keeps its line and position. A line that could end a string stays."""
    return _RUN.sub(_shortened, source) if source.count(b"#") > _KEPT_LINES else source


def _shortened(run: re.Match[bytes]) -> bytes:
    lines = run[0].split(b"\n")
    lines[_KEPT_LINES:-1] = [
        b" " * len(line) if _DISPENSABLE.match(line) else line for line in lines[_KEPT_LINES:-1]
    ]
    return b"\n".join(lines)
