"""An edit inside functions is resolved alone, and leaves what a whole build would."""

import gc
import logging
import os
from contextlib import closing
from random import Random

import pytest
from amending import Amendable, random_edit
from annotated import files_of
from folders import commit, git, repository, write
from places import RESOLVER_CASES, TESTS

from codehop import CodeGraph
from codehop_ingest.amend.recalled import Recalled
from codehop_ingest.discover import digest_cache
from codehop_ingest.pipeline import ingest
from codehop_queries.model.amendment import Unfit
from codehop_queries.publishing import publish

CASES = sorted(TESTS.glob("**/*.txt"))
LANGUAGES = sorted(path.name for path in RESOLVER_CASES.iterdir())

SHOP = {
    "shop/__init__.py": "",
    "shop/money.py": """\
import requests

RATE = 2


class Coin:
    def value(self):
        return 1


class Note:
    def value(self):
        return 5


def worth(piece):
    return piece.value()


def same(thing):
    return thing


def scaled(amount):
    requests.utils.quote(amount)
    return amount * RATE


def show(piece):
    label(piece)


def label(piece):
    piece.value()


def unused():
    pass
""",
    "shop/till.py": """\
from shop.money import Coin, Note, same, scaled, show, worth


def first(order):
    worth(Coin())
    same(Note)
    show(Coin())
    scaled(order)
    return Coin()


def second(order):
    order.ship()
    worth(Coin())
    return scaled(same(order))
""",
    "shop/report.py": """\
from shop.till import first, second


def report(order):
    first(order).value()
    return second(order)
""",
}


def edited(path, old, new):
    assert old in SHOP[path]
    return {path: SHOP[path].replace(old, new, 1)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_random_edits_leave_the_graph_of_a_whole_build(language):
    cases = [case for case in CASES if language in (case.parent.name, case.stem)]
    amended = 0
    for case in Random(language).sample(cases, min(len(cases), 8)):
        project, random = Amendable(files_of(case.read_text())), Random(case.name)
        for _ in range(8):
            try:
                project.amend(random_edit(project, random))
            except Unfit:
                continue
            amended += 1
        assert project.differences_from_a_build() == [], case.name
    assert amended > 5


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("shop/till.py", "    scaled(order)\n", "    scaled(order)\n    same(order)\n\n"),
        ("shop/till.py", "    order.ship()\n", "    order.send()\n"),
        ("shop/till.py", "    scaled(order)\n", "    scaled(order)\n    show(Note())\n"),
        ("shop/till.py", "    show(Coin())\n", "    show(order)\n"),
        ("shop/till.py", "first(order):\n", 'first(order):\n    """Now with a doc."""\n'),
        ("shop/money.py", "        return 1\n", "        print(RATE)\n        return 1\n"),
    ],
)
def test_edits_that_stay_inside_are_amendments(path, old, new):
    project = Amendable(SHOP)
    project.amend(edited(path, old, new))
    assert project.differences_from_a_build() == []


@pytest.mark.parametrize(
    ("path", "old", "new", "reason"),
    [
        ("shop/till.py", "return Coin()", "return Note()", "types that a function gives"),
        ("shop/till.py", "order.ship()", 'print("unused")', "names something"),
        ("shop/money.py", "    return amount * RATE", "    return RATE", "hands back less"),
        ("shop/money.py", "utils.quote(amount)", 'get("/orders")', "HTTP request"),
        ("shop/money.py", "RATE = 2", "RATE = 3", "outside functions"),
        ("shop/money.py", "def unused", "def renamed", "declares other things"),
        ("shop/money.py", "return thing", "return (thing", "syntax errors"),
    ],
)
def test_edits_that_may_reach_further_are_not(path, old, new, reason):
    with pytest.raises(Unfit, match=reason):
        Amendable(SHOP).amend(edited(path, old, new))


def test_an_amendment_knows_the_models_that_other_files_declare():
    files = files_of((RESOLVER_CASES / "python" / "django.txt").read_text())
    project, path, start = Amendable(files), "shop/views.py", "def users(request, other):\n"
    added = "    request.user.notes.all().get().paint()\n"
    project.amend({path: files[path].replace(start, start + added)})
    assert ("CALLS", f"{path}::users", "shop/models.py::Note.paint") in project.edges
    assert project.differences_from_a_build() == []


