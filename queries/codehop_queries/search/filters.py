"""Checks a search's filters, and puts them in the form that its statements take."""

import posixpath
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import TypedDict

from codehop_queries.db.view import View
from codehop_queries.model import options
from codehop_queries.model.schema import ROLES
from codehop_queries.search.answer import KINDS

_MAX_IDS = 100_000


class SearchFilter(TypedDict):
    """None lets every node through.

    It travels as one map, since Neo4j plans afresh for each new type or size of a parameter.
    """

    kinds: list[str]
    roles: list[str] | None
    files: list[str] | None
    ids: list[str] | None
    include_tests: bool
    include_generated: bool


def make_filter(
    view: View,
    kinds: str | Sequence[str],
    roles: str | Sequence[str],
    paths: str | Sequence[str],
    ids: str | Sequence[str] | None,
    include_tests: bool,
    include_generated: bool,
) -> tuple[SearchFilter, list[str]]:
    """The filter, and a note for each path that matches no file."""
    kinds = [options.check_choice("kind", each, KINDS) for each in options.as_list(kinds)]
    roles = [options.check_choice("role", each, ROLES) for each in options.as_list(roles)]
    ids = None if ids is None else _names("symbol", ids, _MAX_IDS)
    # A file's words repeat in all its symbols, so files would crowd an ordinary search.
    usual_kinds = [kind for kind in KINDS if kind != "file" or roles or ids]
    files = _files_by_path(view, _names("path", paths, options.MAX_PATTERNS))
    wanted = SearchFilter(
        kinds=kinds or usual_kinds,
        roles=roles or None,
        files=sorted({file for each in files.values() for file in each}) if files else None,
        ids=ids,
        include_tests=bool(include_tests) or "test" in roles,
        include_generated=bool(include_generated) or ids is not None,
    )
    unmatched = [path for path, each in files.items() if not each]
    return wanted, [f"No file of the project matches the path {path!r}." for path in unmatched]


def _names(what: str, given: str | Sequence[str], most: int) -> list[str]:
    names = options.as_list(given, most)
    for name in names:
        options.check_name(what, name)
    return names


def _files_by_path(view: View, paths: list[str]) -> dict[str, list[str]]:
    files = view.run("search/files")[0]["files"] if paths else []
    # A name such as `app/[id]` is first taken as it stands, and only then as a pattern.
    return {path: _inside(path, files) or _matching(path, files) for path in paths}


def _inside(path: str, files: list[str]) -> list[str]:
    path = posixpath.normpath(path)
    return [file for file in files if path in (".", file) or file.startswith(f"{path}/")]


def _matching(path: str, files: list[str]) -> list[str]:
    """`*` crosses folders, so `**/` needs only to be able to stand for none."""
    pattern = posixpath.normpath(path.replace("\\", "/"))
    patterns = {pattern, f"{pattern}/*", pattern.replace("**/", "")}
    return [file for file in files if any(fnmatchcase(file, each) for each in patterns)]
