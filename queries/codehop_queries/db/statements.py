"""Loads the `.cypher` files: one question a file, under `cypher/<topic>/`.

A file opens with a comment that says what it asks and declares all that it takes:

    // The callers of a symbol, up to some depth.
    // $id: the symbol's id
    // <<depth>> (like 3): the most hops
    // <<types>> (like CALLS): the relationship types to follow

Values travel as `$parameters`. A `<<blank>>` is for what Cypher cannot take as a parameter, and is
filled only with an integer or with quoted names. A line `<<parts/NAME>>` stands for the file of
that name beside it, which holds what several statements share.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import indent

from codehop_queries.errors import RequestError

Filling = int | str | Sequence[str]

_FOLDER = Path(__file__).parents[1] / "cypher"
_HEADER = re.compile(r"(?://.*\n)+")
_DECLARED_PARAMETER = re.compile(r"^// \$(\w+):", re.MULTILINE)
_DECLARED_BLANK = re.compile(r"^// <<(\w+)>> \(like (\w+)\):", re.MULTILINE)
_PARAMETER = re.compile(r"\$(\w+)")
_BLANK = re.compile(r"<<(\w+)>>")
_PART = re.compile(r"^( *)<<(parts/\w+)>>\n", re.MULTILINE)
_COMMENT = re.compile(r"^\s*//.*\n", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    """Cypher that is ready to run. `when_started` is called while the server works on it."""

    text: str
    when_started: Callable[[], None] | None = None


@dataclass(frozen=True)
class Template:
    """A parsed file. `blanks` maps each blank to the example in its declaration."""

    body: str
    blanks: Mapping[str, int | str]


def statement(name: str, /, **fillings: Filling) -> Statement:
    """The file `cypher/<name>.cypher`, with its blanks filled.

    An integer stands as it is, a string becomes a quoted name, and several strings become
    alternatives (`A`|`B`).
    """
    loaded = template(name)
    if fillings.keys() != loaded.blanks.keys():
        raise ValueError(f"{name} has the blanks {sorted(loaded.blanks)}, not {sorted(fillings)}")
    return Statement(_BLANK.sub(lambda blank: _as_cypher(fillings[blank[1]]), loaded.body))


def names() -> list[str]:
    """The name of every file that holds a whole statement."""
    paths = (path for path in _FOLDER.rglob("*.cypher") if path.parent.name != "parts")
    return sorted(path.relative_to(_FOLDER).with_suffix("").as_posix() for path in paths)


def saved_queries() -> dict[str, str]:
    """The examples for Neo4j Browser, by name. It takes the opening comment as the title."""
    saved = (name for name in names() if name.startswith("saved/"))
    return {name.removeprefix("saved/"): source(name) for name in saved}


def source(name: str) -> str:
    """A file's text with its comments, and with its parts in their places."""
    topic = name.partition("/")[0]

    def part(line: re.Match[str]) -> str:
        return indent(_COMMENT.sub("", source(f"{topic}/{line[2]}")), line[1])

    return _PART.sub(part, (_FOLDER / f"{name}.cypher").read_text(encoding="utf-8"))


@cache
def template(name: str) -> Template:
    return parse(name, source(name))


def parse(name: str, source: str) -> Template:
    """Split a file's text, and refuse it if what it declares and what it uses differ."""
    header = _HEADER.match(source)
    if header is None:
        raise ValueError(f"{name}.cypher must open with a comment that says what it asks")
    body = _COMMENT.sub("", source[header.end() :]).strip()
    parameters = set(_DECLARED_PARAMETER.findall(header[0]))
    blanks = {
        blank: int(example) if example.isdigit() else example
        for blank, example in _DECLARED_BLANK.findall(header[0])
    }
    differing = (parameters ^ set(_PARAMETER.findall(body))) | (
        blanks.keys() ^ set(_BLANK.findall(body))
    )
    if differing:
        raise ValueError(f"{name}.cypher must both declare and use {', '.join(sorted(differing))}")
    return Template(body, blanks)


def _as_cypher(filling: Filling) -> str:
    if isinstance(filling, int):
        return f"{filling:d}"
    if isinstance(filling, str):
        return _quote(filling)
    if not filling:
        raise ValueError("a blank needs at least one name")
    return "|".join(map(_quote, filling))


def _quote(name: str) -> str:
    # Cypher decodes backslash escapes before it looks for the closing backtick.
    if not name or "\\" in name or not name.isprintable():
        raise RequestError(
            f"{name!r} cannot name a label or a relationship type: "
            "it must be printable, not empty, and without a backslash."
        )
    return "`" + name.replace("`", "``") + "`"