def test_a_new_argument_that_is_handed_back_matters_only_where_it_is_not_filled_in():
    edit = edited("shop/till.py", "    same(Note)\n", "    same(Note)\n    same(Coin())\n")
    project = Amendable(SHOP)
    project.amend(edit)
    assert project.differences_from_a_build() == []
    spread = "from shop.money import same\n\n\ndef f(args):\n    same(*args).value()\n"
    with pytest.raises(Unfit, match="types that a function gives"):
        Amendable(SHOP | {"shop/spread.py": spread}).amend(edit)
    project = Amendable(SHOP | {"shop/spread.py": spread.replace("*args", "args")})
    project.amend({"shop/spread.py": spread})
    with pytest.raises(Unfit, match="types that a function gives"):
        project.amend(edit)


def test_an_amendment_leaves_no_resolver_behind():
    project = Amendable(SHOP)
    project.amend(edited("shop/till.py", "    order.ship()\n", "    order.send()\n"))
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Recalled]


def test_two_functions_cannot_keep_up_each_others_stale_result():
    source = "def f(x):\n    g(x)\n    return [x]\n\n\ndef g(x):\n    return [f(x)]\n"
    project = Amendable({"a.py": source.replace("[x]", "str(x)").replace("[f(x)]", "str(f(x))")})
    with pytest.raises(Unfit, match="hands back less"):
        project.amend({"a.py": project.files["a.py"].replace("str(x)", "str(g(x))")})


OVERLOADS = """\
static void put(int number) {}
static void put(const char* text) {}
int main() {
  put(1);
  return 0;
}
"""


@pytest.mark.parametrize("calls", ["", 'put(1); put("a");'])
def test_the_first_or_last_call_of_an_overload_changes_the_marks_of_its_rivals(calls):
    with pytest.raises(Unfit, match="names something"):
        Amendable({"a.cc": OVERLOADS}).amend({"a.cc": OVERLOADS.replace("put(1);", calls)})


def test_a_further_call_of_an_overload_does_not():
    project = Amendable({"a.cc": OVERLOADS})
    project.amend({"a.cc": OVERLOADS.replace("put(1);", "put(1);\n  put(2);")})
    assert project.differences_from_a_build() == []


def test_a_type_parameter_in_a_function_is_not_taken_for_a_classs_namesake():
    source = """\
export class Job { run() {} }
export class Box<T> { item: T; get(): T { return this.item } }
export class Crate<T> extends Box<T> {}
export function start(crate: Crate<Job>) {
  crate.get().run();
}
"""
    project = Amendable({"a.ts": source, "b.ts": "export function any(x) { x.run(); }\n"})
    project.amend({"a.ts": source.replace("  crate.", "  let same: <T>(x: T) => T;\n  crate.")})
    assert project.differences_from_a_build() == []


@pytest.mark.parametrize(
    ("path", "source", "added"),
    [
        (
            "a.py",
            "import django\ndef view(request): pass\ndef urls():\n    HERE\n    pass\n",
            'from django.urls import path as at; print(at("a/", view))',
        ),
        (
            "a.go",
            'package a\nimport "net/http"\nvar _ http.Handler\nfunc f() {\n\tHERE\n}\n',
            "_ = func(next http.Handler) http.Handler { return next }",
        ),
    ],
)
def test_a_renamed_import_or_a_lambda_may_register_something(path, source, added):
    project = Amendable({path: source.replace("HERE", "")})
    with pytest.raises(Unfit, match="framework"):
        project.amend({path: source.replace("HERE", added)})


def test_what_follows_a_function_on_its_last_line_is_outside_it():
    source = "struct S {\n  int f() {\n    return 1; }\n  int g();\n};\n"
    with pytest.raises(Unfit, match="last line"):
        Amendable({"a.hpp": source}).amend({"a.hpp": source.replace("1; }", "1; } private:")})


