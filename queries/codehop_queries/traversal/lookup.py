"""Finds the one node that a user's text names, or says why there is not exactly one."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from codehop_queries.db.statements import statement
from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import own_labels
from codehop_queries.errors import RequestError, similar_names
from codehop_queries.model.options import check_name
from codehop_queries.model.schema import ID_SUFFIX, Symbol
from codehop_queries.traversal.symbols import AmbiguousSymbol, UnknownSymbol, as_symbol, describe

_SUGGESTIONS = 5
_QUALIFIED = re.compile(r"\[(.+?)\] ?(.+)", re.DOTALL)
_PLACE = re.compile(r"(.+?):(\d{1,18})(?::\d+)?:?", re.DOTALL)  # Compilers add a column.


@dataclass(frozen=True)
class Found:
    """A node. `key` is its element id, which holds only within one guarded read."""

    key: str
    node: dict[str, Any]

    @property
    def symbol(self) -> Symbol:
        return as_symbol(self.node)

    @property
    def id(self) -> str:
        return str(self.node["id"])

    @property
    def kind(self) -> str:
        return str(self.node["kind"])

    @property
    def is_test(self) -> bool:
        return self.node.get("is_test") is True

    @property
    def is_own(self) -> bool:
        """Whether a team added the node, and not the indexer."""
        return bool(self.node.get("is_own"))

    @property
    def indexed(self) -> list[dict[str, Any]]:
        """The node, unless it is a team's own, which no source spells."""
        return [] if self.is_own else [self.node]

    @property
    def dotted_names(self) -> list[str]:
        names = [self.node.get("qualified_name"), *(self.node.get("aliases") or ())]
        return [name for name in names if name]

    @property
    def local_name(self) -> str:
        """The dotted name within its file, as the id spells it."""
        return self.id.removeprefix(f"{self.node['file']}::")


def find(view: View, text: str) -> Found:
    """The node named by an id, a path, a bare or dotted name, `path::name` or `path:line`."""
    check_name("symbol", text)
    matches = next(filter(None, _interpretations(view, text)), [])
    if not matches and text != text.strip():
        return find(view, text.strip())
    if not matches:
        raise UnknownSymbol(text, view.name, _suggestions(view, text))
    if len(matches) > 1:
        matches = _classes_or_constructors(view, text, matches)
    if len(matches) > 1:
        matches.sort(key=lambda match: (match.is_test, match.id))
        raise AmbiguousSymbol(text, [match.symbol for match in matches])
    return matches[0]


def find_even_deleted(view: View, text: str) -> Found:
    """As `find`, but what a branch's view lacks is sought in the team's project."""
    try:
        return find(view, text)
    except UnknownSymbol:
        if base := view.of_base:
            with suppress(UnknownSymbol):
                return find(base, text)
        raise


def find_linked(view: View, text: str) -> Found:
    """`[project] symbol`; or a symbol of this project, or else of the one linked that has it."""
    check_name("symbol", text)
    views = {view.name: view, **view.linked}
    if (qualified := _QUALIFIED.fullmatch(text)) and qualified[1] in views:
        return find(views[qualified[1]], qualified[2])
    try:
        return find(view, text)
    except UnknownSymbol:
        found = _elsewhere(view, text)
        if not found:
            raise
    if len(found) > 1:
        choices = ", ".join(repr(f"[{each.symbol['project']}] {each.id}") for each in found)
        raise RequestError(f"{text!r} is in several linked projects. Name one of {choices}.")
    return found[0]


def _elsewhere(view: View, text: str) -> list[Found]:
    found = []
    for other in view.linked.values():
        with suppress(UnknownSymbol):
            found.append(find(other, text))
    return found


def constructors_of(view: View, found: Found) -> list[Found]:
    """The constructors that a class declares. Any other node has none."""
    return _select(view, "lookup/constructors", key=found.key) if found.kind == "class" else []


def _classes_or_constructors(view: View, text: str, matches: list[Found]) -> list[Found]:
    """Where constructors bear their class's name, `Cart` is the class, and `Cart.Cart` they."""
    methods = {match.key for match in matches if match.kind == "method"}
    names = re.split(r"\.|::", text)
    is_doubled = len(names) > 1 and names[-1] == names[-2]
    unmeant: set[str] = set()
    for match in matches if methods else ():
        if own := methods.intersection(each.key for each in constructors_of(view, match)):
            unmeant |= {match.key} if is_doubled else own
    return [match for match in matches if match.key not in unmeant]


def _interpretations(view: View, text: str) -> Iterator[list[Found]]:
    """The matches under each way of reading the text, the most exact way first."""
    # An id needs none of the nodes of its name, of which `__init__` has thousands.
    names = [text, _last_name(text)]
    near = _select(view, "lookup/matching", text=text, names=[] if "::" in text else names)
    yield [match for match in near if match.id == text]
    if "::" in text:
        path, local_name = text.split("::", 1)
        yield from _by_local_name(_in_files(view, path), local_name.replace("::", "."))
        near = _select(view, "lookup/matching", text=text, names=names)
    if place := _PLACE.fullmatch(text):
        yield _at_line(_in_files(view, place[1]), int(place[2]))

    symbols = [match for match in near if match.kind not in ("file", "package")]
    owner = text.rpartition(".")[0]
    yield [match for match in symbols if text in match.dotted_names]
    if owner:
        yield [match for match in near if text in match.dotted_names]
        yield _select(view, "lookup/aliased", module=owner, alias=text)
    yield [match for match in symbols if _has_suffix(match, text)]
    yield [match for match in near if text in match.dotted_names]
    yield _files(view, text)
    if owner:
        yield _members(view, owner, symbols)
    yield [match for match in near if match.node["name"] == text]
    yield _own_nodes(view, text)
    if "::" in text:  # A qualified name as a user may type it: `crate::cart::Cart::total`.
        yield from _interpretations(view, text.removeprefix("crate::").replace("::", "."))


