"""Sorts what a walk reached into symbols, routes and tests, certain and possible."""

from collections.abc import Iterable, Mapping

from codehop_queries.db.access import LIMITED_NOTE
from codehop_queries.db.view import View
from codehop_queries.impact.answers import Affected, AffectedTest, Impact
from codehop_queries.impact.outline import Item
from codehop_queries.impact.spread import Spread, Way
from codehop_queries.impact.starts import Starts
from codehop_queries.impact.states import Basis, State
from codehop_queries.impact.suite import Suite, runner_id, runner_of


def report(
    view: View,
    suites: Mapping[str, Suite],
    starts: Starts,
    spread: Spread,
    limit: int,
    checkout: str | None,
) -> Impact:
    """A test is chosen only if it may run the change: getting its data elsewhere shows nothing."""
    running, guessed = spread.ways(Basis.RUNS), spread.ways(Basis.RUNS, Basis.POSSIBLE)
    certain = _by_item(spread.ways(Basis.RUNS, Basis.DATA) | running)
    possible = {item: way for item, way in _by_item(guessed).items() if item not in certain}

    suite = suites[view.name]
    runs = {State(run) for run in suite.runs if suite.origin(run).id not in starts.gone}
    runs -= {run for run in runs if run.item.parent and run.item.parent.id in starts.gone}
    suite_size = len({suite.origin(run.item) for run in runs})
    runs |= {State(run) for other in suites.values() if other is not suite for run in other.runs}
    runners = spread.runners(state for state in guessed if state in runs)
    sure = runners.likely & running.keys()
    nodes, possible_nodes = (
        [
            way
            for item, way in ways.items()
            if _is_product(item) and not (item.project == view.name and item.id in starts.changed)
        ]
        for ways in (certain, possible)
    )
    nodes = [way for way in nodes if way.before]
    return Impact(
        project=view.name,
        commit=view.commit,
        dirty=view.project.dirty,
        projects=view.versions(item.project for item in (*certain, *possible)),
        checkout=checkout,
        changed=list(starts.changed.values()),
        nodes=[_row(way) for way in nodes[:limit]],
        total=len(nodes),
        truncated=len(nodes) > limit,
        routes=_routes(certain),
        tests=_tests(suites, (running[run] for run in sure)),
        possible_nodes=[_row(way) for way in possible_nodes[:limit]],
        possible_nodes_total=len(possible_nodes),
        possible_routes=_routes(possible),
        possible_tests=_tests(suites, (guessed[run] for run in runners.possible - sure)),
        suite_size=suite_size,
        unmapped_files=sorted(starts.unmapped, key=lambda each: each["file"]),
        notes=starts.notes if view.visible is None else [LIMITED_NOTE, *starts.notes],
    )


def _by_item(ways: Mapping[State, Way]) -> dict[Item, Way]:
    """Each item's cheapest way, cheapest first."""
    best: dict[Item, Way] = {}
    for way in sorted(ways.values(), key=_order):
        best.setdefault(way.state.item, way)
    return best


def _order(way: Way) -> tuple[float, str, str]:
    return way.cost, way.state.item.id, way.state.item.project


def _is_product(item: Item) -> bool:
    return not item.is_test and item.kind != "route"


def _routes(ways: Mapping[Item, Way]) -> list[Affected]:
    routes = (way for item, way in ways.items() if item.kind == "route" and not item.is_test)
    return [_row(way) for way in routes]


def _tests(suites: Mapping[str, Suite], ways: Iterable[Way]) -> list[AffectedTest]:
    tests: dict[Item, AffectedTest] = {}
    for way in sorted(ways, key=_order):
        run = way.state.item
        if (case := suites[run.project].origin(run)) not in tests:
            row = _row(way._replace(state=State(case)))
            tests[case] = AffectedTest(**row, runner=runner_of(run), runner_ids=[])
        tests[case]["runner_ids"].append(runner_id(run))
    return list(tests.values())


def _row(way: Way) -> Affected:
    """A step between two aspects of one item is no step to the reader."""
    steps, at = [], way
    while at.before:
        if at.link and at.before.state.item is not at.state.item:
            steps.append((at.state.item, at.link))
        at = at.before
    steps.reverse()
    path = [at.state.item, *(each for each, _ in steps)]
    last = steps[-1][1] if steps else None
    return Affected(
        **way.state.item.symbol,
        edge_type=last.edge_type if last else "",
        lines=list(last.lines) if last else [],
        via=last.via if last else None,
        hop=len(steps),
        score=round(1 / max(way.cost, 1), 4),
        parent=path[-2].id if steps else None,
        path=[each.id for each in path],
        path_projects=[each.project for each in path],
        path_edges=[link.edge_type for _, link in steps],
    )
