"""Keeps a command's start short."""

import importlib
import sys


def import_driver_alone() -> None:
    """Import the Neo4j driver without numpy, which it would load only to accept its arrays.

    codehop sends none. Only the commands do this, since a program that imports codehop may.
    """
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
