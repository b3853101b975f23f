"""Puts dead symbols in an order of deletion in which nothing that is left uses what is gone."""

from collections import defaultdict
from collections.abc import Iterator

from codehop_queries.errors import list_some
from codehop_queries.model.components import strong_components
from codehop_queries.reports.dead_code.answer import DeadSymbol
from codehop_queries.reports.dead_code.code import NonTestCode

_USERS_NAMED = 3


def deletion_order(code: NonTestCode, dead: set[str]) -> Iterator[DeadSymbol]:
    """Group by group, users first. Symbols that use each other share a step."""
    ordered = code.in_order(dead)
    whole = {node: _outermost(code, dead, node) for node in ordered}
    parts = {unit: [unit] for unit in whole.values()}
    users: dict[str, set[str]] = defaultdict(set)
    for node in ordered:
        if node != whole[node]:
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
            in_cycle = len(units) > 1
            for unit in code.in_order(units):
                for node in parts[unit]:
                    inside, used_by = (None, sorted(users[unit])) if node == unit else (unit, [])
                    yield DeadSymbol(
                        **code.symbol(node),
                        end_line=code.items[node].end_line,
                        reason=_reason(code, inside, used_by, in_cycle),
                        group=group,
                        step=step,
                        in_cycle=in_cycle,
                        inside=inside,
                        used_by=used_by,
                    )


def _reason(code: NonTestCode, inside: str | None, used_by: list[str], in_cycle: bool) -> str:
    if inside:
        return f"part of {code.items[inside].name}, which is dead"
    if not used_by:
        return "nothing uses it"
    names = list(dict.fromkeys(each.partition("::")[2] for each in used_by))
    lead = "in a dead cycle, used only by" if in_cycle else "used only by dead code:"
    return f"{lead} {list_some(names, _USERS_NAMED)}"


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
    """The outermost dead symbol around a node, with which it goes, or else the node itself."""
    return [node, *(each.id for each in code.containers(node) if each.id in dead)][-1]
