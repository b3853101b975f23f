"""Declares Rust's local variables, each of which shadows earlier ones of its name."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from codehop_ingest.expressions import VALUE, Expression

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering


class Local(NamedTuple):
    scope: int
    at: int
    is_open: bool
    """Its declaration leaves its type, or that of its contents, to what is put in it later."""


def declare(
    file: Lowering,
    name: str,
    value: Expression | None,
    at: int,
    annotation: Expression | None = None,
    is_open: bool = False,
) -> int:
    """Bind a new variable from `at` on, where it hides any other of its name."""
    file.locals.declare(name, Local(file.out.scope, at, is_open))
    return file.out.bind(name, value, at=at, annotation=annotation, space=VALUE)
