"""A server's threads pause the collector side by side, and it must come back on."""

import gc
from contextlib import ExitStack

from codehop_queries.model.garbage_collection import collector_paused


def test_a_pause_that_ends_as_another_begins_leaves_the_collector_on(monkeypatch):
    is_enabled, first = gc.isenabled, ExitStack()
    first.enter_context(collector_paused())
    assert not is_enabled()

    def then_the_first_ends():
        with first:
            return is_enabled()

    monkeypatch.setattr(gc, "isenabled", then_the_first_ends)
    with collector_paused():
        pass
    assert is_enabled()
