"""The pass that records evidence of dynamic use: why a symbol may run with no visible call.

Reflection, a name in a string or a template, and being public API are such evidence. It is stored
in the property `implicit`, for the dead-code report. Each language gives its `Conventions`.
"""

from collections.abc import Iterable, Iterator, Mapping

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.dependencies import Vocabulary
from codehop_ingest.resolve import File, Program
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.declarations import declared_uses
from codehop_ingest.usage.dynamic_imports import plugins_of
from codehop_ingest.usage.escapes import escaping_members
from codehop_ingest.usage.evidence import Evidence
from codehop_ingest.usage.evidence_finder import EvidenceFinder
from codehop_ingest.usage.foreign_functions import foreign_names
from codehop_ingest.usage.known_bases import KnownBases
from codehop_ingest.usage.public_api import public_closure
from codehop_ingest.usage.subtype_scans import scanned
from codehop_ingest.usage.symbol_index import DynamicUse, SymbolIndex
from codehop_ingest.usage.text_files import TextEvidence, evidence_in_texts
from codehop_queries.model.implicit import Implicit


def add_dynamic_uses(builder: GraphBuilder, conventions: Mapping[Program, Conventions]) -> None:
    """Set the property `implicit`. It reads the roles, so it runs after the frameworks."""
    indexes = [SymbolIndex(builder, *each) for each in conventions.items()]
    strings: set[str] = set()
    names = {name for index in indexes for name in (*index.by_name, *index.by_word)}
    texts, foreign = evidence_in_texts(builder.texts, names), foreign_names(indexes)
    for index in indexes:
        index.has_reference = texts.has_reference
        _record(index, ((each.symbol, Implicit.UNRESOLVED) for each in index.named(foreign)))
        _record(index, _public(index, texts))
        bases = KnownBases(index)
        _record(index, _narrowed(index, bases, declared_uses(index)))
        _record(index, index.conventions.other_uses(index))
        _record(index, scanned(index))
        _record(index, _narrowed(index, bases, escaping_members(index)))
        modules = {part for file in index.files for part in file.name.split(".")}
        known = Vocabulary(set(index.by_name), modules, _unmarked(index))
        known.spellings = set(index.by_word)
        builder.dependencies.vocabularies[index.program.name] = known
        non_test = _evidence(index, index.files, known.unmarked, names)
        _record(index, non_test.uses(index))
        strings |= non_test.words
    for index in indexes:
        # A name in a string may cross from one language to another, as that of a remote call does.
        for reason, words in (texts.words | {Implicit.STRING: strings}).items():
            _record(index, ((symbol, reason) for symbol in index.named_by_words(words)))
        for dialect, words in texts.in_templates.items():
            is_read = builder.template_hosts.get(dialect) is index.program
            named = index.named_by_words(builder.template_words[dialect] if is_read else words)
            _record(index, ((symbol, Implicit.TEXT_FILE) for symbol in named))
        tests = [file for file in index.program.files.values() if file.facts.is_test]
        known = builder.dependencies.vocabularies[index.program.name]
        known.unmarked_for_tests = _unmarked(index)
        uses = _evidence(index, tests, known.unmarked_for_tests, names).uses(index)
        unmarked = [symbol for symbol, _ in uses if symbol not in index.explained]
        _record(index, ((symbol, Implicit.NAMED_IN_TESTS) for symbol in unmarked))


def _narrowed(
    index: SymbolIndex, bases: KnownBases, uses: Iterable[DynamicUse]
) -> Iterator[DynamicUse]:
    for symbol, reason in uses:
        is_open = reason is Implicit.OUTSIDE_OVERRIDE and symbol in index.entries
        is_closed = is_open and bases.overrides_nothing(index.entries[symbol])
        yield symbol, Implicit.OUTSIDE_OBJECT if is_closed else reason


def _unmarked(index: SymbolIndex) -> set[str]:
    return {each.name for each in index.entries.keys() - index.explained}


def _evidence(index: SymbolIndex, files: list[File], wanted: set[str], names: set[str]) -> Evidence:
    resolver, dependencies, found = index.resolver, index.builder.dependencies, Evidence()
    modules = dependencies.vocabularies[index.program.name].modules
    for file in files:
        finder = EvidenceFinder(resolver, index.conventions, file, wanted, modules, found.names)
        finder.run({file.symbol, *file.symbols})
        finder.check(index.builder.sites_in(file))
        if finder.loaded and finder.searches_blindly:
            dependencies.whole_files.add(file.facts.path)
            found.searched_files.update(plugins_of(index, file, finder.loaded, finder.listings))
        found.update(finder.found)
        side = index.program.name, file.facts.is_test
        for observation in finder.found.observations(resolver, names):
            dependencies.observations.setdefault((*side, *observation), file.facts.path)
    return found


def _public(index: SymbolIndex, texts: TextEvidence) -> Iterator[DynamicUse]:
    documented = [entry.symbol for entry in index.named(texts.documented) if entry.is_visible]
    for file in index.files:
        if file.name in texts.documented_modules:
            documented += index.exported_by(file)
    known = public_closure(index, index.conventions.public_api(index), set())
    yield from ((symbol, Implicit.PUBLIC_API) for symbol in known)
    for symbol in public_closure(index, documented, known):
        yield symbol, Implicit.DOCUMENTED


def _record(index: SymbolIndex, uses: Iterable[DynamicUse]) -> None:
    for symbol, reason in set(uses):
        if symbol in index.entries:
            # Its name is still to be sought, since only that would make outside code use it.
            if reason is not Implicit.OUTSIDE_OBJECT:
                index.explained.add(symbol)
            index.builder.add_value(symbol.id, "implicit", reason.value)
