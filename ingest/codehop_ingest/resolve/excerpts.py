"""Parts of a file, so that a task need not depend on all of each file that it looks into.

A task keeps a digest of each *excerpt* that it has read, which an update takes again. An excerpt is
a body, or all the sites of a *selector*, such as the calls of one name. A *body* is an outermost
function with all inside it, or else all of a file's code that lies in no function.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from codehop_ingest import expressions as e
from codehop_ingest.facts import Store, roots_of
from codehop_ingest.resolve.api import spelled
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.program import File, Symbol, outermost_function
from codehop_ingest.resolve.sites.collect import Site
from codehop_ingest.resolve.spelling import shape_of
from codehop_ingest.tables import Tables, decode, encode, hash_of

Places = dict[str, list[int]]
"""By a selector, the places of its sites among those of a file."""

_BODY = "body "


def body_around(symbol: Symbol) -> str:
    function = outermost_function(symbol)
    return _BODY + (function.id if function else "")


def roots_at(site: Site) -> Sequence[e.Expression]:
    subject = site.subject
    return (subject.target, subject.key, subject.value) if type(subject) is Store else (subject,)


class Excerpts:
    """One file's."""

    def __init__(self, tables: Tables, file: File, sites: Sequence[Site]) -> None:
        self._tables, self._file, self._sites = tables, file, sites
        self._digests: dict[str, int] = {}
        self._places = cache(lambda row: decode(row, Places))

    def digest(self, engine: Engine, excerpt: str) -> int:
        """Of how it is written and of what its names and calls mean, but of no position."""
        if excerpt not in self._digests:
            self._digests[excerpt] = self._digest(engine, excerpt)
        return self._digests[excerpt]

    def selected(self, selector: str) -> list[Site]:
        rows = self._tables.rows(f"sites {self._file.facts.path}").values()
        return [self._sites[each] for row in rows for each in self._places(row).get(selector, ())]

    @cached_property
    def bodies(self) -> dict[int, str]:
        """By the identity of each expression."""
        roots = self._roots.items()
        return {id(it): body for body, own in roots for root in own for it in e.walk(root)}

    @cached_property
    def sites_at(self) -> dict[int, list[Site]]:
        """By the identity of their subject."""
        sites = defaultdict(list)
        for site in self._sites:
            sites[id(site.subject)].append(site)
        return dict(sites)

    @cached_property
    def sites_of(self) -> dict[Symbol, list[Site]]:
        sites = defaultdict(list)
        for site in self._sites:
            sites[site.owner].append(site)
        return dict(sites)

    @cached_property
    def _roots(self) -> dict[str, list[e.Expression]]:
        """A decorator's sites belong both to what it decorates and to the symbol around that."""
        file, roots = self._file, defaultdict(list)
        body_of = cache(lambda index: body_around(file.scopes[index].owner))
        for index, root in roots_of(file.facts):
            roots[body_of(index)].append(root)
        for symbol in (each for each in file.symbols if each.decorators):
            for body in sorted({body_around(symbol), body_around(symbol.parent or file.symbol)}):
                roots[body] += symbol.decorators
        return dict(roots)

    @cached_property
    def _texts(self) -> dict[str, list[bytes]]:
        """Each body's lines. They tell what a shape does not, such as which variable is set."""
        lines = b"".join(self._tables.rows(f"text {self._file.facts.path}").values()).split(b"\n")
        texts, rest = {}, lines.copy()
        for symbol in self._file.symbols:
            if symbol.definition and outermost_function(symbol) is symbol:
                own = symbol.definition
                span = slice((own.first_line or own.line) - 1, own.end_line)
                texts[body_around(symbol)] = lines[span]
                rest[span] = [b""] * len(lines[span])
        return texts | {_BODY: list(filter(bytes.strip, rest))}

    def _digest(self, engine: Engine, excerpt: str) -> int:
        sites = [] if excerpt.startswith(_BODY) else self.selected(excerpt)
        roots = [*self._roots.get(excerpt, ()), *(it for each in sites for it in roots_at(each))]
        written = [(each.kind, each.owner.id) for each in sites] or self._texts.get(excerpt)
        meanings = [it for root in roots for it in _meanings(engine, self._file, root)]
        return hash_of(encode((written, shape_of(self._file, roots)[0], meanings)))


def _meanings(engine: Engine, file: File, root: e.Expression) -> Iterator[object]:
    for each in e.walk(root):
        if isinstance(each, e.Name | e.Member):
            yield spelled(engine, engine.types.found(file, each))
        elif type(each) is e.Call:
            for target in engine.calls.targets(file, each):
                yield spelled(engine, (target.callee, *target.constructors))
        if isinstance(each, e.Name | e.Member | e.Call):
            yield spelled(engine, engine.types.of(file, each))
