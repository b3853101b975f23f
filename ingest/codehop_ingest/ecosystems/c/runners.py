"""The test runners of C and C++. The macro that defines a test tells which one runs it."""

import re

from codehop_queries.model.runtime import Item, Runner, Testing

_GOOGLE = re.compile(r"(?:GTEST_)?(TEST|TEST_F|TEST_P|TYPED_TEST|TYPED_TEST_P)\((\w+), (\w+)\)")
_FILTERS = {"TEST_P": "*{}.{}/*", "TYPED_TEST": "{}/*.{}", "TYPED_TEST_P": "*/{}/*.{}"}
_CATCH = re.compile(r'(?:CATCH_)?(TEST_CASE|SCENARIO)(?:_METHOD|_FIXTURE)?\(.*"')
_SPECIAL_IN_CATCH = re.compile(r"([\\,\[\]*])")


def _gtest_filter(test: Item) -> str | None:
    found = _GOOGLE.fullmatch(test.signature or "")
    return _FILTERS.get(found[1], "{}.{}").format(found[2], found[3]) if found else None


def _catch_title(test: Item) -> str | None:
    """doctest takes the same titles."""
    if not (found := _CATCH.match(test.signature or "")):
        return None
    title = _SPECIAL_IN_CATCH.sub(r"\\\1", test.name)
    return f"*Scenario: {title}" if found[1] == "SCENARIO" else title


TESTING = Testing(
    runners=(
        Runner("gtest", _gtest_filter),
        Runner("catch2", _catch_title),
        Runner("program", lambda test: test.file),
    )
)
