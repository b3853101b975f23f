"""The changes that the walk cannot follow, and the tests that are chosen for them all the same."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from folders import commit, git, repository, write
from impact_cases import names

from codehop import CodeGraph
from codehop.cli import main

FARE = "fares/fare.py"
FILES = {
    "pytest.ini": "[pytest]\npython_files = test_*.py check_*.py\npython_functions = test check\n",
    "README.md": "Fares\n",
    "fares/__init__.py": "",
    FARE: '"""See `README.md`."""\ndef day(): return 1\ndef night(): return 2\ndef spare(): ...\n',
    "fares/quote.py": "from fares.fare import spare\ndef quote(): ...\n",
    "fares/tables.py": """\
from pathlib import Path
def rates(): return Path("data/rates.json").read_text()
def zone(name): return Path(f"zones/{name}.csv").read_text()
def field(reply): return reply["misc"]
""",
    "data/rates.json": "{}\n",
    "zones/north.csv": "a\n",
    "misc/limits.yaml": "a: 1\n",
    "conftest.py": "import pytest\nfrom fares import fare\n"
    "@pytest.fixture\ndef cost(): return fare.day()\n",
    "checks/check_day.py": "def check_day(cost): ...\n",
    "tests/test_quote.py": "import fares.quote\ndef test_quote(): ...\n",
    "tests/test_tables.py": "from fares import tables\ndef test_rates(): tables.rates()\n"
    "def test_zone(): tables.zone('north')\ndef test_field(): tables.field({'misc': 1})\n",
    "tests/test_patch.py": """\
from unittest import mock
def test_dotted():
    with mock.patch("fares.tables.field"): ...
