"""The commands that run the chosen tests. No database is needed."""

import subprocess

import pytest

from codehop_ingest.ecosystems.runtimes import RUNNERS
from codehop_queries.impact.commands import MOST_BYTES, lines
from codehop_queries.model.commands import ChosenTest, Command, Settings

DJANGO = {"site/manage.py": "import django"}
PYTHON_TEST = "site/shop/tests.py", "site/shop/tests.py::Carts::test_a"
MAVEN = "mvn test -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false"


@pytest.mark.parametrize(
    ("runner", "test", "settings", "line"),
    [
        ("pytest", PYTHON_TEST, DJANGO, "site: python manage.py test -- shop.tests.Carts.test_a"),
        (
            "pytest",
            PYTHON_TEST,
            DJANGO | {"site/setup.cfg": "[tool:pytest]"},
            "site: python -m pytest shop/tests.py::Carts::test_a",
        ),
        ("pytest", ("-t.py", "-t.py::f"), {}, "python -m pytest ./-t.py::f"),
        ("pytest", ("t/[a]/t.py", "t/[a]/t.py::f"), {}, "python -m pytest t"),
        (
            "go",
            ("m/a/x.go", "./m/a -run ^TestA$"),
            {"m/go.mod": ""},
            "m: go test ./a '-run=^(TestA)$'",
        ),
        ("go", ("x.go", "."), {"go.mod": ""}, "go test ."),
        (
            "jest",
            ("w/[id].test.js",) * 2,
            {"package.json": '"test": "TZ=UTC jest"', "w/package.json": "{}"},
            r"npm test -- --watchAll=false 'w/\[id\].test.js'",
        ),
        (
            "jest",
            ("w/a b.test.ts",) * 2,
            {"w/package.json": '"vitest"'},
            "w: npx --no-install vitest --run 'a b.test.ts'",
        ),
        (
            "junit",
            ("a/T.java", "T$In#f"),
            {"pom.xml": "<module>a</module>", "a/pom.xml": "<project/>"},
            f"{MAVEN} '-Dtest=T$In#f'",
        ),
        (
            "junit",
            ("a/T.java", "T#f"),
            {"gradlew": "#!", "a/build.gradle": "a"},
            "a: ../gradlew test --tests=T.f",
        ),
        ("cargo", ("c/src/lib.rs", "tests::a"), {"c/Cargo.toml": ""}, "c: cargo test -- tests::a"),
        ("dotnet", ("t/T.cs", "T.A"), {"t/T.csproj": ""}, "t: dotnet test --filter T.A"),
    ],
)
def test_each_runner_gets_its_command_in_its_folder(runner, test, settings, line):
    folder, _, words = line.rpartition(": ")
    command = RUNNERS[runner].command(ChosenTest(*test), Settings(settings))
    assert list(lines([command])) == [f"(cd ./{folder} && {words})" if folder else words]


def test_a_shell_gets_any_number_of_tests_with_any_names(tmp_path):
    (tmp_path / "-a b").mkdir()
    tests = ["it's", "$(exit)", "a\nb", "\x1b[0m", "*", *(f"{n:0>200}" for n in range(1200))]
    script = list(lines(Command("-a b", ("printf", r"%s\0"), each) for each in tests))
    assert len(script) == 3 and all(e.isprintable() and len(e) < MOST_BYTES + 99 for e in script)
    given = "".join(
        subprocess.check_output(["sh", "-c", e], cwd=tmp_path, text=True) for e in script
    )
    assert given.split("\0")[:-1] == tests


def test_django_is_not_told_to_run_a_base_class_that_is_nested_to_hide_it():
    test = ChosenTest("site/shop/tests.py", "site/shop/tests.py::Bases::Carts::test_a")
    assert RUNNERS["pytest"].command(test, Settings(DJANGO)) is None
    assert RUNNERS["pytest"].command(test, Settings({})).argument == test.id
