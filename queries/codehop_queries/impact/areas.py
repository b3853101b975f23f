"""The projects that an impact reaches. Each is loaded when a use first leads into it."""

import weakref
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.impact.layouts import Layout, shared_layout
from codehop_queries.impact.outline import Item, Outline
from codehop_queries.impact.rules import Rules
from codehop_queries.impact.states import Link, State
from codehop_queries.impact.suite import Suite
from codehop_queries.impact.uses import Uses


class _Area(NamedTuple):
    outline: Outline
    suite: Suite
    uses: Uses
    rules: Rules


class Areas:
    """Hands each question about an item to the rules of the item's own project."""

    def __init__(self, view: View, layout: Layout) -> None:
        self._home, self._linked = view.name, view.linked
        self._areas: dict[str, _Area] = {}
        self._areas[view.name] = self._area(view, layout)

    @property
    def suites(self) -> dict[str, Suite]:
        """The tests of each project that has been reached."""
        return {name: area.suite for name, area in self._areas.items()}

    def begin(self, changed: Collection[Item]) -> None:
        """Fetch what `links_of_change` needs."""
        self._areas[self._home].uses.begin(changed)

    def fetch(self, items: Iterable[Item]) -> None:
        by_project = defaultdict(set)
        for item in items:
            by_project[item.project].add(item)
        for project, own in by_project.items():
            self._areas[project].uses.fetch(own)

    def links(self, state: State) -> Iterable[Link]:
        return self._areas[state.item.project].rules.links(state)

    def links_of_change(self, item: Item) -> Iterable[Link]:
        return self._areas[item.project].rules.links_of_change(item)

    def _area(self, view: View, layout: Layout) -> _Area:
        outline, suite = layout
        areas = weakref.proxy(self)  # A cycle would keep all this until Python next collects.
        uses = Uses(view, outline, lambda project, key: areas._item(project, key))
        rules = Rules(view, outline, suite, uses)
        return _Area(outline, suite, uses, rules)

    def _item(self, project: str, key: str) -> Item | None:
        """A node, if it is in a project that the guard covers."""
        if project not in self._areas and (view := self._linked.get(project)):
            self._areas[project] = self._area(view, shared_layout(view))
        return self._areas[project].outline.by_key.get(key) if project in self._areas else None
