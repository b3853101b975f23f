"""Leads from SQL scripts, such as a schema, to the models and fields that they name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.fields.models import Models
from codehop_ingest.fields.spec import Orm, Path
from codehop_ingest.fields.sql import paths_in_sql
from codehop_ingest.frameworks.dotted_names import DottedNames
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.languages.template.vocabulary import SQL
from codehop_ingest.resolve import Symbol, symbols_in


def add_scripts(builder: GraphBuilder, orms: Sequence[Orm]) -> None:
    """Roles must be known, since to some libraries any class may be a model."""
    models = Models(builder, DottedNames(builder.resolver, {}), orms)
    paths_in = cache(lambda text: list(paths_in_sql(text)))
    for script in map(builder.facts, builder.items(f"paths {SQL}", list[str])):
        for text in (each.expression for each in script.statements):
            assert type(text) is e.Literal
            for path in paths_in(text.text):
                for target in _targets(builder, models, path):
                    line = text.line + path.lines_before
                    builder.add_edge("REFERENCES", script.path, target.id, line)


def _targets(builder: GraphBuilder, models: Models, path: Path) -> Iterator[Symbol]:
    for orm in models.orms if len(path.steps) < 2 else ():
        for model in models.of_table(None, path.model, orm):
            if "model" not in builder.roles(model.cls.owner.id):
                continue
            for column in (models.field_of(model, each) for each in path.steps):
                fields = models.fields(model, column) or models.fields(model, column.lower())
                yield from symbols_in(tuple(fields))
            if not path.steps:
                yield model.cls.owner
