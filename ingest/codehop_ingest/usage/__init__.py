"""Records on each function and type of the product why it may run with no visible call."""

from collections.abc import Iterable, Iterator

from codehop_ingest.ecosystems.conventions import conventions_of
from codehop_ingest.graph.builder import Linking
from codehop_ingest.graph.dependencies import Vocabulary
from codehop_ingest.resolve.program import Unit
from codehop_ingest.usage.api import reachable_from_outside
from codehop_ingest.usage.catalog import Catalog, Mark
from codehop_ingest.usage.declarations import declared_marks
from codehop_ingest.usage.foreign import foreign_names
from codehop_ingest.usage.handover import handed_over
from codehop_ingest.usage.loading import plugins_of
from codehop_ingest.usage.mentions import Mentions
from codehop_ingest.usage.overloads import rival_overloads
from codehop_ingest.usage.scanning import scanned
from codehop_ingest.usage.search import Search
from codehop_ingest.usage.texts import TextMentions, mentions_in_texts
from codehop_queries.model.implicit import Implicit


def link_implicit(linking: Linking) -> None:
    """Set the property `implicit`. It reads the roles, so it runs after the frameworks."""
    worlds = linking.resolver.worlds
    catalogs = [Catalog(linking, w, conventions_of(w)) for w in worlds]
    strings: set[str] = set()
    names = {name for catalog in catalogs for name in (*catalog.by_name, *catalog.by_spelling)}
    texts, foreign = mentions_in_texts(linking.texts, names), foreign_names(catalogs)
    for catalog in catalogs:
        catalog.has_reference = texts.has_reference
        _record(catalog, ((each.symbol, Implicit.UNRESOLVED) for each in catalog.named(foreign)))
        _record(catalog, _offered(catalog, texts))
        _record(catalog, declared_marks(catalog))
        _record(catalog, catalog.conventions.further_marks(catalog))
        _record(catalog, scanned(catalog))
        _record(catalog, handed_over(catalog))
        _record(catalog, rival_overloads(catalog))
        modules = {part for unit in catalog.units for part in unit.name.split(".")}
        known = Vocabulary(set(catalog.by_name), modules, _unmarked(catalog))
        known.spellings = set(catalog.by_spelling)
        linking.reliance.vocabularies[catalog.world.name] = known
        product = _mentions(catalog, catalog.units, known.unmarked, names)
        _record(catalog, product.marks(catalog))
        strings |= product.words
    for catalog in catalogs:
        # A name in a string may cross from one language to another, as that of a remote call does.
        for reason, words in (texts.words | {Implicit.STRING: strings}).items():
            _record(catalog, ((symbol, reason) for symbol in catalog.spelled(words)))
        tests = [unit for unit in catalog.world.units.values() if unit.facts.is_test]
        known = linking.reliance.vocabularies[catalog.world.name]
        known.unmarked_for_tests = _unmarked(catalog)
        marks = _mentions(catalog, tests, known.unmarked_for_tests, names).marks(catalog)
        unmarked = [symbol for symbol, _ in marks if symbol not in catalog.marked]
        _record(catalog, ((symbol, Implicit.TEST_MENTION) for symbol in unmarked))


def _unmarked(catalog: Catalog) -> set[str]:
    return {each.name for each in catalog.entries.keys() - catalog.marked}


def _mentions(catalog: Catalog, units: list[Unit], wanted: set[str], names: set[str]) -> Mentions:
    resolver, reliance, found = catalog.resolver, catalog.linking.reliance, Mentions()
    modules = reliance.vocabularies[catalog.world.name].modules
    for unit in units:
        search = Search(resolver, catalog.conventions, unit, wanted, modules, found.names)
        search.run({unit.file, *unit.symbols})
        search.check(catalog.linking.sites_in(unit))
        if search.loaded and search.searches_blindly:
            reliance.whole_files.add(unit.facts.path)
            found.searched_files.update(plugins_of(catalog, unit, search.loaded, search.listings))
        found.update(search.found)
        side = catalog.world.name, unit.facts.is_test
        for finding in search.found.findings(resolver.spelling, names):
            reliance.findings.setdefault((*side, *finding), unit.facts.path)
    return found


def _offered(catalog: Catalog, texts: TextMentions) -> Iterator[Mark]:
    documented = [entry.symbol for entry in catalog.named(texts.documented) if entry.is_visible]
    for unit in catalog.units:
        if unit.name in texts.documented_modules:
            documented += catalog.offered_by(unit)
    known = reachable_from_outside(catalog, catalog.conventions.public_api(catalog), set())
    yield from ((symbol, Implicit.PUBLIC_API) for symbol in known)
    for symbol in reachable_from_outside(catalog, documented, known):
        yield symbol, Implicit.DOCUMENTED


def _record(catalog: Catalog, marks: Iterable[Mark]) -> None:
    for symbol, reason in set(marks):
        if symbol in catalog.entries:
            catalog.marked.add(symbol)
            catalog.linking.add_value(symbol.id, "implicit", reason.value)
