"""What languages and their test runners run without being told to."""

import posixpath
import re

from codehop_queries.impact.outline import Item, Outline

_SET_UP = re.compile(
    r"(async)?(set_?up|tear_?down)\w*|(Before|After)Test|Dispose(Async)?|InitializeAsync",
    re.IGNORECASE,
)
_SETS_UP_A_FOLDER = re.compile(r"pytest_\w+|TestMain")


def prepared_by(function: Item, outline: Outline) -> list[Item]:
    """The classes or files whose tests the runner surrounds with this function."""
    parent = function.parent
    if not function.is_test or function.is_case or parent is None:
        return []
    if parent.kind == "file" and _SETS_UP_A_FOLDER.fullmatch(function.name):
        return loaded_with(parent, outline) or [parent]
    # The hooks of JUnit, NUnit and MSTest have any name, and are known by their annotations.
    is_annotated = function.language in ("java", "csharp") and "registered" in function.implicit
    is_hook = is_annotated or function.is_constructor or _SET_UP.fullmatch(function.name)
    return [parent] if is_hook and not parent.is_function else []


def loaded_with(file: Item, outline: Outline) -> list[Item]:
    """The files that load this one without importing it."""
    folder, name = posixpath.split(file.id)
    if name in ("__init__.py", "conftest.py"):
        files = outline.files_under(folder)
        return [each for each in files if each.is_test or name == "__init__.py"]
    if file.language == "go":
        files = outline.files_under(folder)
        return [each for each in files if posixpath.dirname(each.id) == folder]
    return []