def test_bare(monkeypatch): monkeypatch.setattr(object(), "zone", 1)
""",
    "fares/cli.py": "def main(): ...\nif __name__ == '__main__':\n    main()\n",
    "tests/test_cli.py": "import subprocess\ndef test_cli(): subprocess.run(['fares'])\n",
    "tests/test_text.py": "def test_text(): exec('import fares.fare\\nfares.fare.night()')\n",
    "fares/tests_old.py": "import unittest\n"
    "class Old(unittest.TestCase):\n  def test_old(s): ...\n",
    "web/package.json": '{"jest": {"setupFiles": ["<rootDir>/prepare"], "globalSetup": "boot.js"}}',
    "web/prepare.js": "const { freeze } = require('./clock');\nbeforeEach(() => { freeze(); });\n",
    "web/boot.js": "import { wind } from './clock';\nexport default function boot() { wind(); }\n",
    "web/clock.js": "export function freeze() {}\nexport function wind() {}\n",
    "web/tide.check.js": "test('tide', () => {});\n",
    "web/moon.test.js": "test('moon', () => {});\n",
    "web/__snapshots__/moon.test.js.snap": "a\n",
    "calc/go.mod": "module example.invalid/calc\n",
    "calc/calc.go": 'package calc\nimport _ "embed"\n//go:embed pi.dat\nvar pi string\n'
    "func Pi() string { return pi }\nfunc half(n int) {}\n",
    "calc/cmd/main.go": "package main\nfunc main() { _ = 1 }\n",
    "api/package.json": '{"jest": {"preset": "ts-jest"}}',
    "api/rate.ts": "export function rate() { return 1; }\nexport function idle() { return 2; }\n",
    "api/rate.test.ts": "import { rate } from './rate';\ntest('rate', () => { rate(); });\n"
    "test('other', () => {});\n",
    "calc/pi.dat": "3\n",
    "calc/calc_test.go": 'package calc\nimport "testing"\nfunc TestPi(t *testing.T) { Pi() }\n'
    "func TestNone(t *testing.T) {}\n",
}
TABLES = {"test_rates", "test_zone", "test_field"}
WEB, GO = {"tide", "moon"}, {"TestPi", "TestNone"}
ALL = {*TABLES, *WEB, *GO, "check_day", "test_quote", "test_dotted", "test_bare", "Old.test_old"}
ALL |= {"test_cli", "test_text", "rate", "other"}
QUOTE, LOADS = "fares/quote.py", {"test_quote"}


@pytest.fixture(scope="module")
def indexed(settings, tmp_path_factory):
    root = repository(tmp_path_factory.mktemp("fares"), FILES)
    with CodeGraph(settings) as graph:
        name = graph.index(root, f"test-widening-{root.parent.name}-{id(root)}")["project"]
        yield graph, name, root
        graph.remove(name)


@pytest.fixture
def clone(indexed, tmp_path):
    git(tmp_path, "clone", "-q", str(indexed[2]), "clone")
    return tmp_path / "clone"


@pytest.fixture
def impact(indexed, clone):
    return lambda diff="HEAD": indexed[0].impact(project=indexed[1], diff=diff, checkout=clone)


def chosen(answer):
    return names(answer["tests"] + answer["possible_tests"])


def edit(root, path, old, new):
    text = FILES.get(path, "")
    assert old in text
    return write(root, {path: text.replace(old, new, 1)})


@pytest.mark.parametrize(
    ("path", "old", "new", "tests", "reason"),
    [
        ("data/rates.json", "{}", "[]", {"test_rates"}, "it is named at fares/tables.py:2"),
        ("zones/north.csv", "a", "b", {"test_zone"}, "its folder is named"),
        ("misc/limits.yaml", "1", "2", ALL, "no code names it"),
        ("templates/404.html", "", "{{ a }}", ALL, "no code names it"),
        ("calc/pi.dat", "3", "4", {"TestPi"}, "calc/calc.go:4"),
        ("README.md", "Fares", "Prices", set(), None),
        ("web/yarn.lock", "", "a", WEB, "its package"),
        ("requirements/base.txt", "", "a", ALL, "its package"),
        ("web/__snapshots__/moon.test.js.snap", "a", "b", {"moon"}, "snapshot"),
        ("tool.rb", "", "a", ALL, "Ruby"),
        ("fares/tables.py", "def field", "def part", {"test_field", "test_dotted"}, "no longer"),
        ("fares/tables.py", "def zone", "def area", {"test_zone", "test_bare"}, "no longer"),
        (FARE, "def spare(): ...", "", {"test_quote"}, "fares/quote.py:1"),
        ("fares/quote.py", "def", "import gone\ndef", {"test_quote"}, "import of gone"),
        ("fares/quote.py", "def", "from os import gone\ndef", {"test_quote"}, "import of gone"),
        ("fares/quote.py", "def", "from os import getcwd\ndef", set(), None),
        ("fares/quote.py", "...", "(", {"test_quote"}, "syntax error"),
        ("calc/calc.go", "n int", "", GO, "no longer compile"),
        ("calc/calc.go", "int) {}", "int) { n++ }", GO, "fail a build"),
        ("calc/calc.go", "return pi", "return pi[1:]", {"TestPi"}, None),
        ("calc/cmd/main.go", "1", "2", ALL, "fail a build"),
        ("api/rate.ts", "return 2", "return 3", {"rate", "other"}, "fail a build"),
        ("api/rate.ts", "return 1", "return 3", {"rate"}, None),
        ("web/moon.test.js", "test", "// @jest-environment jsdom\ntest", {"moon"}, "top-level"),
        (QUOTE, "...", "return 1", set(), None),
        (QUOTE, "...", "await spare()", LOADS, "syntax error at line 2"),
        (QUOTE, " ...", "\n    a = 1\n      b = 2", LOADS, "syntax error at line 4"),
        (QUOTE, "()", "(n: int = 3, unit='km')", set(), None),
        (QUOTE, "()", "(n: Missing)", LOADS, "quote is computed"),
        (QUOTE, "()", "(n=missing)", LOADS, "quote is computed"),
        (QUOTE, "def", "@missing\ndef", LOADS, "quote is computed"),
        (QUOTE, "def", "rate = 3\ndef", set(), None),
        (QUOTE, "def", "rate = 3 / 0\ndef", LOADS, "rate is computed"),
        (QUOTE, "def", "rate = [\n  gone,\n]\ndef", LOADS, "rate is computed"),
        (QUOTE, "def", "class Rate(Missing): ...\ndef", LOADS, "Rate is computed"),
        ("fares/cli.py", "...", "return 1", {"test_cli"}, None),
        (FARE, "return 2", "return 3", {"test_text"}, None),
        ("checks/check_new.py", "", "def check_new(): ...", {"check_new"}, None),
        (
            "tests/test_new.py",
            "",
            "from .base import Base\nclass NewTests(Base):\n  def test_a(s): ...",
            {"NewTests.test_a"},
            None,
        ),
    ],
)
def test_each_kind_of_change(clone, impact, path, old, new, tests, reason):
    edit(clone, path, old, new)
    answer = impact()
    assert chosen(answer) == tests
    reasons = " ".join(each["reason"] for each in answer["widened"])
    assert reason in reasons if reason else not reasons


@pytest.mark.parametrize(
    ("name", "tests"), [("day", {"check_day"}), ("freeze", WEB), ("wind", WEB)]
)
def test_a_runners_settings_define_tests_and_their_set_up(indexed, name, tests):
    assert names(indexed[0].impact(name, indexed[1])["tests"]) == tests


def test_commits_that_the_graph_has_not_seen_add_and_remove_tests(clone, impact):
    (clone / "checks/check_day.py").unlink()
    commit(write(clone, {"tests/test_day.py": "from fares.fare import day\ndef test_d(): day()\n"}))
    assert chosen(impact()) == set()
    edit(clone, FARE, "return 1", "return 3")
    assert chosen(impact()) == {"test_d"}


def test_the_documented_job_works_in_a_shallow_clone(
    indexed, clone, tmp_path, cli_env, monkeypatch
):
    """A pull request is checked out as a merge into its base, which is the first parent."""
    git(clone, "checkout", "-q", "-b", "request")
    commit(edit(clone, "data/rates.json", "{}", "[]"))
    git(clone, "checkout", "-q", "-")
    commit(edit(clone, "README.md", "Fares", "Prices"))
    git(clone, "merge", "-q", "--no-ff", "-m", "Merge", "request")
    git(tmp_path, "clone", "-q", "--depth=2", clone.as_uri(), "job")
    monkeypatch.chdir(job := tmp_path / "job")

    def run(*arguments):
        asked = ["impact", "--diff", "HEAD^1", *arguments, "--project", indexed[1]]
        return CliRunner(env=cli_env).invoke(main, asked)

    wide = run("--commands")
    assert "Widened to the whole suite: the checkout lacks the graph's commit" in wide.stderr
    assert wide.stdout.splitlines() == [
        "(cd ./calc && go test ./...)",
        "(cd ./api && npx --no-install jest)",
        "(cd ./web && npx --no-install jest)",
        "python -m pytest",
    ]
    git(job, "fetch", "-q", "--depth=1", "origin", json.loads(run("--json").stdout)["commit"])
    script = run("--commands").stdout
    assert script == "python -m pytest tests/test_tables.py::test_rates\n"
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    assert "1 passed" in subprocess.check_output(["sh", "-ec", script], text=True, env=path)
