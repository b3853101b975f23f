"""import-linter keeps the passes from importing the resolver's parts. They could still go around
`Resolver`, which notes what they read, and an update would then leave their rows stale."""

import re
from pathlib import Path

import codehop_ingest

SOURCE = Path(codehop_ingest.__file__).parent


def test_passes_read_other_files_through_the_resolver():
    users = {
        path.relative_to(SOURCE).parts[0]
        for path in SOURCE.rglob("*.py")
        if re.search(r"(project|resolver)\._?engine\b", path.read_text("utf-8"))
    }
    assert users == {"resolve", "tasks"}
