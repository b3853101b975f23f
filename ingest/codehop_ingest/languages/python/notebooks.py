"""Reads Jupyter notebooks. Only their code is kept, each line where it stands in the saved file."""

import json
import re
from collections.abc import Iterator
from typing import Any

from codehop_ingest.facts import Unreadable
from codehop_ingest.languages.embedded import Translation
from codehop_ingest.languages.manifests import table

_SAME_LINE = " ⏎ "
"""Parts the lines of code that the file holds on one line."""
_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?|[{}]', re.DOTALL)
_CELL_LISTS = (["cells"], ["worksheets", "cells"])
_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_PYTHON_MAGICS = {"time", "timeit", "capture", "prun", "debug", "memit", "python", "python3"}
_TIMED = re.compile(r"%(?:time|timeit|prun|lprun|memit)(?: +-[nrpfsl] ?[\w.]+| +-\w+)* +(?=\S)")
_RUN = re.compile(r"%run(?: +-\w+)* +[\"']?(?:\./)?((?:\.\./)*)(\w+(?:/\w+)*)(?:\.py)?(?![\w.-])")
_FOR_IPYTHON = re.compile(
    r"%%?[A-Za-z]|!(?!=)|\?\??[\w.]+$|[\w.]+\?\??$|(?:pip|conda) install |(?:cd|ls) [\w./~-]"
)
_CAPTURED = re.compile(r"([\w, ]++= *+)(?=!|%[A-Za-z])")

_Line = tuple[int, str]


def code_in_notebook(source: bytes) -> bytes:
    """The code cells as Python. Outputs and prose are left out, and magics become comments."""
    text = source.decode(errors="replace")
    _check(text)
    rows: list[list[str]] = [[] for _ in range(text.rstrip("\n").count("\n") + 1)]
    for cell in _code_cells(text):
        magic = _CELL_MAGIC.match("".join(code for _, code in cell))
        is_python = magic is None or magic[1] in _PYTHON_MAGICS
        for row, code in _whole_lines(cell):
            rows[row].append(_as_python(code) if is_python else f"# {code}")
    return "".join(_SAME_LINE.join(row) + "\n" for row in rows).encode(errors="replace")


def translate(path: str, text: str) -> Translation:
    """`text` is what `code_in_notebook` gave."""
    out, position = Translation(text), 0
    for line in text.split("\n"):
        out.write(line.replace(_SAME_LINE, "\n"), position)
        position += len(line) + 1
    return out


def _check(text: str) -> None:
    try:
        notebook: dict[str, Any] = table(json.loads(text, strict=False))
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"malformed notebook: {error}") from error
    cells = notebook.get("cells", notebook.get("worksheets"))
    if not isinstance(cells, list) or not all(isinstance(each, dict) for each in cells):
        raise Unreadable("malformed notebook: it has no list of cells")
    kernel = table(notebook, "metadata", "kernelspec").get("language")
    language = str(kernel or table(notebook, "metadata", "language_info").get("name") or "python")
    if "python" not in language.lower():
        raise Unreadable(f"language not read yet: a notebook in {language[:30]}")


def _code_cells(text: str) -> Iterator[list[_Line]]:
    """The strings of each code cell's source with their rows, which no JSON parser tells."""
    keys: list[str] = []
    strings: list[_Line] = []
    row, position, is_code = 0, 0, True
    for token in _TOKEN.finditer(text):
        if token[2]:
            keys[-1] = token[1][1:-1]
        elif token[0] == "{":
            keys.append("")
        elif token[0] == "}":
            keys.pop()
            if keys in _CELL_LISTS:
                if is_code:
                    yield strings
                strings, is_code = [], True
        elif keys[:-1] in _CELL_LISTS:
            if keys[-1] == "cell_type":
                is_code = token[1] == '"code"'
            elif keys[-1] in ("source", "input"):
                row, position = row + text.count("\n", position, token.start()), token.start()
                strings.append((row, json.loads(token[1], strict=False)))


def _whole_lines(cell: list[_Line]) -> Iterator[_Line]:
    """A string may hold several lines, or a part of one."""
    begun, first_row = "", 0
    for row, string in cell:
        first_row = first_row if begun else row
        *lines, begun = (begun + string.replace("\r", "")).split("\n")
        for line in lines:
            yield first_row, line
            first_row = row
    if begun:
        yield first_row, begun


def _as_python(line: str) -> str:
    code = line.lstrip()
    margin = line[: len(line) - len(code)]
    if timed := _TIMED.match(code):
        return margin + code[timed.end() :]
    if run := _RUN.match(code):
        dots = "." * (run[1].count("/") + 1)
        return f"{margin}from {dots}{run[2].replace('/', '.')} import *"
    if captured := _CAPTURED.match(code):
        rest = code[captured.end() :]
        timed = _TIMED.match(rest)
        return margin + captured[1] + (rest[timed.end() :] if timed else f"...  # {rest}")
    if _FOR_IPYTHON.match(code):
        return f"{margin}pass  # {code}" if margin else f"# {code}"
    return line
