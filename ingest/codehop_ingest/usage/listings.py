"""Writes a file's row for the index of symbols."""

from __future__ import annotations

from codehop_ingest.expressions import ORDINARY
from codehop_ingest.facts import ScopeKind
from codehop_ingest.resolve import File, Symbol, symbols_in
from codehop_ingest.usage.declarations import Declarations
from codehop_ingest.usage.file_symbols import Declaration, FileSymbols
from codehop_ingest.usage.known_bases import is_marked, used_by_bases
from codehop_ingest.usage.public_api import exposed_in
from codehop_ingest.usage.symbol_index import Entry, ListedClass, Listing


def write_listing(symbols: FileSymbols) -> None:
    file, resolver, conventions = symbols.file, symbols.resolver, symbols.conventions
    facts, declarations = file.facts, Declarations(symbols)
    uses = {(it.symbol, why) for it in symbols.declarations for why in declarations.reasons(it)}
    uses.update(conventions.own_uses(symbols))
    classes = []
    for cls in file.scopes_of(ScopeKind.CLASS):
        lineage = [each for each in resolver.mro(cls) if not each.file.is_stub]
        used = used_by_bases(symbols, lineage)
        classes.append(ListedClass([it.key for it in lineage], declarations.is_open(cls), used))
    shown, default = list(symbols.shown_by(file)), file.rules.default_export
    found = resolver.in_namespace(file.scopes[0], default, ORDINARY) if default else ()
    listing = Listing(
        facts.path,
        file.name,
        facts.package,
        tuple(facts.includes),
        facts.public is not None,
        [_entry(each, symbols, declarations) for each in symbols.declarations],
        classes,
        uses=sorted((symbol.id, why) for symbol, why in uses),
        declared_api=sorted({each.id for each in conventions.declared_api(symbols)}),
        exported=sorted({each.id for each in shown if isinstance(each, Symbol)}),
        default_export=sorted(each.id for each in symbols_in(found)),
        passed_on=sorted({each.facts.path for each in shown if isinstance(each, File)}),
        exposed=exposed_in(symbols),
    )
    symbols.builder.write(f"listings {file.program.name}", listing)


def _entry(own: Declaration, symbols: FileSymbols, declarations: Declarations) -> Entry:
    symbol, scope, cls, is_local, is_visible = own
    assert symbol.definition
    return Entry(
        symbol.id,
        symbol.name,
        symbol.definition.label,
        symbol.signature,
        symbol.definition.qualifier,
        symbol.definition.declarations,
        scope.key if scope else "",
        int(scope.flags) if scope else 0,
        cls.key if cls else "",
        is_local,
        is_visible,
        may_override=declarations.may_override(own),
        hides=declarations.hides(own),
        is_marked=is_marked(symbols.conventions, symbol),
    )
