"""Finds the classes that may be discovered at run time by scanning for a type's subtypes."""

from collections.abc import Iterator

from codehop_ingest.frameworks.dotted_names import last_part
from codehop_ingest.graph.nodes import unresolved_id
from codehop_ingest.resolve import ExternalCall
from codehop_ingest.usage.project_index import ProjectIndex
from codehop_ingest.usage.rows import Tag, TagUse
from codehop_queries.model.implicit import Implicit


def scanned(index: ProjectIndex) -> Iterator[TagUse]:
    """Each class with a base of the project's own, if the project makes such a search."""
    for cls in index.classes if index.conventions.scanners and _scans(index) else ():
        if len(cls.lineage) > 1:
            yield Tag.SCOPE.of(cls.lineage[0]), Implicit.REGISTERED


def _scans(index: ProjectIndex) -> bool:
    builder, calls = index.builder, index.conventions.scanners
    return bool(builder.among("CALLS_UNRESOLVED", map(unresolved_id, calls))) or any(
        type(outcome) is ExternalCall and last_part(outcome.name) in calls
        for name in calls
        for site in builder.users_of("call", name, index.by_path.__contains__)
        for outcome in site.outcomes
    )
