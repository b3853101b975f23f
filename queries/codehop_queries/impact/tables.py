"""Reads what the rules need to know of a whole project, as tables whose rows belong to files.

The tables are stored with the states. So all that a rule reads must be an item, its relatives in
the outline, one of its own `uses`, or the `survey` that is made of the tables: `stale` knows when
those have changed, and nothing else.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from codehop_queries.db.overlap import at_once
from codehop_queries.db.view import View
from codehop_queries.model.runtime import RuntimeModel, Runtimes

Tables = dict[str, list[list[Any]]]
"""By a column's name in the statements that `read_tables` runs. A row begins with its file."""

LOADER, CLIENT, LAUNCHER, ON_LOADED, MIGRATOR, CONTAINER = range(6)
"""The patterns in the table `calls`."""


def read_tables(view: View, runtimes: Runtimes, files: Sequence[str]) -> Tables:
    """The rows of some files."""
    pattern = partial(in_any_language, runtimes)
    loader, client = pattern(lambda e: e.module_loaders), pattern(lambda e: e.test_clients)
    packages = (
        name
        for each in runtimes.values()
        for name in (*each.testing.fixture_packages, *each.folder_loaders, *each.browser_drivers)
    )
    statements: dict[str, dict[str, object]] = {
        "outline": {
            "details": {language: list(each.details) for language, each in runtimes.items()},
            "numbered": {name: each.auto_numbered or None for name, each in runtimes.items()},
        },
        "external": {
            "patterns": [
                loader,
                f".*{client}.*",
                pattern(lambda each: each.launchers),
                rf"{loader}\(\)\.\w+",
                pattern(lambda each: each.migrators),
                pattern(lambda each: each.containers),
            ],
            "packages": sorted({f"package:{name}" for name in packages}),
        },
        "registries": {},
        "preprocessor": {
            "languages": [name for name, each in runtimes.items() if each.has_preprocessor],
            "unread": "package:" + pattern(lambda each: each.unread_includes),
        },
    }
    fetches = [
        partial(view.run, f"impact/{name}", files=files, **parameters)
        for name, parameters in statements.items()
    ]
    return {name: rows for (row,) in at_once(fetches, len(files)) for name, rows in row.items()}


def in_any_language(runtimes: Runtimes, pattern_of: Callable[[RuntimeModel], str]) -> str:
    """One pattern from every language's, since libraries borrow each other's names."""
    patterns = dict.fromkeys(map(pattern_of, runtimes.values()))
    return f"({'|'.join(filter(None, patterns))})"