class TestInTheDatabase:
    EDITS = (
        ("shop/till.py", "    scaled(order)\n", "    scaled(order)\n    order.wrap()\n\n"),
        ("shop/money.py", "        return 1\n", "        print(RATE)\n        return 1\n"),
        ("shop/till.py", "    order.ship()\n", "    show(Note())\n"),
        ("shop/till.py", "    show(Note())\n", ""),
    )

    @pytest.fixture
    def index(self, settings, project, tmp_path, caplog):
        """Indexes the shop, and gives the result with the reasons for resolving all of it."""
        repository(tmp_path / "shop", SHOP)
        caplog.set_level(logging.INFO, "codehop.indexing")
        with CodeGraph(settings.model_copy(update={"cache": tmp_path / "cache"})) as graph:

            def run():
                caplog.clear()
                return graph.index(tmp_path / "shop", project), caplog.text

            run()
            run.graph = graph
            yield run

    def edit(self, root, path, old, new):
        write(root / "shop", {path: (root / "shop" / path).read_text().replace(old, new, 1)})

    def test_rows_digests_and_totals_are_a_whole_builds(self, index, database, project, tmp_path):
        for number, edit in enumerate(self.EDITS):
            self.edit(tmp_path, *edit)
            if number % 2:
                commit(tmp_path / "shop")
            result, reasons = index()
            assert (reasons, result["parsed_files"]) == ("", 1)
        git(tmp_path / "shop", "commit", "--amend", "-m", "Show notes (#7)")
        result, reasons = index()
        assert (reasons, result["commit"]) == ("", git(tmp_path / "shop", "rev-parse", "HEAD"))
        exported = list(index.graph.export(project=project))
        assert "order.wrap()" in index.graph.symbol("first", project=project)["source"]["text"]
        whole = ingest(tmp_path / "shop", history_commits=100)
        assert (result["nodes"], result["edges"]) == (
            len(whole.graph.nodes),
            len(whole.graph.edges),
        )
        assert result["calls"] == whole.calls._asdict()
        assert publish(database, project, whole.graph).strategy == "unchanged"
        publish(database, project, whole.graph, rebuild=True)
        assert list(index.graph.export(project=project)) == exported

    def test_a_damaged_record_costs_only_time(self, index, tmp_path):
        (record,) = (tmp_path / "cache").rglob("*.record")
        record.write_bytes(record.read_bytes().replace(b"order.ship", b"order.chip"))
        self.edit(tmp_path, *self.EDITS[0])
        assert "damaged" in index()[1]
        self.edit(tmp_path, *self.EDITS[1])
        assert index()[1] == ""

    def test_a_record_of_another_version_of_the_graph_is_not_used(self, index, tmp_path):
        (record,) = (tmp_path / "cache").rglob("*.record")
        stale = record.read_bytes()
        self.edit(tmp_path, *self.EDITS[0])
        index()
        record.write_bytes(stale)
        self.edit(tmp_path, *self.EDITS[1])
        assert "other files than the record" in index()[1]

    def test_an_edit_that_keeps_size_and_time_is_seen(self, index, project, tmp_path, monkeypatch):
        monkeypatch.setattr(digest_cache, "_STABLE_NANOSECONDS", 0)
        assert index()[0]["changed_files"] == 0
        assert list((tmp_path / "cache").rglob("*.stamps"))
        file = tmp_path / "shop/shop/till.py"
        before = file.stat()
        self.edit(tmp_path, "shop/till.py", "order.ship", "order.chip")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert index()[0]["parsed_files"] == 1

    def test_a_watch_amends_and_then_sees_a_new_file(self, index, project, tmp_path, caplog):
        with closing(index.graph.watch(tmp_path / "shop", project)) as results:
            assert not next(results)["dirty"]
            caplog.clear()
            self.edit(tmp_path, *self.EDITS[0])
            assert (next(results)["dirty"], caplog.text) == (True, "")
            self.edit(tmp_path, self.EDITS[0][0], self.EDITS[0][2], self.EDITS[0][1])
            assert (next(results)["dirty"], caplog.text) == (False, "")
            write(tmp_path / "shop", "shop/new.py")
            assert next(results)["files"] == len(SHOP) + 1
