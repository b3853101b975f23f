"""The specifiers by which the lowering names modules to the module map.

Any other specifier is the first segment of a path that the file does not declare: a crate.
"""

from __future__ import annotations

from typing import Final, NamedTuple

CRATE: Final = "crate"
MACROS: Final = "!"
"""The files whose `macro_rules!` macros the whole crate may use."""

_OWN, _ABOVE = "self", "/super"
_SEPARATOR = "\t"


class ModDeclaration(NamedTuple):
    """A `mod name;`."""

    folder: str
    """The folder that the inline modules around it stand for."""
    name: str
    path: str
    """What its `#[path]` says, if it has one."""
    condition: str
    """`test` if only tests have it."""

    @property
    def specifier(self) -> str:
        return _SEPARATOR.join(each.replace(_SEPARATOR, " ") for each in self)


def declaration_in(specifier: str) -> ModDeclaration | None:
    return ModDeclaration(*specifier.split(_SEPARATOR)) if _SEPARATOR in specifier else None


def above(steps: int) -> str:
    """The module so many steps above the file's own."""
    return _OWN + _ABOVE * steps


def steps_in(specifier: str) -> int | None:
    """The inverse of `above`."""
    steps = specifier.count(_ABOVE)
    return steps if specifier == above(steps) else None
