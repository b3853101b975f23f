"""The data classes of the C and C++ front end's state."""

from dataclasses import dataclass, field

from codehop_ingest.expressions import Expression


@dataclass
class Frame:
    """What is known while the body of one function is lowered."""

    is_constant: bool = False
    """It is a `const` method."""
    returns: list[Expression] = field(default_factory=list)
    constancy: dict[str, bool | None] = field(default_factory=dict)
    """Whether each local variable is, or points to, something `const`; None if it does not say."""


@dataclass(frozen=True)
class Place:
    """The namespace, class or function that declarations now go into."""

    scope: int = 0
    names: tuple[str, ...] = ()
    """Those of the namespaces and classes around it."""
    qualifier: tuple[str, ...] = ()
    """Those of `names` that no symbol around it stands for."""
    cls: int = -1
    """The scope of the class or extension that `this` belongs to."""
    is_internal: bool = False
    is_local: bool = False
    is_foreign: bool = False
    """It lies in `extern "C"`."""
