"""Parses Python so that a syntax error costs only the lines around it.

After an unclosed bracket or quote the parser may read the rest of a file as one broken expression.
So a file with errors is cut before each `def` and `class`, and each piece that does not parse by
itself has its bad lines blanked. Every line keeps its number.
"""

import re

from tree_sitter import Node

from codehop_ingest.languages.syntax import descendants, errors_in, parse, syntax_problems

_HEADER = re.compile(rb"([ \t]*)(?:(?:async[ \t]+)?(def)|class)[ \t]+([\w\x80-\xff]+)")
_CONFLICT_MARKER = re.compile(rb"(<{7}|={7}|>{7}|\|{7})( .*)?$")
_MOST_PARSES = 200


def parse_recovering(source: bytes) -> tuple[Node, list[str]]:
    """The best syntax tree that can be had, and the source's syntax errors."""
    root = parse("python", source)
    if not root.has_error:
        return root, []
    lines = [b"" if _CONFLICT_MARKER.match(line) else line for line in source.split(b"\n")]
    suspect = [(node.start_point[0], node.end_point[0]) for node in errors_in(root)]
    starts = [0, *(row for row, line in enumerate(lines) if row and _starts_piece(root, row, line))]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        if any(first <= end and start <= last + 1 for first, last in suspect):
            lines[start:end] = _repaired(lines[start:end])
    repaired = parse("python", b"\n".join(lines))
    return max(repaired, root, key=_count_definitions), syntax_problems(root)


def _starts_piece(root: Node, row: int, line: bytes) -> bool:
    header = _HEADER.match(line)
    if header is None:
        return False
    # A top-level `def` in what is read as a string more likely follows an unclosed quote.
    around = root.descendant_for_point_range((row, header.end(1)), (row, header.end(1) + 1))
    return not header[1] or around is None or around.type != "string_content"


def _repaired(lines: list[bytes]) -> list[bytes]:
    """A piece with as few lines blanked as make it parse."""
    if _parses(lines):
        return lines
    kept: list[bytes] = []
    attempts = 0
    while len(kept) < len(lines):
        # Take the shortest run of further lines that parses: a whole statement, or a block's head.
        start = len(kept)
        ends = range(start + 1, min(len(lines), start + _MOST_PARSES - attempts // 10) + 1)
        end = next((end for end in ends if _parses(kept + lines[start:end])), None)
        attempts += (end or start + len(ends)) - start
        kept += lines[start:end] if end else [_placeholder(lines[start])]
    return kept


def _placeholder(line: bytes) -> bytes:
    """What takes the place of a line that does not parse: a definition keeps its name."""
    header = _HEADER.match(line)
    if header is None:
        return b""
    return header[0] + (b"(self):" if header[2] and header[1] else b"():")


def _parses(lines: list[bytes]) -> bool:
    """Whether lines parse. Those at the end may decorate a definition in the next piece."""
    last = next((line for line in reversed(lines) if line.strip()), b"")
    indent = last[: len(last) - len(last.lstrip())]
    tail = [indent + b"def f(): pass"] if last.lstrip().startswith(b"@") else []
    return not parse("python", b"\n".join([*lines, *tail, b""])).has_error


def _count_definitions(root: Node) -> int:
    return sum(n.type in ("function_definition", "class_definition") for n in descendants(root))
