"""Refuses a query that names what the graph lacks, as a misspelt rule would match nothing."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from codehop_queries.errors import RequestError, did_you_mean
from codehop_queries.model.schema import COMMON, LABELS, NODE_LABELS, PROJECT, RELATIONSHIPS

_NAME = re.compile("`([^`]*)`")
_ELEMENTS = (*LABELS.values(), *RELATIONSHIPS.values())
_PROPERTIES = (*COMMON, *PROJECT, *(each for it in _ELEMENTS for each in it.properties))
_UNKNOWN = {
    "01N50": ("label", {"Project", *NODE_LABELS}),
    "01N51": ("relationship type", set(RELATIONSHIPS)),
    "01N52": ("property", {each.name for each in _PROPERTIES}),
}
"""By a warning's GQL status: what is unknown, and the declared names.

The server also warns of a declared name that no project has needed yet.
"""


def check_names(warnings: Iterable[Mapping[str, Any]]) -> None:
    faults = {}
    for warning in warnings:
        if unknown := _UNKNOWN.get(warning["gql_status"]):
            what, declared = unknown
            found = _NAME.search(warning["status_description"])
            name = found[1] if found else warning["status_description"]
            if name not in declared:
                faults[name] = f"The graph has no {what} {name!r}.{did_you_mean(name, declared)}"
    if faults:
        raise RequestError(" ".join(faults.values()))
