"""The mentions of what an impact changes."""

from collections.abc import Container

from codehop_queries.db.view import View
from codehop_queries.impact.starts import Starts
from codehop_queries.mentions import mentions_of
from codehop_queries.model.answers import Mentions
from codehop_queries.model.runtime import Runtimes

MOST_SUBJECTS = 50


def mentions_of_change(
    view: View,
    runtimes: Runtimes,
    starts: Starts,
    limit: int,
    listed: Container[tuple[str, int]] | None,
) -> tuple[Mentions, list[str]]:
    """The mentions, and a note if not all were sought. A name that goes away matters most."""
    items = sorted(starts.subjects.values(), key=lambda item: item.id not in starts.gone)
    nodes = [{**item.symbol, "language": item.language} for item in items[:MOST_SUBJECTS]]
    note = (
        f"Mentions were sought for {MOST_SUBJECTS} of {len(items):,} changed symbols. "
        "For another's, name it."
    )
    notes = [note] if len(items) > MOST_SUBJECTS else []
    return mentions_of(view, runtimes, nodes, limit, listed), notes
