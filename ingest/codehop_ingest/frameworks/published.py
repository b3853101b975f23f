"""The names under which other projects would import a project's files."""

from __future__ import annotations

import re
from collections.abc import Mapping
from posixpath import basename, dirname

from codehop_ingest.languages.paths import folders_above
from codehop_ingest.resolve import File

_DECLARATIONS = {
    "go.mod": re.compile(r'^\s*module\s+"?([^\s"]+)', re.MULTILINE),
    "package.json": re.compile(r'"name"\s*:\s*"([^"]+)"'),
}
_MANIFESTS = {"go": "go.mod", "typescript": "package.json"}


def published_names(files: list[File], manifests: Mapping[str, str]) -> dict[File, str]:
    """Each file's module. Where a manifest names the package, it is a folder below that name."""
    packages = {
        (dirname(path), basename(path)): found[1]
        for path, text in manifests.items()
        if (pattern := _DECLARATIONS.get(basename(path))) and (found := pattern.search(text))
    }
    return {file: _published(file, packages) for file in files}


def _published(file: File, packages: dict[tuple[str, str], str]) -> str:
    path, manifest = file.facts.path, _MANIFESTS.get(file.facts.language)
    for folder in folders_above(path) if manifest else ():
        if package := packages.get((folder, manifest or "")):
            return f"{package}/{dirname(path)[len(folder) :].strip('/')}".rstrip("/")
    return file.name
