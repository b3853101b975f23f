"""coverage.py's data file, which is SQLite, and its JSON report with `--show-contexts`."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import lru_cache
from pathlib import Path

import msgspec

from codehop_ingest.coverage.lines import line_bit
from codehop_queries.model.coverage import Context, Report

_FORMAT = "coverage.py"
_TABLES = {"file", "context", "line_bits", "arc"}
_PHASE = re.compile(r"\|(setup|run|teardown)\Z")


class _File(msgspec.Struct):
    contexts: dict[int, list[str]] | None = None


class _JsonReport(msgspec.Struct):
    files: dict[str, _File]


def read_data_file(file: Path) -> Report:
    """It holds lines, or with `--branch` the jumps between them. A negative line is an exit."""
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        if not {name for (name,) in tables} >= _TABLES:
            raise ValueError("it is a database, but not coverage.py's")
        paths = {id: str(path) for id, path in db.execute("SELECT id, path FROM file")}
        names = db.execute("SELECT id, context FROM context")
        contexts = {id: _context(str(name or "")) for id, name in names}
        ran: dict[str, dict[Context, int]] = {path: defaultdict(int) for path in paths.values()}
        try:
            for id, context, bits in db.execute(
                "SELECT file_id, context_id, numbits FROM line_bits"
            ):
                ran[paths[id]][contexts[context]] |= int.from_bytes(bits, "little")
            for id, context, *ends in db.execute(
                "SELECT file_id, context_id, fromno, tono FROM arc"
            ):
                for line in ends:
                    ran[paths[id]][contexts[context]] |= line_bit(line) if line > 0 else 0
        except (KeyError, TypeError) as error:
            raise ValueError("its tables are damaged") from error
    return Report(_FORMAT, ran)


def read_json(text: str) -> Report:
    try:
        files = msgspec.json.decode(text, type=_JsonReport).files
    except msgspec.DecodeError as error:
        raise ValueError(f"it is not coverage.py's JSON report ({error})") from error
    if not any(file.contexts for file in files.values()):
        raise ValueError("it has no contexts, which `coverage json --show-contexts` writes")
    report = Report(_FORMAT)
    for path, file in files.items():
        ran = report.ran[path] = defaultdict(int)
        for line, names in (file.contexts or {}).items():
            bit = line_bit(line)
            for name in names:
                ran[_context(name)] |= bit
    return report


@lru_cache(100_000)
def _context(name: str) -> Context:
    """A name reads `STATIC|TEST[PARAMETERS]|PHASE`, and any part may be missing."""
    phase = _PHASE.search(name)
    test = name[: phase.start()] if phase else name
    path, separator, rest = test.partition("::")
    test = path.rpartition("|")[2] + separator + rest.partition("[")[0]
    return Context(test, is_around=bool(phase and phase[1] != "run"))
