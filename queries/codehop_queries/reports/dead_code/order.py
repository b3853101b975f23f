"""Puts dead symbols in an order of deletion in which nothing that is left uses what is gone."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from codehop_queries.model.components import strong_components
from codehop_queries.reports.dead_code.product import Product


class Removal(NamedTuple):
    id: str
    group: int
    step: int
    in_cycle: bool
    inside: str | None
    """The outermost dead symbol around it, with which it goes."""
    used_by: list[str]


def deletion_order(product: Product, dead: set[str]) -> Iterator[Removal]:
    """Group by group, users first. Symbols that use each other share a step."""
    ordered = product.in_order(dead)
    whole = {node: _outermost(product, dead, node) for node in ordered}
    parts: dict[str, list[str]] = defaultdict(list)
    users: dict[str, set[str]] = defaultdict(set)
    for node in ordered:
        parts[whole[node]].append(node)
        for used in _needed_by(product, dead, node):
            if whole[used] != whole[node]:
                users[whole[used]].add(node)

    before = {unit: product.in_order({whole[user] for user in users[unit]}) for unit in parts}
    around = {unit: list(earlier) for unit, earlier in before.items()}
    for unit, earlier in before.items():
        for user in earlier:
            around[user].append(unit)

    for group, members in enumerate(strong_components(around), 1):
        steps = strong_components({unit: before[unit] for unit in product.in_order(members)})
        for step, units in enumerate(steps, 1):
            for unit in product.in_order(units):
                in_cycle = len(units) > 1
                yield Removal(unit, group, step, in_cycle, None, sorted(users[unit]))
                for part in parts[unit]:
                    if part != unit:
                        yield Removal(part, group, step, in_cycle, unit, [])


def _needed_by(product: Product, dead: set[str], node: str) -> list[str]:
    """Twins need each other, except that a dead class can go before what its methods override."""
    item = product.items[node]
    twins = [
        each
        for each in product.twins.get(node, ())
        if node not in product.items[each].overrides or product.items[each].container not in dead
    ]
    return [each for each in (*item.uses, *twins) if each in dead]


def _outermost(product: Product, dead: set[str], node: str) -> str:
    found, container = node, product.items[node].container
    while container is not None and container in product.items:
        found = container if container in dead else found
        container = product.items[container].container
    return found
