"""Says what kind of change each one is that no edge will lead from, for `impact` to widen by."""

import re
from posixpath import dirname

from codehop_ingest.changes.diff.versions import FileVersion
from codehop_ingest.discover.kinds import is_source
from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_ingest.languages import is_manifest, sets_dependencies
from codehop_queries.model.changes import Changes

OUTSIDE = "outside the project"
NO_SUBMODULE = "submodule with no earlier version at hand"


def sort_files(changes: Changes, prefix: str) -> None:
    """Fill in `manifests`, `data` and `elsewhere`. `prefix` leads to the project's folder."""
    for path, reason in changes.unmapped:
        if reason == OUTSIDE:
            if not is_workspace_file(path, prefix):
                changes.elsewhere.append(path)
        elif is_manifest(path) or sets_dependencies(path):
            changes.manifests.append(path)
        elif not is_source(path) and reason != NO_SUBMODULE:
            changes.data.append(path)
    sources = {each.node.properties["file"] for each in changes.symbols} | changes.lines.keys()
    changes.manifests += sorted(filter(is_manifest, sources))


def is_workspace_file(path: str, prefix: str) -> bool:
    """Whether a path from the repository's top is a manifest or lock file above the project."""
    is_above = f"/{prefix}".startswith(f"/{dirname(path)}/".replace("//", "/"))
    is_outside = not path.startswith(prefix)
    return is_above and is_outside and (is_manifest(path) or sets_dependencies(path))


def why_loading_differs(old: FileVersion | None, new: FileVersion | None) -> str | None:
    """Why a file may now fail, or do something else, as it loads."""
    if new is None:
        return None
    if new.problems and new.problems != (old.problems if old else []):
        return f"it has a {new.problems[0]}"
    runtime = RUNTIMES.get(new.symbols[""].node.properties["language"])
    if old is None or runtime is None:
        return None
    words = {w for each in new.symbols.values() for w in re.findall(r"\w+", "\n".join(each.lines))}
    for name, targets in sorted(new.imports.items()):
        may_be_refused = runtime.testing.is_compiled and name not in words
        for target in sorted(targets - old.imports.get(name, set())):
            if may_be_refused or not runtime.testing.is_inert_import(target):
                return f"its new import of {name} may fail or run code"
    return None
