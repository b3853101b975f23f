"""What is declared for one language: its frameworks, and its runners' conventions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from codehop_ingest.frameworks.declarations import Framework
from codehop_ingest.frameworks.project import Project
from codehop_ingest.resolve import Scope, Symbol


@dataclass(frozen=True)
class Ecosystem:
    frameworks: tuple[Framework, ...]
    tests: Callable[[Project], Iterable[Scope]]
    """The test cases that its runners collect, and the classes that they are collected from."""
    entry_points: Callable[[Project], Iterable[Symbol]]
    """What the platform runs by convention, or because a manifest says so."""
