"""Limits of other platforms, imposed on this one."""

from codehop_ingest.extract.pool import run_jobs
from codehop_ingest.extract.protocol import Job

# CPython's thread_nt.h takes only a size below THREAD_MAX_STACKSIZE.
WORKER_WITH_THE_STACKS_OF_WINDOWS = """
import threading
set_size = threading.stack_size
def stack_size(size=0):
    if size >= 0x10000000:
        raise ValueError(f"size not valid: {size} bytes")
    return set_size(size)
threading.stack_size = stack_size
from codehop_ingest.extract.worker import serve
serve()
"""


def test_a_file_is_parsed_on_a_stack_that_windows_allows():
    outcomes = []
    jobs = [Job("a.py", b"def f(): pass\n", 60)]
    run_jobs(jobs, lambda _, outcome: outcomes.append(outcome), WORKER_WITH_THE_STACKS_OF_WINDOWS)
    (outcome,) = outcomes
    assert outcome.facts
    assert not outcome.reason
