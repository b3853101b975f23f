"""Gives the lines that ran in a file to its functions. What ran them is a set of bits."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from codehop_queries.coverage.sources import Source
from codehop_queries.model.coverage import members


class Attribution(NamedTuple):
    functions: dict[str, int]
    """What ran each function that was measured, by its id."""
    loaders: int
    """What ran the code outside the functions."""


def attribute(
    source: Source, ran: Mapping[int, int], watched: int | None, outside: int
) -> Attribution:
    """`ran` maps a set of lines to what ran just those. `outside` stands for no test.

    A function's head runs when it is defined. So it counts only for those that did not run the
    code around it, or if the body is on the same line.
    """

    def runners(lines: int) -> int:
        return reduce(or_, (bits for hit, bits in ran.items() if hit & lines), 0)

    loaders = runners(~_in_functions(source))
    functions: dict[str, int] = {}
    for function in source.functions:
        whole = _span(function.first_line, function.end_line)
        if watched is None or watched & whole:
            body = _span(source.head_end(function) + 1, function.end_line)
            if watched is not None and not watched & body:
                body = 0
            definers = loaders | outside | functions.get(function.parent or "", 0)
            functions[function.id] = runners(body or whole) | runners(whole & ~body) & ~definers
    return Attribution(functions, loaders)


def fits(source: Source, lines: int, watches_all: bool) -> bool:
    """Whether the lines that ran can be of this text. Some LCOV counts blank lines as run."""
    if lines >> len(source.lines):
        return False
    if not watches_all:
        return True
    between = members(lines & ~_in_functions(source))
    return all(number <= 1 or source.lines[number].strip() for number in between)


def _in_functions(source: Source) -> int:
    return reduce(or_, (_span(each.first_line, each.end_line) for each in source.functions), 0)


def _span(first: int, last: int) -> int:
    return (1 << last + 1) - (1 << first) if first <= last else 0
