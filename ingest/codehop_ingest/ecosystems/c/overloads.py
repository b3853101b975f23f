"""Keeps the overloads that a call may really mean from being reported as dead code."""

from collections.abc import Iterator

from codehop_ingest.facts import Flag
from codehop_ingest.graph.nodes import unresolved_id
from codehop_ingest.graph.parts import home_of
from codehop_ingest.languages.registry import C_HEADERS
from codehop_ingest.usage.marks import Namesakes
from codehop_ingest.usage.rows import Entry, EntryUse
from codehop_queries.model.implicit import Implicit


def rival_overloads(group: Namesakes) -> Iterator[EntryUse]:
    """Where conversions and templates decide, a call of one overload may really be of another."""
    called = group.builder.among("CALLS", group.by_id)
    called |= group.builder.among("CALLS_UNRESOLVED", map(unresolved_id, group.by_name))
    for name, entries in group.by_name.items():
        rivals = [each for each in entries if _has_rivals(each) or _is_variant(each, entries)]
        if not rivals:
            continue
        if unresolved_id(name) in called:
            yield from ((each, Implicit.UNRESOLVED) for each in rivals)
        in_use = {each.cls for each in entries if each.id in called}
        for each in rivals:
            if each.cls in in_use and each.id not in called:
                yield each, Implicit.SAME_NAME


def _is_variant(entry: Entry, same_name: list[Entry]) -> bool:
    """Whether other files can call a function in the place of another, as the build chooses."""
    if entry.cls or entry.label != "Function" or len(same_name) < 2:
        return False
    is_own = entry.signature[:1] == "#" or "static " in entry.signature
    return not is_own or home_of(entry.id).endswith(C_HEADERS)


def _has_rivals(entry: Entry) -> bool:
    """An overload has, and so has a function in a namespace, which its arguments may lead to."""
    if not entry.has_scope or entry.flags & Flag.CONSTRUCTOR:
        return False
    return bool(entry.flags & Flag.OVERLOAD or (entry.qualifier and not entry.cls))
