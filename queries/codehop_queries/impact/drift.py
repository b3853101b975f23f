"""Brings a stored outline up to date, by reading again only the files that have changed."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from operator import itemgetter

from codehop_queries.db.view import View
from codehop_queries.impact.outline import Outline, Placed, placed_items
from codehop_queries.impact.tables import Tables, read_tables
from codehop_queries.model.runtime import Runtimes


@dataclass
class Drift:
    """The files that were read again, with their items and their other rows before and now."""

    files: set[str]
    old_items: list[Placed]
    new_items: list[Placed]
    old_tables: Tables
    new_tables: Tables


def updated_outline(
    view: View, runtimes: Runtimes, items: list[Placed], tables: Tables, changed: set[str]
) -> tuple[Outline, Drift]:
    """The outline that the graph now has, from an earlier one's parts and the changed files."""
    if not changed:
        return Outline(view.name, runtimes, items, tables), Drift(set(), [], [], {}, {})
    new_tables = read_tables(view, runtimes, sorted(changed))
    around = _files_around(view, items, placed_items(new_tables), changed)
    for name, rows in read_tables(view, runtimes, sorted(around)).items() if around else ():
        new_tables[name] += rows
    files, new_items = changed | around, placed_items(new_tables)
    del new_tables["nodes"]
    old_items = [each for each in items if each[0].file in files]
    old_tables = {name: [row for row in rows if row[0] in files] for name, rows in tables.items()}
    merged = {
        name: [*(row for row in rows if row[0] not in files), *new_tables[name]]
        for name, rows in tables.items()
    }
    kept = [each for each in items if each[0].file not in files]
    outline = Outline(view.name, runtimes, sorted(kept + new_items, key=lambda e: e[0].id), merged)
    return outline, Drift(files, old_items, new_items, old_tables, new_tables)


def _files_around(
    view: View, items: Collection[Placed], new_items: Iterable[Placed], changed: set[str]
) -> set[str]:
    """Those that are as good as changed. In Go, a method may lie in another file than its type."""
    old = {item.id: (item.key, item.kind) for item, _ in items if item.file in changed}
    new = map(itemgetter(0), new_items)
    keys = [item.key for item in new if old.get(item.id) != (item.key, item.kind)]
    (row,) = view.run("impact/around", files=sorted(changed), keys=keys)
    return {*row["files"], *(item.file for item, parent in items if parent in old)} - changed
