"""The names of slots: the places in a node where a DATA_FLOWS edge starts or ends.

Besides those below, a parameter's name is a slot of its function, and a node's id is the slot
that holds that function's result, or that variable's value, in whoever uses it.
"""

from collections.abc import Sequence
from typing import Final

RETURN: Final = "<return>"
VALUE: Final = "<value>"
"""What a variable holds."""
SELF: Final = "<self>"
LOCAL: Final = "<local>"
"""Made on the spot, by a construction or by external code."""
CONSTANT: Final = "<constant>"

REST: Final = "*"
REST_KEYWORDS: Final = "**"

_OUTER = "<outer "
_INNER = "<inner "


def outer(name: str) -> str:
    """A variable of an enclosing function, as a function inside it sees it."""
    return f"{_OUTER}{name}>"


def inner(name: str) -> str:
    """What a function inside this one has put into a variable that they share."""
    return f"{_INNER}{name}>"


def is_outer(slot: str) -> bool:
    return slot.startswith(_OUTER)


def is_shared(slot: str) -> bool:
    """Whether what arrives in a slot stays there, for any later call to find."""
    return slot == VALUE or slot.startswith(_INNER)


def slot_of(parameter: str) -> str:
    """The slot of an entry in a node's `parameters`."""
    return parameter.lstrip(REST)


def counterparts(declared: Sequence[str], override: Sequence[str]) -> list[tuple[int, int]]:
    """The positions of a method's parameters, with those that take their place in an override."""
    return [
        (position, other)
        for position in range(len(declared))
        for other in _counterparts(declared, position, override)
    ]


def _counterparts(declared: Sequence[str], position: int, override: Sequence[str]) -> list[int]:
    name, places = declared[position], range(len(override))
    if name.startswith(REST):
        is_keywords = name.startswith(REST_KEYWORDS)
        return [
            place
            for place in places
            if (
                override[place].startswith(REST_KEYWORDS) == is_keywords
                if override[place].startswith(REST)
                else place >= _positional(declared) and override[place] not in declared
            )
        ]
    if position < min(_positional(declared), _positional(override)):
        return [position]
    if name in override:
        return [override.index(name)]
    return [place for place in places if override[place].startswith(REST)]


def _positional(parameters: Sequence[str]) -> int:
    """How many parameters come before the first that gathers."""
    return next((n for n, each in enumerate(parameters) if each.startswith(REST)), len(parameters))
