"""Builds the graph of states that some changed items lead to, across linked projects."""

import weakref
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from codehop_queries.db.view import View
from codehop_queries.impact.outline import Outline
from codehop_queries.impact.propagation import Propagation
from codehop_queries.impact.state_graph import FACETS, StateGraph
from codehop_queries.impact.states import Facet, State, Transition
from codehop_queries.impact.stored import LoadedProject
from codehop_queries.impact.uses import Uses
from codehop_queries.model.runtime import Item

_STATES_IN_A_BATCH = 20_000


class StateGraphBuilder:
    """Applies the rules to the states whose transitions are not stored."""

    def __init__(self, view: View, outline: Outline) -> None:
        self._view, self._runtimes = view, outline.runtimes
        self.projects: dict[str, Propagation] = {}
        """The rules of each project reached. Another is loaded when a use first leads into it."""
        self.graph = StateGraph()
        self.readers: dict[str, list[int]] = defaultdict(list)
        """By each list of a survey, the states whose rules read it."""
        self._add_project(view, outline)

    def build(
        self, changed: Sequence[Item], named: Container[str] = (), gone: Container[str] = ()
    ) -> StateGraph:
        """A graph of all that the items lead to, however many steps away. `named` and `gone` are
        as in `Starts`."""
        home, graph = self.projects[self._view.name], self.graph
        home.uses.begin(changed)
        starts = {item: list(home.transitions_of_change(item)) for item in changed}
        for item, transitions in starts.items():
            if item.id in named or item.id in gone:
                transitions += home.transitions_of_rename(item, item.id in gone)
        graph.start_from({item: _ordered(each) for item, each in starts.items()})
        self.complete(graph.starts)
        return graph

    def complete(self, frontier: Sequence[int]) -> None:
        """Make some states known, and all that they lead to."""
        graph, seen = self.graph, set[int]()
        while frontier := graph.unknown_from(frontier, seen):
            for first in range(0, len(frontier), _STATES_IN_A_BATCH):
                batch = {n: graph.state(n) for n in frontier[first : first + _STATES_IN_A_BATCH]}
                self._fetch(batch.values())
                for n, state in batch.items():
                    rules = self.projects[state.item.project]
                    graph.put(n, _ordered(rules.transitions(state)))
                    while rules.outline.survey.read:
                        self.readers[rules.outline.survey.read.pop()].append(n)

    def _fetch(self, states: Iterable[State]) -> None:
        by_project = defaultdict(set)
        for state in states:
            if self.projects[state.item.project].has_uses(state):
                by_project[state.item.project].add(state.item)
        for project, own in by_project.items():
            self.projects[project].uses.fetch(own)

    def _add_project(self, view: View, outline: Outline) -> None:
        builder = weakref.proxy(self)  # A cycle would keep all this until the next collection.
        uses = Uses(view, outline, lambda project, key: builder._item(project, key))
        self.projects[view.name] = Propagation(outline, uses)

    def _item(self, name: str, key: str) -> Item | None:
        """A node, if it is in a project that the view covers."""
        if name not in self.projects and (view := self._view.linked.get(name)):
            project = LoadedProject(view, self._runtimes)
            project.add_to(self.graph)
            self._add_project(view, project.outline)
        return self.projects[name].outline.by_key.get(key) if name in self.projects else None


def all_states(view: View, outline: Outline) -> tuple[StateGraph, dict[str, set[int]]]:
    """The graph of a project with nothing changed, whose first items are the outline's. And by
    each list of its survey, the positions of the items whose transitions depend on that."""
    builder = StateGraphBuilder(view, outline)
    graph, number = builder.graph, builder.graph.number
    states = [number(e, Facet.LOADING if e.kind == "file" else Facet.CODE) for e in outline.stored]
    builder.complete(states)
    # A shared state's transitions are found by the first that leads to it, and so it reads for all.
    shared = set(range(Facet.SHARED, len(graph), FACETS))
    leads_to = {
        n: targets
        for n in range(len(outline.stored) * FACETS)
        if graph.is_known[n]
        if (targets := shared.intersection(graph.targets[graph.begins[n] : graph.ends[n]]))
    }
    readers = {}
    for name, own in builder.readers.items():
        reached = {target for n in own for target in leads_to.get(n, ())}
        sharers = (n for n, targets in leads_to.items() if not reached.isdisjoint(targets))
        readers[name] = {n // FACETS for n in (*own, *sharers)}
    return graph, readers


def _ordered(transitions: Iterable[Transition]) -> list[Transition]:
    return sorted(transitions, key=_order)


def _order(transition: Transition) -> tuple[object, ...]:
    """Ties break the same way whatever order the server gave the edges in. A stored edge beats
    dispatch, and one with lines beats one without."""
    (item, facet), edge_type, certainty, lines, via, cost, needs, indirect, access = transition
    way = via is not None, edge_type, via or "", not lines, lines
    manner = certainty, cost, needs is not None, indirect or "", access or ""
    return item.id, item.project, facet, way, manner
