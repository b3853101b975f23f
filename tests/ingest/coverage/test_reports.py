"""Each coverage tool's file gives the same lines, and one that cannot serve is refused."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from codehop_ingest.coverage import read_report
from codehop_queries.errors import RequestError
from codehop_queries.model.coverage import Context, members

LCOV = "TN:t::a\nSF:x.py\nFN:2,f\nFNDA:1,f\nDA:3,7,sum\nDA:4,0\nend_of_record\n"
JSON = json.dumps({"files": {"x.py": {"contexts": {"2": ["t::a[1|2]|run"], "3": ["py|t::a"]}}}})
TABLES = """
CREATE TABLE file (id, path); CREATE TABLE context (id, context);
CREATE TABLE line_bits (file_id, context_id, numbits);
CREATE TABLE arc (file_id, context_id, fromno, tono);
INSERT INTO file VALUES (1, 'x.py'); INSERT INTO context VALUES (1, 't::a|run');
"""


def lines(file):
    return {c: list(members(bits)) for c, bits in read_report(file).ran["x.py"].items()}


@pytest.mark.parametrize("text", [LCOV, JSON])
@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_text_however_it_was_saved(tmp_path, text, saved):
    (file := tmp_path / "report").write_bytes(saved(text))
    assert lines(file) == {Context("t::a"): [2, 3]}


@pytest.mark.parametrize(
    "rows", ["line_bits VALUES (1, 1, x'0c')", "arc VALUES (1, 1, -1, 2), (1, 1, 2, 3)"]
)
def test_a_data_file_of_lines_or_of_branches(tmp_path, rows):
    with closing(sqlite3.connect(file := tmp_path / "a?#.coverage")) as db:
        db.executescript(f"{TABLES} INSERT INTO {rows};")
    assert lines(file) == {Context("t::a"): [2, 3]}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "it is not coverage.py's"),
        ("<coverage/>", "it is not coverage.py's"),
        ("SQLite format 3\0 and no more", "not a database"),
        (JSON[:30], "not coverage.py's JSON"),
        ('{"files": {"x.py": {"executed_lines": [1]}}}', "--show-contexts"),
        (LCOV.replace("t::a", ""), "does not say which test"),
        (LCOV.replace("DA:4", "DA:99999999999"), "line 6 is not LCOV"),
        (LCOV.removesuffix("end_of_record\n"), "breaks off"),
        (json.dumps({"files": {"x": {"contexts": {n: [f"t{n}"] for n in range(30)}}}}), "sysmon"),
    ],
)
def test_a_refusal_says_how_to_record(tmp_path, content, reason):
    (file := tmp_path / "report").write_text(content)
    with pytest.raises(RequestError, match=f"{reason}.*--cov-context=test"):
        read_report(file)
