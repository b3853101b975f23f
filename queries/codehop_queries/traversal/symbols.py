"""Turns nodes into the `Symbol`s of answers, and words the errors of a lookup by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

from codehop_queries.errors import RequestError
from codehop_queries.model.schema import Symbol

if TYPE_CHECKING:
    from codehop_queries.db.view import View

T = TypeVar("T")

_LISTED = 15


class UnknownSymbol(RequestError):
    """Nothing has the name. `suggestions` holds the symbols whose names are most like it."""

    def __init__(self, text: str, project: str, suggestions: Sequence[Symbol]) -> None:
        self.suggestions = list(suggestions)
        advice = (
            f"Did you mean:{_listing(suggestions)}"
            if suggestions
            else "Name a symbol by id, by dotted or bare name, or by path:line; "
            "if it is new, index again."
        )
        super().__init__(f"Nothing in project {project!r} is named {text!r}. {advice}")


class AmbiguousSymbol(RequestError):
    """Several symbols have the name. `candidates` holds them all, with test code last."""

    def __init__(self, text: str, candidates: Sequence[Symbol]) -> None:
        self.candidates = list(candidates)
        super().__init__(
            f"{text!r} fits {len(candidates):,} symbols. "
            f"Name one by its id or by path:line:{_listing(candidates)}"
        )


def describe(view: View, keys: Iterable[str]) -> dict[str, Symbol]:
    """The symbol for each of some element ids."""
    wanted = list(set(keys))
    return described(view.run("lookup/describe", keys=wanted)[0]["nodes"]) if wanted else {}


def described(nodes: Iterable[list[Any]]) -> dict[str, Symbol]:
    """The `nodes` of lookup/describe.cypher, by element id."""
    return {
        key: Symbol(id=id, project=project, name=name, kind=kind, file=file, line=line)
        for key, id, project, name, kind, file, line in nodes
    }


def as_symbol(node: Mapping[str, Any]) -> Symbol:
    """The properties that every answer gives, in their usual order."""
    return as_shape(Symbol, node)


def as_shape(shape: type[T], row: Mapping[str, Any]) -> T:
    """A row's values for the keys of a TypedDict, in their declared order."""
    return cast(T, {key: row[key] for key in shape.__annotations__})


def _listing(symbols: Sequence[Symbol]) -> str:
    lines = []
    for symbol in symbols[:_LISTED]:
        place = f" at {symbol['file']}:{symbol['line']}" if symbol["line"] else ""
        line = f"{symbol['id']}  ({symbol['kind']}{place})"
        lines.append(line if line.isprintable() else repr(line)[1:-1])
    if len(symbols) > _LISTED:
        lines.append(f"and {len(symbols) - _LISTED:,} more, which --json lists")
    return "".join(f"\n  {line}" for line in lines)
