"""Keeps parser processes between tests, as `watch` does between edits.

Starting one takes ten times as long as the rest of indexing a test's few files.
"""

from collections import defaultdict
from contextlib import ExitStack

import pytest

from codehop_ingest.changes.diff import versions
from codehop_ingest.changes.history import edits
from codehop_ingest.extract import files, pool


@pytest.fixture(scope="session", autouse=True)
def kept_parsers(isolated_settings):
    idle = defaultdict(list)

    def run_jobs(jobs, on_done, program=pool._PROGRAM, standby=None):
        if standby or not jobs:
            pool.run_jobs(jobs, on_done, program, standby)
            return
        try:
            kept = idle[program].pop()
        except IndexError:
            kept = started.enter_context(pool.Standby(program))
        pool.run_jobs(jobs, on_done, program, kept)
        idle[program].append(kept)  # Not after an error, which has ended its process.

    with ExitStack() as started, pytest.MonkeyPatch.context() as patch:
        for module in (files, edits, versions):
            patch.setattr(module, "run_jobs", run_jobs)
        yield
