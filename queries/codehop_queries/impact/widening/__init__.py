"""Widens the selection of tests where the walk cannot follow a change, and says why.

`rules` turns each such change into a `Doubt`: other places to start from. The question is asked
again from there, and the tests that it finds are added as possible.
"""

import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from codehop_queries.impact.answers import AffectedTest, Impact, Widening
from codehop_queries.impact.question import Question
from codehop_queries.impact.widening.doubts import Doubt, everything
from codehop_queries.impact.widening.rules import Rules
from codehop_queries.model.changes import Changes

_MOST_WALKS = 24
"""Further doubts share one walk."""


def widen(question: Question, answer: Impact, changes: Changes) -> None:
    """Add to `possible_tests` and `widened`."""
    rules = Rules(question.view, question.runtimes, changes)
    ask = partial(question.again, limit=sys.maxsize)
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
        loaded = any(each.is_loading for each in group) and rules.loaded_for_all(found)
        if len(group) > 1:  # What the walk found may be none of theirs.
            needy = (each for each in group if each.needs_test)
            wide += [everything(e.file, f"{e.reason}, and too many files changed") for e in needy]
        elif group[0].one_will_do and _has_one(answer, tests):
            continue
        if loaded:
            why = f"the framework loads {loaded} for every test"
            wide += [everything(each.file, f"{each.reason}, and {why}") for each in group]
        elif tests:
            answer["widened"] += [_row(each, tests, None) for each in group]
        elif len(group) == 1 and (doubt := group[0]).needs_test:
            wide.append(everything(doubt.file, f"{doubt.reason}, and no test reaches that"))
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


def _has_one(answer: Impact, tests: list[AffectedTest]) -> bool:
    """Whether one of the tests is chosen already."""
    chosen = {each["id"] for each in _tests(answer) if each["project"] == answer["project"]}
    own = {each["id"] for each in tests if each["project"] == answer["project"]}
    return not chosen.isdisjoint(own)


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
