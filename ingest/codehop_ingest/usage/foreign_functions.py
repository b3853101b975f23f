"""Finds foreign functions: those declared in one language and defined or called in another."""

import re
from collections.abc import Sequence

from codehop_ingest.facts import Flag
from codehop_ingest.usage.symbol_index import Entry, SymbolIndex

_FOREIGN = re.compile(r"[^(]*\b(extern|native)\s")


def foreign_names(indexes: Sequence[SymbolIndex]) -> set[str]:
    """The names that a declaration with no body shares with another symbol, in any language.

    No edge leads across an `extern` block, a bridge or a `DllImport`, so either end may be used.
    """
    entries = (entry for index in indexes for entry in index.entries)
    declared = {entry.name for entry in entries if _is_foreign(entry)}
    return {name for name in declared if sum(len(i.by_name.get(name, ())) for i in indexes) > 1}


def _is_foreign(entry: Entry) -> bool:
    if _FOREIGN.match(entry.signature):
        return True
    return bool(entry.flags & Flag.ABSTRACT) and not (entry.cls or entry.flags & Flag.OVERLOAD)
