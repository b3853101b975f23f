"""How folders and projects depend on each other: the properties of DEPENDS_ON."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple


class Use(NamedTuple):
    """A file of `source` uses something of `target`. The flags hold if they do for either end."""

    source: str
    target: str
    file: str
    is_test: bool
    is_generated: bool


def dependencies(uses: Iterable[Use]) -> dict[tuple[str, str], dict[str, Any]]:
    """By source and target. A file counts once: in the first weight that one of its uses fits."""
    groups: dict[tuple[str, str], list[Use]] = defaultdict(list)
    for use in uses:
        if use.source != use.target:
            groups[use.source, use.target].append(use)
    return {ends: _weights(group) for ends, group in groups.items()}


def _weights(uses: list[Use]) -> dict[str, Any]:
    written = {use.file for use in uses if not use.is_generated}
    plain = {use.file for use in uses if not (use.is_generated or use.is_test)}
    return {
        "weight": len(plain),
        "test_weight": len(written - plain),
        "generated_weight": len({use.file for use in uses} - written),
        "is_test": all(use.is_test for use in uses),
    }
