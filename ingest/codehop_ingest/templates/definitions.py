"""Pairs the calls of named definitions with them, in a dialect where any file may define a name.

A name that several pages define and none of them calls is a gap in a layout. Each page then uses
the layout, as if it extended it, and the layout does not use every page.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from posixpath import dirname

from codehop_ingest import expressions as e
from codehop_ingest.languages.template.vocabulary import INVOKE
from codehop_ingest.templates.catalog import Catalog, home_of, nearest
from codehop_ingest.templates.values import Macro, Template


class Definitions:
    def __init__(self, catalog: Catalog) -> None:
        self._defined = catalog.defined
        self._callers: dict[str, dict[Template, None]] = defaultdict(dict)
        for template in catalog.templates if self._defined else ():
            for statement in template.facts.statements:
                call = statement.expression
                if type(call) is e.Call and e.last_name(call) == INVOKE:
                    self._callers[getattr(call.arguments[0], "text", "")][template] = None

    def called(self, name: str, caller: Template) -> list[Macro]:
        own = [each for each in self._defined.get(name, ()) if each.template is caller]
        others = self._offered(name, caller)
        return own or (others if len(others) == 1 else [])

    def layouts(self) -> Iterator[tuple[Template, Template]]:
        """Each page, with a layout whose gap it fills."""
        for name, callers in self._callers.items():
            for layout in callers:
                called = self.called(name, layout)
                pages = [each for each in self._offered(name, layout) if each not in called]
                yield from ((each.template, layout) for each in pages)

    def _offered(self, name: str, caller: Template) -> list[Macro]:
        callers = self._callers[name]
        found = [each for each in self._defined.get(name, ()) if each.template not in callers]
        beside = [each for each in found if dirname(each.template.path) == dirname(caller.path)]
        if len(beside) == 1 and len({dirname(each.template.path) for each in found}) == len(found):
            return beside
        return nearest(found, caller.path, lambda each: home_of(each.template))
