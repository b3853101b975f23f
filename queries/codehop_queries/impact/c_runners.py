"""The runner of a C or C++ test, which the macro that defines it tells, and its id there."""

import re

from codehop_queries.impact.outline import Item

C_LANGUAGES = ("c", "cpp")

_GOOGLE = re.compile(r"(?:GTEST_)?(TEST|TEST_F|TEST_P|TYPED_TEST|TYPED_TEST_P)\((\w+), (\w+)\)")
_FILTERS = {"TEST_P": "*{}.{}/*", "TYPED_TEST": "{}/*.{}", "TYPED_TEST_P": "*/{}/*.{}"}
_CATCH = re.compile(r'(?:CATCH_)?(TEST_CASE|SCENARIO)(?:_METHOD|_FIXTURE)?\(.*"')
_SPECIAL_IN_CATCH = re.compile(r"([\\,\[\]*])")


def c_run(case: Item) -> tuple[str, str]:
    """A pattern for `--gtest_filter`, a title for Catch2 or doctest, or else the test's file."""
    signature = case.signature or ""
    if google := _GOOGLE.fullmatch(signature):
        return "gtest", _FILTERS.get(google[1], "{}.{}").format(google[2], google[3])
    if catch := _CATCH.match(signature):
        title = _SPECIAL_IN_CATCH.sub(r"\\\1", case.name)
        return "catch2", f"*Scenario: {title}" if catch[1] == "SCENARIO" else title
    return "program", case.file
