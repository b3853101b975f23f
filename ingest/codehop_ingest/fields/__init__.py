"""The pass that finds where code names a model's fields without reading them as members, and
where it queries or changes a model.

It knows no library. Each is declared in `ecosystems/LANGUAGE/orms.py`, in the terms of `spec`.
"""

from __future__ import annotations

from collections.abc import Sequence

from codehop_ingest.facts import ScopeKind
from codehop_ingest.fields.calls import CallMatcher
from codehop_ingest.fields.classes import ClassReader
from codehop_ingest.fields.literals import LiteralReader
from codehop_ingest.fields.models import Models
from codehop_ingest.fields.paths import FieldUses, Paths
from codehop_ingest.fields.sites import SiteReader
from codehop_ingest.fields.spec import Orm
from codehop_ingest.fields.subtypes import SubtypeReader
from codehop_ingest.fields.values import ValueReader
from codehop_ingest.frameworks.dotted_names import DottedNames
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, SiteKind


def field_uses(builder: GraphBuilder, file: File, orms: Sequence[Orm]) -> FieldUses:
    """What a file's classes and sites do with fields and models."""
    uses = FieldUses([], [])
    if not orms:
        return uses
    models = Models(builder, DottedNames(builder.resolver, {}), orms)
    paths, sites = Paths(models, uses), builder.sites_in(file)
    values = ValueReader(models, paths)
    classes = ClassReader(models, paths, values)
    SiteReader(models, paths, values, classes, CallMatcher(models)).read(file, sites)
    SubtypeReader(models, paths).read(file, sites)
    owners = (each.owner for each in sites if each.kind is not SiteKind.IMPORT)
    LiteralReader(models, values).read(file, owners)
    for cls in file.scopes_of(ScopeKind.CLASS):
        classes.read(cls)
    paths.finish()
    return uses
