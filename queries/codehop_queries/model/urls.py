"""Reads a client's URL and a route's path as segments, and says how well the two match."""

import re
from typing import NamedTuple

from codehop_queries.model.interface import UNKNOWN_PART, Route

_ORIGIN = re.compile(r"(?:(?:https?|\{\?\}):)?//([^/]*)", re.IGNORECASE)
_TEMPLATE = re.compile(r"\{\w*\}")
_PARAMETER = re.compile(
    r"\((?:[^()]|\([^()]*\))*\)[?*+]?|<[^<>]*>|\{(?:[^{}]|\{[^{}]*\})*\}"
    r"|(?<!\w):\w+(?:\([^()]*\))?[?*+]?|\*+\w*"
    r"|\[\[?(?:\.\.\.)?\w+(?:=\w+)?\]\]?"
)
_TAKES_REST = re.compile(r"<path:|:path\}|\.\.\.\}|^\*|^\{\*|\.[*+]|^:\w+[*+]|\[\.\.\.")
_TAKES_DIGITS = re.compile(r"<int:|:int\}|[:>(](\\d|\[0-9\])\+[)}]")
# These stand for parameters in a segment. No path holds them.
_ONE, _DIGITS, _REST = "\x01", "\x02", "\x03"
_MARKS = frozenset({_ONE, _DIGITS, _REST})
_NUMBER = re.compile(r"(?:\d|\{\?\})+")
_SUBTREE_FRAMEWORK = "net/http"
# Hosts that cannot be a third party's: bare names, addresses, and private or reserved domains.
_PRIVATE_HOST = re.compile(
    r"[^.]*|[\d.]+|.*\{\?\}|(.*\.)?example\.(com|org|net)"
    r"|.*\.(local|localhost|internal|svc|lan|corp|consul|test|example)"
)


class RequestUrl(NamedTuple):
    """`host` is empty for a relative URL, and `UNKNOWN_PART` if the URL's start is not known."""

    host: str
    segments: tuple[str, ...]
    may_lack_prefix: bool

    @property
    def keys(self) -> list[str]:
        return [f"http:{each}" for each in self.segments if UNKNOWN_PART not in each]


class RoutePattern(NamedTuple):
    segments: tuple[str, ...]
    may_lack_prefix: bool

    @property
    def key(self) -> str | None:
        """One of the keys of every address that matches it. Without a constant, none does."""
        constants = [each for each in self.segments if _is_constant(each)]
        return f"http:{constants[-1]}" if constants else None

    @property
    def spelled(self) -> set[int]:
        """The positions of its constant segments."""
        return {n for n, each in enumerate(self.segments) if _is_constant(each)}


def is_private(host: str) -> bool:
    return _PRIVATE_HOST.fullmatch(host) is not None


def parse_url(url: str) -> RequestUrl:
    url = _TEMPLATE.sub(UNKNOWN_PART, url)
    url = re.split(r"(?<!\{)[?#]", url, maxsplit=1)[0]
    if origin := _ORIGIN.match(url):
        host = origin[1].rpartition("@")[2].lower()
        host = host if host.startswith("[") else host.partition(":")[0]
        return RequestUrl(
            host or UNKNOWN_PART, _segments(url[origin.end() :]), host == UNKNOWN_PART
        )
    if url.startswith(UNKNOWN_PART):
        while url.startswith((UNKNOWN_PART, f":{UNKNOWN_PART}")):
            url = url.removeprefix(":").removeprefix(UNKNOWN_PART)
        return RequestUrl(UNKNOWN_PART, _segments(url), may_lack_prefix=True)
    return RequestUrl("", _segments(url), may_lack_prefix=not url.startswith("/"))


def pattern_of(route: Route) -> RoutePattern:
    path = route.path.replace("{$}", "")
    is_open = path.startswith(f"/{UNKNOWN_PART}")
    path = _PARAMETER.sub(_mark, path.removeprefix(f"/{UNKNOWN_PART}"))
    if route.framework == _SUBTREE_FRAMEWORK and route.path.endswith("/"):
        path += _REST
    return RoutePattern(_segments(path.replace("\\", "").removesuffix("?")), is_open)


def match(address: RequestUrl, pattern: RoutePattern) -> tuple[int, bool, bool] | None:
    """How many constants agree, whether both are whole, and whether the route's end is fixed."""
    given, wanted = address.segments, pattern.segments
    cuts = [(0, 0)]
    cuts += [(0, n) for n in range(1, len(wanted)) if address.may_lack_prefix]
    cuts += [(n, 0) for n in range(1, len(given)) if pattern.may_lack_prefix]
    is_fixed = not any(_REST in each for each in wanted)
    scores = [
        (agreeing, ours + theirs == 0, is_fixed)
        for ours, theirs in cuts
        if (agreeing := _agreeing(given[ours:], wanted[theirs:]))
    ]
    return max(scores, default=None)


def _agreeing(given: tuple[str, ...], wanted: tuple[str, ...]) -> int:
    """The number of constant segments, or 0 if the two do not match."""
    return sum(map(_is_constant, wanted)) if fit(given, wanted) else 0


def fit(given: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
    """Whether the segments of a URL match those of a route."""
    if wanted[-1:] == (_REST,):
        wanted = wanted[:-1]
        given = given[: len(wanted)]
    return len(given) == len(wanted) and all(map(_fits, given, wanted))


def _fits(given: str, wanted: str) -> bool:
    if _is_constant(wanted):
        return given == wanted
    if given == UNKNOWN_PART:
        return True
    # One regular expression would backtrack exponentially in the number of parameters.
    ends = {0}
    for mark in wanted:
        if mark == _DIGITS:
            runs = [run for start in ends if (run := _NUMBER.match(given, start))]
            ends = {end for run in runs for end in range(run.end(), run.start(), -1)}
        elif mark in _MARKS:
            ends = set(range(min(ends) + 1, len(given) + 1)) if ends else ends
        else:
            ends = {start + 1 for start in ends if given.startswith(mark, start)}
    return len(given) in ends


def _mark(parameter: re.Match[str]) -> str:
    if _TAKES_REST.search(parameter[0]):
        return _REST
    return _DIGITS if _TAKES_DIGITS.search(parameter[0]) else _ONE


def _is_constant(segment: str) -> bool:
    return _MARKS.isdisjoint(segment)


def _segments(path: str) -> tuple[str, ...]:
    return tuple(each for each in path.split("/") if each not in ("", "."))
