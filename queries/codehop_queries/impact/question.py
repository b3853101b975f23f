"""The steps of an impact: find where it starts, spread from there, and report."""

from collections.abc import Callable, Collection, Sequence

from codehop_queries.guard import View
from codehop_queries.impact.answers import Impact
from codehop_queries.impact.areas import Areas
from codehop_queries.impact.changes import Changes
from codehop_queries.impact.outline import Outline
from codehop_queries.impact.report import report
from codehop_queries.impact.spread import Spread
from codehop_queries.impact.starts import starts_of


def impact(
    view: View,
    symbols: Sequence[str],
    changes_to: Callable[[Collection[str]], Changes],
    limit: int,
) -> Impact:
    """`changes_to` is given the paths of the graph's files, and says what a diff changes."""
    outline = Outline(view)
    starts = starts_of(view, outline, symbols, changes_to(outline.files.keys()))
    areas = Areas(view, outline, starts.items)
    spread = Spread(areas, list(starts.items))
    return report(view, areas.suites, starts, spread, limit)
