"""Reads a coverage tool's file into the lines that each test ran. Its content tells its format."""

import gzip
import re
import sqlite3
import zlib
from pathlib import Path

from codehop_ingest.coverage import coverage_py, lcov
from codehop_ingest.system.decoding import decode, printable
from codehop_queries.errors import RequestError
from codehop_queries.model.coverage import HOW_TO_RECORD, Report

__all__ = ["read_report"]

MOST_BYTES = 1_000_000_000
_SQLITE = b"SQLite format 3\0"
_GZIP = b"\x1f\x8b"
_MANY_TESTS = 20


def read_report(file: Path) -> Report:
    """A file that is malformed, or does not tell tests apart, is a RequestError."""
    try:
        report = _read(file)
        _check_contexts(report)
    except (OSError, EOFError, ValueError, RecursionError, sqlite3.Error, zlib.error) as error:
        reason = (getattr(error, "strerror", None) or str(error)).rstrip(".")
        raise RequestError(
            printable(f"Cannot use {file} as a recording: {reason}. {HOW_TO_RECORD}")
        ) from error
    return report


def _read(file: Path) -> Report:
    with file.open("rb") as stream:
        start = stream.peek(len(_SQLITE))
        if start.startswith(_SQLITE):
            return coverage_py.read_data_file(file)
        content = gzip.GzipFile(fileobj=stream) if start.startswith(_GZIP) else stream
        raw = content.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES:,} bytes")
    text = decode(raw) or ""
    if re.match(r"\s*\{", text):
        return coverage_py.read_json(text)
    if re.search(r"^[ \t]*SF:", text, re.MULTILINE):
        return lcov.read(text)
    raise ValueError("it is not coverage.py's data file or JSON report, nor LCOV")


def _check_contexts(report: Report) -> None:
    tests: set[str] = set()
    is_any_line_shared = False
    for by_context in report.ran.values():
        seen = 0
        for context, lines in by_context.items():
            if context.test and lines:
                tests.add(context.test)
                is_any_line_shared |= bool(seen & lines)
                seen |= lines
    if not tests:
        raise ValueError("it does not say which test ran each line")
    if len(tests) >= _MANY_TESTS and not is_any_line_shared and report.watched is None:
        raise ValueError(
            "it has each line for one test only, as when coverage.py's core is sysmon. "
            "Set COVERAGE_CORE=ctrace"
        )
