"""Answers `impact`: finds what changed, searches from there, and reports what was reached."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial

from codehop_queries.db.access import LIMITED_NOTE
from codehop_queries.db.frameworks import unread_framework_notes
from codehop_queries.db.view import View
from codehop_queries.impact.answers import Affected, AffectedTest, Impact
from codehop_queries.impact.builder import StateGraphBuilder, cached_builder
from codehop_queries.impact.edits import places_to_edit
from codehop_queries.impact.mentioned import mentions_of_change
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
    depth: int | None,
) -> Impact:
    """`changes_to` is given the paths of the graph's files, and says what a diff changes."""
    outline = cached_outline(view, runtimes)
    changes = changes_to(outline.files.keys())
    adds = any(change.node.id not in outline.by_id for change in changes.symbols)
    outline = outline.copy() if adds else outline
    starts = starts_of(view, outline, symbols, changes)
    held = nullcontext(StateGraphBuilder(view, outline)) if adds else cached_builder(view, outline)
    with held as builder:
        return _report(view, builder, starts, limit, depth, changes.checkout)


def _report(
    view: View,
    builder: StateGraphBuilder,
    starts: Starts,
    limit: int,
    depth: int | None,
    checkout: str | None,
) -> Impact:
    """A test is chosen only if it may run the change: getting its data elsewhere shows nothing."""
    graph = builder.build(list(starts.items))
    suites = {name: project.suite for name, project in builder.projects.items()}
    search = partial(cheapest_paths, places_to_edit(graph) if depth == 1 else graph, depth=depth)
    running = search(Certainty.RUNS)
    guessed = search(Certainty.RUNS, Certainty.POSSIBLE)
    certain = _by_item(search(Certainty.RUNS, Certainty.DATA) | running)
    possible = {item: path for item, path in _by_item(guessed).items() if item not in certain}

    suite = suites[view.name]
    runs = {State(run) for run in suite.runs if suite.origin(run).id not in starts.gone}
    runs -= {run for run in runs if run.item.parent and run.item.parent.id in starts.gone}
    suite_size = len({suite.origin(run.item) for run in runs})
    runs |= {State(run) for other in suites.values() if other is not suite for run in other.runs}
    selected = select_tests(graph, [state for state in guessed if state in runs])
    sure = selected.likely & running.keys()
    tests = _tests(suites, (running[run] for run in sure))
    possible_tests = _tests(suites, (guessed[run] for run in selected.possible - sure))
    chosen = {state.item for state in selected.possible | sure}

    def is_symbol(item: Item) -> bool:
        """With a depth, no test may be in reach of a test's helper, so that is listed itself."""
        is_helper = depth is not None and item not in chosen and bool(item.key)
        is_changed = item.project == view.name and item.id in starts.changed
        return (is_helper or not item.is_test) and item.kind != "route" and not is_changed

    nodes = [path for item, path in certain.items() if path.before and is_symbol(item)]
    possible_nodes = [path for item, path in possible.items() if is_symbol(item)]
    routes = _routes(certain)
    listed = _places(view, [*map(_row, nodes), *routes, *tests]) if depth == 1 else None
    runtimes = builder.projects[view.name].outline.runtimes
    mentions, cut = mentions_of_change(view, runtimes, starts, limit, listed)
    notes = [*starts.notes, *cut, *unread_framework_notes(view, runtimes)]
    return Impact(
        **view.answer,
        projects=view.versions(item.project for item in (*certain, *possible)),
        checkout=checkout,
        depth=depth,
        changed=list(starts.changed.values()),
        nodes=[_row(path) for path in nodes[:limit]],
        total=len(nodes),
        truncated=len(nodes) > limit,
        routes=routes,
        tests=tests,
        possible_nodes=[_row(path) for path in possible_nodes[:limit]],
        possible_nodes_total=len(possible_nodes),
        possible_routes=_routes(possible),
        possible_tests=possible_tests,
        suite_size=suite_size,
        unmapped_files=sorted(starts.unmapped, key=lambda each: each["file"]),
        notes=notes if view.visible is None else [LIMITED_NOTE, *notes],
        **mentions,
    )


def _by_item(paths: Mapping[State, StatePath]) -> dict[Item, StatePath]:
    """Each item's cheapest path, cheapest first."""
    best: dict[Item, StatePath] = {}
    for path in sorted(paths.values(), key=_order):
        best.setdefault(path.state.item, path)
    return best


def _order(path: StatePath) -> tuple[float, str, str]:
    return path.cost, path.state.item.id, path.state.item.project


def _places(view: View, rows: Iterable[Affected]) -> set[tuple[str, int]]:
    own = (row for row in rows if row["project"] == view.name)
    return {(row["file"] or "", line) for row in own for line in row["lines"]}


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
