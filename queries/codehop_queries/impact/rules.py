"""What a change to one thing touches next: the rules of an impact's walk."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from codehop_queries.db.view import View
from codehop_queries.impact import conventions
from codehop_queries.impact.c_runners import C_LANGUAGES
from codehop_queries.impact.outline import Item, Outline
from codehop_queries.impact.preprocessor import Preprocessor
from codehop_queries.impact.states import GUESS_COST, Aspect, Basis, Link, State, guess
from codehop_queries.impact.suite import Suite
from codehop_queries.impact.unseen import Unseen
from codehop_queries.impact.uses import Use, Uses
from codehop_queries.traversal.dispatch import DispatchGroup

_HAS_A_BODY = re.compile(r"\b(default|static|private)\b")
_OF_A_BARE_NAME = frozenset({"callback", "undefined name"})
_OF_A_MISSING_NAME = frozenset({"undefined name", "no such member"})


class Rules:
    """The links from each state. The uses of its item must have been fetched."""

    def __init__(self, view: View, outline: Outline, suite: Suite, uses: Uses) -> None:
        self._unseen, self._preprocessor = Unseen(view, outline), Preprocessor(view, outline)
        self._names: dict[tuple[str, str | None], State] = {}
        self._fans: dict[Hashable, tuple[State, list[Use]]] = {}
        self._to_name_users: dict[State, list[Link]] = {}
        self._outline, self._suite, self._uses = outline, suite, uses

    def links(self, state: State, is_changed: bool = False) -> Iterable[Link]:
        item, aspect = state
        if aspect is Aspect.NAME:
            return self._to_name_users[state]
        if aspect is Aspect.LISTED or self._suite.origin(item) is not item:
            return ()
        if item.kind == "route":
            return self._of_route(item)
        if aspect is Aspect.INSTANCES:
            return self._of_instances(item)
        if item.kind == "file":
            return self._of_loading(item, is_changed=False)
        return self._of_type(item) if item.is_type else self._of_member(item, is_changed)

    def links_of_change(self, item: Item) -> Iterator[Link]:
        """The links from what has itself changed."""
        yield from self.links(State(item), is_changed=True)
        if item.kind == "file":
            yield from self._of_loading(item, is_changed=True)
            for route in self._outline.routes:
                if route.file == item.id:
                    yield guess(State(route), "CONTAINS")
        for use in self._uses.tied(item, "writes"):
            basis = Basis.DATA if use.other.owner else Basis.RUNS
            yield Link(State(use.other), "DATA_FLOWS", basis, cost=2.0)
        for use in self._uses.tied(item, "feeds"):
            yield Link(State(use.other, Aspect.LISTED), "DATA_FLOWS", Basis.DATA, cost=2.0)
        for use in self._uses.tied(item, "overridden"):
            yield Link(State(use.other, Aspect.LISTED), "OVERRIDES", Basis.DATA, cost=2.0)
        for use in self._uses.declared_elsewhere(item):
            yield Link(
                State(use.other, Aspect.LISTED), use.edge_type, Basis.DATA, use.lines, cost=2.0
            )
        if item.owner and item.kind == "variable":
            yield guess(State(item.owner, Aspect.INSTANCES))
        if item.owner and _is_for_lambdas(item, item.owner):
            yield guess(State(item.owner))
        if not item.key:
            yield from self._of_absent(item)

    def _of_route(self, route: Item) -> Iterator[Link]:
        for use in self._uses.of(route):
            yield from self._to_user(use)
        for each in self._unseen.requesters(route):
            yield guess(each, "CONTAINS" if each.item.id == route.file else "REQUESTS")

    def _of_member(self, item: Item, is_changed: bool) -> Iterator[Link]:
        """Of a function or a variable."""
        uses = list(self._uses.of(item))
        instances = State(item.owner, Aspect.INSTANCES) if item.owner else None
        is_new_value = is_changed and item.kind == "variable"
        for use in uses:
            yield from self._to_user(use, instances if use.via else None, is_new_value)
        for fan in self._uses.fans(item):
            calls, examples = self._calls_in(fan, item)
            yield Link(calls, "", via=fan.method.id, cost=0.0, needs=instances)
            uses += examples
        unresolved = list(self._to_unresolved(item, uses))
        yield from unresolved
        yield from self._to_hidden_users(item, is_used=bool(uses or unresolved))
        yield from self._to_decorated(item)
        heirs = self._suite.heirs(item)
        yield from (Link(State(run), "INHERITS") for run in heirs)
        if item.is_case or heirs or item.parent is None:
            return
        if item.is_test:
            yield from self._to_runs(item)
            for holder in conventions.prepared_by(item, self._outline):
                aspect = Aspect.INSTANCES if holder.is_type else Aspect.LOADING
                yield Link(State(holder, aspect), "SETS_UP")
        if item.parent.is_function:
            # A group of tests is no part of the group around it.
            if not any(self._suite.within(item)):
                yield Link(State(item.parent), "CONTAINS")
        elif item.is_function:
            users = [use.other for use in uses]
            yield from self._unseen.callers(item, users, is_named=bool(unresolved))
        elif item.owner and not uses:
            yield guess(State(item.owner, Aspect.INSTANCES))

    def _of_type(self, cls: Item) -> Iterator[Link]:
        yield Link(State(cls, Aspect.INSTANCES), "", cost=0.0)
        for use in self._uses.of(cls):
            if use.edge_type == "INHERITS":
                yield Link(State(use.other), use.edge_type, lines=use.lines)
            else:
                yield from self._to_user(use)

    def _of_instances(self, cls: Item) -> Iterator[Link]:
        typed = {use.other for use in self._uses.tied(cls, "typed")}
        uses = list(self._uses.of(cls))
        makers = [use for use in uses if use.other not in typed or use.edge_type != "REFERENCES"]
        # What no code constructs is made by a framework, for those who ask for it by its type.
        for use in makers or uses:
            if use.edge_type == "INHERITS":
                yield Link(State(use.other, Aspect.INSTANCES), use.edge_type, lines=use.lines)
            else:
                yield from self._to_user(use)
        yield from self._to_unresolved(cls, makers)
        yield from self._to_hidden_users(cls, is_used=bool(uses))
        yield from self._unseen.on_loaded(cls)
        yield from self._to_decorated(cls)
        if cls.is_test:
            yield from self._to_runs(cls)
        if cls.parent and cls.parent.is_function:
            yield Link(State(cls.parent), "CONTAINS")
        elif cls.owner and not makers:
            yield guess(State(cls.owner, Aspect.INSTANCES))
        elif not makers and "test" not in cls.roles:
            yield from self._unseen.finders(cls)

    def _of_loading(self, file: Item, is_changed: bool) -> Iterator[Link]:
        """Only the direct importers of a changed file are certain to depend on what it does."""
        basis, cost = (Basis.RUNS, 1.0) if is_changed else (Basis.POSSIBLE, GUESS_COST)
        imports = list(self._uses.of(file))
        for use in imports:
            yield Link(State(use.other, Aspect.LOADING), use.edge_type, basis, use.lines, cost=cost)
        if not any(self._suite.within(file)):
            yield from self._unseen.loaders(file, [use.other for use in imports])
        for other in conventions.loaded_with(file, self._outline):
            yield guess(State(other, Aspect.LOADING), "IMPORTS")
        if file.is_test:
            yield from self._to_runs(file)

    def _of_absent(self, item: Item) -> Iterator[Link]:
        """Of what only one side of a diff has, where the graph holds the other side."""
        if item.owner and item.is_constructor:
            yield Link(State(item.owner, Aspect.INSTANCES), "CONTAINS")
        file = self._outline.files[item.file]
        near = {
            file.id,
            *(use.other.id for use in self._uses.of(file) if use.other.project == file.project),
        }
        for use in self._uses.unresolved(item):
            # A file that is gone has left no trace of who imported it.
            is_near = use.other.file in near or not (file.key or item.owner)
            if is_near and _OF_A_MISSING_NAME.intersection(use.reasons):
                yield from self._to_user(use)

    def _to_user(
        self, use: Use, needs: State | None = None, is_new_value: bool = False
    ) -> Iterable[Link]:
        user, edge_type, lines, via, cost, _ = use
        link = Link(State(user), edge_type, Basis.RUNS, lines, via, cost, needs)
        is_top_level = user.kind == "file" or user.is_type
        return self._to_top_level(link, is_new_value) if is_top_level else [link]

    def _to_top_level(self, link: Link, is_new_value: bool) -> Iterator[Link]:
        """Code at the top of a file or a class belongs to what it computes, decorates or fills."""
        holder, rest = link.target.item, set(link.lines)
        first, last = min(rest, default=0), max(rest, default=0)
        for each in [e for e in holder.children if e.first_line <= last and first <= e.end_line]:
            if held := tuple(n for n in link.lines if each.first_line <= n <= each.end_line):
                rest -= set(held)
                yield link._replace(target=State(each), lines=held)
        for each, line in _counted_from(holder, link.lines):
            yield link._replace(target=State(each), lines=(line,))
        if link.edge_type == "REFERENCES" and not is_new_value:
            # `commands.add(f)` does not run `f`. It leaves that to those who use `commands`.
            for use in [use for use in self._uses.tied(holder, "fills") if rest & set(use.lines)]:
                held = tuple(n for n in link.lines if n in use.lines)
                rest -= set(held)
                yield link._replace(target=State(holder, Aspect.LISTED), lines=held)
                yield guess(State(use.other), "CONTAINS", link.needs)
        if rest or not link.lines:
            aspect = Aspect.INSTANCES if holder.is_type else Aspect.LOADING
            if rest and holder.main_line and min(rest) >= holder.main_line:
                aspect = Aspect.LISTED
            yield link._replace(target=State(holder, aspect), lines=tuple(sorted(rest)))

    def _to_decorated(self, decorator: Item) -> Iterator[Link]:
        for use in self._uses.tied(decorator, "decorates"):
            yield Link(State(use.other), "DECORATES", lines=use.lines)

    def _to_unresolved(self, item: Item, resolved: list[Use]) -> Iterator[Link]:
        """A member may be what any receiver has. Other symbols are seldom called but by name."""
        if item.parent and item.parent.is_function:
            return
        if item.owner:
            if self._to_name_users[name := self._name_of(item)]:
                needs = State(item.owner, Aspect.INSTANCES)
                yield Link(name, "", Basis.POSSIBLE, cost=0.0, needs=needs)
            return
        is_used = any(item.is_test or not use.other.is_test for use in resolved)
        uses = self._uses.unresolved(item)
        yield from self._guessed(
            use for use in uses if not is_used or "undefined name" in use.reasons
        )

    def _to_hidden_users(self, item: Item, is_used: bool) -> Iterator[Link]:
        """In C and C++, a use may be hidden by the preprocessor or by a template."""
        if item.language in C_LANGUAGES:
            yield from self._guessed(self._preprocessor.uses(item, is_used))
            yield from self._unseen.templates(item)

    def _name_of(self, member: Item) -> State:
        """A hundred methods named `get`, with a thousand calls, need 1,100 links this way."""
        key = member.name, member.language
        if key not in self._names:
            stand_in = replace(member, id=f"unresolved:{member.name}", key="", parent=None)
            name = self._names[key] = State(stand_in, Aspect.NAME)
            uses = self._uses.unresolved(member)
            # In Go, a call through an interface that has no name is stored as a callback.
            bare = {"undefined name"} if member.language == "go" else _OF_A_BARE_NAME
            on_receivers = (use for use in uses if not bare.issuperset(use.reasons))
            self._to_name_users[name] = list(self._guessed(on_receivers))
        return self._names[key]

    def _calls_in(self, fan: DispatchGroup, override: Item) -> tuple[State, list[Use]]:
        """Likewise for calls that dispatch. With it comes one of each kind that matters."""
        if fan.key not in self._fans:
            uses = list(self._uses.in_fan(fan))
            first = min((use.other.id for use in uses), default="")
            stand_in = replace(override, id=f"{fan.method.id}:{first}", key="", parent=None)
            calls = State(stand_in, Aspect.NAME)
            self._to_name_users[calls] = [e for use in uses for e in self._to_user(use)]
            kinds = {(use.other.is_test, use.other.name == override.name): use for use in uses}
            self._fans[fan.key] = calls, list(kinds.values())
        return self._fans[fan.key]

    def _guessed(self, uses: Iterable[Use]) -> Iterator[Link]:
        for use in uses:
            for target, edge_type, _, lines, via, _, _ in self._to_user(use):
                yield Link(target, edge_type, Basis.POSSIBLE, lines, via, GUESS_COST)

    def _to_runs(self, holder: Item) -> Iterator[Link]:
        return (Link(State(run), "RUNS_IN") for run in self._suite.within(holder))


def _is_for_lambdas(method: Item, owner: Item) -> bool:
    """Whether it is a Java interface's only abstract method. No edge leads from a lambda to it."""
    if (owner.language, owner.kind) != ("java", "interface"):
        return False
    methods = (each for each in owner.children if each.is_function)
    return [each for each in methods if not _HAS_A_BODY.search(each.signature or "")] == [method]


def _counted_from(holder: Item, lines: Iterable[int]) -> Iterator[tuple[Item, int]]:
    """The constants that take their value or type from one written at a line, with that line."""
    if not any(each.is_counted for each in holder.children):
        return
    members = sorted(holder.children, key=lambda each: each.line)
    for line in lines:
        after = bisect_right(members, line, key=lambda each: each.line)
        first = members[after - 1] if after else None
        is_value = first and first.kind == "variable" and line <= first.end_line
        # A Rust variant with fields starts no count. In Go, `_` may, which is no symbol.
        is_start = first and is_value and (first.is_counted or holder.language != "rust")
        if is_start or holder.language == "go":
            yield from ((e, line) for e in takewhile(lambda e: e.is_counted, members[after:]))
