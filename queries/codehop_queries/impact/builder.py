"""Builds the graph of states that some changed items lead to, across linked projects.

Most changes to a project lead to much the same states, and finding their transitions is most of an
impact's work. So the next question starts from those of the last.
"""

import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from codehop_queries.db.view import View
from codehop_queries.impact.outline import Outline, cached_outline
from codehop_queries.impact.propagation import Propagation
from codehop_queries.impact.states import Facet, State, StateGraph, Transition
from codehop_queries.impact.uses import Uses
from codehop_queries.model.runtime import Item

MOST_STATES_KEPT = 100_000


class StateGraphBuilder:
    """Remembers the transitions of every state that it has met, as they are for unchanged code."""

    def __init__(self, view: View, outline: Outline) -> None:
        self._view, self._runtimes = view, outline.runtimes
        self.projects: dict[str, Propagation] = {}
        """The rules of each project reached. Another is loaded when a use first leads into it."""
        self._add_project(view, outline)
        self._graph = StateGraph([], [], {}, [], [])

    def __len__(self) -> int:
        return len(self._graph.states)

    def build(self, changed: Sequence[Item]) -> StateGraph:
        """A graph of all that the items lead to, however many steps away."""
        _, states, numbers, transitions, targets = self._graph
        home = self.projects[self._view.name]
        home.uses.begin(changed)
        starts = [numbers.setdefault(State(item), len(numbers)) for item in changed]
        of_change = [self._numbered(home.transitions_of_change(item)) for item in changed]
        while frontier := list(islice(reversed(numbers), len(numbers) - len(states)))[::-1]:
            self._fetch(state.item for state in frontier if state.facet is not Facet.SHARED)
            states += frontier
            for state in frontier:
                own, numbered = self._numbered(self.projects[state.item.project].transitions(state))
                transitions.append(own)
                targets.append(numbered)
        graph = StateGraph(starts, states, numbers, [*transitions], [*targets])
        for start, found in zip(starts, of_change, strict=True):
            graph.transitions[start], graph.targets[start] = found
        return graph

    def _fetch(self, items: Iterable[Item]) -> None:
        by_project = defaultdict(set)
        for item in items:
            by_project[item.project].add(item)
        for project, own in by_project.items():
            self.projects[project].uses.fetch(own)

    def _add_project(self, view: View, outline: Outline) -> None:
        builder = weakref.proxy(self)  # A cycle would keep all this until the next collection.
        uses = Uses(view, outline, lambda project, key: builder._item(project, key))
        self.projects[view.name] = Propagation(view, outline, uses)

    def _item(self, project: str, key: str) -> Item | None:
        """A node, if it is in a project that the view covers."""
        if project not in self.projects and (view := self._view.linked.get(project)):
            self._add_project(view, cached_outline(view, self._runtimes))
        return self.projects[project].outline.by_key.get(key) if project in self.projects else None

    def _numbered(self, found: Iterable[Transition]) -> tuple[list[Transition], list[int]]:
        numbers, transitions = self._graph.numbers, list(found)
        if len(transitions) > 1:
            transitions.sort(key=_order)
        for transition in transitions:
            if transition.needs:
                numbers.setdefault(transition.needs, len(numbers))
        return transitions, [numbers.setdefault(each.target, len(numbers)) for each in transitions]


@contextmanager
def cached_builder(view: View, outline: Outline) -> Iterator[StateGraphBuilder]:
    """The last question's builder, or a new one. No other question gets it while it is in use.

    A team edits edges without raising the generation, so it serves only until anything is written.
    """
    terms = outline, view.version, view.visible, view.database.last_commit()
    kept_terms, builder = view.database.remembered.pop(StateGraphBuilder, (None, None))
    if kept_terms != terms:
        builder = StateGraphBuilder(view, outline)
    yield builder
    if len(builder) <= MOST_STATES_KEPT:
        view.database.remembered[StateGraphBuilder] = terms, builder


def _order(transition: Transition) -> tuple[str, str, Facet, bool, str, str]:
    """Ties break the same way in every run, and a stored edge beats dispatch."""
    (item, facet), via = transition.target, transition.via
    return item.id, item.project, facet, via is not None, transition.edge_type, via or ""
