"""Fetches the stored edges that lead to the items which an impact reaches, in batches."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from codehop_queries.db.overlap import at_once
from codehop_queries.db.view import View
from codehop_queries.impact.outline import Outline
from codehop_queries.model.runtime import Item
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.dispatch import DispatchGroup
from codehop_queries.traversal.edges import AdjacentEdge, line_numbers

_EDGE_TYPES = ("CALLS", "HANDLES", "HTTP_CALLS", "IMPORTS", "INHERITS", "REFERENCES")
LONG_WALK = 40
"""A walk that has fetched this often is on a long chain, and from then on fetches far ahead."""
_HOPS_AHEAD = 500


class Use(NamedTuple):
    """An edge, seen from one end. `via` is the declared member, where it is by dispatch."""

    other: Item
    edge_type: str
    lines: tuple[int, ...] = ()
    via: str | None = None
    cost: float = 1.0
    reasons: tuple[str, ...] = ()
    indirect: str | None = None
    access: str | None = None


class Uses:
    """Each method but `fetch` answers only for items that have been fetched."""

    def __init__(
        self, view: View, outline: Outline, item_at: Callable[[str, str], Item | None]
    ) -> None:
        """`item_at` gives the item for a project and a key, since a user may lie in another."""
        self._view, self._outline, self._item_at = view, outline, item_at
        self._edges = Adjacency(view, _EDGE_TYPES, from_project=True)
        self._declaring = Adjacency(view, ("IMPORTS", "OVERRIDES"))
        self._changed: set[str] = set()
        self._former: dict[Item, str] = {}
        self._fetched: set[Item] = set()
        self._rounds = 0
        self._names: set[str] = set()
        self._relations: dict[tuple[str, str], list[Use]] = defaultdict(list)
        self._unresolved: dict[str, list[Use]] = defaultdict(list)
        self._inherited: dict[Item, list[Use]] = defaultdict(list)
        for file, key, lines in outline.tables["fills"]:
            if variable := outline.by_key.get(key):
                use = Use(variable, "fills", line_numbers(lines))
                self._relations[outline.by_id[file].key, "fills"].append(use)

    def begin(self, changed: Collection[Item]) -> None:
        """Fetch the changed items, and what matters only of those."""
        keys = list({item.key for item in changed if item.key} - self._changed)
        self._changed.update(keys)
        self._rounds = 0
        if self._view.linked:
            self._declaring.fetch([*keys, *self._fetch_former()], ["inbound"])
        self._fetch_relations("impact/effects", keys)
        self.fetch(changed)

    def fetch(self, items: Collection[Item]) -> None:
        # What the graph lacks is sought among the importers of its file.
        files = {self._outline.files[item.file] for item in items if not item.key}
        new = [item for item in {*items, *files} if item not in self._fetched]
        self._rounds += bool(new)
        if new and self._rounds > LONG_WALK:
            ahead = self._edges.within(_HOPS_AHEAD, [i.key for i in new if i.key], ["inbound"])
            new = list({*new, *filter(None, map(self._outline.by_key.get, ahead))} - self._fetched)
        self._fetched.update(new)
        keys = [item.key for item in new if item.key]
        # Stored methods have OVERRIDES edges, so their edges hold these uses already.
        members = [item for item in new if item.kind == "variable" or not item.key]
        fetches = (
            partial(self._edges.fetch, keys, ["inbound"]),
            partial(self._fetch_relations, "impact/relations", keys),
            partial(self._fetch_unresolved, {item.name for item in new} - self._names),
            partial(self._fetch_inherited, members),
        )
        at_once(fetches, len(keys))

    def of(self, item: Item) -> Iterator[Use]:
        """The resolved uses of an item, less those in its `dispatch_groups`."""
        key = item.key or self._former.get(item)
        edges = self._edges.grouped(key, "inbound")[0] if key else []
        edges = _with_naming_calls(edges) if any(e.indirect for e in edges) else edges
        yield from self.along(e for e in edges if e.edge_type != "IMPORTS" or item.kind == "file")
        yield from self._inherited.get(item, ())

    def dispatch_groups(self, item: Item) -> list[DispatchGroup]:
        """The calls that dispatch to an item, in groups that it shares with other overrides."""
        return self._edges.grouped(item.key, "inbound")[1] if item.key else []

    def declared_elsewhere(self, item: Item) -> Iterator[Use]:
        """The files that import a changed symbol, and its overrides, in other projects."""
        key = item.key or self._former.get(item)
        if key and item.kind != "file" and self._view.linked:
            edges = self._declaring.of(key, "inbound")
            yield from self.along(edge for edge in edges if edge.project != item.project)

    def related(self, item: Item, relation: str) -> list[Use]:
        """The nodes in a relation to it, such as `writes`, as `cypher/impact/` names them."""
        return self._relations.get((item.key, relation), [])

    def unresolved(self, item: Item) -> list[Use]:
        """The unresolved uses of its name in its language."""
        uses = self._unresolved.get(item.name, ())
        languages = item.runtime.shares_names_with or (item.language,)
        return [use for use in uses if use.other.language in languages]

    def along(self, edges: Iterable[AdjacentEdge]) -> Iterator[Use]:
        """The uses that some inbound edges stand for."""
        own = self._outline.by_key
        for edge in edges:
            if user := own.get(edge.key) or self._item_at(edge.project, edge.key):
                lines = line_numbers(edge.lines)
                how = edge.indirect, edge.access
                yield Use(user, edge.edge_type, lines, edge.via, edge.cost, (), *how)

    def _fetch_former(self) -> list[str]:
        """Other projects' links to what a view lacks end in its base. It gives the keys there."""
        base, absent = self._view.of_base, {item.id: item for item in self._outline.added}
        if base and absent:
            found = base.run("views/twins", ids=list(absent))[0]["keys"]
            self._former = {absent[id]: key for id, key in found}
            self._edges.fetch(self._former.values(), ["inbound"])
        return list(self._former.values())

    def _fetch_relations(self, query: str, keys: list[str]) -> None:
        libraries = sorted(self._view.libraries)
        rows = self._view.run(query, keys=keys, libraries=libraries)[0]["relations"] if keys else []
        for key, relation, other_key, lines in rows:
            if other := self._outline.by_key.get(other_key):
                self._relations[key, relation].append(Use(other, relation, line_numbers(lines)))

    def _fetch_unresolved(self, names: set[str]) -> None:
        self._names |= names
        rows = self._view.run("impact/unresolved", names=list(names))[0]["calls"] if names else []
        for name, key, lines, reasons in rows:
            if user := self._outline.by_key.get(key):
                use = Use(user, "CALLS_UNRESOLVED", line_numbers(lines), reasons=tuple(reasons))
                self._unresolved[name].append(use)

    def _fetch_inherited(self, members: list[Item]) -> None:
        outline, hiders = self._outline, defaultdict(list)
        for member in members:
            if member.owner and (hidden := outline.hidden_by(member)):
                hierarchy = {cls.id for cls in outline.related_types(member.owner)}
                for each in hidden:
                    hiders[each.key].append((member, hierarchy))
        rows = self._view.run("impact/member_users", keys=list(hiders))[0]["uses"] if hiders else []
        for key, project, user_key, edge_type, lines, receivers in rows:
            for member, hierarchy in hiders[key]:
                user = outline.by_key.get(user_key) or self._item_at(project, user_key)
                if user and (receivers is None or hierarchy.intersection(receivers)):
                    use = Use(user, edge_type, line_numbers(lines), outline.by_key[key].id)
                    self._inherited[member].append(use)


def _with_naming_calls(edges: list[AdjacentEdge]) -> list[AdjacentEdge]:
    """`task.delay()` both names the task and causes its call. The call says more, so it is made as
    certain as the reference and gets its lines."""
    references = {e.key: e for e in edges if e.edge_type == "REFERENCES"}
    return [
        e._replace(
            confidence=named.confidence, lines=[*line_numbers(e.lines), *line_numbers(named.lines)]
        )
        if e.indirect and (named := references.get(e.key))
        else e
        for e in edges
    ]
