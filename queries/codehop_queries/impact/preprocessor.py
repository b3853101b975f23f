"""The uses that the C preprocessor hides: names built with `##`, and included files not read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from codehop_queries.db.database import Row
from codehop_queries.db.view import View
from codehop_queries.impact.outline import Item, Outline
from codehop_queries.impact.uses import Use
from codehop_queries.model.implicit import Implicit

_PASTE = "##"
_NO_HEADER = r"package:.*\.(?!(h|hh|hpp|hxx|h\+\+)$)[^./]+"
NAMED_UNREAD = frozenset({Implicit.TEXT_FILE, Implicit.UNREAD_FILE})


class Preprocessor:
    def __init__(self, view: View, outline: Outline) -> None:
        self._view, self._outline = view, outline

    def uses(self, item: Item, is_used: bool) -> Iterator[Use]:
        """A macro such as `a ## b` can build any name, so it counts only for what has no user."""
        for shape, macros in self._pastes.items():
            if shape.fullmatch(item.name) and (not is_used or not shape.fullmatch("_")):
                yield from macros
        for key, lines, headers in self._found["includes"]:
            file = self._outline.by_key[key]
            # The graph does not say which variables such a file names, so any in sight may be.
            is_in_sight = item.kind == "variable" and item.file in (file.id, *headers)
            if is_in_sight or NAMED_UNREAD.intersection(item.implicit):
                for line in lines:
                    around = (e for e in file.within() if e.first_line <= line <= e.end_line)
                    yield Use([file, *around][-1], "IMPLICIT", (line,))

    @cached_property
    def _pastes(self) -> dict[re.Pattern[str], list[Use]]:
        """The macros, by a pattern for the names that they can build."""
        pastes = defaultdict(list)
        for name, key, lines in self._found["pastes"]:
            shape = re.compile(".*".join(map(re.escape, name.split(_PASTE))))
            pastes[shape].append(Use(self._outline.by_key[key], "CALLS_UNRESOLVED", tuple(lines)))
        return pastes

    @cached_property
    def _found(self) -> Row:
        return self._view.run("impact/preprocessor", unread=_NO_HEADER)[0]
