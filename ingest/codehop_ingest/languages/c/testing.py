"""Recognizes test files, and names the functions that macros such as `TEST(a, b)` define."""

from __future__ import annotations

import re
from typing import NamedTuple

from codehop_ingest.languages.c.tokens import is_word
from codehop_ingest.languages.syntax import one_line

TEST_PATH = re.compile(
    r"(^|/)((unit_?|g)?tests?|testsuite|testdata|[\w-]+[_-]tests?)/"
    r"|(^|/)(tests?|tst)([_-][^/]*)?\.[^/.]+$"
    r"|([_.-](unit)?tests?|[a-z0-9]Tests?)\.[^/.]+$"
)
_GOOGLE_TEST = re.compile(r"(GTEST_)?TEST|(?P<fixture>(GTEST_)?TEST_[FP]|TYPED_TEST(_P)?)")
_TEST_MACRO = re.compile(r"(\w+_)?TEST(_CASE\w*|_IMPL|_METHOD|_[A-Z])?|SCENARIO\w*|Test")
_WITH_FIXTURE = re.compile(r"(TEST_CASE|SCENARIO)_(METHOD|FIXTURE)")


class MacroFunction(NamedTuple):
    """A function that a macro defines."""

    macro: str
    name: str
    signature: str
    is_test: bool
    group: str = ""
    """What goes before the name in its id."""
    fixture: str = ""
    """The class whose members it sees."""


def macro_function(macro: str, texts: list[str]) -> MacroFunction:
    """The function whose head is a macro with some arguments, as in `TEST(Cart, Empty) {`."""
    signature = one_line(f"{macro}({', '.join(texts)})")
    words = [text for text in texts if is_word(text)]
    if len(words) == len(texts) == 2 and (google := _GOOGLE_TEST.fullmatch(macro)):
        return MacroFunction(
            macro, words[1], signature, True, words[0], words[0] * bool(google["fixture"])
        )
    is_test = _TEST_MACRO.fullmatch(macro) is not None
    titles = [text[1:-1].replace('" "', "") for text in texts if text.startswith('"')]
    if is_test and titles and titles[0]:
        fixture = words[0] if words and _WITH_FIXTURE.fullmatch(macro) else ""
        return MacroFunction(macro, titles[0], signature, True, fixture=fixture)
    if is_test and len(words) == 2 and macro.startswith("BOOST_FIXTURE"):
        return MacroFunction(macro, words[0], signature, True, macro, words[1])
    name = "_".join(words[:2]) if is_test else next(iter(words), "")
    return MacroFunction(macro, name or macro, signature, is_test, macro if name else "")
