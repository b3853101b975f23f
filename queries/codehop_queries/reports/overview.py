"""`overview`: a project's packages, what matters most in it, and how complete its graph is."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from codehop_queries.db.frameworks import unread_framework_notes
from codehop_queries.db.view import View
from codehop_queries.gds.projections import GdsMissing
from codehop_queries.gds.rank import rank
from codehop_queries.model import options
from codehop_queries.model.answers import Answer, RankedSymbol
from codehop_queries.model.components import strong_components
from codehop_queries.model.runtime import Runtimes
from codehop_queries.model.schema import TEMPLATE, Symbol
from codehop_queries.model.structure import Use, dependencies
from codehop_queries.traversal.symbols import as_symbol

_DECIMALS = 4


class Size(TypedDict):
    """How much code a language or a package has."""

    name: str
    files: int
    lines: int
    symbols: int


class Dependency(TypedDict):
    """A package, and how many files import from it."""

    name: str
    files: int


class Package(Size):
    """A folder. It is `in_cycle` if it depends on itself by way of others."""

    depends_on: list[Dependency]
    in_cycle: bool


class UnresolvedName(TypedDict):
    """A name, and how many callers could not bind it."""

    name: str
    callers: int


class Resolution(TypedDict):
    """How all call sites ended, and what was not read. `share` is of those not unresolved."""

    resolved: int
    external: int
    unresolved: int
    share: float | None
    most_unresolved: list[UnresolvedName]
    skipped: int
    syntax_problems: int


class Overview(Answer):
    """A project at a glance. `totals` has the whole length of each list that may be cut."""

    languages: list[Size]
    test_files: int
    generated_left_out: int
    packages: list[Package]
    outside_packages: list[Dependency]
    central: list[RankedSymbol]
    entry_points: list[Symbol]
    routes: list[Symbol]
    resolution: Resolution
    totals: dict[str, int]
    truncated: bool
    notes: list[str]


class _File(NamedTuple):
    """A row of overview/files.cypher."""

    path: str
    language: str
    is_test: bool
    is_generated: bool
    lines: int
    symbols: int
    imports: list[str] | None
    external: list[str]


def overview(
    view: View,
    *,
    runtimes: Runtimes,
    depth: int | None,
    include_tests: bool,
    include_generated: bool,
    limit: int,
) -> Overview:
    """`CodeGraph.overview` documents the arguments."""
    options.check_number("limit", limit, 1)
    if depth is not None:
        options.check_number("depth", depth, 1)
    is_stored = depth is None and not include_generated and view.project.format_version > 1
    every = [_File(*row) for row in view.run("overview/files", imports=not is_stored)[0]["files"]]
    own = [file for file in every if include_generated or not file.is_generated]
    files = [file for file in own if include_tests or not file.is_test]
    code = [file for file in files if file.language != TEMPLATE]
    folders = {file.path: "/".join(file.path.split("/")[:-1][:depth]) or "." for file in code}
    weights = _stored_weights(view, include_tests) if is_stored else _weights(code, folders)
    packages = _packages(code, folders, weights)
    external = _most_first(Counter(name for file in files for name in file.external))
    listed = {"limit": limit, "include_generated": bool(include_generated)}
    starts = {row["is_route"]: row for row in view.run("overview/entry_points", **listed)}
    programs, routes = (starts.get(each, {"total": 0, "nodes": []}) for each in (False, True))
    central, notes = _central(view, include_tests, include_generated, limit)
    totals = {
        "packages": len(packages),
        "outside_packages": len(external),
        "entry_points": programs["total"],
        "routes": routes["total"],
    }
    return Overview(
        **view.answer,
        languages=_sizes([(file.language, file) for file in files]),
        test_files=sum(file.is_test for file in own),
        generated_left_out=len(every) - len(own),
        packages=packages[:limit],
        outside_packages=external[:limit],
        central=central,
        entry_points=list(map(as_symbol, programs["nodes"])),
        routes=list(map(as_symbol, routes["nodes"])),
        resolution=_resolution(view, listed),
        totals=totals,
        truncated=max(totals.values()) > limit,
        notes=[*unread_framework_notes(view, runtimes), *notes],
    )


def _stored_weights(view: View, include_tests: bool) -> dict[tuple[str, str], int]:
    rows = view.run("overview/dependencies")[0]["dependencies"]
    return {(one, other): own + tests * bool(include_tests) for one, other, own, tests in rows}


def _weights(files: list[_File], folders: Mapping[str, str]) -> dict[tuple[str, str], int]:
    """For folders that are merged, or that the graph has no nodes for."""
    uses = (
        Use(folders[file.path], folders[other], file.path, is_test=False, is_generated=False)
        for file in files
        for other in file.imports or ()
        if other in folders
    )
    return {ends: each["weight"] for ends, each in dependencies(uses).items()}


def _packages(
    files: list[_File], folders: Mapping[str, str], weights: Mapping[tuple[str, str], int]
) -> list[Package]:
    needs: dict[str, Counter[str]] = {folder: Counter() for folder in folders.values()}
    for (folder, other), weight in weights.items():
        if weight:
            needs[folder][other] = weight
    components = strong_components({folder: list(others) for folder, others in needs.items()})
    cyclic = {folder for each in components if len(each) > 1 for folder in each}
    return [
        Package(
            **size, depends_on=_most_first(needs[size["name"]]), in_cycle=size["name"] in cyclic
        )
        for size in _sizes([(folders[file.path], file) for file in files])
    ]


def _sizes(named: list[tuple[str, _File]]) -> list[Size]:
    groups: dict[str, list[_File]] = defaultdict(list)
    for name, file in named:
        groups[name].append(file)
    sizes = [
        Size(
            name=name,
            files=len(files),
            lines=sum(file.lines for file in files),
            symbols=sum(file.symbols for file in files),
        )
        for name, files in groups.items()
    ]
    return sorted(sizes, key=lambda size: (-size["lines"], size["name"]))


def _most_first(counts: Counter[str]) -> list[Dependency]:
    names = sorted(counts, key=lambda name: (-counts[name], name))
    return [Dependency(name=name, files=counts[name]) for name in names]


def _central(
    view: View, include_tests: bool, include_generated: bool, limit: int
) -> tuple[list[RankedSymbol], list[str]]:
    try:
        ranking = rank(
            view,
            (),
            direction=None,
            edge_types=None,
            include_tests=include_tests,
            include_generated=include_generated,
            limit=limit,
        )
    except GdsMissing:
        return [], ["No symbols are ranked, because this Neo4j lacks Graph Data Science (GDS)."]
    return ranking["nodes"], []


def _resolution(view: View, listed: Mapping[str, object]) -> Resolution:
    details = view.details()
    calls = Counter(details.get("calls", {}))
    known = calls["resolved"] + calls["external"]
    names = view.run("overview/unresolved", **listed)
    return Resolution(
        resolved=calls["resolved"],
        external=calls["external"],
        unresolved=calls["unresolved"],
        share=round(known / calls.total(), _DECIMALS) if calls.total() else None,
        most_unresolved=[UnresolvedName(name=row["name"], callers=row["callers"]) for row in names],
        skipped=len(details.get("skipped", ())),
        syntax_problems=len(details.get("syntax_problems", ())),
    )
