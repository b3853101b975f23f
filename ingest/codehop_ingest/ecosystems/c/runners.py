"""The test runners of C and C++. The macro that defines a test tells which one runs it."""

import re

from codehop_queries.model.commands import ChosenTest, Command, Settings
from codehop_queries.model.runtime import Item, Runner, Testing

_GOOGLE = re.compile(r"(?:GTEST_)?(TEST|TEST_F|TEST_P|TYPED_TEST|TYPED_TEST_P)\((\w+), (\w+)\)")
_FILTERS = {"TEST_P": "*{}.{}/*", "TYPED_TEST": "{}/*.{}", "TYPED_TEST_P": "*/{}/*.{}"}
_CATCH = re.compile(r'(?:CATCH_)?(TEST_CASE|SCENARIO)(?:_METHOD|_FIXTURE)?\(.*"')
_SPECIAL_IN_CATCH = re.compile(r"([\\,\[\]*])")
_BUILDS = {
    "CMakeLists.txt": ("cmake", "--build", "build", "--target", "all", "test"),
    "meson.build": ("meson", "test", "-C", "build"),
    "Makefile.am": ("make", "check"),
}


def _gtest_filter(test: Item) -> str | None:
    found = _GOOGLE.fullmatch(test.signature or "")
    return _FILTERS.get(found[1], "{}.{}").format(found[2], found[3]) if found else None


def _catch_title(test: Item) -> str | None:
    """doctest takes the same titles."""
    if not (found := _CATCH.match(test.signature or "")):
        return None
    title = _SPECIAL_IN_CATCH.sub(r"\\\1", test.name)
    return f"*Scenario: {title}" if found[1] == "SCENARIO" else title


def _command(test: ChosenTest, settings: Settings) -> Command:
    """Only the build knows which program holds a test, so it runs them all."""
    for name, words in _BUILDS.items():
        if folders := list(settings.folders(test.file, [name])):
            return Command(folders[-1], words)
    return Command("", ("make", "test"))


TESTING = Testing(
    runners=(
        Runner("gtest", _gtest_filter, _command, tuple(_BUILDS)),
        Runner("catch2", _catch_title, _command, tuple(_BUILDS)),
        Runner("program", lambda test: test.file, _command, tuple(_BUILDS)),
    ),
    is_compiled=True,
    build_of=lambda path, settings: "",
)
