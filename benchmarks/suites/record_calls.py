"""A pytest plugin that notes which of a project's functions each test starts.

It runs in the project's own environment, so it needs nothing but pytest. A test is charged with
its set-up and tear-down too. Other processes that a test starts are not watched.
"""

import json
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FrameType

import pytest

_OUTSIDE_TESTS = ""

# Code objects compare by content, and two files may hold the same function, so the key is `id`.
_started: dict[int, CodeType] = {}
_by_test: dict[str, set[tuple[str, int, str]]] = {}


def _note(frame: FrameType, event: str, argument: object) -> None:
    code = frame.f_code
    _started[id(code)] = code


def _charge(test: str) -> None:
    """Give what has started since the last charge to a test, and watch again if it was stopped."""
    sys.settrace(None)
    codes = list(_started.values())
    _started.clear()
    places = {(code.co_filename, code.co_firstlineno, code.co_name) for code in codes}
    _by_test.setdefault(test, set()).update(places)
    threading.settrace(_note)
    sys.settrace(_note)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Iterator[None]:
    _charge(_OUTSIDE_TESTS)
    try:
        return (yield)
    finally:
        _charge(item.nodeid.partition("[")[0])


def pytest_unconfigure(config: pytest.Config) -> None:
    _charge(_OUTSIDE_TESTS)
    sys.settrace(None)
    root = f"{config.rootpath.resolve()}{os.sep}"
    places = sorted(set().union(*_by_test.values()))
    own = [place for place in places if os.path.realpath(place[0]).startswith(root)]
    numbers = {place: number for number, place in enumerate(own)}
    record = {
        "functions": [[os.path.realpath(file).removeprefix(root), *rest] for file, *rest in own],
        "tests": {
            test: sorted(numbers[place] for place in started if place in numbers)
            for test, started in _by_test.items()
        },
    }
    Path(os.environ["RECORD_CALLS_TO"]).write_text(json.dumps(record))


_charge(_OUTSIDE_TESTS)