def _select(view: View, query: str, **parameters: Any) -> list[Found]:
    return [Found(row["key"], row["node"]) for row in view.run(query, **parameters)]


def _last_name(text: str) -> str:
    return re.split(r"[.:]", ID_SUFFIX.sub("", text))[-1]


def _has_suffix(match: Found, text: str) -> bool:
    names = (*match.dotted_names, match.local_name, ID_SUFFIX.sub("", match.local_name))
    return any(f".{name}".endswith(f".{text}") for name in names)


def _by_local_name(nodes: Sequence[Found], local_name: str) -> Iterator[list[Found]]:
    symbols = [node for node in nodes if node.kind != "file"]
    yield [node for node in symbols if node.local_name == local_name]
    yield [node for node in symbols if ID_SUFFIX.sub("", node.local_name) == local_name]
    yield [node for node in symbols if _has_suffix(node, local_name)]


def _members(view: View, owner: str, symbols: Sequence[Found]) -> list[Found]:
    """Those of the symbols that belong to a class which is re-exported as `owner`."""
    near = _select(view, "lookup/matching", text=owner, names=[_last_name(owner)])
    owners = {match.id for match in near if owner in match.dotted_names}
    return [symbol for symbol in symbols if symbol.id.rpartition(".")[0] in owners]


def _files(view: View, path: str) -> list[Found]:
    """The file at a path from the project's root, or else those whose paths end with it."""
    found = _files_at(view, path.replace("\\", "/"))
    # A backslash is Windows's slash, unless it is part of a name.
    return found if found or "\\" not in path else _files_at(view, path)


def _files_at(view: View, path: str) -> list[Found]:
    path = posixpath.normpath(path)
    if view.project.root:
        path = path.removeprefix(view.project.root.replace("\\", "/") + "/")
    near = _select(view, "lookup/matching", text=path, names=[posixpath.basename(path)])
    files = [match for match in near if match.kind == "file"]
    exact = [file for file in files if file.id == path]
    return exact or [file for file in files if file.id.endswith(f"/{path}")]


def _in_files(view: View, path: str) -> list[Found]:
    return _select(view, "lookup/in_files", files=[file.id for file in _files(view, path)])


def _at_line(nodes: Sequence[Found], line: int) -> list[Found]:
    """The innermost node around the line, in each file."""
    around: dict[str, list[Found]] = {}
    for each in nodes:
        first = each.node["first_line"] or each.node["line"] or 0  # Decorators come before `line`.
        if first <= line <= (each.node["end_line"] or 0):
            around.setdefault(each.node["file"], []).append(each)
    files = [each for each in nodes if each.kind == "file"]
    if len(files) == 1 and not around:
        raise RequestError(
            f"{files[0].id!r} has no line {line}: it was indexed with "
            f"{files[0].node['end_line']} lines. If it has changed, index again."
        )
    return [_innermost(found) for found in around.values()]


def _innermost(around: list[Found]) -> Found:
    # A field that a method assigns is defined on that line, but the code there is the method's.
    if any(each.kind in ("function", "method") for each in around):
        around = [each for each in around if each.kind != "variable"]
    return max(
        around, key=lambda each: (each.node["line"], -each.node["end_line"], len(each.id), each.id)
    )


def _own_nodes(view: View, text: str) -> list[Found]:
    labels = own_labels(view)
    rows = view.run(statement("lookup/own", labels=labels), text=text) if labels else []
    symbols = describe(view, (row["key"] for row in rows))
    return [Found(key, {**symbol, "is_own": True}) for key, symbol in symbols.items()]


def _suggestions(view: View, text: str) -> list[Symbol]:
    from rapidfuzz import fuzz

    place = _PLACE.fullmatch(text)
    text = place[1] if place else text
    names = view.run("lookup/names")[0]["names"]
    likeness = similar_names(_meant_name(text, names), names, cutoff=70)

    def distance(match: Found) -> tuple[float, bool, float, str]:
        whole = max(
            fuzz.ratio(text, name) for name in (match.id, match.local_name, *match.dotted_names)
        )
        return -likeness.get(match.node["name"], 0), match.is_test, -whole, match.id

    near = _select(view, "lookup/matching", text=text, names=list(likeness))
    return [match.symbol for match in sorted(near, key=distance)[:_SUGGESTIONS]]


def _meant_name(text: str, names: Sequence[str]) -> str:
    """The bare name that was meant: a file's where the text ends as files' names do."""
    if "::" not in text and "." in text:
        extension = "." + text.rpartition(".")[2]
        if any(name.endswith(extension) for name in names):
            return posixpath.basename(text)
    return _last_name(text)
