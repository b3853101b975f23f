"""From a folder to its graph, with and without the cache."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from folders import write

from codehop_ingest import inputs as fingerprints
from codehop_ingest.discover import Skipped
from codehop_ingest.inputs import find_inputs
from codehop_ingest.pipeline import Options, ingest, update
from codehop_ingest.system import cache_files
from codehop_queries.errors import RequestError

FILES = {"a.py": "from b import g\n\ndef f():\n    g()\n", "b.py": "def g():\n    pass\n"}


@pytest.fixture
def root(tmp_path):
    return write(tmp_path / "root", FILES)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def test_every_way_of_saving_gives_the_same_symbols_and_lines(tmp_path):
    text = "# coding: {}\ndef café():\n    pass\n\ndef g():\n    café()\n"
    saved = {
        "bom.py": text.format("utf-8").replace("\n", "\r\n").encode("utf-8-sig"),
        "cr.py": text.format("utf-8").replace("\n", "\r").encode(),
        "declared.py": text.format("cp437").encode("cp437"),
        "false.py": text.format("utf-8").encode("latin-1"),
        "marked.py": text.format("utf-8").encode("utf-16"),
        "unmarked.py": text.format("utf-8").encode("utf-16-be"),
    }
    result = ingest(write(tmp_path, saved))
    lines = {n.id: n.properties["line"] for n in result.graph.nodes if n.label == "Function"}
    calls = {e.source: e.properties["lines"] for e in result.graph.edges if e.type == "CALLS"}
    assert lines == {f"{f}::{name}": line for f in saved for name, line in [("café", 2), ("g", 5)]}
    assert calls == {f"{file}::g": [6] for file in saved}
    assert (result.skipped, result.problems) == ([], {})


def test_broken_files_are_reported_and_cost_no_others(root):
    write(root, {"blob.py": bytes(range(256)), "typo.py": "def ok():\n    pass\n\ndef bad(:\n"})
    result = ingest(root)
    assert result.skipped == [Skipped("blob.py", "binary file")]
    assert list(result.problems) == ["typo.py"]
    assert {"a.py::f", "typo.py::ok"} <= {node.id for node in result.graph.nodes}


def test_a_file_that_cannot_be_opened_is_listed(root):
    inputs = find_inputs(root)
    (root / "b.py").unlink()
    result = update(inputs, Options(), lambda ingested: ingested)
    assert result.skipped == [Skipped("b.py", "unreadable: No such file or directory")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"README.md": ""}, "no source file"),
        ({"a.zig": "", "b.zig": ""}, r"a\.zig and 1 more \(language not read yet: Zig\)"),
        ({"a.py": bytes(99)}, r"a\.py \(binary file\)"),
    ],
)
def test_a_folder_without_source_is_refused(tmp_path, files, message):
    with pytest.raises(RequestError, match=message):
        ingest(write(tmp_path, files))


def test_only_changed_files_are_parsed_again(root, cache):
    assert [ingest(root, cache_folder=cache).parsed_files for _ in range(2)] == [2, 0]
    before = (root / "b.py").stat()
    write(root, {"b.py": FILES["b.py"].replace("g", "h"), "copy.py": FILES["a.py"]})
    os.utime(root / "b.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    updated = ingest(root, cache_folder=cache)
    assert (updated.parsed_files, updated.graph) == (2, ingest(root).graph)


@pytest.mark.parametrize("grammars", ["tree-sitter-c-sharp", "tree-sitter-language-pack"])
def test_new_grammars_change_the_key_of_cached_facts(grammars, monkeypatch):
    versions = {}
    monkeypatch.setattr(fingerprints.metadata, "version", versions.get)
    before = fingerprints._code_fingerprint.__wrapped__()
    versions[grammars] = "2"
    assert fingerprints._code_fingerprint.__wrapped__() != before


def test_new_code_parses_everything_again(root, cache, monkeypatch):
    ingest(root, cache_folder=cache)
    monkeypatch.setattr(fingerprints, "_code_fingerprint", lambda: "another")
    assert ingest(root, cache_folder=cache).parsed_files == 2


@pytest.mark.parametrize(
    "damage",
    [lambda it: b"junk" + it, lambda it: it[:20_000], lambda it: it.replace(b"b.py", b"c.py")],
)
def test_a_damaged_cache_costs_only_time(root, cache, damage):
    graph = ingest(root, cache_folder=cache).graph
    (file,) = (cache / "facts").glob("*.tables")
    file.write_bytes(damage(file.read_bytes()))
    again = ingest(root, cache_folder=cache)
    assert again.graph == graph
    assert "was damaged" in again.warnings[0]
    mended = ingest(root, cache_folder=cache)
    assert (mended.parsed_files, mended.warnings) == (0, [])


def test_an_unwritable_cache_costs_only_time(root, cache):
    cache.write_text("a file in the folder's place")
    result = ingest(root, cache_folder=cache)
    assert result.build.calls.resolved == 1
    assert ["could not be written" in warning for warning in result.warnings] == [True]


def test_the_cache_is_pruned(root, cache, monkeypatch):
    old, recent = "0" * 32 + ".tables", "1" * 32 + ".tables"
    folder = write(cache / "facts", old, "killed.unfinished", recent)
    for name in (old, "killed.unfinished"):
        os.utime(folder / name, (1, 1))
    ingest(root, cache_folder=cache)
    (own,) = set(folder.iterdir()) - {folder / recent}
    assert (folder / recent).exists()
    monkeypatch.setattr(cache_files, "MAX_TOTAL_BYTES", 1)
    ingest(root, cache_folder=cache)
    assert list(folder.iterdir()) == [own]


def test_a_run_that_is_killed_while_it_saves_leaves_the_earlier_cache(root, cache):
    ingest(root, cache_folder=cache)
    write(root, {"b.py": FILES["b.py"].replace("g", "h")})
    program = f"""
import os, pathlib
from codehop_ingest.pipeline import ingest
from codehop_ingest.tasks.store import Store
put = Store._put
def put_and_die(self, name, content):
    self._database.execute("PRAGMA cache_size = 1")
    return put(self, name, content) if name else os.kill(os.getpid(), 9)
Store._put = put_and_die
ingest({str(root)!r}, cache_folder=pathlib.Path({str(cache)!r}))
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == -9
    after = ingest(root, cache_folder=cache)
    assert (after.parsed_files, after.warnings, after.graph) == (1, [], ingest(root).graph)


def test_runs_that_overlap_share_a_cache(root, cache):
    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(lambda _: ingest(root, cache_folder=cache), range(3)))
    last = ingest(root, cache_folder=cache)
    assert last.parsed_files == 0
    assert [(result.graph, result.warnings) for result in results] == [(last.graph, [])] * 3
