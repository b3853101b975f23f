"""Says which symbols differ between two versions of a file, by id and not by line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from codehop_ingest.changes.diff.versions import Piece, Version
from codehop_queries.model.changes import Change

_WORD = re.compile(r"[\w$]+")
_FILE = ""


def compare(old: Version | None, new: Version | None) -> list[Change]:
    """Both ids of what was renamed or moved are given, since the graph may hold either."""
    if old is None or new is None:
        only, change = (old, "deleted") if old else (new, "added")
        return [_change(piece, change) for piece in only.pieces.values()] if only else []
    moved = old.path != new.path
    gone = {key: piece for key, piece in old.pieces.items() if moved or key not in new.pieces}
    come = {key: piece for key, piece in new.pieces.items() if moved or key not in old.pieces}
    changes = [] if moved else list(_modified(old, new))
    for before, after in _renames(gone, come):
        changes.append(_change(gone[before], "renamed", counterpart=come[after].node.id))
        changes.append(_change(come.pop(after), "added", counterpart=gone.pop(before).node.id))
    changes += [_change(piece, "deleted") for piece in gone.values()]
    return changes + [_change(piece, "added") for piece in come.values()]


def _change(piece: Piece, change: str, detail: str = "", counterpart: str | None = None) -> Change:
    return Change(piece.node, piece.parent, change, detail, counterpart)


def _modified(old: Version, new: Version) -> Iterator[Change]:
    names = old.imports.keys() | new.imports.keys()
    rebound = {name for name in names if old.imports.get(name) != new.imports.get(name)}
    before, after = (Counter(version.pieces[_FILE].lines) for version in (old, new))
    in_top_level = _words((before - after) + (after - before))
    old_fields, new_fields = _fields(old, new), _fields(new, old)
    for key, piece in new.pieces.items():
        if key == _FILE:
            yield from _of_file(old, new, rebound)
        elif key not in old.pieces:
            continue
        elif piece.lines != old.pieces[key].lines:
            yield _change(piece, "modified", _what_differs(old.pieces[key], piece))
        elif piece.count != old.pieces[key].count:
            yield _change(piece, "modified", "its value shifts")
        elif old_fields.get(piece.node.id) != new_fields.get(piece.node.id):
            yield _change(piece, "modified", "the order of its fields")
        elif used := "*" in rebound or rebound & _words(piece.lines):
            name = "*" if used is True else min(used)
            yield _change(piece, "modified", f"uses the changed import of {name}")
        elif (piece.node.label, piece.parent) == (
            "Variable",
            new.path,
        ) and piece.name in in_top_level:
            yield _change(piece, "modified", "named in changed top-level code")


def _fields(version: Version, other: Version) -> dict[str | None, list[str]]:
    """Each type's fields that both versions have, in order, less those that a method defines."""
    fields = defaultdict(list)
    method_end = 0
    for key, piece in sorted(version.pieces.items(), key=lambda each: _start(each[1])):
        if piece.node.label == "Method":
            method_end = max(method_end, piece.node.properties["end_line"])
        elif piece.node.label == "Variable" and _start(piece) > method_end and key in other.pieces:
            fields[piece.parent].append(key)
    return {holder: keys for holder, keys in fields.items() if len(keys) > 1}


def _start(piece: Piece) -> int:
    return int(piece.node.properties["line"] or 0)


def _of_file(old: Version, new: Version, rebound: set[str]) -> Iterator[Change]:
    """Another file can depend on an import that goes or changes, but hardly on one that comes."""
    file = new.pieces[_FILE]
    if file.lines != old.pieces[_FILE].lines:
        yield _change(file, "modified", "top-level code")
    elif rebound & (old.imports.keys() | {"*"}) or old.import_words - new.import_words:
        yield _change(file, "modified", "imports")
    elif rebound or new.import_words != old.import_words:
        is_for_effect = not rebound
        yield Change(file.node, None, "modified", "imports added", spreads=is_for_effect)


def _what_differs(old: Piece, new: Piece) -> str:
    if new.node.label not in ("Function", "Method"):
        return ""
    same = old.node.properties["signature"] == new.node.properties["signature"]
    return "" if same else "signature"


def _renames(gone: dict[str, Piece], come: dict[str, Piece]) -> list[tuple[str, str]]:
    """Pairs of keys: the same in a moved file, or else with the same text but for the name."""
    pairs = [(key, key) for key in gone if key in come]
    unpaired = {_shape(piece): key for key, piece in reversed(come.items()) if key not in gone}
    for key, piece in gone.items():
        if key not in come and (other := unpaired.pop(_shape(piece), None)):
            pairs.append((key, other))
    return pairs


def _shape(piece: Piece) -> tuple[str, str]:
    text = "\n".join(piece.lines)
    return piece.node.label, re.sub(rf"(?<![\w$]){re.escape(piece.name)}(?![\w$])", "", text)


def _words(lines: Iterable[str]) -> set[str]:
    return {word for line in lines for word in _WORD.findall(line)}
