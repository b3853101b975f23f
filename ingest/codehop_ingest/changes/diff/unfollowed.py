"""Says what kind of change each one is that no edge will lead from, for `impact` to widen by."""

import re
from posixpath import dirname

from codehop_ingest.changes.texts import FileVersion, SymbolText
from codehop_ingest.discover.kinds import is_source
from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_ingest.languages import is_manifest, sets_dependencies
from codehop_queries.model.changes import Changes

OUTSIDE = "outside the project"
NO_SUBMODULE = "submodule with no earlier version at hand"
_TEXT = re.compile(r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?""")
_CONSTANT = re.compile(r"""=\s*+(-?[\d._]++|""|[Tt]rue|[Ff]alse|None|null)\s*+(?=[;,)#]|//|$)""")
_COMPUTES = re.compile(r"[=(@]|\bextends\b")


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
    if new.refusal and not (old and old.refusal):
        return f"it has a {new.refusal}"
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


def evaluated_on_load(old: FileVersion | None, new: FileVersion | None) -> str | None:
    """The name of a symbol whose new definition is computed, and so may fail, as the file loads."""
    runtime = new and RUNTIMES.get(new.symbols[""].node.properties["language"])
    if not (new and runtime):
        return None
    functions = [each.node.properties for each in new.symbols.values() if each.is_function]
    in_bodies = {n for each in functions for n in range(each["line"] + 1, each["end_line"] + 1)}
    in_head = runtime.testing.evaluated_in_head
    for key, symbol in new.symbols.items():
        if (
            symbol.node.label in ("File", "Interface")
            or symbol.node.properties["line"] in in_bodies
        ):
            continue
        before = _definition(old.symbols[key]) if old and key in old.symbols else ()
        for line in set(_definition(symbol)).difference(before):
            if symbol.node.label == "Variable" and len(symbol.lines) > 1:
                return symbol.name
            code = _CONSTANT.sub("", _TEXT.sub('""', line))
            is_head = symbol.is_function and not code.lstrip().startswith("@")
            if (in_head and re.search(in_head, code)) or (not is_head and _COMPUTES.search(code)):
                return symbol.name
    return None


def _definition(symbol: SymbolText) -> tuple[str, ...]:
    """Its lines, less a function's body."""
    if not symbol.is_function:
        return symbol.lines
    return *symbol.decorators, symbol.node.properties["signature"]
