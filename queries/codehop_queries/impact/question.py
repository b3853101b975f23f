"""Answers `impact`: finds what changed, searches from there, and reports what was reached."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext

from codehop_queries.db.access import LIMITED_NOTE
from codehop_queries.db.view import View
from codehop_queries.impact.answers import Affected, AffectedTest, Impact
from codehop_queries.impact.builder import StateGraphBuilder, cached_builder
from codehop_queries.impact.outline import Suite, cached_outline
from codehop_queries.impact.selection import select_tests
from codehop_queries.impact.starts import Starts, starts_of
from codehop_queries.impact.states import Certainty, State, StatePath, cheapest_paths
from codehop_queries.model.answers import Manner, manner
from codehop_queries.model.changes import Changes
from codehop_queries.model.garbage_collection import collector_paused
from codehop_queries.model.runtime import Item, Runtimes


@collector_paused()
def impact(
    view: View,
    runtimes: Runtimes,
    symbols: Sequence[str],
    changes_to: Callable[[Collection[str]], Changes],
    limit: int,
) -> Impact:
    """`changes_to` is given the paths of the graph's files, and says what a diff changes."""
    outline = cached_outline(view, runtimes)
    changes = changes_to(outline.files.keys())
    adds = any(change.node.id not in outline.by_id for change in changes.symbols)
    outline = outline.copy() if adds else outline
    starts = starts_of(view, outline, symbols, changes)
    held = nullcontext(StateGraphBuilder(view, outline)) if adds else cached_builder(view, outline)
    with held as builder:
        return _report(view, builder, starts, limit, changes.checkout)


def _report(
    view: View, builder: StateGraphBuilder, starts: Starts, limit: int, checkout: str | None
) -> Impact:
    """A test is chosen only if it may run the change: getting its data elsewhere shows nothing."""
    graph = builder.build(list(starts.items))
    suites = {name: project.suite for name, project in builder.projects.items()}
    running = cheapest_paths(graph, Certainty.RUNS)
    guessed = cheapest_paths(graph, Certainty.RUNS, Certainty.POSSIBLE)
    certain = _by_item(cheapest_paths(graph, Certainty.RUNS, Certainty.DATA) | running)
    possible = {item: path for item, path in _by_item(guessed).items() if item not in certain}

    suite = suites[view.name]
    runs = {State(run) for run in suite.runs if suite.origin(run).id not in starts.gone}
    runs -= {run for run in runs if run.item.parent and run.item.parent.id in starts.gone}
    suite_size = len({suite.origin(run.item) for run in runs})
    runs |= {State(run) for other in suites.values() if other is not suite for run in other.runs}
    selected = select_tests(graph, [state for state in guessed if state in runs])
    sure = selected.likely & running.keys()
    nodes = [path for path in _symbols(view, starts, certain) if path.before]
    possible_nodes = _symbols(view, starts, possible)
    return Impact(
        **view.answer,
        projects=view.versions(item.project for item in (*certain, *possible)),
        checkout=checkout,
        changed=list(starts.changed.values()),
        nodes=[_row(path) for path in nodes[:limit]],
        total=len(nodes),
        truncated=len(nodes) > limit,
        routes=_routes(certain),
        tests=_tests(suites, (running[run] for run in sure)),
        possible_nodes=[_row(path) for path in possible_nodes[:limit]],
        possible_nodes_total=len(possible_nodes),
        possible_routes=_routes(possible),
        possible_tests=_tests(suites, (guessed[run] for run in selected.possible - sure)),
        suite_size=suite_size,
        unmapped_files=sorted(starts.unmapped, key=lambda each: each["file"]),
        notes=starts.notes if view.visible is None else [LIMITED_NOTE, *starts.notes],
    )


def _by_item(paths: Mapping[State, StatePath]) -> dict[Item, StatePath]:
    """Each item's cheapest path, cheapest first."""
    best: dict[Item, StatePath] = {}
    for path in sorted(paths.values(), key=_order):
        best.setdefault(path.state.item, path)
    return best


def _order(path: StatePath) -> tuple[float, str, str]:
    return path.cost, path.state.item.id, path.state.item.project


def _symbols(view: View, starts: Starts, paths: Mapping[Item, StatePath]) -> list[StatePath]:
    """The paths to non-test code that has not itself changed."""
    others = (item for item in paths if item.project != view.name or item.id not in starts.changed)
    return [paths[item] for item in others if not item.is_test and item.kind != "route"]


def _routes(paths: Mapping[Item, StatePath]) -> list[Affected]:
    routes = (path for item, path in paths.items() if item.kind == "route" and not item.is_test)
    return [_row(path) for path in routes]


def _tests(suites: Mapping[str, Suite], paths: Iterable[StatePath]) -> list[AffectedTest]:
    tests: dict[Item, AffectedTest] = {}
    for path in sorted(paths, key=_order):
        run = path.state.item
        ids = ((each.name, each.test_id(run)) for each in run.runtime.testing.runners)
        runner, test_id = next(((name, id) for name, id in ids if id is not None), (None, run.file))
        if (case := suites[run.project].origin(run)) not in tests:
            row = _row(path._replace(state=State(case)))
            tests[case] = AffectedTest(**row, runner=runner, runner_ids=[])
        tests[case]["runner_ids"].append(test_id)
    return list(tests.values())


def _row(path: StatePath) -> Affected:
    """A transition between two facets of one item is no hop to the reader."""
    edges, at = [], path
    while at.before:
        if at.transition and at.before.state.item is not at.state.item:
            edges.append((at.state.item, at.transition))
        at = at.before
    edges.reverse()
    items = [at.state.item, *(each for each, _ in edges)]
    last = edges[-1][1] if edges else None
    return Affected(
        **path.state.item.symbol,
        edge_type=last.edge_type if last else "",
        lines=list(last.lines) if last else [],
        via=last.via if last else None,
        hop=len(edges),
        score=round(1 / max(path.cost, 1), 4),
        parent=items[-2].id if edges else None,
        path=[each.id for each in items],
        path_projects=[each.project for each in items],
        path_edges=[transition.edge_type for _, transition in edges],
        **(manner(last.indirect, last.access) if last else Manner()),
    )
