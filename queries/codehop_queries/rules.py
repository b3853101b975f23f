"""Runs rules: a team's own Cypher, of which each row is a violation."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from codehop_queries.db.database import StatementError
from codehop_queries.db.view import View
from codehop_queries.db.view_links import with_view_links
from codehop_queries.errors import RequestError
from codehop_queries.model.answers import Answer
from codehop_queries.model.views import LINK_PREFIX
from codehop_queries.raw_cypher import cypher
from codehop_queries.raw_cypher.known_names import check_compared_names, check_stored_format
from codehop_queries.raw_cypher.read_only import tokens

_LEADING_COMMENT = re.compile(
    r"\s*(?:/\*(?P<block>.*?)\*/|(?P<lines>(?://.*?(?:\n[ \t]*|\Z))+))", re.S
)
_OWN_LIMIT = re.compile(r"\bLIMIT\s+(\d+)\s*;?\s*\Z", re.IGNORECASE)
_PLACE_COLUMNS = ("file", "line", "lines")


class Rule(NamedTuple):
    name: str
    path: str
    text: str

    @property
    def message(self) -> str:
        """Its leading comment, or else its name."""
        found = _LEADING_COMMENT.match(self.text)
        lines = (found["block"] or found["lines"] or "").splitlines() if found else []
        return " ".join(word for line in lines for word in line.strip(" \t/*").split()) or self.name


class CheckedRule(TypedDict):
    name: str
    path: str
    message: str


class Violation(TypedDict):
    """`fingerprint` is the same while only lines and other numbers change."""

    rule: str
    message: str
    file: str | None
    line: int | None
    values: dict[str, Any]
    fingerprint: str


class Checked(Answer):
    """`violations` are the new ones, and `known` those that the baseline has."""

    subfolder: str | None
    rules: list[CheckedRule]
    violations: list[Violation]
    known: list[Violation]


def check(
    view: View, rules: Sequence[Rule], baseline: Iterable[str], limit: int, timeout: float
) -> Checked:
    """`baseline` has fingerprints. One error names every rule that could not be run in full."""
    allowed = Counter(baseline)
    has_baseline = bool(allowed)
    new: list[Violation] = []
    known: list[Violation] = []
    faults = []
    for rule in rules:
        try:
            found = _violations(view, rule, limit, timeout, has_baseline)
        except RequestError as error:
            faults.append(f"{rule.path}: {error}")
            continue
        for violation in found:
            allowed[violation["fingerprint"]] -= 1
            (new if allowed[violation["fingerprint"]] < 0 else known).append(violation)
    if faults:
        raise RequestError("\n".join(faults))
    return Checked(
        **view.answer,
        subfolder=view.run("publishing/described")[0]["project"].get("subfolder"),
        rules=[CheckedRule(name=it.name, path=it.path, message=it.message) for it in rules],
        violations=new,
        known=known,
    )


def _violations(
    view: View, rule: Rule, limit: int, timeout: float, has_baseline: bool
) -> list[Violation]:
    if not any(tokens(rule.text)):
        raise RequestError("It holds no query.")
    check_stored_format(rule.text, view.project)
    check_compared_names(rule.text, **view.run("lookup/vocabulary")[0])
    given = {"project": view.name}
    text = with_view_links(rule.text) if view.project.view_of else rule.text
    # On a team's server some project is always changing, and a rule about this one need not wait.
    is_guarded = "$project" in "".join(token[0] for token in tokens(rule.text))
    try:
        table = cypher(
            view.database,
            text,
            given,
            limit=limit,
            timeout=timeout,
            strict=True,
            is_guarded=is_guarded,
        )
    except StatementError as error:
        if "TransactionTimedOut" not in error.code:
            raise
        raise RequestError(f"It was stopped after {timeout:g} s. Raise the timeout.") from error
    if not table["columns"]:
        raise RequestError("It has no RETURN, so it could show no violation.")
    if table["truncated"]:
        raise RequestError(f"It has over {limit:,} violations. Narrow it, or raise the limit.")
    # A full page of new violations fails anyway. One of known ones may hide a new one.
    own = _OWN_LIMIT.search(rule.text)
    if own and int(own[1]) == len(table["rows"]) and (has_baseline or not table["rows"]):
        raise RequestError("Its LIMIT may have cut off a violation. Remove the LIMIT.")
    rows = [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]
    found = [_violation(view, rule, row) for row in rows]
    _place_by_name(view, [each for each in found if each["file"] is None])
    return sorted(found, key=lambda it: (it["file"] or "", it["line"] or 0, it["fingerprint"]))


def _violation(view: View, rule: Rule, row: dict[str, Any]) -> Violation:
    """The place is that of the columns `file` and `line`, or of the first node and relationship."""
    columns = {name.rpartition(".")[2]: value for name, value in reversed(row.items())}
    places = [columns, *_properties_in(list(row.values()))]
    home = next((each for each in places if isinstance(each.get("file"), str)), {})
    lines = [columns.get("line"), *(each.get("lines") for each in places), home.get("line")]
    firsts = (each[0] if isinstance(each, list) and each else each for each in lines)
    values = {name: _short(value) for name, value in row.items()}
    # The columns keep their order, since `a` importing `b` is not `b` importing `a`.
    steady = (_steady(each, view.name) for each in values.values())
    identity = json.dumps(
        [rule.name, [it for it in steady if it not in (None, [])]], sort_keys=True
    )
    return Violation(
        rule=rule.name,
        message=rule.message,
        file=home.get("file"),
        line=next((max(each, 1) for each in firsts if type(each) is int), None),
        values={k: v for k, v in values.items() if k.rpartition(".")[2] not in _PLACE_COLUMNS},
        fingerprint=hashlib.sha256(identity.encode()).hexdigest()[:32],
    )


def _place_by_name(view: View, violations: Sequence[Violation]) -> None:
    """Give each the place of its first value that is an id or a dotted name."""
    texts = [[it for it in each["values"].values() if isinstance(it, str)] for each in violations]
    names = list({name for row in texts for name in row})
    places = {row["name"]: row for row in view.run("lookup/places", names=names)} if names else {}
    for violation, row in zip(violations, texts, strict=True):
        if place := next((places[name] for name in row if name in places), None):
            violation["file"] = place["file"]
            violation["line"] = violation["line"] or max(place["line"] or 0, 1)


def _properties_in(value: Any) -> Iterator[Mapping[str, Any]]:
    """Those of each node, relationship and map in a value, in order."""
    if isinstance(value, dict):
        yield value["properties"] if "element_id" in value else value
    if isinstance(value, list | dict):
        for each in value if isinstance(value, list) else value.values():
            yield from _properties_in(each)


def _short(value: Any) -> Any:
    """A value with each node as its id, and each relationship as its type."""
    if isinstance(value, list):
        return [_short(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "element_id" not in value:
        return {key: _short(each) for key, each in value.items()}
    own = value["properties"]
    return (
        value.get("type", "").removeprefix(LINK_PREFIX) or own.get("id") or own.get("name") or own
    )


def _steady(value: Any, project: str) -> Any:
    """A value without what differs between branches: numbers, the project, and a list's length."""
    if isinstance(value, dict):
        return {key: _steady(each, project) for key, each in value.items()}
    if isinstance(value, list):
        kept = (_steady(each, project) for each in value)
        return sorted((each for each in kept if each not in (None, [])), key=json.dumps)
    return None if type(value) in (int, float) or value == project else value
