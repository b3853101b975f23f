"""Which stored states no longer hold. The builder then finds their transitions by the rules again.

Three things can outdate a state: an update, an edge that a link or an analyst adds or removes, and
a symbol that only the diff has.
"""

import posixpath
from collections.abc import Collection, Iterable, Iterator

from codehop_queries.db.view import View
from codehop_queries.impact.outline import Outline
from codehop_queries.impact.tables import LOCAL_TABLES, NODE_LINES, Tables
from codehop_queries.model.runtime import Item

_UNRESOLVED = "unresolved:"


def update(outline: Outline, files: Collection[str], tables: Tables) -> set[Item]:
    """Take in the rows of some files that have kept their shapes. It returns the stale items."""
    names = outline.external_names()
    for name in LOCAL_TABLES:
        kept = [row for row in outline.tables[name] if row[0] not in files]
        outline.tables[name] = kept + tables[name]
    names ^= outline.external_names()
    stale = {item for item in outline.by_id.values() if item.owner and item.name in names}
    for row in tables["nodes"]:
        item = outline.by_key[row[1]]
        item.line, item.first_line, item.end_line, item.main_line = row[NODE_LINES]
        stale.add(item)
    return stale


def with_other_uses(
    view: View, outline: Outline, nodes: Collection[int | str], files: Collection[str]
) -> Iterator[Item]:
    """The stale items, given the nodes whose checksums differ and the files that were updated."""
    numbers = [node for node in nodes if isinstance(node, int)]
    ids = view.run("impact/stale", numbers=numbers, files=list(files))[0]["ids"]
    ids += [node for node in nodes if isinstance(node, str)]
    names = {id.removeprefix(_UNRESOLVED) for id in ids if id.startswith(_UNRESOLVED)}
    used = {outline.by_id[id] for id in ids if id in outline.by_id}
    yield from used
    members = {item.name for item in used if item.owner}
    for item in outline.by_id.values():
        may_hide = item.name in members and item.kind == "variable"
        if item.name in names or (may_hide and not used.isdisjoint(outline.hidden_by(item))):
            yield item
    # A subtype in another project can join two types, and so widen a call's receivers.
    for cls in (item for item in used if item.is_type and view.linked):
        yield from (member for each in outline.with_supertypes(cls) for member in each.children)


def around_added(outline: Outline) -> Iterator[Item]:
    """The items that hold, inherit or load one that was added to the outline."""
    for item in outline.added:
        holders = outline.with_subtypes(item.owner) if item.owner else [item]
        yield from with_holders(holders)
    folders = {
        folder for item in outline.added if item.kind == "file" for folder in _above(item.id)
    }
    for file in outline.files.values() if folders else ():
        if posixpath.dirname(file.id) in folders and outline.loaded_with(file):
            hooks = file.runtime.testing.folder_hooks
            yield file
            yield from (each for each in file.children if hooks and hooks.fullmatch(each.name))


def with_holders(items: Iterable[Item]) -> Iterator[Item]:
    """The items, and all the symbols and files around them."""
    for item in items:
        yield item
        while item.parent:
            yield (item := item.parent)


def _above(path: str) -> Iterator[str]:
    while path:
        yield (path := posixpath.dirname(path))
