"""Puts dead symbols in an order of deletion in which nothing that is left uses what is gone."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from codehop_queries.model.components import strong_components
from codehop_queries.reports.dead_code.code import NonTestCode


class Removal(NamedTuple):
    id: str
    group: int
    step: int
    in_cycle: bool
    inside: str | None
    """The outermost dead symbol around it, with which it goes."""
    used_by: list[str]


def deletion_order(code: NonTestCode, dead: set[str]) -> Iterator[Removal]:
    """Group by group, users first. Symbols that use each other share a step."""
    ordered = code.in_order(dead)
    whole = {node: _outermost(code, dead, node) for node in ordered}
    parts: dict[str, list[str]] = defaultdict(list)
    users: dict[str, set[str]] = defaultdict(set)
    for node in ordered:
        parts[whole[node]].append(node)
        for used in _needed_by(code, dead, node):
            if whole[used] != whole[node]:
                users[whole[used]].add(node)

    before = {unit: code.in_order({whole[user] for user in users[unit]}) for unit in parts}
    around = {unit: list(earlier) for unit, earlier in before.items()}
    for unit, earlier in before.items():
        for user in earlier:
            around[user].append(unit)

    for group, members in enumerate(strong_components(around), 1):
        steps = strong_components({unit: before[unit] for unit in code.in_order(members)})
        for step, units in enumerate(steps, 1):
            for unit in code.in_order(units):
                in_cycle = len(units) > 1
                yield Removal(unit, group, step, in_cycle, None, sorted(users[unit]))
                for part in parts[unit]:
                    if part != unit:
                        yield Removal(part, group, step, in_cycle, unit, [])


def _needed_by(code: NonTestCode, dead: set[str], node: str) -> list[str]:
    """Coupled symbols need each other, but a dead class can go before what its methods override."""
    item = code.items[node]
    coupled = [
        each
        for each in code.coupled.get(node, ())
        if node not in code.items[each].overrides or code.items[each].container not in dead
    ]
    return [each for each in (*item.uses, *coupled) if each in dead]


def _outermost(code: NonTestCode, dead: set[str], node: str) -> str:
    found, container = node, code.items[node].container
    while container is not None and container in code.items:
        found = container if container in dead else found
        container = code.items[container].container
    return found
