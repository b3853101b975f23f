"""Go: each package under the module path that go.mod gives."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from posixpath import basename, dirname

from codehop_ingest.crossrepo.packaging import Packaging, Published
from codehop_ingest.languages.go.manifests import read_manifest
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.resolve import Program

_KEY = re.compile(r"(.*/)?[^.(\[]*")
_STANDARD = frozenset({
    "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "database",
    "debug", "embed", "encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image",
    "index", "io", "iter", "log", "maps", "math", "mime", "net", "os", "path", "plugin", "reflect",
    "regexp", "runtime", "slices", "sort", "strconv", "strings", "sync", "syscall", "testing",
    "text", "time", "unicode", "unique", "unsafe", "weak",
})  # fmt: skip


def _modules(program: Program, manifests: Mapping[str, str]) -> Iterator[Published]:
    roots = {
        dirname(path): read_manifest(path, text).module
        for path, text in manifests.items()
        if basename(path) == "go.mod"
    }
    viewers: dict[str, str] = {}
    # A package is looked at from a file that every build has, if there is one.
    for file in sorted(program.files.values(), key=lambda file: bool(file.facts.condition)):
        if not file.facts.is_test and file.facts.package != "main":
            viewers.setdefault(dirname(file.facts.path), file.facts.path)
    for folder, viewer in viewers.items():
        home = next((each for each in folders_above(viewer) if each in roots), None)
        if home is not None and roots[home]:
            name = f"{roots[home]}/{folder[len(home) :].strip('/')}".rstrip("/")
            location = program.modules.locate(viewer, name)
            if location and location.files:
                yield Published(name, location)


def _key(name: str) -> str:
    found = _KEY.match(name)
    return found[0] if found else name


PACKAGING = Packaging(
    _modules, _key, lambda key: key.partition("/")[0] in _STANDARD, implements_unasked=True
)
