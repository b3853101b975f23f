"""Matches a route with the patterns of paths and methods that middleware is declared for."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple

from codehop_ingest.frameworks.guards.words import Verdict
from codehop_ingest.frameworks.spec import ANY
from codehop_queries.model.interface import UNKNOWN_PART

_VARIABLE = re.compile(r"[:{<]")
_REST = re.compile(r"\*\*|\(\.\*\)|\{?\*\w+\}?|\.\*")


class Pattern(NamedTuple):
    path: str
    method: str = ANY
    covers_below: bool = False


def best_fit(patterns: Iterable[Pattern], method: str, paths: Iterable[str]) -> Verdict:
    """Whether all of a route's requests fit one of some patterns, or only some may."""
    fits = (_fit(pattern, method, path) for path in paths for pattern in patterns)
    return max(fits, default=Verdict.NO)


def _fit(pattern: Pattern, method: str, path: str) -> Verdict:
    if pattern.method not in (ANY, method) and method != ANY:
        return Verdict.NO
    fit = Verdict.YES if pattern.method in (ANY, method) else Verdict.MAYBE
    wanted, parts = _parts(pattern.path), _parts(path)
    for at, each in enumerate(wanted):
        if UNKNOWN_PART in each:
            return Verdict.MAYBE
        if _REST.fullmatch(each) or (each == "*" and pattern.covers_below):
            return _after_wildcard(wanted[at + 1 :], parts[at:], fit)
        if at >= len(parts):
            return Verdict.NO
        if UNKNOWN_PART in parts[at]:
            return Verdict.MAYBE
        if not _VARIABLE.match(each) and not fnmatchcase(parts[at], each):
            # A request for the constant would be answered by a route of its own.
            return Verdict.NO
    return fit if len(parts) == len(wanted) or pattern.covers_below else Verdict.NO


def _after_wildcard(wanted: list[str], parts: list[str], fit: Verdict) -> Verdict:
    if not wanted:
        return fit
    if parts and (_REST.fullmatch(wanted[-1]) or fnmatchcase(parts[-1], wanted[-1])):
        return fit if len(wanted) == 1 else Verdict.MAYBE
    return Verdict.NO


def _parts(path: str) -> list[str]:
    return [each for each in path.split("/") if each]
