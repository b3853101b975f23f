"""Says when a project uses a well-known framework whose wiring codehop does not read."""

import re

from codehop_queries.db.view import View
from codehop_queries.model.runtime import Runtimes

_SEPARATOR = re.compile(r"[./]|$")


def unread_framework_notes(view: View, runtimes: Runtimes) -> list[str]:
    """A sentence that names them, or nothing."""
    names: set[str] = set()
    for language, package in view.run("overview/packages")[0]["packages"]:
        known = runtimes[language].unread_frameworks if language in runtimes else {}
        prefixes = (package[: each.start()] for each in _SEPARATOR.finditer(package))
        names.update(known[prefix] for prefix in prefixes if prefix in known)
    if not names:
        return []
    return [
        f"This project uses {', '.join(sorted(names, key=str.lower))}, which codehop does not "
        "read. Routes, handlers and calls that are wired up that way may be missing."
    ]
