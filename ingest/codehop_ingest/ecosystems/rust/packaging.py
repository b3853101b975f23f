"""What a Rust project publishes: each library crate, under the name of its package."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from codehop_ingest.crossrepo.spec import Packaging, PublishedModule
from codehop_ingest.language import Location
from codehop_ingest.languages.rust.manifests import crate_name, read_packages
from codehop_ingest.resolve import Heading, Program

_STANDARD = frozenset({"std", "proc_macro"})


def _modules(
    program: Program, files: Sequence[Heading], manifests: Mapping[str, str]
) -> Iterator[PublishedModule]:
    for package in read_packages(manifests).values():
        if package.library in program.files:
            root = Location(package.crate, (package.library,))
            for name in dict.fromkeys((package.crate, crate_name(package.name))):
                yield PublishedModule(name, root, (package.name,))


def _requires(manifests: Mapping[str, str]) -> Iterator[str]:
    for package in read_packages(manifests).values():
        yield from (each.package for each in package.dependencies.values())


def _key(name: str) -> str:
    return crate_name(re.split(r"[.(\[]", name, maxsplit=1)[0])


PACKAGING = Packaging(
    _modules,
    _key,
    _STANDARD.__contains__,
    _requires,
    imports_whole_packages=False,
    results=("Result",),
)
