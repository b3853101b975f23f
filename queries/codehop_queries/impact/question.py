"""The steps of an impact: find where it starts, spread from there, and report."""

from collections.abc import Callable, Collection, Sequence

from codehop_queries.guard import View
from codehop_queries.impact.answers import Impact
from codehop_queries.impact.changes import Changes
from codehop_queries.impact.outline import Outline
from codehop_queries.impact.report import report
from codehop_queries.impact.rules import Rules
from codehop_queries.impact.spread import Spread
from codehop_queries.impact.starts import starts_of
from codehop_queries.impact.suite import Suite
from codehop_queries.impact.unseen import Unseen
from codehop_queries.impact.uses import Uses


def impact(
    view: View,
    symbols: Sequence[str],
    changes_to: Callable[[Collection[str]], Changes],
    limit: int,
) -> Impact:
    """`changes_to` is given the paths of the graph's files, and says what a diff changes."""
    outline = Outline(view)
    starts = starts_of(view, outline, symbols, changes_to(outline.files.keys()))
    suite, uses = Suite(outline), Uses(view, outline, starts.items)
    spread = Spread(Rules(outline, suite, uses, Unseen(view, outline)), uses, list(starts.items))
    return report(view, outline, suite, starts, spread, limit)
