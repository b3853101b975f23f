"""Functions that are declared in one language and defined or called in another."""

import re
from collections.abc import Sequence

from codehop_ingest.facts import Trait
from codehop_ingest.usage.symbol_index import IndexEntry, SymbolIndex

_FOREIGN = re.compile(r"[^(]*\b(extern|native)\s")


def foreign_names(indexes: Sequence[SymbolIndex]) -> set[str]:
    """The names that a declaration with no body shares with another symbol, in any language.

    No edge leads across an `extern` block, a bridge or a `DllImport`, so either end may be used.
    """
    declared = {
        entry.symbol.name
        for index in indexes
        for entry in index.entries.values()
        if _is_foreign(entry)
    }
    return {
        name for name in declared if sum(len(index.by_name.get(name, ())) for index in indexes) > 1
    }


def _is_foreign(entry: IndexEntry) -> bool:
    definition, traits = entry.symbol.definition, entry.scope.traits if entry.scope else 0
    if definition and _FOREIGN.match(definition.signature):
        return True
    return bool(traits & Trait.ABSTRACT) and not (entry.cls or traits & Trait.OVERLOAD)
