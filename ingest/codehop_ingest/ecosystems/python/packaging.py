"""What a Python project publishes: the modules under a pyproject.toml, setup.cfg or setup.py."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from posixpath import basename, dirname, splitext

from codehop_ingest.crossrepo.spec import Packaging, PublishedModule, key_matching
from codehop_ingest.language import Location
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.languages.python.manifests import PROJECT_FILES, read_manifest, requirements
from codehop_ingest.resolve import Heading, Program

_key = key_matching(r"[^.(\[]*")
_COMMON_NAMES = frozenset({
    "api", "app", "apps", "benchmarks", "bin", "common", "config", "core", "doc", "docs", "example",
    "examples", "lib", "main", "migrations", "models", "scripts", "settings", "src", "tasks",
    "test", "tests", "tools", "util", "utils",
})  # fmt: skip


def _modules(
    program: Program, files: Sequence[Heading], manifests: Mapping[str, str]
) -> Iterator[PublishedModule]:
    names: dict[str, set[str]] = {}
    for path, text in manifests.items():
        if basename(path) in PROJECT_FILES:
            own = read_manifest(path, text).names
            names.setdefault(dirname(path), set()).update(map(_normal, own))
    for path in (each.path for each in files):
        home, module = nearest_folder(path, names), program.modules.name_of(path)
        if home is None or not module or path.endswith("/setup.py"):
            continue
        top, distributions = _key(module), tuple(sorted(names[home]))
        is_init = splitext(basename(path))[0] == "__init__"
        is_common = top in _COMMON_NAMES or (top == module and not is_init)
        key = dirname(path) if is_init else splitext(path)[0]
        location = Location(module, (path,), key=key)
        yield PublishedModule(
            module, location, distributions, is_common and _normal(top) not in distributions
        )


def _requires(manifests: Mapping[str, str]) -> Iterator[str]:
    return (_normal(name) for each in manifests.items() for name in requirements(*each))


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


PACKAGING = Packaging(
    _modules,
    _key,
    sys.stdlib_module_names.__contains__,
    _requires,
    awaitables=("Awaitable", "Coroutine"),
    entering=("__enter__", "__aenter__"),
)
