"""What an npm package publishes: the import specifiers that lead to its files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from posixpath import join, splitext

from codehop_ingest.crossrepo.spec import Packaging, PublishedModule, key_matching
from codehop_ingest.languages.manifests import strings, table
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.languages.typescript.manifests import read_packages
from codehop_ingest.resolve import Heading, Program

_key = key_matching(r"(@[^/]*/)?[^/.(\[]*")
_BUILT_INTO = ("", "dist/", "lib/", "build/")
_STANDARD = frozenset({
    "assert", "buffer", "child_process", "crypto", "events", "fs", "http", "https", "net", "os",
    "path", "process", "stream", "url", "util", "zlib",
})  # fmt: skip


def package_names(manifests: Mapping[str, str]) -> dict[str, str]:
    packages = read_packages(manifests).items()
    return {folder: name for folder, settings in packages for name in strings(settings, "name")}


def _modules(
    program: Program, files: Sequence[Heading], manifests: Mapping[str, str]
) -> Iterator[PublishedModule]:
    packages = read_packages(manifests)
    stems: dict[str, list[str]] = {folder: [] for folder in packages}
    for path in (each.path for each in files):
        home = nearest_folder(path, packages)
        if home is not None:
            stems[home].append(splitext(path[len(home) :].lstrip("/"))[0].removesuffix(".d"))
    for folder, settings in packages.items():
        for name in strings(settings.get("name")) if stems[folder] else ():
            for inside in dict.fromkeys(_paths_inside(settings, stems[folder])):
                specifier = f"{name}/{inside}".rstrip("/")
                location = program.modules.locate(join(folder, "_"), specifier)
                if location and location.files:
                    yield PublishedModule(specifier, location)


def _paths_inside(settings: Mapping[str, object], stems: list[str]) -> Iterator[str]:
    """What may follow the package's name. The module map says which of them lead to a file."""
    exported = [key[2:] for key in table(settings.get("exports")) if key.startswith("./")]
    yield ""
    yield from (each for each in exported if "*" not in each)
    for stem in stems:
        plain = stem.removeprefix("src/")
        if exported:
            tails = [plain.split("/", depth)[-1] for depth in range(plain.count("/") + 1)]
            paths = [key.replace("*", tail) for key in exported if "*" in key for tail in tails]
        else:
            paths = [stem, *(folder + plain for folder in _BUILT_INTO)]
        for path in paths:
            yield from (path, f"{path}.js", path.removesuffix("/index"))


PACKAGING = Packaging(_modules, _key, _STANDARD.__contains__, awaitables=("Promise",))
