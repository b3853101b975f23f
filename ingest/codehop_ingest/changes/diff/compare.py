"""Lists the symbols added, deleted, renamed or modified between two versions of a file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from codehop_ingest.changes.texts import FileVersion, SymbolText
from codehop_queries.model.changes import Change

_WORD = re.compile(r"[\w$]+")
_FILE = ""


def compare(old: FileVersion | None, new: FileVersion | None) -> list[Change]:
    """Both ids of what was renamed or moved are given, since the graph may hold either."""
    if old is None or new is None:
        only, change = (old, "deleted") if old else (new, "added")
        return [_change(symbol, change) for symbol in only.symbols.values()] if only else []
    moved = old.path != new.path
    gone = {key: symbol for key, symbol in old.symbols.items() if moved or key not in new.symbols}
    come = {key: symbol for key, symbol in new.symbols.items() if moved or key not in old.symbols}
    changes = [] if moved else list(_modified(old, new))
    for before, after in _renames(gone, come):
        changes.append(_change(gone[before], "renamed", counterpart=come[after].node.id))
        changes.append(_change(come.pop(after), "added", counterpart=gone.pop(before).node.id))
    changes += [_change(symbol, "deleted") for symbol in gone.values()]
    return changes + [_change(symbol, "added") for symbol in come.values()]


def _change(
    symbol: SymbolText, change: str, detail: str = "", counterpart: str | None = None
) -> Change:
    return Change(symbol.node, symbol.parent, change, detail, counterpart)


def _modified(old: FileVersion, new: FileVersion) -> Iterator[Change]:
    names = old.imports.keys() | new.imports.keys()
    rebound = {name for name in names if old.imports.get(name) != new.imports.get(name)}
    before, after = (Counter(version.symbols[_FILE].lines) for version in (old, new))
    in_top_level = _words((before - after) + (after - before))
    old_fields, new_fields = _fields(old, new), _fields(new, old)
    for key, symbol in new.symbols.items():
        if key == _FILE:
            yield from _of_file(old, new, rebound)
        elif key not in old.symbols:
            continue
        elif symbol.lines != old.symbols[key].lines:
            yield _change(symbol, "modified", _what_differs(old.symbols[key], symbol))
        elif symbol.count != old.symbols[key].count:
            yield _change(symbol, "modified", "its value shifts")
        elif old_fields.get(symbol.node.id) != new_fields.get(symbol.node.id):
            yield _change(symbol, "modified", "the order of its fields")
        elif used := "*" in rebound or rebound & _words(symbol.lines):
            name = "*" if used is True else min(used)
            yield _change(symbol, "modified", f"uses the changed import of {name}")
        elif symbol.name in in_top_level and _is_global(symbol, new):
            yield _change(symbol, "modified", "named in changed top-level code")


def _is_global(symbol: SymbolText, version: FileVersion) -> bool:
    return symbol.node.label == "Variable" and symbol.parent == version.path


def _fields(version: FileVersion, other: FileVersion) -> dict[str | None, list[str]]:
    """Each type's fields that both versions have, in order, less those that a method defines."""
    fields = defaultdict(list)
    method_end = 0
    for key, symbol in sorted(version.symbols.items(), key=lambda each: _start(each[1])):
        label = symbol.node.label
        if label == "Method":
            method_end = max(method_end, symbol.node.properties["end_line"])
        elif label == "Variable" and _start(symbol) > method_end and key in other.symbols:
            fields[symbol.parent].append(key)
    return {holder: keys for holder, keys in fields.items() if len(keys) > 1}


def _start(symbol: SymbolText) -> int:
    return int(symbol.node.properties["line"] or 0)


def _of_file(old: FileVersion, new: FileVersion, rebound: set[str]) -> Iterator[Change]:
    """Another file can depend on an import that goes or changes, but hardly on one that comes."""
    file = new.symbols[_FILE]
    if file.lines != old.symbols[_FILE].lines:
        yield _change(file, "modified", "top-level code")
    elif rebound & (old.imports.keys() | {"*"}) or old.import_words - new.import_words:
        yield _change(file, "modified", "imports")
    elif rebound or new.import_words != old.import_words:
        is_for_effect = not rebound
        yield Change(file.node, None, "modified", "imports added", spreads=is_for_effect)


def _what_differs(old: SymbolText, new: SymbolText) -> str:
    if not new.is_function:
        return ""
    same = old.node.properties["signature"] == new.node.properties["signature"]
    if not same:
        return "signature"
    return "" if old.decorators == new.decorators else "decorators"


def _renames(gone: dict[str, SymbolText], come: dict[str, SymbolText]) -> list[tuple[str, str]]:
    """Pairs of keys: the same in a moved file, or else with the same text but for the name."""
    pairs = [(key, key) for key in gone if key in come]
    unpaired = {_shape(symbol): key for key, symbol in reversed(come.items()) if key not in gone}
    for key, symbol in gone.items():
        if key not in come and (other := unpaired.pop(_shape(symbol), None)):
            pairs.append((key, other))
    return pairs


def _shape(symbol: SymbolText) -> tuple[str, str]:
    text = "\n".join(symbol.lines)
    return symbol.node.label, re.sub(rf"(?<![\w$]){re.escape(symbol.name)}(?![\w$])", "", text)


def _words(lines: Iterable[str]) -> set[str]:
    return {word for line in lines for word in _WORD.findall(line)}
