"""A worker process: it turns files' bytes into facts until its input closes."""

import faulthandler
import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress

import msgspec

from codehop_ingest.extract.protocol import Job, Outcome, receive, send
from codehop_ingest.facts import NOT_SOURCE, FileFacts, Unreadable
from codehop_ingest.languages import language_of, source_of
from codehop_ingest.languages.unread import note_unread
from codehop_ingest.masking import mask
from codehop_ingest.masking.files import masked_facts
from codehop_ingest.masking.side_texts import makes_credentials
from codehop_ingest.system.deep import start_thread
from codehop_queries.model.schema import TEMPLATE

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_RECURSION_LIMIT = 100_000


def facts_of(path: str, raw: bytes, with_unread: bool = True) -> FileFacts:
    """One file's facts, from its bytes as they lie on disk."""
    language = language_of(path)
    if language is None:
        raise Unreadable("language not read yet")
    source = source_of(path, raw)
    if language.name == TEMPLATE and makes_credentials(path, source.decode(errors="replace")):
        raise Unreadable(NOT_SOURCE)
    facts = masked_facts(language, path, source)
    if with_unread and facts.language != TEMPLATE:  # A template's whole text is searched later.
        note_unread(facts, language.code_of(path, source), language.word_syntax)
    return facts


def serve(extract: Callable[[str, bytes], object] = facts_of) -> None:
    """Answer the jobs on standard input, on standard output."""
    start_thread(lambda: _answer_jobs(extract)).join()


def _answer_jobs(extract: Callable[[str, bytes], object]) -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not become a message
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    with suppress(EOFError, BrokenPipeError):  # the pool is finished, or dead
        send(answers, None)
        while True:
            job = msgspec.msgpack.decode(receive(sys.stdin.buffer), type=Job)
            # This timer needs no interpreter lock, so it also ends a parser that is stuck in C,
            # and it does so even when the pool has been killed.
            faulthandler.dump_traceback_later(job.seconds, exit=True)
            outcome = attempt(extract, job)
            faulthandler.cancel_dump_traceback_later()
            send(answers, outcome)


def attempt(extract: Callable[[str, bytes], object], job: Job) -> Outcome:
    """Do a job in this process."""
    try:
        return Outcome(facts=msgspec.msgpack.encode(extract(job.path, job.raw)))
    except Unreadable as error:
        return Outcome(reason=str(error))
    except RecursionError:
        return Outcome(reason="nested too deeply")
    except Exception as error:  # noqa: BLE001 - a front end's fault costs one file, and is listed
        return Outcome(reason=mask(f"extraction failed: {error!r}"), repeatable=False)
