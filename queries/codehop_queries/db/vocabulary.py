"""The labels and relationship types that a question may name: codehop's, and a team's own."""

from collections.abc import Sequence

from codehop_queries.db.statements import statement
from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.model.format_1 import NEW_LABELS
from codehop_queries.model.options import as_list
from codehop_queries.model.schema import NODE_LABELS, RELATIONSHIPS


def check_edge_types(view: View, edge_types: str | Sequence[str] | None) -> list[str]:
    """The types as the graph spells them, in a fixed order. None given means CALLS."""
    wanted = as_list(edge_types or "CALLS")
    known = set(RELATIONSHIPS)
    if not known.issuperset(wanted):
        known.update(edge_types_of(view, view.run("lookup/vocabulary")[0]["types"]))
    return sorted({_known_type(name, known) for name in wanted})


def edge_types_of(view: View, stored: list[str]) -> set[str]:
    """Those of some stored types that the caller may name.

    A team's own types and labels belong to no project, so a limited caller gets none.
    """
    return {name for name in _public(stored) if not view.is_limited or name in RELATIONSHIPS}


def own_labels(view: View) -> list[str]:
    """The labels that a team added."""
    if view.visible is not None:
        return []
    labels = _public(view.run("lookup/vocabulary")[0]["labels"])
    # A team's own nodes may have had a label before codehop did.
    shared = view.run(statement("lookup/shared_labels", labels=NEW_LABELS))[0]["labels"]
    return sorted(set(labels) - {*NODE_LABELS, "Project"} | set(shared) & set(NEW_LABELS))


def _public(names: list[str]) -> list[str]:
    """Less the internal names, and those that no statement can quote."""
    return [name for name in names if name[0] != "_" and name.isprintable() and "\\" not in name]


def _known_type(name: str, known: set[str]) -> str:
    for spelling in (name, str(name).strip().upper()):
        if spelling in known:
            return spelling
    raise RequestError(
        f"The graph has no edge type {name!r}. Its types are {', '.join(sorted(known))}."
    )
