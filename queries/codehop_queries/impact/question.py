"""Answers `impact`: finds what changed, searches from there, and reports what was reached."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import cast

from codehop_queries.db.access import LIMITED_NOTE
from codehop_queries.db.frameworks import unread_framework_notes
from codehop_queries.db.view import View
from codehop_queries.impact.answers import Affected, AffectedTest, Impact
from codehop_queries.impact.builder import StateGraphBuilder
from codehop_queries.impact.edits import places_to_edit
from codehop_queries.impact.mentioned import mentions_of_change
from codehop_queries.impact.outline import Suite, file_paths
from codehop_queries.impact.paths import Rows, StatePath, cheapest_paths
from codehop_queries.impact.selection import select_tests
from codehop_queries.impact.starts import Starts, starts_of
from codehop_queries.impact.state_graph import FACETS
from codehop_queries.impact.states import Certainty, Facet
from codehop_queries.impact.stored import LoadedProject
from codehop_queries.model.changes import Changes
from codehop_queries.model.garbage_collection import collector_paused
from codehop_queries.model.runtime import Item, Runtimes


class Question:
    """The walks for one answer. They share the project, which takes long to load."""

    def __init__(self, view: View, runtimes: Runtimes) -> None:
        self.view, self.runtimes = view, runtimes
        self._builder: StateGraphBuilder | None = None

    @collector_paused()
    def impact(
        self,
        symbols: Sequence[str],
        changes_to: Callable[[Collection[str]], Changes],
        limit: int,
        depth: int | None,
    ) -> Impact:
        """`changes_to` is given the paths of the graph's files, and says what a diff changes."""
        view = self.view
        with ThreadPoolExecutor(1) as beside:
            # Each of the two mostly waits: one for the server, the other for git and for parsers.
            loading = beside.submit(LoadedProject, view, self.runtimes)
            changes = changes_to(set(file_paths(view)))
            project = loading.result()
        starts = starts_of(view, project.outline, symbols, changes)
        self._builder = StateGraphBuilder(view, project.outline)
        project.add_to(self._builder.graph)
        return _report(view, self._builder, starts, limit, depth, changes.checkout)

    @collector_paused()
    def again(self, changes: Changes, limit: int, symbols: Sequence[str] = ()) -> Impact:
        """The impact of other changes, to any depth."""
        builder = self._builder
        outline = builder.projects[self.view.name].outline if builder else None
        # An outline takes in no more once it has been walked.
        if not (builder and outline and all(e.node.id in outline.by_id for e in changes.symbols)):
            return self.impact(symbols, lambda files: changes, limit, None)
        starts = starts_of(self.view, outline, symbols, changes)
        return _report(self.view, builder, starts, limit, None, None)

    def reached(self) -> dict[Item, list[tuple[int, ...]]]:
        """All that the last walk's change affects, each with the lines of every step to it."""
        assert self._builder
        return self._builder.graph.arrivals()


