"""`dead_code`: the functions and types that nothing reaches."""

from collections import Counter
from collections.abc import Iterator, Sequence

from codehop_queries.db.view import View
from codehop_queries.model import options
from codehop_queries.model.implicit import DOUBTS, Implicit
from codehop_queries.model.runtime import Runtimes
from codehop_queries.reports.dead_code.answer import DeadCode, Doubt, Doubted, TestOnly
from codehop_queries.reports.dead_code.code import NonTestCode
from codehop_queries.reports.dead_code.liveness import Liveness, judge
from codehop_queries.reports.dead_code.order import deletion_order

_ALWAYS = (
    "The top-level code of every file runs. Variables, fields and test code are not judged.",
    "No name that is computed whole is looked up on an object of unknown type.",
    "Files that .gitignore names, untracked folders that are skipped, and files of over 100 MiB "
    "use nothing.",
)


def dead_code(
    view: View,
    runtimes: Runtimes,
    roots: Sequence[str],
    include_doubts: bool,
    limit: int,
    include_generated: bool = False,
) -> DeadCode:
    """What can be deleted, and in which order. `CodeGraph.dead_code` documents the arguments."""
    options.check_number("limit", limit, 1)
    for pattern in roots:
        options.check_name("root", pattern)
    code = NonTestCode(view, include_generated)
    added = {pattern: code.matching(pattern) for pattern in roots}
    liveness = judge(code, {each for ids in added.values() for each in ids})

    dead = list(deletion_order(code, liveness.dead))
    test_only = list(_test_only(code, liveness))
    doubted = list(_doubted(code, liveness))
    counts = Counter(each["doubt"] for each in doubted)
    listed = doubted if include_doubts else []
    return DeadCode(
        **view.answer,
        judged=sum(item.is_judged for item in code.items.values()),
        generated_left_out=0 if include_generated else view.generated_files(),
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
        assumptions=_assumptions(view, code, runtimes),
    )


def _assumptions(view: View, code: NonTestCode, runtimes: Runtimes) -> list[str]:
    """What the verdict takes for granted: each language's public API, and the files not read."""
    languages = sorted({item.language for item in code.items.values()})
    sentences = [
        f"Outside users of {language} code use only its public API: {api}."
        for language in languages
        if language in runtimes and (api := runtimes[language].public_api)
    ]
    sentences += _ALWAYS
    if view.is_limited:
        sentences.append("No project that this caller may not see uses it.")
    details = view.details()
    skipped, broken = len(details.get("skipped", ())), len(details.get("syntax_problems", ()))
    if skipped or broken:
        sentences.append(
            f"Skipped files and folders ({skipped:,}) and files with syntax errors ({broken:,}) "
            "use only the names written in them. Unreadable ones use nothing."
        )
    return sentences


def _test_only(code: NonTestCode, liveness: Liveness) -> Iterator[TestOnly]:
    for each in code.in_order(liveness.test_only):
        origin = code.items[liveness.test_only[each]]
        through = "" if origin.id == each else f", through {origin.name}"
        certainty = "use" if origin.test else "might use"
        reason = f"only tests {certainty} it{through}"
        yield TestOnly(**code.symbol(each), reason=reason, test=origin.test)


def _doubted(code: NonTestCode, liveness: Liveness) -> Iterator[Doubted]:
    for each in code.in_order(liveness.doubted):
        doubt, origin = liveness.doubted[each]
        through = "" if origin == each else f"reached from {code.items[origin].name}: "
        reason = through + DOUBTS[Implicit(doubt)]
        yield Doubted(**code.symbol(each), doubt=doubt, reason=reason)
