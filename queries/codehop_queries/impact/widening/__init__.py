"""Widens the selection of tests where the walk cannot follow a change, and says why.

`rules` turns each such change into a `Doubt`: other places to start from. The question is asked
again from there, and the tests that it finds are added as possible.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from codehop_queries.db.view import View
from codehop_queries.impact.answers import AffectedTest, Impact, Widening
from codehop_queries.impact.widening.doubts import Doubt, everything
from codehop_queries.impact.widening.rules import Rules
from codehop_queries.model.changes import Changes
from codehop_queries.model.runtime import Runtimes

_MOST_WALKS = 12
"""Further doubts share one walk."""


def widen(
    view: View,
    runtimes: Runtimes,
    answer: Impact,
    changes: Changes,
    ask: Callable[[Changes], Impact],
) -> None:
    """Add to `possible_tests` and `widened`. `ask` gives the uncut impact of a guess."""
    rules = Rules(view, runtimes, changes)
    gone = {each["id"] for each in answer["changed"] if each["change"] in ("deleted", "renamed")}
    blank = Changes(absent=changes.absent | gone, is_guess=True)
    doubts = rules.doubts(answer)
    wide = [each for each in doubts if each.folder is not None]
    narrow = [each for each in doubts if each.folder is None]
    if any(each.folder == "" for each in wide):
        narrow = [each for each in narrow if each.symbols]  # Only these hold tests of their own.

    for group in _groups(narrow):
        found = ask(_starts(blank, group))
        tests = _tests(found)
        if loaded := any(each.is_loading for each in group) and rules.loaded_for_all(found):
            why = f"the framework loads {loaded} for every test"
            wide += [everything(each.file, f"{each.reason}, and {why}") for each in group]
        elif tests:
            answer["widened"] += [_row(each, tests, None) for each in group]
        else:
            needy = (each for each in group if each.needs_test)
            wide += [everything(e.file, f"{e.reason}, and no test reaches that") for e in needy]
        _add(answer, tests, group[0].file)

    by_folder: dict[str, list[AffectedTest]] = {}
    for doubt in wide:
        folder, files = rules.nearest_suite(doubt.folder or "")
        if folder not in by_folder:
            by_folder[folder] = _tests(ask(replace(blank, whole_files=files)))
            _add(answer, by_folder[folder], doubt.file)
        answer["widened"].append(_row(doubt, by_folder[folder], folder))


def _groups(doubts: list[Doubt]) -> list[list[Doubt]]:
    alone, rest = doubts[:_MOST_WALKS], doubts[_MOST_WALKS:]
    return [[each] for each in alone] + [rest] * bool(rest)


def _starts(blank: Changes, doubts: list[Doubt]) -> Changes:
    lines: dict[str, set[int]] = {}
    for file, line in (place for each in doubts for place in each.places):
        lines.setdefault(file, set()).add(line)
    return replace(blank, lines=lines, symbols=[s for each in doubts for s in each.symbols])


def _tests(found: Impact) -> list[AffectedTest]:
    return found["tests"] + found["possible_tests"]


def _row(doubt: Doubt, tests: list[AffectedTest], folder: str | None) -> Widening:
    return Widening(file=doubt.file, reason=doubt.reason, folder=folder, tests=len(tests))


def _add(answer: Impact, tests: Iterable[AffectedTest], file: str) -> None:
    """A test that is chosen already may gain more of the classes that inherit it."""
    chosen = {(each["project"], each["id"]): each for each in _tests(answer)}
    for test in tests:
        if known := chosen.get((test["project"], test["id"])):
            known["runner_ids"] = list(dict.fromkeys(known["runner_ids"] + test["runner_ids"]))
        else:
            answer["possible_tests"].append({**test, "widened_for": file})
