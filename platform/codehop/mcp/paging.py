"""Lays out an answer as compact text for an agent, in pages that fit a budget of bytes."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from codehop.render.symbols import label, location, project_mark
from codehop.render.text import plain
from codehop_queries.model.schema import Symbol

T = TypeVar("T")

BUDGET_BYTES = 9_000
"""About 3,000 tokens: paths and identifiers take a token for every three bytes or so."""

MOST_BYTES = 400_000
ROW_BYTES = 119
MINOR = 0.25
"""The weight of a list that matters less than those beside it."""

_LINE_BYTES = 600
_MOST_NOTES = 12
_SHORTEST = 16
_STEPS_AT_ONCE = 8


@dataclass(frozen=True)
class LazyRows(Generic[T]):
    """The rows of a long list, of which only those on the page are worded."""

    items: Sequence[T]
    word: Callable[[T], str]

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> str:
        return self.word(self.items[index])


@dataclass(frozen=True)
class Section:
    """A list. `rows` start at its first, and may be fewer than `total`.

    It shows `weight` rows for each step of `limit` and `offset`, so one offset pages all lists.
    """

    title: str
    rows: Sequence[str] | LazyRows[Any]
    total: int | None = None
    weight: float = 1
    has_more: bool = False
    """Whether the list goes on beyond `rows`, to an unknown length."""

    @property
    def size(self) -> int:
        return len(self.rows) if self.total is None else self.total

    def span(self, offset: int, steps: int) -> range:
        start, stop = (math.ceil(each * self.weight) for each in (offset, offset + steps))
        return range(start, min(stop, len(self.rows)))


@dataclass(frozen=True)
class Report:
    """Every page has the head and the notes. Empty notes are dropped."""

    head: str
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()


def page(report: Report, offset: int, limit: int, budget: int) -> str:
    """As many of `limit` rows of each list as fit the budget, and at least one."""
    rows, limit = _rows(report, offset, limit, budget)
    head, notes = clip(plain(report.head), _LINE_BYTES), list(_notes(report))

    def text(steps: int) -> str:
        return "\n".join([head, *_lists(report, rows, offset, steps), *notes])

    def size(steps: int) -> int:
        return len(text(steps).encode()) + 1

    if size(limit) > budget:
        limit = max(1, bisect_right(range(1, limit), budget, key=size))
    return text(limit)


def row(
    symbol: Symbol,
    home: str,
    *,
    lead: str = "",
    line: int | None = None,
    remarks: Iterable[str | None] = (),
) -> str:
    """`lead name file:line remarks`, marked with its project if that is not `home`.

    To fit, the remarks are cut and then the name. The place stays whole: it names the symbol.
    """
    project = project_mark(symbol["project"], home)
    lead = plain(f"{lead} {project}" if lead else project)
    name, place = plain(label(symbol)), plain(location(symbol, line))
    if symbol["kind"] == "file":
        text = lead + place
    else:
        room = ROW_BYTES - len(f"{lead} {place}".encode())
        text = f"{lead}{clip(name, max(room, _SHORTEST))} {place}"
    said = plain("; ".join(filter(None, remarks)))
    room = ROW_BYTES - len(text.encode()) - 1
    fits = said and room >= min(len(said.encode()), _SHORTEST)
    return f"{text} {clip(said, room)}" if fits else text


def clip(text: str, most_bytes: int = ROW_BYTES) -> str:
    """The text, ending in an ellipsis if it had to be cut."""
    encoded = text.encode()
    if len(encoded) <= most_bytes:
        return text
    return encoded[: most_bytes - len("…".encode())].decode(errors="ignore") + "…"


def _rows(report: Report, offset: int, limit: int, budget: int) -> tuple[list[list[str]], int]:
    """Each section's rows from the offset on, and for how many steps. It stops soon after they
    exceed the budget, since wording them takes time."""
    rows: list[list[str]] = [[] for _ in report.sections]
    steps = size = 0
    while steps < limit and size <= budget:
        steps = min(steps + _STEPS_AT_ONCE, limit)
        for section, own in zip(report.sections, rows, strict=True):
            span = section.span(offset, steps)[len(own) :]
            more = [clip(section.rows[n], _LINE_BYTES) for n in span]
            size += sum(map(len, more))
            own += more
    return rows, steps


def _lists(report: Report, rows: list[list[str]], offset: int, steps: int) -> Iterator[str]:
    """`rows` has those of each section from the offset on."""
    is_cut, is_past = False, bool(offset)
    for section, own in zip(report.sections, rows, strict=True):
        span = section.span(offset, steps)
        is_cut |= section.has_more or max(span.start, span.stop) < section.size
        is_past &= span.start >= section.size
        if span:
            part = f"{span.start + 1}-{span.stop} of " if len(span) < section.size else ""
            title = clip(plain(section.title), _LINE_BYTES)
            yield f"## {title} ({part}{section.size}{'+' * section.has_more})"
            yield "\n".join(own[: len(span)])
    if is_cut:
        yield f"Cut. For the rest, repeat the call with offset={offset + steps}."
    elif is_past:
        yield f"offset={offset} is past the last row."


def _notes(report: Report) -> Iterator[str]:
    notes = [clip(plain(note), _LINE_BYTES) for note in report.notes if note]
    yield from notes[:_MOST_NOTES]
    if len(notes) > _MOST_NOTES:
        yield f'{len(notes) - _MOST_NOTES} more notes: use format="json".'
