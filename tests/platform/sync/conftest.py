"""Façades with caches of their own, and project names that are cleaned up."""

import uuid
from contextlib import ExitStack, suppress

import pytest

from codehop import CodeGraph
from codehop_queries.db.projects import UnknownProject
from codehop_queries.gds.projections import drop_projections
from codehop_queries.publishing import remove


@pytest.fixture
def worker(settings, tmp_path):
    """Makes façades, each with an empty cache."""
    with ExitStack() as opened:

        def make(**changes):
            own = {"cache": tmp_path / f"cache-{uuid.uuid4().hex}", **changes}
            return opened.enter_context(CodeGraph(settings.model_copy(update=own)))

        yield make


@pytest.fixture
def graph(worker):
    return worker()


@pytest.fixture
def name(database):
    """Makes project names that nothing else uses, and removes the projects afterwards."""
    made = []

    def make():
        made.append(f"test-{uuid.uuid4().hex[:12]}")
        return made[-1]

    yield make
    for each in made:
        with suppress(UnknownProject):
            remove(database, each)
        drop_projections(database, each)
