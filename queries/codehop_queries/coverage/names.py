"""Matches the names that a report gives to tests with the project's tests.

Tools spell a test as a path, a dotted name or a title, and LCOV allows only letters, digits and
underscores. So names are compared by their words.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from codehop_queries.model.runtime import Item

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 200


class Run(NamedTuple):
    """A test as a runner collects it. `case` is its function, which it may have inherited."""

    item: Item
    case: Item
    runner: str | None
    runner_id: str


class Match(NamedTuple):
    """Positions of runs. If it is ambiguous, the name stands for only some of them."""

    runs: list[int]
    is_ambiguous: bool = False


class Matcher:
    """A name may stand for a test, or for a class, a group or a file of tests."""

    def __init__(self, runs: Sequence[Run], qualified_names: Mapping[str, str]) -> None:
        self._by_runner_id: dict[str, list[int]] = defaultdict(list)
        self._runs: dict[str, list[int]] = defaultdict(list)
        items: dict[str, Item] = {}
        for position, run in enumerate(runs):
            self._by_runner_id[run.runner_id].append(position)
            # coverage.py names an inherited test after the class that defines it.
            for item in {run.case, *_with_holders(run.item)}:
                self._runs[item.id].append(position)
                items[item.id] = item
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._endings: dict[str, set[str]] = defaultdict(set)
        for id, item in items.items():
            for parts in _spellings(item, qualified_names.get(id)):
                self._whole[_words(*parts)].add(id)
                for n in range(1, len(parts)):
                    self._endings[_words(*parts[n:])].add(id)
        for run in runs:
            if len(self._by_runner_id[run.runner_id]) == 1:
                self._endings[_words(run.runner_id)].add(run.item.id)

    def match(self, name: str) -> Match | None:
        if name in self._by_runner_id:
            return Match(self._by_runner_id[name])
        for each in _without_arguments(name):
            if ids := self._named(each):
                runs = {position for id in ids for position in self._runs[id]}
                return Match(sorted(runs), is_ambiguous=len(ids) > 1)
        return None

    def _named(self, name: str) -> set[str] | None:
        """A name may lack the folders above the runner's own, or begin above the project's."""
        words = _WORD.findall(name)[-_MOST_WORDS:]
        whole = " ".join(words)
        if ids := self._whole.get(whole) or self._endings.get(whole):
            return ids if whole else None
        tails = (" ".join(words[n:]) for n in range(1, len(words) - 1))
        return next(filter(None, map(self._whole.get, tails)), None)


def _with_holders(item: Item | None) -> Iterator[Item]:
    while item:
        yield item
        item = item.parent


def _spellings(item: Item, qualified_name: str | None) -> Iterator[list[str]]:
    *folders, file = item.file.split("/")
    names = [each.name for each in _with_holders(item) if each.kind != "file"][::-1]
    yield [*folders, file, *names]
    yield [*folders, posixpath.splitext(file)[0], *names]
    if qualified_name:
        yield qualified_name.split(".")


def _words(*parts: str) -> str:
    return " ".join(word for part in parts for word in _WORD.findall(part))


def _without_arguments(name: str) -> Iterator[str]:
    """The name, then less its parameters, then less each of its subtests: `TestCart/empty`."""
    yield name
    yield (name := re.split(r"[\[(]", name)[0])
    for _ in range(min(name.count("/"), _MOST_WORDS)):
        name, _, dropped = name.rpartition("/")
        if "::" in dropped or "." in dropped:
            return
        yield name
