"""The pass that records evidence of dynamic use: why a symbol may run with no visible call.

Reflection, a name in a string or a template, and being public API are such evidence. It is stored
in the property `implicit`, for the dead-code report. Each language gives its `Conventions`. Each
file writes its own evidence, and one task matches all of that with the symbols.
"""

from collections.abc import Iterable, Iterator, Mapping

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Program
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.declarations import declared_uses
from codehop_ingest.usage.escapes import EscapeAnalysis
from codehop_ingest.usage.evidence import ProjectEvidence
from codehop_ingest.usage.evidence_finder import EvidenceFinder
from codehop_ingest.usage.file_symbols import FileSymbols, post_symbols
from codehop_ingest.usage.foreign_functions import foreign_names
from codehop_ingest.usage.known_bases import KnownBases, post_declared_names
from codehop_ingest.usage.listings import write_listing
from codehop_ingest.usage.public_api import public_closure
from codehop_ingest.usage.subtype_scans import scanned
from codehop_ingest.usage.symbol_index import EntryUse, SymbolIndex
from codehop_ingest.usage.text_files import TextEvidence
from codehop_queries.model.implicit import Implicit

__all__ = ["add_dynamic_uses", "post_symbols", "write_evidence"]


def write_evidence(builder: GraphBuilder, file: File, conventions: Conventions) -> None:
    sites, names = builder.sites_in(file), builder.spelled_among(f"symbol {file.program.name}")
    modules = builder.spelled_among("module")
    finder = EvidenceFinder(builder.resolver, conventions, file, names, modules)
    found = finder.run(sites)
    if not file.facts.is_test:
        found.escaping = EscapeAnalysis(builder.resolver, conventions, names).classes(sites)
        if conventions.known_bases:
            post_declared_names(builder, file)
        write_listing(FileSymbols(builder, file, conventions))
    found.write(builder, file)


def add_dynamic_uses(builder: GraphBuilder, conventions: Mapping[Program, Conventions]) -> None:
    """Set the property `implicit`. It reads the roles, so it runs after the frameworks."""
    indexes = [SymbolIndex(builder, *each) for each in conventions.items()]
    strings: set[str] = set()
    names = {name for index in indexes for name in (*index.by_name, *index.by_word)}
    texts, foreign = TextEvidence(builder, names), foreign_names(indexes)
    for index in indexes:
        non_test, bases = ProjectEvidence(index, names, is_test=False), KnownBases(index)
        _record(index, ((each, Implicit.UNRESOLVED) for each in index.named(foreign)))
        _record(index, _public(index, texts))
        _record(index, _narrowed(index, bases, declared_uses(index)))
        _record(index, index.conventions.other_uses(index))
        _record(index, scanned(index))
        _record(index, _narrowed(index, bases, non_test.escaping_members()))
        _record(index, non_test.uses())
        strings |= non_test.words
    for index in indexes:
        # A name in a string may cross from one language to another, as that of a remote call does.
        for reason, words in (texts.words | {Implicit.STRING: strings}).items():
            _record(index, ((entry, reason) for entry in index.named_by_words(words)))
        named = index.named_by_words(texts.in_templates(index.program))
        _record(index, ((entry, Implicit.TEXT_FILE) for entry in named))
        open_names = {each.name for each in index.entries if each not in index.explained}
        uses = ProjectEvidence(index, open_names, is_test=True).uses()
        unmarked = [entry for entry, _ in uses if entry not in index.explained]
        _record(index, ((entry, Implicit.NAMED_IN_TESTS) for entry in unmarked))
        for entry, reasons in index.reasons.items():
            builder.properties(entry.id)["implicit"] = sorted(reasons)


def _narrowed(
    index: SymbolIndex, bases: KnownBases, uses: Iterable[EntryUse]
) -> Iterator[EntryUse]:
    for entry, reason in uses:
        is_closed = reason is Implicit.OUTSIDE_OVERRIDE and bases.overrides_nothing(entry)
        yield entry, Implicit.OUTSIDE_OBJECT if is_closed else reason


def _public(index: SymbolIndex, texts: TextEvidence) -> Iterator[EntryUse]:
    documented = [entry for entry in index.named(texts.documented) if entry.is_visible]
    modules = texts.documented_modules(file.name for file in index.files)
    documented += index.exported_by(file for file in index.files if file.name in modules)
    known = public_closure(index, index.conventions.public_api(index), set())
    yield from ((entry, Implicit.PUBLIC_API) for entry in known)
    yield from ((entry, Implicit.DOCUMENTED) for entry in public_closure(index, documented, known))


def _record(index: SymbolIndex, uses: Iterable[EntryUse]) -> None:
    reasons, explained, unexplaining = index.reasons, index.explained, Implicit.OUTSIDE_OBJECT
    for entry, reason in uses:
        reasons[entry].add(reason)
        # Its name is still to be sought, since only that would make outside code use it.
        if reason is not unexplaining:
            explained.add(entry)
