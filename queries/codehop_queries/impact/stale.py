"""Which stored states no longer hold. The builder then finds their transitions by the rules again.

Three things can outdate a state: an update, an edge that a link or an analyst adds or removes, and
a symbol that only the diff has. Each function here answers for some of what the rules read.
"""

import posixpath
from collections.abc import Collection, Iterable, Iterator

from codehop_queries.db.view import View
from codehop_queries.impact.basis import differing
from codehop_queries.impact.drift import Drift
from codehop_queries.impact.outline import Outline, Placed
from codehop_queries.impact.survey import shape_of
from codehop_queries.impact.tables import Tables
from codehop_queries.model.runtime import Item

_UNRESOLVED = "unresolved:"


def after_update(outline: Outline, drift: Drift) -> Iterator[Item]:
    """The items whose own fields, relatives or rows have changed, whatever uses them."""
    if not drift.files:
        return
    reshaped = differing(_shapes(drift.old_items), _shapes(drift.new_items))
    changed = [item for item, _ in (*drift.old_items, *drift.new_items) if item.id in reshaped]
    yield from with_holders(item for item, _ in drift.new_items)
    yield from _of_changed_families(outline, drift, changed)
    yield from _of_changed_names(outline, drift, changed)
    yield from _loaded_with(outline, (item.id for item in changed if item.kind == "file"))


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
    """The items that hold or load one that was added to the outline."""
    yield from with_holders(outline.added)
    yield from _loaded_with(outline, (item.id for item in outline.added if item.kind == "file"))


def with_holders(items: Iterable[Item]) -> Iterator[Item]:
    """The items, and all the symbols and files around them."""
    for item in items:
        yield item
        while item.parent:
            yield (item := item.parent)


def _shapes(items: Iterable[Placed]) -> dict[str, object]:
    return {item.id: (shape_of(item), parent) for item, parent in items}


def _of_changed_families(outline: Outline, drift: Drift, changed: list[Item]) -> Iterator[Item]:
    """The members of each type that shares a subtype with one that changed, or that used to."""
    old, new = (
        {row[1]: row[2] for row in t["bases"]} for t in (drift.old_tables, drift.new_tables)
    )
    types = differing(old, new) | {item.id for item in changed if item.is_type}
    family: set[Item] = set()
    for cls in filter(None, map(outline.by_id.get, types)):
        family |= outline.related_types(cls)
    for base in filter(None, (outline.by_id.get(base) for id in types for base in old.get(id, ()))):
        family.update(outline.with_supertypes(base))
    return (member for cls in family for member in cls.children)


def _of_changed_names(outline: Outline, drift: Drift, changed: list[Item]) -> Iterator[Item]:
    """The fields that may hide a member that changed, and what the survey is asked of by name."""
    hidden = {item.name for item in changed}
    on_loaded = {row[2] for each in (drift.old_tables, drift.new_tables) for row in each["calls"]}
    elsewhere = {"names": [row for row in outline.tables["names"] if row[0] not in drift.files]}
    external = (_names(drift.old_tables) ^ _names(drift.new_tables)) - _names(elsewhere)
    names = hidden | on_loaded | external
    for item in (each for each in outline.stored if each.name in names):
        is_hider = item.kind == "variable" and item.name in hidden
        if item.name in on_loaded or (item.owner and (is_hider or item.name in external)):
            yield item


def _names(tables: Tables) -> set[str]:
    return {name for _, names in tables["names"] for name in names}


def _loaded_with(outline: Outline, paths: Iterable[str]) -> Iterator[Item]:
    """The files that some paths may load without importing them, and the hooks in those."""
    folders = {folder for path in paths for folder in _above(path)}
    for file in outline.files.values() if folders else ():
        (folder, name), testing = posixpath.split(file.id), file.runtime.testing
        if folder in folders and (name in testing.config_files or outline.loaded_with(file)):
            hooks = testing.folder_hooks
            yield file
            yield from (each for each in file.children if hooks and hooks.fullmatch(each.name))


def _above(path: str) -> Iterator[str]:
    while path:
        yield (path := posixpath.dirname(path))
