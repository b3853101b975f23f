"""Captions for Neo4j Browser, which breaks a line only at a space and drops what does not fit."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from codehop_queries.model.display import about
from codehop_queries.model.rows import Node
from codehop_queries.model.schema import CAPTION, LABELS

PLACE = "place"
"""Holds a node's place until its caption is made."""

_CAPTIONED = frozenset(label.name for label in LABELS.values() if CAPTION in label.properties)
_WIDTH = 12
_LINES = 5
_LONGEST_TEXT = 200
_WORD = re.compile(r"[\W_]*(?:[A-Z]+(?![a-z])|[^\W_][^\W_A-Z]*)[\W_]*|[\W_]+")


def owner_of(node: Node) -> str | None:
    return _around_name(node)[0] if node.label in _CAPTIONED else None


def places_of(namesakes: Sequence[tuple[str, str]]) -> list[list[str]]:
    """For each path and label, as much of the path as tells it from the others."""
    paths = [
        tuple(path.split("/")[: -1 if label in ("File", "Folder") else None])
        for path, label in namesakes
    ]
    return list(map(_places(set(paths)).__getitem__, paths))


def add_caption(node: Node) -> None:
    """A caption is the place, the owner and the name."""
    if node.label in _CAPTIONED:
        properties, (owner, overload) = node.properties, _around_name(node)
        place = properties.pop(PLACE, [])
        properties[CAPTION.name] = _caption(place, owner, properties["name"], overload)
        if "file" in properties:
            properties.update(about(properties))


def _around_name(node: Node) -> tuple[str, str]:
    """What a symbol's id has before and after its name: `Cart.` and `(int)`."""
    if "signature" not in node.properties:
        return "", ""
    name, local = node.properties["name"], "." + node.id.partition("::")[2]
    start = local.rfind(f".{name}", 0, len(local.partition("(")[0]) + len(name))
    owner = local[: max(start, 0)].rpartition(".")[2]
    return owner and f"{owner}.", local[start + 1 + len(name) :] if start >= 0 else ""


def _places(paths: set[tuple[str, ...]]) -> dict[tuple[str, ...], list[str]]:
    """For each path, the last part that no other has, or else its two rarest."""
    counts = Counter(part for path in paths for part in set(path))
    places = {}
    for path in paths:
        telling = [part for part in reversed(path) if counts[part] < len(paths)]
        rarest = sorted(dict.fromkeys(telling), key=counts.__getitem__)[:2]
        chosen = rarest[:1] if rarest and counts[rarest[0]] == 1 else rarest
        places[path] = sorted(chosen, key=path.index)
    return places


def _caption(place: list[str], owner: str, name: str, overload: str) -> str:
    texts = [*(part if "." in part else f"{part}/" for part in place), owner, name, overload]
    parts = [list(_lines(text[-_LONGEST_TEXT:])) for text in texts if text]
    while sum(map(len, parts)) > _LINES:
        longest = max(parts, key=len)
        del longest[-2]
        longest[-1] = "…" + longest[-1].removeprefix("…")[1 - _WIDTH :]
    return " ".join(line for part in parts for line in part)


@lru_cache(maxsize=2**16)
def _lines(text: str) -> tuple[str, ...]:
    """A text in pieces that each fit a line, broken between words where it can be."""
    if len(text) <= _WIDTH:
        return (text,)
    lines = [""]
    for word in _WORD.findall(text):
        for start in range(0, len(word), _WIDTH):
            piece = word[start : start + _WIDTH]
            if len(lines[-1]) + len(piece) > _WIDTH:
                lines.append("")
            lines[-1] += piece
    return tuple(line.strip() for line in lines)
