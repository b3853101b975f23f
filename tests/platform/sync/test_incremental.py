"""An update leaves what a fresh index would, and skips its work only when nothing has changed."""

import random
import re
import shutil
import threading

import pytest
from annotated import files_of
from edits import random_edit
from folders import commit, git, repository, write
from places import RESOLVER_CASES
from syncing import edges, whole

from codehop import RequestError
from codehop.indexing import update
from codehop_ingest import inputs, pipeline
from codehop_ingest.tasks.store import Store
from codehop_queries.db.statements import Statement
from codehop_queries.publishing import limits

CASES = RESOLVER_CASES
LANGUAGES = ("python", "typescript", "go", "java")
PAIR = {"lib.py": "def f():\n    pass\n", "use.py": "from lib import f\ndef g():\n    f()\n"}


def test_random_edits_in_each_language_leave_a_fresh_index(worker, name, tmp_path, monkeypatch):
    chance = random.Random(7)
    originals = {language: {} for language in LANGUAGES}
    for language, files in originals.items():
        for case in chance.sample(sorted((CASES / language).glob("*.txt")), 3):
            files.update(files_of(case.read_text(encoding="utf-8")))
    trees = {language: dict(files) for language, files in originals.items()}
    root, project, warm, seen = repository(tmp_path / "root"), name(), worker(), []

    for step in range(8):
        for language, files in trees.items():
            for _ in range(4 * bool(step)):
                files.update(random_edit(files, originals[language], chance))
                for path in [each for each, text in files.items() if text is None]:
                    del files[path]
            shutil.rmtree(root / language, ignore_errors=True)
            write(root / language, files)
        if step % 3 == 0:
            commit(root)
        with monkeypatch.context() as patch:
            if step == 5:
                patch.setattr(limits, "DIFFERENCE_NODES", 0)
            (worker() if step == 4 else warm).index(root, project)
        if step:
            fresh = name()
            (worker() if step in (2, 7) else warm).index(root, fresh)
            seen.append(whole(warm, project))
            assert seen[-1] == whole(warm, fresh), f"step {step}"
            assert seen[-1] not in seen[:-1]
            warm.remove(fresh)


CALLERS = {
    "py/use.py": "from lib import make, late\nfrom base import Base\n"
    "class Sub(Base):\n    def hook(self): ...\n"
    "def use(sub: Sub):\n    make().run()\n    late()\n",
    "ts/use.ts": "import { make, late } from './lib'\nimport { Base } from './base'\n"
    "class Sub extends Base { hook() {} }\nexport function use() { make().run(); late() }\n",
    "go/go.mod": "module example.test/rebound\n",
    "go/use.go": "package p\nfunc use() { create().run(); late() }\n",
    "go/sub.go": "package p\ntype Sub struct{}\nfunc (Sub) hook() {}\n",
    "java/Use.java": "class Use { void use() { Lib.make().run(); Lib.late(); } }\n",
    "java/Sub.java": "class Sub extends Base { void hook() {} }\n",
}


def libraries(returned="A", late="early", hook="other"):
    return {
        "py/lib.py": "class A:\n    def run(self): ...\nclass B:\n    def run(self): ...\n"
        f"def make() -> {returned}: ...\nfrom inner import {late}\n",
        "py/inner.py": "def early(): ...\ndef late(): ...\n",
        "py/base.py": f"class Base:\n    def {hook}(self): ...\n",
        "ts/lib.ts": "class A { run() {} }\nclass B { run() {} }\n"
        f"export function make(): {returned} {{ throw 1 }}\nexport {{ {late} }} from './inner'\n",
        "ts/inner.ts": "export function early() {}\nexport function late() {}\n",
        "ts/base.ts": f"export class Base {{ {hook}() {{}} }}\n",
        "go/lib.go": "package p\ntype A struct{}\nfunc (A) run() {}\n"
        "type B struct{}\nfunc (B) run() {}\n"
        f"func create() {returned} {{ panic(1) }}\nfunc {late}() {{}}\n",
        "go/base.go": f"package p\ntype Base interface {{ {hook}() }}\n",
        "java/Lib.java": "class A { void run() {} }\nclass B { void run() {} }\n"
        f"class Lib {{ static {returned} make() {{ return null; }} static void {late}() {{}} }}\n",
        "java/Base.java": f"class Base {{ void {hook}() {{}} }}\n",
    }


