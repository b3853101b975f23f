"""import-linter keeps the passes from importing the resolver's parts. They could still get there
through `Resolver.engine`."""

import re
from pathlib import Path

import codehop_ingest

SOURCE = Path(codehop_ingest.__file__).parent


def test_only_incremental_updates_use_the_engine():
    users = {
        path.relative_to(SOURCE).parts[0]
        for path in SOURCE.rglob("*.py")
        if re.search(r"resolver\.engine\b", path.read_text("utf-8"))
    }
    assert users == {"amend"}
