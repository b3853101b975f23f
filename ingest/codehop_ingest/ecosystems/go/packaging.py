"""What a Go project publishes: each package, under the module path that go.mod gives."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from posixpath import dirname

from codehop_ingest.crossrepo.spec import Packaging, PublishedModule, key_matching
from codehop_ingest.languages.go.manifests import read_manifests
from codehop_ingest.languages.go.prelude import STANDARD_PACKAGES
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.resolve import Heading, Program

_key = key_matching(r"(.*/)?[^.(\[]*")


def module_paths(manifests: Mapping[str, str]) -> dict[str, str]:
    return {folder: each.module for folder, each in read_manifests(manifests).items()}


def _modules(
    program: Program, files: Sequence[Heading], manifests: Mapping[str, str]
) -> Iterator[PublishedModule]:
    roots = module_paths(manifests)
    viewers: dict[str, str] = {}
    # A package is looked at from a file that every build has, if there is one.
    for file in sorted(files, key=lambda file: bool(file.condition)):
        if file.package != "main":
            viewers.setdefault(dirname(file.path), file.path)
    for folder, viewer in viewers.items():
        home = nearest_folder(viewer, roots)
        if home is not None and roots[home]:
            name = f"{roots[home]}/{folder[len(home) :].strip('/')}".rstrip("/")
            location = program.modules.locate(viewer, name)
            if location and location.files:
                yield PublishedModule(name, location)


PACKAGING = Packaging(
    _modules, _key, lambda key: key.partition("/")[0] in STANDARD_PACKAGES, implicit_interfaces=True
)