def test_edits_rebind_unchanged_files_and_spare_what_analysts_added(
    graph, database, project, tmp_path, monkeypatch
):
    root = write(tmp_path / "root", CALLERS)

    def update(**version):
        result = graph.index(write(root, libraries(**version)), project)
        found = edges(graph, project, "CALLS") | edges(graph, project, "OVERRIDES")
        by_language = {}
        for source, target in found:
            if source.partition("::")[0] in CALLERS:
                member = re.sub(r"Lib\.|\(.*", "", target.partition("::")[2])
                by_language.setdefault(source.partition("/")[0], set()).add(member)
        assert len(by_language) == 4
        steady = {"make", "create", "Base"}  # Java's implicit constructor calls its base's
        [bound] = {frozenset(each - steady) for each in by_language.values()}
        return bound, result["parsed_files"]

    assert update()[0] == {"A.run"}
    ends = "(a:Code {project: $project, id: 'py/use.py::use'})"
    ends += ", (b:Code {project: $project, id: 'py/lib.py::make'})"
    addition = (
        f"MATCH {ends} SET a.owner = 'payments', b:Reviewed CREATE (a)-[:AUDITS {{n: 1}}]->(b)"
    )
    database.write(Statement(addition), project=project)

    assert update(returned="B") == ({"B.run"}, 4)
    assert update(returned="B", late="late") == ({"B.run", "late"}, 4)
    assert update(returned="B", late="late", hook="hook") == ({"B.run", "late", "Base.hook"}, 4)
    monkeypatch.setattr(limits, "DIFFERENCE_NODES", 0)
    assert update(returned="B", hook="renamed")[0] == {"B.run"}

    added = f"MATCH {ends}, (a)-[r:AUDITS]->(b:Reviewed) RETURN a.owner AS owner, r.n AS n"
    assert database.read(Statement(added), project=project) == [{"owner": "payments", "n": 1}]


def works(graph, root, project, **options):
    stages = set()
    graph.index(root, project, progress=lambda stage, *_: stages.add(stage), **options)
    return "Resolving" in stages


def test_work_is_skipped_until_any_input_changes(worker, project, tmp_path, monkeypatch):
    graph, root = worker(), repository(tmp_path / "root", PAIR, "gone.zig")
    first = graph.index(root, project)
    assert not works(graph, root, project)
    nothing = {"changed_files": 0, "parsed_files": 0, "resolved_files": 0, "why_resolved": []}
    assert worker().index(root, project) == first | nothing
    assert works(graph, root, project, rebuild=True)

    changes = {
        "side file": lambda: write(root, {"notes.yaml": "run: lib.f\n"}),
        "its text": lambda: write(root, {"notes.yaml": "run: use.g\n"}),
        "manifest": lambda: write(root, {"pyproject.toml": "[project]\nname = 'x'\n"}),
        "skipped file": lambda: (root / "gone.zig").unlink(),
        "commit": lambda: commit(root),
        "codehop": lambda: monkeypatch.setattr(inputs, "_code_fingerprint", lambda: "upgraded"),
    }
    for what, change in changes.items():
        change()
        assert works(graph, root, project), what
        assert not works(graph, root, project), what
    assert works(worker(history_commits=0), root, project)


def test_a_file_edited_during_a_run_and_then_put_back_is_read_again(graph, project, tmp_path):
    root = write(tmp_path / "root", PAIR, {"notes.txt": "f"})
    graph.index(root, project)
    write(root, {"notes.txt": "g"}, "more.py")

    def meddle(stage, done, total):
        if stage == "Parsing":
            write(root, {"notes.txt": "h"})

    graph.index(root, project, progress=meddle)
    assert works(graph, write(root, {"notes.txt": "g"}), project)


def test_a_run_that_waited_for_another_publishes_no_whole_graph(
    graph, project, tmp_path, monkeypatch
):
    graph.index(root := write(tmp_path / "root", PAIR), project)
    write(root, {"use.py": "from lib import f\ndef h():\n    f()\n"})
    with_cache = pipeline.update

    def after_another(*arguments):
        monkeypatch.setattr(pipeline, "update", with_cache)
        graph.index(root, project)
        return with_cache(*arguments)

    monkeypatch.setattr(pipeline, "update", after_another)
    monkeypatch.delattr(update, "publish")
    assert graph.index(root, project)["resolved_files"] == 0
    assert edges(graph, project, "CALLS") == {("use.py::h", "lib.py::f")}


