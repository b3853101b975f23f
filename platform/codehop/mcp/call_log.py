"""The log of calls: one JSON object a line, saying who called what, when, and how it ended."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from logging.handlers import WatchedFileHandler
from pathlib import Path

from codehop_queries.errors import RequestError

CallLog = Callable[..., None]
"""Logs its keywords, from any thread. Give it no tool's arguments: they may hold secrets."""


@contextmanager
def open_call_log(path: Path | None) -> Iterator[CallLog]:
    """A log on stderr, or appended to a file, which is opened again after it is rotated."""
    try:
        handler = WatchedFileHandler(path) if path else logging.StreamHandler(sys.stderr)
    except OSError as error:
        raise RequestError(f"Cannot write the log {path}: {error.strerror}.") from error

    def log(**fields: object) -> None:
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        handler.handle(logging.makeLogRecord({"msg": json.dumps({"time": now, **fields})}))

    with closing(handler):
        yield log
