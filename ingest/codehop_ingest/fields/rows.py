"""Short ways to write many like rows. Names and packages are separated by spaces."""

from collections.abc import Mapping
from typing import TypeVar

from codehop_ingest.fields.spec import Fields, Key

Row = TypeVar("Row")


def each(names: str, row: Row) -> dict[str, Row]:
    return dict.fromkeys(names.split(), row)


def options(keys: str, fields: Fields | None) -> dict[Key, Fields | None]:
    return dict.fromkeys(keys.split(), fields)


def under(packages: str, rows: Mapping[str, Row]) -> dict[str, Row]:
    return {f"{package}.{name}": row for package in packages.split() for name, row in rows.items()}


def dotted(packages: str, names: str) -> tuple[str, ...]:
    return tuple(under(packages, each(names, None)))


def plurals(name: str) -> tuple[str, ...]:
    return f"{name}s", f"{name}es", f"{name[:-1]}ies"


def camel_case(column: str) -> str:
    """`createdAt` for `created_at` or `CREATED_AT`."""
    first, *others = column.lower().split("_")
    return first + "".join(map(str.capitalize, others))
