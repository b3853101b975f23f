"""Finds the functions that an edit of a file lies in."""

from collections.abc import Iterator
from typing import NamedTuple

from codehop_ingest.facts import FileFacts
from codehop_ingest.masking.urls import distinctive_secrets
from codehop_ingest.resolve.program import FUNCTIONS, symbol_ids
from codehop_queries.model.amendment import Move, Unfit

_BRACKETS = (b"{}", b"()", b"[]")


class Version(NamedTuple):
    facts: FileFacts
    text: bytes


class Edit(NamedTuple):
    """The functions whose code differs. All else in the file has at most moved."""

    functions: dict[str, tuple[range, range]]
    """By id, the old and the new lines below its name."""
    moves: list[Move]


def edit_between(old: Version, new: Version) -> Edit:
    if old.facts.problems or new.facts.problems:
        raise Unfit("a file has syntax errors")
    ids = symbol_ids(old.facts)
    if ids != symbol_ids(new.facts) or _outline(old.facts) != _outline(new.facts):
        raise Unfit("a file declares other things than it did")
    if distinctive_secrets([old.facts]) != distinctive_secrets([new.facts]):
        raise Unfit("a secret changed, which a route or a request may hold")
    old_lines, new_lines = old.text.split(b"\n"), new.text.split(b"\n")
    edit, old_at, new_at = Edit({}, []), 0, 0
    for place in _outermost_functions(old.facts):
        was, now = _scope(old.facts, place, old_lines), _scope(new.facts, place, new_lines)
        if was.start <= old_at + 1 or now.start <= new_at + 1:
            continue  # It shares a line with the last, so it counts as the code between functions.
        if old_lines[old_at : was.start - 1] != new_lines[new_at : now.start - 1]:
            break
        old_at, new_at = was.stop - 1, now.stop - 1
        ours, theirs = old_lines[was.start - 2 : old_at], new_lines[now.start - 2 : new_at]
        if ours != theirs:
            if not _end_alike(ours, theirs):
                raise Unfit("the last line of a function changed, and may hold other code")
            edit.functions[ids[place]] = was, now
            edit.moves.append(Move(was.start, old_at, new_at - old_at))
    if old_lines[old_at:] != new_lines[new_at:]:
        raise Unfit("code outside functions changed")
    return edit


def _outline(facts: FileFacts) -> tuple[object, ...]:
    return (
        [(each.label, each.is_test) for each in facts.definitions],
        (facts.language, facts.is_test, facts.package, facts.public, facts.condition),
        (facts.includes, facts.generated),
        [(each.name, each.signature, each.is_internal) for each in facts.linkages],
    )


def _outermost_functions(facts: FileFacts) -> Iterator[int]:
    """Their places among the definitions, down the file."""
    inside: list[bool] = []
    found = []
    for place, definition in enumerate(facts.definitions):
        is_nested = definition.parent >= 0 and inside[definition.parent]
        inside.append(is_nested or definition.label in FUNCTIONS)
        if inside[-1] and not is_nested:
            found.append((definition.line, place))
    return (place for _, place in sorted(found))


def _scope(facts: FileFacts, place: int, lines: list[bytes]) -> range:
    """The lines below a function's name, with the blank ones after its end."""
    definition = facts.definitions[place]
    last = definition.end_line
    while last < len(lines) and not lines[last].strip():
        last += 1
    return range(definition.line + 1, last + 1)


def _end_alike(*functions: list[bytes]) -> bool:
    """Whether the last lines are the same, or are indented as only a function's own code is."""
    ends = [next(filter(bytes.strip, reversed(lines)), b"") for lines in functions]
    is_inside = all(_indent(end) > _indent(functions[0][0]) for end in ends)
    return ends[0] == ends[1] or (is_inside and _closing(ends[0]) == _closing(ends[1]))


def _closing(line: bytes) -> bytes:
    """If a line closes a bracket of an earlier one, all that may follow the function there."""
    closed = [line.index(end) for start, end in _BRACKETS if line.count(end) > line.count(start)]
    return line[min(closed) :] if closed else b""


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())
