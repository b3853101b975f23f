"""Small text helpers: escaping, emphasis, counts and tables.

Text from a repository must pass through `plain` before it is shown.
"""

import json
from collections.abc import Iterator, Sequence

import click


def plain(text: object) -> str:
    """The text on one line, with control characters escaped so that no terminal obeys them."""
    string = str(text)
    if string.isprintable():
        return string
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in string)


def plain_lines(text: str) -> str:
    return "\n".join(map(plain, text.split("\n")))


def error_json(error: Exception, message: str) -> dict[str, object]:
    """A failure as JSON, with the symbols that may have been meant."""
    choices = [key for key in ("candidates", "suggestions") if hasattr(error, key)]
    return {"error": message, **{key: getattr(error, key) for key in choices}}


def cell(value: object) -> str:
    """A value from a Cypher result: text as it is, and anything else as JSON."""
    return plain(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def bold(text: str) -> str:
    """Emphasis. Like every style, click drops it when the output is not a terminal."""
    return click.style(text, bold=True)


def dim(text: str) -> str:
    """Detail that the eye may skip."""
    return click.style(text, dim=True)


def count(number: int, noun: str) -> str:
    """`1 caller`, `2,000 callers`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Aligned columns. No cell is wrapped or cut, so `file:line` stays clickable."""
    from rich.cells import cell_len

    cells = [list(map(plain, row)) for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for index, row in enumerate(cells):
        padded = (
            text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)
        )
        line = "  ".join(padded).rstrip()
        yield line if index else bold(line)
