"""Records on each function and type of the product why it may run with no visible call."""

from collections.abc import Iterable, Iterator, Mapping

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.dependencies import Vocabulary
from codehop_ingest.resolve import File, Program
from codehop_ingest.usage.api import reachable_from_outside
from codehop_ingest.usage.catalog import Catalog, Mark
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.declarations import declared_marks
from codehop_ingest.usage.foreign import foreign_names
from codehop_ingest.usage.handover import handed_over
from codehop_ingest.usage.loading import plugins_of
from codehop_ingest.usage.mentions import Mentions
from codehop_ingest.usage.scanning import scanned
from codehop_ingest.usage.search import Search
from codehop_ingest.usage.texts import TextMentions, mentions_in_texts
from codehop_queries.model.implicit import Implicit


def add_dynamic_uses(builder: GraphBuilder, conventions: Mapping[Program, Conventions]) -> None:
    """Set the property `implicit`. It reads the roles, so it runs after the frameworks."""
    catalogs = [Catalog(builder, *each) for each in conventions.items()]
    strings: set[str] = set()
    names = {name for catalog in catalogs for name in (*catalog.by_name, *catalog.by_spelling)}
    texts, foreign = mentions_in_texts(builder.texts, names), foreign_names(catalogs)
    for catalog in catalogs:
        catalog.has_reference = texts.has_reference
        _record(catalog, ((each.symbol, Implicit.UNRESOLVED) for each in catalog.named(foreign)))
        _record(catalog, _offered(catalog, texts))
        _record(catalog, declared_marks(catalog))
        _record(catalog, catalog.conventions.further_marks(catalog))
        _record(catalog, scanned(catalog))
        _record(catalog, handed_over(catalog))
        modules = {part for file in catalog.files for part in file.name.split(".")}
        known = Vocabulary(set(catalog.by_name), modules, _unmarked(catalog))
        known.spellings = set(catalog.by_spelling)
        builder.dependencies.vocabularies[catalog.program.name] = known
        product = _mentions(catalog, catalog.files, known.unmarked, names)
        _record(catalog, product.marks(catalog))
        strings |= product.words
    for catalog in catalogs:
        # A name in a string may cross from one language to another, as that of a remote call does.
        for reason, words in (texts.words | {Implicit.STRING: strings}).items():
            _record(catalog, ((symbol, reason) for symbol in catalog.spelled(words)))
        tests = [file for file in catalog.program.files.values() if file.facts.is_test]
        known = builder.dependencies.vocabularies[catalog.program.name]
        known.unmarked_for_tests = _unmarked(catalog)
        marks = _mentions(catalog, tests, known.unmarked_for_tests, names).marks(catalog)
        unmarked = [symbol for symbol, _ in marks if symbol not in catalog.marked]
        _record(catalog, ((symbol, Implicit.TEST_MENTION) for symbol in unmarked))


def _unmarked(catalog: Catalog) -> set[str]:
    return {each.name for each in catalog.entries.keys() - catalog.marked}


def _mentions(catalog: Catalog, files: list[File], wanted: set[str], names: set[str]) -> Mentions:
    resolver, dependencies, found = catalog.resolver, catalog.builder.dependencies, Mentions()
    modules = dependencies.vocabularies[catalog.program.name].modules
    for file in files:
        search = Search(resolver, catalog.conventions, file, wanted, modules, found.names)
        search.run({file.symbol, *file.symbols})
        search.check(catalog.builder.sites_in(file))
        if search.loaded and search.searches_blindly:
            dependencies.whole_files.add(file.facts.path)
            found.searched_files.update(plugins_of(catalog, file, search.loaded, search.listings))
        found.update(search.found)
        side = catalog.program.name, file.facts.is_test
        for finding in search.found.findings(resolver, names):
            dependencies.findings.setdefault((*side, *finding), file.facts.path)
    return found


def _offered(catalog: Catalog, texts: TextMentions) -> Iterator[Mark]:
    documented = [entry.symbol for entry in catalog.named(texts.documented) if entry.is_visible]
    for file in catalog.files:
        if file.name in texts.documented_modules:
            documented += catalog.offered_by(file)
    known = reachable_from_outside(catalog, catalog.conventions.public_api(catalog), set())
    yield from ((symbol, Implicit.PUBLIC_API) for symbol in known)
    for symbol in reachable_from_outside(catalog, documented, known):
        yield symbol, Implicit.DOCUMENTED


def _record(catalog: Catalog, marks: Iterable[Mark]) -> None:
    for symbol, reason in set(marks):
        if symbol in catalog.entries:
            catalog.marked.add(symbol)
            catalog.builder.add_value(symbol.id, "implicit", reason.value)