def test_an_update_whose_cache_was_not_written_is_followed_by_a_right_one(
    graph, worker, name, tmp_path, monkeypatch
):
    updated, fresh = name(), name()
    graph.index(root := write(tmp_path / "root", PAIR), updated)
    with monkeypatch.context() as killed:
        killed.setattr(Store, "save", lambda *arguments: None)
        graph.index(write(root, {"use.py": "def h(): ...\n"}), updated)
    graph.index(write(root, PAIR, {"lib.py": "\ndef f(): ...\n"}), updated)
    worker().index(root, fresh)
    assert whole(graph, updated) == whole(graph, fresh)


def test_rebuild_mends_a_graph_edited_by_hand(graph, database, project, tmp_path):
    graph.index(root := write(tmp_path / "root", PAIR), project)
    before = whole(graph, project)
    damage = "MATCH (:Code {project: $project, id: 'use.py::g'})-[call:CALLS]->() DELETE call"
    database.write(Statement(damage), project=project)
    graph.index(root, project, rebuild=True)
    assert whole(graph, project) == before


def test_a_name_belongs_to_its_repository(graph, project, tmp_path):
    first = repository(tmp_path / "first", PAIR)
    git(first, "remote", "add", "origin", "https://bot:s3cret@host.invalid/team/shop.git")
    graph.index(first, project)
    [listed] = [each for each in graph.projects()["projects"] if each["name"] == project]
    assert listed["origin"] == "https://host.invalid/team/shop.git"

    rewritten = repository(tmp_path / "rewritten", "other.py")
    git(rewritten, "remote", "add", "origin", "git@host.invalid:Team/shop")
    assert graph.index(rewritten, project)["files"] == 1
    git(tmp_path, "clone", "-q", "rewritten", "second")
    moved = write(tmp_path / "second", "sub/own.py").rename(tmp_path / "moved")
    assert graph.index(moved, project)["files"] == 2

    before = whole(graph, project)
    stranger = repository(tmp_path / "stranger", {"other.py": "x = 1\n"}, "sub/own.py")
    for different in (stranger, moved / "sub", write(tmp_path / "plain", "unlike.py")):
        with pytest.raises(RequestError, match=r"different repository.*--force"):
            graph.index(different, project)
    assert whole(graph, project) == before
    assert graph.index(stranger, project, force=True)["changed_files"]


def test_only_force_empties_a_project(graph, name, tmp_path):
    project, root = name(), write(tmp_path / "root", "a.py")
    graph.index(root, project)
    (root / "a.py").unlink()
    with pytest.raises(RequestError, match="--force"):
        graph.index(root, project)
    with pytest.raises(RequestError, match="no source"):
        graph.index(root, name(), force=True)
    assert graph.index(root, project, force=True)["changed_files"] == 1
    assert whole(graph, project) == []


def test_projects_with_the_same_paths_do_not_touch_each_other(graph, name, tmp_path):
    root, one, other = write(tmp_path / "root", PAIR), name(), name()
    graph.index(root, one)
    graph.index(root, other)
    before = whole(graph, other)
    (root / "lib.py").unlink()
    graph.index(root, one)
    assert whole(graph, one) != whole(graph, other) == before
    graph.index(root, one, rebuild=True)
    graph.remove(one)
    assert whole(graph, other) == before


def test_watch_follows_edits_commits_and_failures(graph, project, tmp_path):
    root, stop, errors = repository(tmp_path / "root", "sub/a.py") / "sub", threading.Event(), []
    patience = threading.Timer(300, stop.set)
    patience.daemon = True
    patience.start()

    def restore(error):
        errors.append(str(error))
        write(root, "a.py")

    results = graph.watch(root, project, stop=stop, on_error=restore)
    assert next(results)["files"] == 1
    write(root, {f"new/{path}": text for path, text in PAIR.items()})
    assert next(each for each in results if each["files"] == 3)["dirty"]
    assert edges(graph, project, "CALLS") == {("new/use.py::g", "new/lib.py::f")}
    head = commit(root)
    assert not next(each for each in results if each["commit"] == head)["dirty"]
    (root / "a.py").unlink()
    shutil.rmtree(root / "new")
    assert next(results)["files"] == 1
    assert "no source file" in errors[0]
    stop.set()
    patience.cancel()
    assert list(results) == []
