"""The rules by which a change spreads: for each state, the states that it affects next."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from codehop_queries.impact.implicit_uses import ImplicitUses
from codehop_queries.impact.outline import Outline
from codehop_queries.impact.states import GUESS_COST, Certainty, Facet, State, Transition, guess
from codehop_queries.impact.uses import Use, Uses
from codehop_queries.model.implicit import Implicit
from codehop_queries.model.runtime import SET_UP, Item
from codehop_queries.model.schema import REDIRECT, TEMPLATE
from codehop_queries.traversal.dispatch import DispatchGroup

_SET_UP = re.compile(
    r"(async)?(set_?up|tear_?down)\w*|(Before|After)Test|Dispose(Async)?|InitializeAsync",
    re.IGNORECASE,
)
_OF_A_BARE_NAME = frozenset({"callback", "undefined name"})
_OF_A_MISSING_NAME = frozenset({"undefined name", "no such member"})


class Propagation:
    """The transitions from each state. The uses of its item must have been fetched."""

    def __init__(self, outline: Outline, uses: Uses) -> None:
        self._implicit = ImplicitUses(outline)
        self._names: dict[tuple[str, str | None], State] = {}
        self._groups: dict[Hashable, tuple[State, list[Use]]] = {}
        self._from_shared: dict[State, list[Transition]] = {}
        self.outline, self.suite, self.uses = outline, outline.suite, uses

    def has_uses(self, state: State) -> bool:
        """Whether its transitions depend on the uses of its item."""
        item, facet = state
        return facet not in (Facet.SHARED, Facet.LISTED) and self.suite.origin(item) is item

    def transitions(self, state: State, is_changed: bool = False) -> Iterable[Transition]:
        item, facet = state
        if facet is Facet.SHARED:
            return self._from_shared[state]
        if not self.has_uses(state):
            return ()
        if item.kind == "route":
            return self._of_route(item, is_changed)
        if item.language == TEMPLATE:
            return [each for use in self.uses.of(item) for each in self._to_user(use)]
        if facet is Facet.INSTANCES:
            return self._of_exports(item) if item.kind == "file" else self._of_instances(item)
        if item.kind == "file":
            return self._of_loading(item, is_changed=False)
        return self._of_type(item) if item.is_type else self._of_member(item, is_changed)

    def transitions_of_change(self, item: Item) -> Iterator[Transition]:
        """The transitions from what has itself changed."""
        yield from self.transitions(State(item), is_changed=True)
        if item.kind == "file" and item.language != TEMPLATE:
            yield from self._of_loading(item, is_changed=True)
            for route in self.outline.routes:
                if route.file == item.id:
                    yield guess(State(route), "CONTAINS")
        if item.kind in ("file", "variable"):
            yield from self._to_links(item)
        for use in self.uses.related(item, "writes"):
            certainty = Certainty.DATA if use.other.owner else Certainty.RUNS
            yield Transition(State(use.other), "DATA_FLOWS", certainty, cost=2.0)
        for use in self.uses.related(item, "feeds"):
            yield Transition(State(use.other, Facet.LISTED), "DATA_FLOWS", Certainty.DATA, cost=2.0)
        for use in self.uses.related(item, "overridden"):
            yield Transition(State(use.other, Facet.LISTED), "OVERRIDES", Certainty.DATA, cost=2.0)
        for use in self.uses.declared_elsewhere(item):
            listed = State(use.other, Facet.LISTED)
            yield Transition(listed, use.edge_type, Certainty.DATA, use.lines, cost=2.0)
        if item.owner and item.kind == "variable":
            yield guess(State(item.owner, Facet.INSTANCES))
        if item.owner and item.runtime.is_lambda_target(item):
            yield guess(State(item.owner))
        if not item.key:
            yield from self._of_absent(item)

    def transitions_of_rename(self, item: Item, is_done: bool) -> Iterator[Transition]:
        """To what links to a handler's route by the handler's name. That fails once it is gone."""
        for use in self.uses.related(item, "linked by name"):
            if is_done:
                yield from self._to_user(use._replace(edge_type="REFERENCES"))
            else:
                listed = State(use.other, Facet.LISTED)
                yield Transition(listed, "REFERENCES", Certainty.DATA, use.lines, cost=2.0)

    def _to_links(self, table: Item) -> Iterator[Transition]:
        """An edit where routes are declared may rename any of them."""
        routes = [
            route
            for route in self.outline.routes
            if route.file == table.file and table.line <= route.line <= table.end_line
        ]
        self.uses.fetch(routes)
        for use in (use for route in routes for use in self.uses.of(route)):
            if use.edge_type == "REFERENCES":
                linking = State(use.other, Facet.CODE if use.other.is_test else Facet.LISTED)
                yield guess(linking, use.edge_type)._replace(lines=use.lines)

    def _of_route(self, route: Item, is_changed: bool) -> Iterator[Transition]:
        """What only links to a route does not run its handler. A test that names it does."""
        for use in self.uses.of(route):
            if use.indirect == REDIRECT:
                yield from self._guessed([use])
            elif is_changed or use.edge_type != "REFERENCES" or use.other.is_test:
                yield from self._to_user(use)
        for each in self._implicit.requesters(route):
            yield guess(each, "CONTAINS" if each.item.id == route.file else "REQUESTS")

    def _of_member(self, item: Item, is_changed: bool) -> Iterator[Transition]:
        """Of a function or a variable."""
        uses = list(self.uses.of(item))
        instances = State(item.owner, Facet.INSTANCES) if item.owner else None
        is_new_value = is_changed and item.kind == "variable"
        running, listed = self._apart_from_routing(item, uses)
        yield from listed
        for use in running:
            yield from self._to_user(use, instances if use.via else None, is_new_value)
        for group in self.uses.dispatch_groups(item):
            calls, examples = self._calls_in(group, item)
            yield Transition(calls, "", via=group.method.id, cost=0.0, needs=instances)
            uses += examples
        if instances and self.uses.related(item, "overrides a library"):
            yield guess(instances)
        unresolved = list(self._to_unresolved(item, uses))
        yield from unresolved
        yield from self._to_hidden_users(item, is_used=bool(uses or unresolved))
        yield from self._to_decorated(item)
        inherited_runs = self.suite.inherited_runs(item)
        yield from (Transition(State(run), "INHERITS") for run in inherited_runs)
        if item.is_case or inherited_runs or item.parent is None:
            return
        if item.is_test:
            yield from self._to_runs(item)
            for holder in self._set_up_by(item, uses):
                facet = Facet.INSTANCES if holder.is_type else Facet.LOADING
                yield Transition(State(holder, facet), "SETS_UP")
        yield from self._implicit.to_hosts(item, (use.other for use in uses))
        if item.parent.is_function:
            # A group of tests is no part of the group around it.
            if not any(self.suite.within(item)):
                yield Transition(State(item.parent), "CONTAINS")
        elif item.is_function:
            users = [use.other for use in uses]
            yield from self._implicit.callers(item, users, is_named=bool(unresolved))
        elif item.owner and not uses:
            yield guess(State(item.owner, Facet.INSTANCES))

    def _of_type(self, cls: Item) -> Iterator[Transition]:
        yield Transition(State(cls, Facet.INSTANCES), "", cost=0.0)
        running, listed = self._apart_from_routing(cls, list(self.uses.of(cls)))
        yield from listed
        yield from self._to_type_users(running, Facet.CODE)

    def _of_instances(self, cls: Item) -> Iterator[Transition]:
        typed = {use.other for use in self.uses.related(cls, "typed")}
        # A migration that imports none of the project has only the model's table.
        by_table = (use.other for use in self.uses.related(cls, "named as a table"))
        migrations = {each for each in by_table if each.is_migration}
        uses = [use for use in self.uses.of(cls) if use.other not in migrations]
        makers = [use for use in uses if use.other not in typed or use.edge_type != "REFERENCES"]
        # What no code constructs is made by a framework, for those who ask for it by its type.
        running, listed = self._apart_from_routing(cls, makers or uses)
        yield from listed
        yield from self._to_type_users(running, Facet.INSTANCES)
        yield from self._to_unresolved(cls, makers)
        yield from self._to_hidden_users(cls, is_used=bool(uses))
        yield from self._implicit.on_loaded(cls)
        yield from self._to_decorated(cls)
        if cls.is_test:
            yield from self._to_runs(cls)
        if cls.parent and cls.parent.is_function:
            yield Transition(State(cls.parent), "CONTAINS")
        elif cls.owner and not makers:
            yield guess(State(cls.owner, Facet.INSTANCES))
        elif not makers and "test" not in cls.roles:
            yield from self._implicit.finders(cls)
        yield from self._implicit.to_hosts(cls, (use.other for use in makers))
        is_made = any(not use.other.is_test for use in makers)
        if Implicit.REGISTERED in cls.implicit and not is_made:
            yield from self._implicit.containers(cls)

    def _of_exports(self, file: Item) -> list[Transition]:
        is_imported = any(not use.other.is_test for use in self.uses.of(file))
        return [] if is_imported else self._implicit.hosts(file)

    def _of_loading(self, file: Item, is_changed: bool) -> Iterator[Transition]:
        """Only the direct importers of a changed file are certain to depend on what it does."""
        imports = list(self.uses.of(file))
        for use in imports:
            is_sure = is_changed or use.indirect == SET_UP
            certainty, cost = (Certainty.RUNS, 1.0) if is_sure else (Certainty.POSSIBLE, GUESS_COST)
            yield Transition(
                State(use.other, Facet.LOADING), use.edge_type, certainty, use.lines, cost=cost
            )
        if not any(self.suite.within(file)):
            yield from self._implicit.loaders(file, [use.other for use in imports])
        for other in self.outline.loaded_with(file):
            yield guess(State(other, Facet.LOADING), "IMPORTS")
        if file.is_test:
            yield from self._to_runs(file)

    def _of_absent(self, item: Item) -> Iterator[Transition]:
        """Of what only one side of a diff has, where the graph holds the other side."""
        if item.owner and item.is_constructor:
            yield Transition(State(item.owner, Facet.INSTANCES), "CONTAINS")
        file = self.outline.files[item.file]
        importers = (use.other for use in self.uses.of(file))
        near = {each.id for each in (file, *importers) if each.project == file.project}
        for use in self.uses.unresolved(item):
            # A file that is gone has left no trace of who imported it.
            is_near = use.other.file in near or not (file.key or item.owner)
            if is_near and _OF_A_MISSING_NAME.intersection(use.reasons):
                yield from self._to_user(use)

    def _apart_from_routing(
        self, item: Item, uses: list[Use]
    ) -> tuple[list[Use], list[Transition]]:
        """The uses that may run an item, and transitions in place of the rest: declaring a route
        runs no handler, and a request does."""
        if not self._implicit.shows_requests(item):
            return uses, []
        routing = {
            (use.other, edge_type)
            for edge_type in ("CALLS", "REFERENCES")
            for use in self.uses.related(item, f"routed by {edge_type}")
        }
        instead = [
            each._replace(target=State(each.target.item, Facet.LISTED))
            for use in uses
            if (use.other, use.edge_type) in routing
            for each in self._to_user(use)
        ]
        if not any(use.other.kind == "route" for use in uses):
            instead += self._implicit.around_requests(item)
        return [use for use in uses if (use.other, use.edge_type) not in routing], instead

    def _to_user(
        self, use: Use, needs: State | None = None, is_new_value: bool = False
    ) -> Iterable[Transition]:
        user, edge_type, lines, via, cost, _, indirect, access = use
        transition = Transition(
            State(user), edge_type, Certainty.RUNS, lines, via, cost, needs, indirect, access
        )
        is_top_level = user.kind == "file" or user.is_type
        return self._to_top_level(transition, is_new_value) if is_top_level else [transition]

    def _to_type_users(self, uses: Iterable[Use], facet: Facet) -> Iterator[Transition]:
        """A subtype is affected in the same facet as its base."""
        for use in uses:
            if use.edge_type == "INHERITS":
                yield Transition(State(use.other, facet), use.edge_type, lines=use.lines)
            else:
                yield from self._to_user(use)

    def _to_top_level(self, transition: Transition, is_new_value: bool) -> Iterator[Transition]:
        """Code at the top of a file or a class belongs to what it computes, decorates or fills."""
        holder, rest = transition.target.item, set(transition.lines)
        first, last = min(rest, default=0), max(rest, default=0)
        for each in [e for e in holder.children if e.first_line <= last and first <= e.end_line]:
            if held := tuple(n for n in transition.lines if each.first_line <= n <= each.end_line):
                rest -= set(held)
                yield transition._replace(target=State(each), lines=held)
        for each, line in _counted_from(holder, transition.lines):
            yield transition._replace(target=State(each), lines=(line,))
        if transition.edge_type == "REFERENCES" and not is_new_value:
            # `commands.add(f)` does not run `f`. It leaves that to those who use `commands`.
            for use in [use for use in self.uses.related(holder, "fills") if rest & set(use.lines)]:
                held = tuple(n for n in transition.lines if n in use.lines)
                rest -= set(held)
                yield transition._replace(target=State(holder, Facet.LISTED), lines=held)
                yield guess(State(use.other), "CONTAINS", transition.needs)
        if rest or not transition.lines:
            facet = Facet.INSTANCES if holder.is_type else Facet.LOADING
            if rest and holder.main_line and min(rest) >= holder.main_line:
                facet = Facet.LISTED
                yield from self._implicit.launchers(holder)
            yield transition._replace(target=State(holder, facet), lines=tuple(sorted(rest)))

    def _to_decorated(self, decorator: Item) -> Iterator[Transition]:
        for use in self.uses.related(decorator, "decorates"):
            yield Transition(State(use.other), "DECORATES", lines=use.lines)

    def _to_unresolved(self, item: Item, resolved: list[Use]) -> Iterator[Transition]:
        """A member may be what any receiver has. Other symbols are seldom called but by name."""
        if item.parent and item.parent.is_function:
            return
        if item.owner:
            if self._from_shared[name := self._name_of(item)]:
                needs = State(item.owner, Facet.INSTANCES)
                yield Transition(name, "", Certainty.POSSIBLE, cost=0.0, needs=needs)
            return
        is_for_tests = item.is_test or item.file in self.outline.survey.fixture_files
        is_used = any(is_for_tests or not use.other.is_test for use in resolved)
        uses = self.uses.unresolved(item)
        yield from self._guessed(
            use for use in uses if not is_used or "undefined name" in use.reasons
        )

    def _to_hidden_users(self, item: Item, is_used: bool) -> Iterator[Transition]:
        if item.runtime.has_preprocessor:
            yield from self._guessed(self._implicit.in_preprocessor(item, is_used))
        if item.runtime.has_specializations:
            yield from self._implicit.templates(item)

    def _set_up_by(self, function: Item, uses: list[Use]) -> list[Item]:
        """The classes or files whose tests the runner surrounds with a function of test code."""
        parent, testing = function.parent, function.runtime.testing
        if parent is None or parent.is_function:
            return []
        hooks = testing.folder_hooks
        if parent.kind == "file" and hooks and hooks.fullmatch(function.name):
            return self.outline.loaded_with(parent) or [parent]
        is_called_by_source = any(not use.other.is_test for use in uses)
        if is_called_by_source and parent.kind == "file" and self._is_sample(parent):
            return []
        is_annotated = testing.has_annotated_hooks and "registered" in function.implicit
        is_hook = is_annotated or function.is_constructor or _SET_UP.fullmatch(function.name)
        return [parent] if is_hook else []

    def _is_sample(self, file: Item) -> bool:
        """A plugin that tests feed to the project may have a `setup`, which no runner calls."""
        return not (any(self.suite.within(file)) or self.outline.loaded_with(file))

    def _name_of(self, member: Item) -> State:
        """One state for a name's unresolved calls: 100 methods and 1,000 calls need 1,100 edges."""
        key = member.name, member.language
        if key not in self._names:
            virtual = replace(member, id=f"unresolved:{member.name}", key="", parent=None)
            name = self._names[key] = State(virtual, Facet.SHARED)
            uses = self.uses.unresolved(member)
            has_callbacks = member.runtime.calls_interfaces_as_callbacks
            bare = {"undefined name"} if has_callbacks else _OF_A_BARE_NAME
            on_receivers = (use for use in uses if not bare.issuperset(use.reasons))
            self._from_shared[name] = list(self._guessed(on_receivers))
        return self._names[key]

    def _calls_in(self, group: DispatchGroup, override: Item) -> tuple[State, list[Use]]:
        """One state for a group of calls that dispatch, and a sample of each kind of caller."""
        if group.key not in self._groups:
            uses = list(self.uses.along(group.edges()))
            first = min((use.other.id for use in uses), default="")
            virtual = replace(override, id=f"{group.method.id}:{first}", key="", parent=None)
            calls = State(virtual, Facet.SHARED)
            self._from_shared[calls] = [e for use in uses for e in self._to_user(use)]
            kinds = {(use.other.is_test, use.other.name == override.name): use for use in uses}
            self._groups[group.key] = calls, list(kinds.values())
        return self._groups[group.key]

    def _guessed(self, uses: Iterable[Use]) -> Iterator[Transition]:
        for use in uses:
            for each in self._to_user(use):
                yield each._replace(certainty=Certainty.POSSIBLE, cost=GUESS_COST, needs=None)

    def _to_runs(self, holder: Item) -> Iterator[Transition]:
        return (Transition(State(run), "RUNS_IN") for run in self.suite.within(holder))


def _counted_from(holder: Item, lines: Iterable[int]) -> Iterator[tuple[Item, int]]:
    """The constants that take their value or type from one written at a line, with that line."""
    if not any(each.is_counted for each in holder.children):
        return
    members = sorted(holder.children, key=lambda each: each.line)
    for line in lines:
        after = bisect_right(members, line, key=lambda each: each.line)
        first = members[after - 1] if after else None
        is_value = first and first.kind == "variable" and line <= first.end_line
        if holder.runtime.starts_numbering(first if is_value else None):
            yield from ((e, line) for e in takewhile(lambda e: e.is_counted, members[after:]))
