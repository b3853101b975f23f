"""The steps of an impact: find where it starts, spread from there, and report."""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext

from codehop_queries.db.view import View
from codehop_queries.impact.answers import Impact
from codehop_queries.impact.layouts import Layout, shared_layout
from codehop_queries.impact.report import report
from codehop_queries.impact.spread import Spread
from codehop_queries.impact.starts import starts_of
from codehop_queries.impact.web import Weaver, kept_weaver
from codehop_queries.model.changes import Changes
from codehop_queries.model.garbage_collection import collector_paused


@collector_paused()
def impact(
    view: View,
    symbols: Sequence[str],
    changes_to: Callable[[Collection[str]], Changes],
    limit: int,
) -> Impact:
    """`changes_to` is given the paths of the graph's files, and says what a diff changes."""
    layout = shared_layout(view)
    outline = layout.outline
    changes = changes_to(outline.files.keys())
    adds = any(change.node.id not in outline.by_id for change in changes.symbols)
    outline = outline.copy() if adds else outline
    starts = starts_of(view, outline, symbols, changes)
    weaving = nullcontext(Weaver(view, Layout.of(outline))) if adds else kept_weaver(view, layout)
    with weaving as weaver:
        spread = Spread(weaver.around(list(starts.items)))
        return report(view, weaver.areas.suites, starts, spread, limit, changes.checkout)
