"""Makes a node for each folder, with what it contains and the folders that it imports from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from posixpath import basename, dirname
from typing import NamedTuple

from codehop_ingest.facts import FileFacts
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.captions import PLACE, places_of
from codehop_ingest.graph.nodes import package_id
from codehop_ingest.resolve import File, Program
from codehop_queries.model.rows import Node
from codehop_queries.model.structure import Use, dependencies

_ROOT = "."


class _File(NamedTuple):
    path: str
    is_test: bool
    is_generated: bool
    imports: list[str]


def write_imports(builder: GraphBuilder, file: File) -> None:
    """It takes them from the task's own edges."""
    facts, targets = file.facts, sorted(to for kind, _, to in builder.edges if kind == "IMPORTS")
    builder.post("IMPORTS", [] if facts.is_test else targets)
    start = package_id("")
    files = [each for each in targets if not each.startswith(start)]
    builder.write("imports", [_File(facts.path, facts.is_test, bool(facts.generated), files)])
    packages = [each.removeprefix(start) for each in targets if each.startswith(start)]
    builder.write(f"external {file.program.name}", [] if facts.is_test else packages)


def external_imports(builder: GraphBuilder, program: Program) -> list[str]:
    """The packages that a language's non-test files import."""
    return builder.items(f"external {program.name}", list[str])


def write_templates(builder: GraphBuilder, templates: Iterable[FileFacts]) -> None:
    builder.write(
        "imports", [_File(it.path, it.is_test, bool(it.generated), []) for it in templates]
    )


def add_folders(builder: GraphBuilder) -> None:
    marked = set(builder.posters("marked as test", [""]))
    files = {
        each.path: each._replace(is_test=each.is_test or each.path in marked)
        for each in builder.items("imports", list[_File])
    }
    below: dict[str, list[_File]] = defaultdict(list)
    for path, file in files.items():
        folder = None
        while folder != _ROOT:
            folder = _parent(folder or path)
            below[folder].append(file)
    namesakes = defaultdict(list)
    for path in sorted(below):
        namesakes[basename(path)].append(path)
    for name, paths in namesakes.items():
        for path, place in zip(paths, places_of([(it, "Folder") for it in paths]), strict=True):
            is_test = all(file.is_test for file in below[path])
            own = {"name": name, "path": path, "files": len(below[path]), "is_test": is_test}
            builder.add_node(Node("Folder", _id(path), own | {PLACE: place}))
    members = {path: path for path in files} | {_id(path): path for path in below if path != _ROOT}
    for member, path in members.items():
        builder.add_edge("CONTAINS", _id(_parent(path)), member)
    for ends, weights in dependencies(_imports(files)).items():
        builder.add_edge("DEPENDS_ON", *ends, **weights)


def _imports(files: Mapping[str, _File]) -> Iterator[Use]:
    for source in files.values():
        for target in filter(None, map(files.get, source.imports)):
            yield Use(
                _id(_parent(source.path)),
                _id(_parent(target.path)),
                source.path,
                is_test=source.is_test or target.is_test,
                is_generated=source.is_generated or target.is_generated,
            )


def _parent(path: str) -> str:
    return dirname(path) or _ROOT


def _id(path: str) -> str:
    return f"folder:{path}"