def _report(
    view: View,
    builder: StateGraphBuilder,
    starts: Starts,
    limit: int,
    depth: int | None,
    checkout: str | None,
) -> Impact:
    """A test is chosen only if it may run the change: getting its data elsewhere shows nothing."""
    graph = builder.build(list(starts.items), starts.named, starts.gone)
    suites = {name: project.suite for name, project in builder.projects.items()}
    searched = places_to_edit(graph) if depth == 1 else graph
    search, rows = partial(cheapest_paths, searched, depth=depth), Rows(searched)
    running = search(Certainty.RUNS)
    guessed = search(Certainty.RUNS, Certainty.POSSIBLE)
    has_data = any(kind.certainty is Certainty.DATA for kind in graph.all_kinds)
    sure = search(Certainty.RUNS, Certainty.DATA) | running if has_data else running

    suite = suites[view.name]
    runs = set(suite.runs)
    if gone := starts.gone:
        runs -= {
            e for e in runs if suite.origin(e).id in gone or (e.parent and e.parent.id in gone)
        }
    suite_size = len(set(map(suite.origin, runs)))
    runs |= {run for other in suites.values() if other is not suite for run in other.runs}
    reached = [n for n, path in guessed.items() if path.item in runs and n % FACETS == Facet.CODE]
    selected = select_tests(graph, reached, running)
    tests = _tests(suites, rows, (running[n] for n in selected.sure))
    possible_tests = _tests(suites, rows, (guessed[n] for n in selected.possible - selected.sure))
    chosen = {guessed[n].item for n in selected.possible | selected.sure}

    # With no depth, all that is listed of test code is its tests.
    certain = _by_item(path for path in sure.values() if depth or not path.item.is_test)
    others = (path for path in guessed.values() if depth or not path.item.is_test)
    possible = _by_item(path for path in others if path.item not in certain)

    def is_symbol(item: Item) -> bool:
        """With a depth, no test may be in reach of a test's helper, so that is listed itself."""
        is_helper = depth is not None and item not in chosen and bool(item.key)
        is_changed = item.project == view.name and item.id in starts.changed
        return (is_helper or not item.is_test) and item.kind != "route" and not is_changed

    nodes = [path for item, path in certain.items() if path.before and is_symbol(item)]
    possible_nodes = [path for item, path in possible.items() if is_symbol(item)]
    routes = _routes(rows, certain)
    listed = _places(view, [*map(rows.of, nodes), *routes, *tests]) if depth == 1 else None
    runtimes = builder.projects[view.name].outline.runtimes
    mentions, cut = mentions_of_change(view, runtimes, starts, limit, listed)
    notes = [*starts.notes, *cut, *unread_framework_notes(view, runtimes)]
    return Impact(
        **view.answer,
        projects=view.versions({each.item.project for each in (*sure.values(), *guessed.values())}),
        checkout=checkout,
        depth=depth,
        changed=list(starts.changed.values()),
        nodes=[rows.of(path) for path in nodes[:limit]],
        total=len(nodes),
        truncated=len(nodes) > limit,
        routes=routes,
        tests=tests,
        possible_nodes=[rows.of(path) for path in possible_nodes[:limit]],
        possible_nodes_total=len(possible_nodes),
        possible_routes=_routes(rows, possible),
        possible_tests=possible_tests,
        suite_size=suite_size,
        coverage=None,
        unmapped_files=sorted(starts.unmapped, key=lambda each: each["file"]),
        widened=[],
        commands=[],
        notes=[LIMITED_NOTE, *notes] if view.is_limited else notes,
        **mentions,
    )


def _by_item(paths: Iterable[StatePath]) -> dict[Item, StatePath]:
    """Each item's cheapest path, cheapest first."""
    best: dict[Item, StatePath] = {}
    for path in sorted(paths, key=_order):
        best.setdefault(path.item, path)
    return best


def _order(path: StatePath) -> tuple[float, str, str]:
    return path.cost, path.item.id, path.item.project


def _places(view: View, rows: Iterable[Affected]) -> set[tuple[str, int]]:
    own = (row for row in rows if row["project"] == view.name)
    return {(row["file"] or "", line) for row in own for line in row["lines"]}


def _routes(rows: Rows, paths: Mapping[Item, StatePath]) -> list[Affected]:
    routes = (path for item, path in paths.items() if item.kind == "route" and not item.is_test)
    return [rows.of(path) for path in routes]


def _tests(
    suites: Mapping[str, Suite], rows: Rows, paths: Iterable[StatePath]
) -> list[AffectedTest]:
    tests: dict[Item, AffectedTest] = {}
    for path in sorted(paths, key=_order):
        run = path.item
        runner, test_id = runner_of(run)
        if (case := suites[run.project].origin(run)) not in tests:
            # Copying each row would take a third of this function's time.
            row = tests[case] = cast(AffectedTest, rows.of(path, case))
            row["evidence"], row["fallback"], row["runner"] = "graph", None, runner
            row["runner_ids"], row["widened_for"] = [], None
        tests[case]["runner_ids"].append(test_id)
    return list(tests.values())


def runner_of(run: Item) -> tuple[str | None, str]:
    """The first runner that has an id for a test, and that id."""
    for runner in run.runtime.testing.runners:
        if (test_id := runner.test_id(run)) is not None:
            return runner.name, test_id
    return None, run.file
