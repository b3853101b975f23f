"""Each symbol's own lines. An edit touched the symbol if those differ between two versions.

A symbol's own lines leave out its members', so an edit to a method does not touch its class.
Symbols are matched by their ids less the path, which survive moved lines and renamed files.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

K = TypeVar("K")


class Span(NamedTuple):
    """A symbol's lines, from its first decorator on. `line` is that of its name."""

    first_line: int
    line: int
    end_line: int


def own_lines(
    spans: Mapping[K, Span], nesting: Iterable[tuple[K, K]], last: int
) -> dict[K, set[int]]:
    """The line numbers, up to `last`. `nesting` pairs each container with a symbol in it."""
    whole = {key: range(span.first_line, span.end_line + 1) for key, span in spans.items()}
    own = {key: set(lines) for key, lines in whole.items()}
    for outer, inner in nesting:
        own[outer].difference_update(whole[inner])
    # A symbol keeps the line of its name, even if it shares that with a member.
    return {key: {n for n in (spans[key].line, *own[key]) if 0 < n <= last} for key in own}
