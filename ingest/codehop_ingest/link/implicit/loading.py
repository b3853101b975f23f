"""The files that a computed import may load, such as those of a folder of plugins."""

from collections.abc import Iterable
from posixpath import basename, dirname, join, normpath

from codehop_ingest.link.implicit.catalog import Catalog
from codehop_ingest.resolve.program import Unit


def at_computed_path(catalog: Catalog, importer: Unit, shape: str) -> list[Unit]:
    """The files that a relative path may mean, in which a zero or a star stands for any text."""
    pattern = normpath(join(dirname(importer.facts.path), shape.replace("\0", "*")))
    start = pattern.partition("*")[0]
    return [unit for unit in catalog.units if unit.facts.path.startswith(start)]


def in_named_folders(catalog: Catalog, importer: Unit, words: Iterable[str]) -> list[Unit]:
    """The files that nothing imports, in the importer's folder or in one that it names."""
    names, own = set(words), dirname(importer.facts.path)
    return [
        unit
        for unit in catalog.never_imported
        if unit is not importer
        if (folder := dirname(unit.facts.path)) == own or basename(folder) in names
    ]
