"""Evaluates one template's facts with the context that it has so far."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from codehop_ingest import expressions as e
from codehop_ingest.languages.template import vocabulary as v
from codehop_ingest.resolve import Class, Function, Instance, Reason, Symbol
from codehop_ingest.templates.catalog import Catalog, macros_of
from codehop_ingest.templates.definitions import Definitions
from codehop_ingest.templates.helpers import Helper
from codehop_ingest.templates.host import Host
from codehop_ingest.templates.links import RouteIndex
from codehop_ingest.templates.members import Members
from codehop_ingest.templates.values import (
    Items,
    Macro,
    Slot,
    Template,
    Text,
    Thing,
    Things,
    merged,
)
from codehop_queries.model.interface import UNKNOWN_PART

_OWN = (Slot, Template, Items, Text, Macro)
_MOST_BINDINGS = 8
"""Of one name in one scope, so many of the latest count."""


@dataclass
class Engine:
    """What the templates of one dialect share. A project may have no code that renders them."""

    catalog: Catalog
    routes: RouteIndex
    definitions: Definitions
    host: Host | None = None
    members: Members | None = None
    helpers: Mapping[str, Sequence[Helper]] = field(default_factory=dict)


@dataclass
class Uses:
    """Each starts with the path of the template that spells it, and ends with the line."""

    templates: set[tuple[str, Template, int]] = field(default_factory=set)
    symbols: set[tuple[str, Symbol, int]] = field(default_factory=set)
    routes: set[tuple[str, str, int]] = field(default_factory=set)
    possible: set[tuple[str, str, Reason, int]] = field(default_factory=set)


class Evaluation:
    """`changed` has the templates that it gave something new."""

    def __init__(self, engine: Engine, template: Template) -> None:
        self._engine, self._template, self._facts = engine, template, template.facts
        self.uses, self.changed = Uses(), list[Template]()
        self._values: dict[int, Things] = {}
        self._aliases = engine.host.spec.aliases if engine.host else {}
        self._libraries: set[str] = set()
        self._bound: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, binding in enumerate(self._facts.bindings):
            self._bound[binding.scope][binding.name].append(index)

    def run(self) -> None:
        facts = self._facts
        for statement in facts.statements:
            if type(statement.expression) is e.Imported:
                self._libraries.add(statement.expression.specifier)
        for index in range(len(facts.bindings)):
            self._binding(index)
        for statement in facts.statements:
            self._of(statement.expression)
        for store in facts.stores:
            self._write(self._of(store.target), getattr(store.key, "text", ""), store.line)
        self._bequeath()

    def _bequeath(self) -> None:
        template = self._template
        for name, slot in self._in_sight(Slot(), 0, e.END).fields.items() if template.heirs else ():
            macros = [each for each in slot.things if isinstance(each, Template | Macro)]
            if macros and template.macros.put(name, macros):
                self.changed += template.heirs

    def _of(self, expression: e.Expression) -> Things:
        match expression:
            case e.Name():
                return self._name(expression)
            case e.Member():
                return self._member(self._of(expression.base), self._spelled(expression))
            case e.Call():
                return self._call(expression)
            case e.Element():
                return self._items(self._of(expression.base), expression)
            case e.Apply():
                return self._indexed(expression)
            case e.Literal(type="str"):
                return (Text(expression.text),)
            case e.Declared():
                return (Macro(self._template, expression.scope),)
            case e.Either():
                return merged(map(self._of, expression.options))
            case e.Collection():
                return (Items(merged(map(self._of, expression.contents))),)
        parts = [_texts(self._of(each)) for each in e.parts_of(expression)]
        if type(expression) is e.Unknown and expression.type == "str":
            joined = "".join(each[0] if len(each) == 1 else UNKNOWN_PART for each in parts)
            return (Text(joined[:500]),)
        return ()

    def _spelled(self, member: e.Member) -> Text:
        return Text(member.name, self._template.path, member.line)

    def _binding(self, index: int) -> Things:
        if index not in self._values:
            binding, given = self._facts.bindings[index], self._template.arguments.get(index)
            self._values[index] = ()
            if binding.value is not None:
                self._values[index] = self._of(binding.value)
            elif given or binding.name == v.CONTEXT:
                # A definition that nothing is seen to call is rendered with its file.
                self._values[index] = (given or self._template.context).values
        return self._values[index]

    def _reaching(self, name: str, scope: int, at: int) -> list[int]:
        places, bindings = self._bound[scope].get(name, []), self._facts.bindings
        end = bisect_right(places, at, key=lambda index: bindings[index].at)
        return places[max(end - _MOST_BINDINGS, 0) : end]

    def _name(self, name: e.Name) -> Things:
        scope = name.scope
        while scope >= 0:
            if places := self._reaching(name.name, scope, name.at):
                return merged(map(self._binding, places))
            scope = self._facts.scopes[scope].parent
        context = self._template.context
        if name.name == v.CONTEXT:
            return context.values
        if name.name in context.fields:
            return context.fields[name.name].values
        helpers = [each for each in self._engine.helpers.get(name.name, ()) if each.is_global]
        holder, member = self._aliases.get(name.name, ("", ""))
        if holder in context.fields and not helpers:
            return self._member(
                context.fields[holder].values, Text(member, self._template.path, name.line)
            )
        return self._use_helpers(helpers, name.line)

    def _member(self, bases: Things, name: Text, arguments: int = 0) -> Things:
        found: list[Iterable[Thing]] = []
        members, doubts = self._engine.members, set() if bases else {Reason.READ}
        is_found = False
        for base in bases:
            if type(base) is Slot:
                found.append(base.fields[name.text].values if name.text in base.fields else ())
            elif type(base) is Template:
                found.append(macro for label, macro in macros_of(base) if label == name.text)
            elif type(base) is Items:
                found.append(_of_list(base, name.text))
            elif members and not isinstance(base, _OWN):
                read = members.read(base, name.text, arguments)
                found.append(read.values)
                is_found |= bool(read.symbols)
                doubts |= {read.doubt} if read.doubt else set()
                self.uses.symbols.update((name.path, each, name.line) for each in read.symbols)
        if is_found:
            doubts.discard(Reason.NO_SUCH_MEMBER)
        self.uses.possible.update((name.path, name.text, each, name.line) for each in doubts)
        return merged(found)

    def _write(self, bases: Things, name: str, line: int) -> None:
        for base in bases:
            if self._engine.members and not isinstance(base, _OWN):
                setters = self._engine.members.written(base, name)
                self.uses.symbols.update((self._template.path, each, line) for each in setters)

    def _items(self, bases: Things, element: e.Element) -> Things:
        found: list[Things] = []
        host = self._engine.host
        for base in bases:
            if type(base) is Items:
                found.append(base.each)
            elif host and not isinstance(base, _OWN):
                protocol = host.spec.key_protocol if element.protocol == v.KEY else ""
                found.append(host.elements(base, protocol, element.position))
        return merged(found)

    def _indexed(self, index: e.Apply) -> Things:
        bases, keys = self._of(index.base), merged(map(self._of, index.arguments))
        names = [each for each in keys if type(each) is Text and each.text.isidentifier()]
        if not names:
            return self._items(bases, e.Element(index.base, v.ITEM))
        here = self._template.path, index.line
        places = [each if each.path else Text(each.text, *here) for each in names]
        return merged(self._member(bases, each) for each in places)

    def _call(self, call: e.Call) -> Things:
        callee, host = call.callee, self._engine.host
        labels = call.labels or [""] * len(call.arguments)
        given = list(zip(labels, map(self._of, call.arguments), strict=True))
        name, first = getattr(callee, "name", ""), given[0][1] if given else ()
        if name in (v.ROUTE_NAME, v.ROUTE_PATH):
            self._link(first, name == v.ROUTE_PATH, call.line)
            return ()
        if host and name in host.spec.link_functions and self._link(first, False, call.line):
            return ()
        if host and name in host.spec.theme_functions and _texts(first):
            return first
        if type(callee) is e.Name and callee.space == v.ENGINE:
            return self._built_in(callee, given)
        if type(callee) is e.Member:
            values = self._member(self._of(callee.base), self._spelled(callee), len(given))
        elif not (values := self._of(callee)) and name:
            self.uses.possible.add((self._template.path, name, Reason.CALLBACK, call.line))
        for macro in (each for each in values if type(each) is Macro):
            for position, (label, things) in enumerate(given):
                here = self._template.path, call.line
                placed = [_placed(each, *here) for each in things]
                self._note(macro.template, macro.give(label or position, placed))
        return self._results(values, call.line)

    def _built_in(self, word: e.Name, given: list[tuple[str, Things]]) -> Things:
        """A word of the vocabulary, or else a tag, a filter or a function."""
        name, line, keywords = word.name, word.line, Slot()
        for label, things in given:
            if label:
                keywords.put(label, things)
        if name == v.RECORD:
            return (keywords,)
        if name in (v.INCLUDE, v.INCLUDE_ONLY, v.EXTENDS, v.IMPORT):
            return self._include(given[0][1], keywords, word)
        if name == v.INVOKE:
            self._invoke(_texts(given[0][1])[0], given[1][1], line)
            return ()
        helpers = self._engine.helpers.get(name, ())
        loaded = [it for it in helpers if it.library is None or _stem(it) in self._libraries]
        if not loaded:
            self.uses.possible.add((self._template.path, name, Reason.CALLBACK, line))
        for forward in (each for helper in loaded for each in helper.forwards):
            for position, (label, things) in enumerate(given):
                if (label or position) in (forward.keyword, forward.position):
                    self._note(forward.template, forward.template.context.put(forward.name, things))
        return self._results(self._use_helpers(loaded, line), line)

    def _use_helpers(self, helpers: Sequence[Helper], line: int) -> Things:
        usable = [
            each
            for each in helpers
            if self._facts.is_test or not (each.library and each.library.facts.is_test)
        ]
        self.uses.symbols.update((self._template.path, it, line) for h in usable for it in h.runs)
        return merged(each.values for each in usable)

    def _results(self, callees: Things, line: int) -> Things:
        host, found = self._engine.host, list[Things]()
        for each in callees:
            if type(each) is Function and each.scope.symbol and not each.scope.file.is_stub:
                self.uses.symbols.add((self._template.path, each.scope.symbol, line))
            if host and type(each) is Function:
                found.append(host.results((each,)))
            else:
                found.append((Instance(each.cls),) if type(each) is Class else (each,))
        return merged(found)

    def _include(self, names: Things, keywords: Slot, word: e.Name) -> Things:
        own, found = self._template, list[Template]()
        for name in _texts(names):
            found += [own] if name == own.path else self._engine.catalog.named(name, own.facts)
        if found and word.name != v.INCLUDE_ONLY:
            keywords = self._in_sight(keywords, word.scope, word.at)
        for template in found:
            self.uses.templates.add((own.path, template, word.line))
            self._note(template, template.context.add([keywords]))
            if word.name == v.EXTENDS:
                self._note(template, own not in template.heirs)
                template.heirs[own] = None
                self._note(own, own.context.add([template.macros]))
        return tuple(found)

    def _in_sight(self, keywords: Slot, scope: int, at: int) -> Slot:
        """The keywords, and all the names at a position that they do not hide."""
        whole = Slot()
        whole.fields = dict(keywords.fields)
        while scope >= 0:
            for name in self._bound[scope]:
                is_own = name.startswith("%") or name in whole.fields
                if not is_own and (places := self._reaching(name, scope, at)):
                    whole.put(name, merged(map(self._binding, places)))
            scope = self._facts.scopes[scope].parent
        whole.fields = self._template.context.fields | whole.fields
        return whole

    def _invoke(self, name: str, argument: Things, line: int) -> None:
        own, definitions = self._template, self._engine.definitions
        for macro in definitions.called(name, own):
            self.uses.templates.add((own.path, macro.template, line))
            self._note(macro.template, macro.give(0, argument))

    def _link(self, names: Things, is_path: bool, line: int) -> bool:
        find = self._engine.routes.at_path if is_path else self._engine.routes.named
        routes = [route for name in _texts(names) for route in find(name, self._facts)]
        self.uses.routes.update((self._template.path, route, line) for route in routes)
        return bool(routes)

    def _note(self, template: Template, is_new: bool) -> None:
        if is_new:
            self.changed.append(template)


def _texts(things: Things) -> list[str]:
    inner = (it for each in things for it in (each.each if type(each) is Items else (each,)))
    return [each.text for each in inner if type(each) is Text]


def _placed(thing: Thing, path: str, line: int) -> Thing:
    """A macro may read the member that its argument names. That use is its caller's."""
    return Text(thing.text, path, line) if type(thing) is Text and not thing.path else thing


def _of_list(items: Items, member: str) -> Things:
    if member in ("first", "last"):
        return items.each
    return (items,) if member in ("all", "object_list") else ()


def _stem(helper: Helper) -> str:
    return helper.library.name.rpartition(".")[2] if helper.library else ""
