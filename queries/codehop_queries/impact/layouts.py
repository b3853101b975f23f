"""Keeps the outlines and suites of the last few projects, which take seconds to read when large."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.impact.outline import Outline
from codehop_queries.impact.suite import Suite

_MOST_KEPT = 4


class Layout(NamedTuple):
    outline: Outline
    suite: Suite

    @classmethod
    def of(cls, outline: Outline) -> "Layout":
        return cls(outline, Suite(outline))


class _Slot:
    """One project's layout. Its lock makes those who want it at once share one reading."""

    def __init__(self, version: object) -> None:
        self.version, self.lock = version, threading.Lock()
        self.layout: Layout | None = None


_lock = threading.Lock()
_slots: OrderedDict[object, _Slot] = OrderedDict()


def shared_layout(view: View) -> Layout:
    """The layout of this version of the project, which nobody may change."""
    key = view.database.address, view.name
    with _lock:
        slot = _slots.pop(key, None)
        slot = _slots[key] = slot if slot and slot.version == view.version else _Slot(view.version)
        while len(_slots) > _MOST_KEPT:
            _slots.popitem(last=False)
    with slot.lock:
        slot.layout = slot.layout or Layout.of(Outline(view.name, view.run("impact/outline")[0]))
        return slot.layout
