"""An impact for a terminal."""

from collections.abc import Iterator

from codehop.render.impact import caveats, changes, named, place, sections, summary, why
from codehop.render.symbols import label, location, provenance
from codehop.render.text import bold, dim, plain
from codehop_queries.impact.answers import Impact

_POSSIBLE_SHARE = 4


def impact_text(impact: Impact, limit: int) -> Iterator[str]:
    """The lines to print. The verdict comes last, where a terminal leaves it in view."""
    changed, is_cut = changes(impact), False
    if changed:
        yield bold(f"Changed ({len(changed):,})")
        for symbol, what in changed[:limit]:
            remark = "" if what == "named" else f"  {dim(plain(what))}"
            yield f"  {plain(label(symbol))}  {plain(location(symbol))}{remark}"
        is_cut = len(changed) > limit
        yield from _rest(len(changed) - limit)
    for section in sections(impact, limit):
        rows = section.rows[: -(-limit // _POSSIBLE_SHARE)] if section.is_possible else section.rows
        yield bold(f"{section.title} ({section.total:,})")
        for row in rows:
            reason = " → ".join(f"{verb} {name}" for verb, name in why(row)) or "changed"
            yield f"  {plain(named(impact, row))}  {plain(place(row))}  {dim(plain(reason))}"
        is_cut |= section.total > len(rows)
        yield from _rest(section.total - len(rows))
    yield bold(summary(impact))
    yield from map(plain, caveats(impact))
    if is_cut:
        yield "For more rows use --limit or --json, and for every test's id --tests-only."
    yield provenance(impact)


def _rest(number: int) -> Iterator[str]:
    if number > 0:
        yield dim(f"  and {number:,} more")
    yield ""
