"""The choices and limits of a question, and the checks on them. Nothing here needs a database."""

from collections.abc import Sequence

from codehop_queries.errors import RequestError

DEFAULT_DEPTH = 3
LONGEST_PROJECT_NAME = 200
MAX_DEPTH = 15
MAX_PATHS = 100
MAX_VALUES = 10_000
MAX_PATTERNS = 500
TRACE_LIMIT = 1000
POSSIBLE_LIMIT = 20
MENTION_LIMIT = 200
RANK_LIMIT = 20
DEAD_LIMIT = 1000
CYCLES_LIMIT = 50
OVERVIEW_LIMIT = 20
NEIGHBOUR_LIMIT = 20
SOURCE_LINES = 400
RULE_LIMIT = 100_000
RULE_SECONDS = 120.0
CYPHER_LIMIT = 1000
CYPHER_SECONDS = 30.0

RANK_DIRECTIONS = ("inbound", "outbound", "both")
TRACE_DIRECTIONS = (*RANK_DIRECTIONS, "any")
DIRECTION_ALIASES = {"callers": "inbound", "callees": "outbound"}
ALGORITHMS = ("bfs", "dijkstra", "astar")

_MAX_NAME = 4000
_MAX_INTEGER = 2**31 - 1


def check_direction(direction: str, allowed: Sequence[str]) -> str:
    """The direction under its own name, where it was given by an alias."""
    chosen = check_choice("direction", direction, [*allowed, *DIRECTION_ALIASES])
    return DIRECTION_ALIASES.get(chosen, chosen)


def check_choice(name: str, value: str, allowed: Sequence[str]) -> str:
    """The choice in lower case."""
    chosen = str(value).strip().lower()
    if chosen not in allowed:
        raise RequestError(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
    return chosen


def check_number(name: str, value: int, least: int, most: int = _MAX_INTEGER) -> int:
    """The value, if it is a whole number within the bounds."""
    if type(value) is not int or not least <= value <= most:
        raise RequestError(
            f"{name} must be a whole number from {least} to {most:,}, not {value!r}."
        )
    return value


def check_name(what: str, text: str) -> None:
    """Refuse what cannot be the name of anything in the graph."""
    if not isinstance(text, str) or not text.strip() or len(text) > _MAX_NAME:
        raise RequestError(f"A {what}'s name must be text of 1 to {_MAX_NAME:,} characters.")
    if text.encode(errors="replace").decode() != text:
        raise RequestError(f"{text!r} holds bytes that are not UTF-8, so it names no {what}.")


def as_list(values: str | Sequence[str], most: int = MAX_VALUES) -> list[str]:
    """The distinct values in order. A lone string is one value, and not a row of letters."""
    listed = [values] if isinstance(values, str) else list(dict.fromkeys(values))
    if len(listed) > most:
        raise RequestError(
            f"The list that starts with {listed[0]!r:.60} has {len(listed):,} values, and may have "
            f"{most:,}. Ask in parts."
        )
    return listed
