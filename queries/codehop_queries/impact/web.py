"""The states that some changed items lead to, by number, with their links.

Most changes to a project lead to much the same states, and finding their links is most of an
impact's work. So the next question starts from those of the last.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.impact.areas import Areas
from codehop_queries.impact.layouts import Layout
from codehop_queries.impact.outline import Item
from codehop_queries.impact.states import Aspect, Link, State

MOST_STATES_KEPT = 100_000


class Web(NamedTuple):
    """Numbers are far quicker to go over than the states themselves."""

    starts: list[int]
    states: list[State]
    numbers: dict[State, int]
    links: list[list[Link]]
    targets: list[list[int]]
    """The number of each link's target."""


class Weaver:
    """Holds the links of every state that it has met, as they are when that has not changed."""

    def __init__(self, view: View, layout: Layout) -> None:
        self.areas = Areas(view, layout)
        self._web = Web([], [], {}, [], [])

    def __len__(self) -> int:
        return len(self._web.states)

    def around(self, changed: Sequence[Item]) -> Web:
        """A web that holds all that the items lead to, however many steps away."""
        _, states, numbers, links, targets = self._web
        self.areas.begin(changed)
        starts = [numbers.setdefault(State(item), len(numbers)) for item in changed]
        of_change = [self._numbered(self.areas.links_of_change(item)) for item in changed]
        while frontier := list(islice(reversed(numbers), len(numbers) - len(states)))[::-1]:
            self.areas.fetch({state.item for state in frontier if state.aspect is not Aspect.NAME})
            states += frontier
            for state in frontier:
                own, numbered = self._numbered(self.areas.links(state))
                links.append(own)
                targets.append(numbered)
        web = Web(starts, states, numbers, [*links], [*targets])
        for start, found in zip(starts, of_change, strict=True):
            web.links[start], web.targets[start] = found
        return web

    def _numbered(self, found: Iterable[Link]) -> tuple[list[Link], list[int]]:
        numbers, links = self._web.numbers, list(found)
        if len(links) > 1:
            links.sort(key=_order)
        for link in links:
            if link.needs:
                numbers.setdefault(link.needs, len(numbers))
        return links, [numbers.setdefault(link.target, len(numbers)) for link in links]


@contextmanager
def kept_weaver(view: View, layout: Layout) -> Iterator[Weaver]:
    """The last question's weaver, or a new one. While it is lent, no other question gets it.

    A team edits edges without raising the generation, so it serves only until anything is written.
    """
    terms = layout, view.version, view.visible, view.database.last_commit()
    kept_terms, weaver = view.database.remembered.pop(Weaver, (None, None))
    if kept_terms != terms:
        weaver = Weaver(view, layout)
    yield weaver
    if len(weaver) <= MOST_STATES_KEPT:
        view.database.remembered[Weaver] = terms, weaver


def _order(link: Link) -> tuple[str, str, Aspect, bool, str, str]:
    """Ties break the same way in every run, and a stored edge beats dispatch."""
    item, aspect = link.target
    return item.id, item.project, aspect, link.via is not None, link.edge_type, link.via or ""
