"""Refuses a query that names what the graph lacks, as a misspelt rule would match nothing."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from codehop_queries.db.projects import Project
from codehop_queries.errors import RequestError, did_you_mean
from codehop_queries.model.format_1 import NEW_KEYS, NEW_LABELS, NEW_TYPES
from codehop_queries.model.schema import COMMON, LABELS, NODE_LABELS, PROJECT, RELATIONSHIPS
from codehop_queries.model.views import LINK_PREFIX, LINK_TYPES
from codehop_queries.raw_cypher.read_only import tokens

_NAME = re.compile("`([^`]*)`")
_ELEMENTS = (*LABELS.values(), *RELATIONSHIPS.values())
_PROPERTIES = (*COMMON, *PROJECT, *(each for it in _ELEMENTS for each in it.properties))
_UNKNOWN = {
    "01N50": ("label", {"Project", *NODE_LABELS}),
    "01N51": ("relationship type", {*RELATIONSHIPS, *(LINK_PREFIX + t for t in LINK_TYPES)}),
    "01N52": ("property", {each.name for each in _PROPERTIES}),
}
"""By a warning's GQL status: what is unknown, and the declared names.

The server also warns of a declared name that no project has needed yet.
"""

_STRING = r"""(?:'[^'\\]*'|"[^"\\]*")"""
_STRINGS = rf"({_STRING}|\[ {_STRING}(?: , {_STRING})* \])"
_COMPARED = {
    "01N50": re.compile(rf"({_STRING}) IN labels \( \w+ \)", re.IGNORECASE),
    "01N51": re.compile(rf"\btype \( \w+ \) (?:=|< >|IN) {_STRINGS}(?! \+)", re.IGNORECASE),
}
"""Names that are compared as strings, of which the server gives no warning. In spaced tokens."""


def check_compared_names(text: str, labels: Collection[str], types: Collection[str]) -> None:
    """`labels` and `types` are those in the database."""
    spaced = " ".join(token[0] for token in tokens(text))
    _refuse_undeclared(
        (status, string[1:-1])
        for status, stored in (("01N50", labels), ("01N51", types))
        for strings in _COMPARED[status].findall(spaced)
        for string in re.findall(_STRING, strings)
        if string[1:-1] not in stored
    )


def check_names(warnings: Iterable[Mapping[str, Any]]) -> None:
    _refuse_undeclared(
        (warning["gql_status"], found[1] if (found := _NAME.search(said)) else said)
        for warning in warnings
        if warning["gql_status"] in _UNKNOWN and (said := warning["status_description"])
    )


def _refuse_undeclared(absent: Iterable[tuple[str, str]]) -> None:
    """Each is a key of `_UNKNOWN`, and a name that the database lacks."""
    faults = {}
    for status, name in absent:
        what, declared = _UNKNOWN[status]
        if name not in declared:
            faults[name] = f"The graph has no {what} {name!r}.{did_you_mean(name, declared)}"
    if faults:
        raise RequestError(" ".join(faults.values()))


def check_stored_format(text: str, project: Project) -> None:
    """Refuse what the schema declares, but did not when the project was stored."""
    if project.format_version > 1:
        return
    kinds = [LABELS[name].kind for name in NEW_LABELS if name in LABELS]
    words = ["", *(token[0] for token in tokens(text)), ""]
    lacking = set()
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        name, is_string = word.strip("`'\""), word[0] in "'\""
        is_key = before == "." or (before in ("{", ",") and after == ":")
        if (
            (name in NEW_KEYS and (is_key or is_string))
            or name in (*NEW_LABELS, *NEW_TYPES)
            or (is_string and name in kinds)
        ):
            lacking.add(repr(name))
    if lacking:
        raise RequestError(
            f"Project {project.name!r} is stored in graph format 1, which has no "
            f"{', '.join(sorted(lacking))}. Run `codehop index` on it, and check again."
        )
