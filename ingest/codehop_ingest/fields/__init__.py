"""The pass that finds where code names a model's fields without reading them as members, and
where it queries or changes a model.

It knows no library. Each is declared in `ecosystems/LANGUAGE/orms.py`, in the terms of `spec`.
A function's edges rest on its own code, on types, and on what stands outside functions. `FieldUses`
lists the two exceptions, which an incremental update has to watch.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter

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
from codehop_ingest.resolve import File, Resolver, Site, SiteKind


def field_uses(
    resolver: Resolver,
    files: Iterable[File],
    sites: Sequence[Site],
    orms_of: Callable[[str], Sequence[Orm]],
    other_sites: Callable[[File], Iterable[Site]] | None = None,
) -> FieldUses:
    """What some files' classes, and some of their sites, do with fields and models.

    If `sites` are not all the project's, `other_sites` gives those of any file.
    """
    by_file = {file: list(own) for file, own in groupby(sites, attrgetter("owner.file"))}
    uses = FieldUses([], [], set(), set())
    for program, own in groupby(files, attrgetter("program")):
        if not (orms := orms_of(program.name)):
            continue
        models = Models(resolver, DottedNames(resolver, program, {}), orms)
        paths = Paths(models, uses)
        values = ValueReader(models, paths)
        classes = ClassReader(models, paths, values)
        calls = CallMatcher(models, other_sites or (lambda file: by_file.get(file, ())))
        reader = SiteReader(models, paths, values, classes, calls)
        literals, subtypes = LiteralReader(models, values), SubtypeReader(models, paths)
        for file in own:
            in_file = by_file.get(file, ())
            reader.read(file, in_file)
            subtypes.read(file, in_file)
            literals.read(
                file, (each.owner for each in in_file if each.kind is not SiteKind.IMPORT)
            )
            for cls in file.scopes_of(ScopeKind.CLASS):
                classes.read(cls)
            if other_sites:
                uses.handed_on.update(calls.handed_on_in(file))
        paths.finish()
        uses.followed.update(models.tables.followed)
    return uses
