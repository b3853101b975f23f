"""`dead_code`: the functions and types that nothing reaches."""

from collections import Counter
from collections.abc import Iterator, Sequence

from codehop_queries.db.view import View
from codehop_queries.model import options
from codehop_queries.model.implicit import DOUBTS, Implicit
from codehop_queries.reports.dead_code.answer import DeadCode, DeadSymbol, Doubt, Doubted, TestOnly
from codehop_queries.reports.dead_code.assumptions import assumptions
from codehop_queries.reports.dead_code.liveness import Liveness, judge
from codehop_queries.reports.dead_code.order import Removal, deletion_order
from codehop_queries.reports.dead_code.product import Product
from codehop_queries.reports.dead_code.roots import matching

_USERS_NAMED = 3


def dead_code(view: View, *, roots: Sequence[str], include_doubts: bool, limit: int) -> DeadCode:
    """What can be deleted, and in which order. `CodeGraph.dead_code` documents the arguments."""
    options.check_number("limit", limit, 1)
    for pattern in roots:
        options.check_name("root", pattern)
    product = Product(view)
    added = {pattern: matching(product, pattern) for pattern in roots}
    liveness = judge(product, {each for ids in added.values() for each in ids})

    dead = [_dead(product, each) for each in deletion_order(product, liveness.dead)]
    test_only = list(_test_only(product, liveness))
    doubted = list(_doubted(product, liveness))
    counts = Counter(each["doubt"] for each in doubted)
    listed = doubted if include_doubts else []
    return DeadCode(
        project=view.name,
        commit=view.commit,
        dirty=view.project.dirty,
        judged=sum(item.is_judged for item in product.items.values()),
        total=len(dead),
        truncated=max(len(dead), len(test_only), len(listed)) > limit,
        nodes=dead[:limit],
        test_only=test_only[:limit],
        test_only_total=len(test_only),
        left_out=[
            Doubt(doubt=doubt.value, meaning=meaning, count=counts[doubt])
            for doubt, meaning in DOUBTS.items()
            if counts[doubt]
        ],
        doubts=listed[:limit],
        roots=liveness.roots,
        unmatched_roots=[pattern for pattern, ids in added.items() if not ids],
        assumptions=assumptions(view, product),
    )


def _dead(product: Product, removal: Removal) -> DeadSymbol:
    item = product.items[removal.id]
    return DeadSymbol(
        **product.symbol(item.id),
        end_line=item.end_line,
        reason=_reason(product, removal),
        group=removal.group,
        step=removal.step,
        in_cycle=removal.in_cycle,
        inside=removal.inside,
        used_by=removal.used_by,
    )


def _reason(product: Product, removal: Removal) -> str:
    if removal.inside:
        return f"part of {product.items[removal.inside].name}, which is dead"
    if not removal.used_by:
        return "nothing uses it"
    names = list(dict.fromkeys(each.partition("::")[2] for each in removal.used_by))
    more = f" and {len(names) - _USERS_NAMED} more" if len(names) > _USERS_NAMED else ""
    lead = "in a dead cycle, used only by" if removal.in_cycle else "used only by dead code:"
    return f"{lead} {', '.join(names[:_USERS_NAMED])}{more}"


def _test_only(product: Product, liveness: Liveness) -> Iterator[TestOnly]:
    for each in product.in_order(liveness.test_only):
        origin = product.items[liveness.test_only[each]]
        through = "" if origin.id == each else f", through {origin.name}"
        certainty = "use" if origin.test else "might use"
        reason = f"only tests {certainty} it{through}"
        yield TestOnly(**product.symbol(each), reason=reason, test=origin.test)


def _doubted(product: Product, liveness: Liveness) -> Iterator[Doubted]:
    for each in product.in_order(liveness.doubted):
        doubt, origin = liveness.doubted[each]
        through = "" if origin == each else f"reached from {product.items[origin].name}: "
        reason = through + DOUBTS[Implicit(doubt)]
        yield Doubted(**product.symbol(each), doubt=doubt, reason=reason)
