"""Views: private versions of a team's project, named `NAME@OWNER/BRANCH`.

A second copy of a team's project is treated as a view too, whatever its name. The project that
either stands in for is its *base*.
"""

import re

UNUSED_DAYS = 14
"""After so long without an index or a question, a view is removed."""

LINK_TYPES = ("CALLS", "HTTP_CALLS", "IMPORTS", "INHERITS", "OVERRIDES", "REFERENCES")
LINK_PREFIX = "_"
"""Starts the type of a link to or from a view, so that no pattern of the team's matches it."""

_NAME = re.compile(r"(.+?)@[^@/]+/.+")


def base_named_in(project: str) -> str | None:
    """The NAME of a view's name, and None for any other."""
    found = _NAME.fullmatch(project)
    return found[1] if found else None
