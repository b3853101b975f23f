"""The full paths at which a step is reached, through all the steps above it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.declarations import Framework
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.frameworks.project import Project
from codehop_ingest.frameworks.steps import Taken
from codehop_ingest.frameworks.texts import UNKNOWN_PART
from codehop_ingest.graph.searches import Search

MOST_WAYS = 100
"""How many ways to one router are kept."""


class Way(NamedTuple):
    """One chain of steps from a root, and the parts of the path that they give."""

    parts: tuple[str, ...] = ()
    steps: tuple[Taken, ...] = ()
    tokens: tuple[tuple[str, str], ...] = ()
    """The placeholders that a whole path may hold, each with its text."""

    def then(self, part: str, taken: Taken) -> Way:
        return Way((*self.parts, part), (*self.steps, taken))


class Paths:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._bounds = project.builder.bounds
        self._ways = Search[Way](self._bounds, MOST_WAYS)

    def path_of(self, taken: Taken) -> list[Place]:
        """The arguments that are a step's path."""
        places = taken.arguments(taken.step.path)
        if taken.step.optional_path and places:
            is_alone = len(taken.arguments((slice(0, 2),))) < 2
            if is_alone or any(map(self._is_function, self._project.origins.leaves(places[:1]))):
                return []
        return places

    def own(self, taken: Taken) -> list[list[str]]:
        """Each choice for a step's own path or paths."""
        return self._project.texts.choices(self.path_of(taken), taken.step.path) or [[""]]

    def to(self, taken: Taken) -> list[Way]:
        """The ways that end with a step."""
        return self._ways.get(taken, self._ending_with, taken)

    def extended(self, ways: list[Way], parts: list[tuple[str, Taken]]) -> list[Way]:
        """Each way, followed by each of some parts."""
        longer = (way.then(*each) for way in ways for each in dict.fromkeys(parts))
        return self._bounds.first(list(islice(longer, MOST_WAYS + 1)), MOST_WAYS)

    def _ending_with(self, taken: Taken) -> list[Way]:
        texts = dict.fromkeys(text for choice in self.own(taken) for text in choice)
        ways: list[Way] = []
        for way in self.above(taken, taken.receivers):
            is_hidden = taken.step.keeps_path or self._is_replaced(way)
            ways += [way.then(text, taken) for text in ([""] if is_hidden else texts)]
            if len(ways) > MOST_WAYS:
                break
        return ways

    def above(self, taken: Taken, receivers: Iterable[Taken]) -> list[Way]:
        """The ways that lead to a step. A test's mount does not move the product's router."""
        is_test = taken.place.file.facts.is_test
        mounts = [each for each in taken.mounts if is_test or not each.place.file.facts.is_test]
        ways = [way for receiver in dict.fromkeys(receivers) for way in self.to(receiver)]
        ways += [way for mount in mounts for way in self._through(mount, taken)]
        return [Way(), *ways] if taken.is_root or not ways else ways

    def _through(self, mount: Taken, inner: Taken) -> list[Way]:
        """Where paths and routers come in pairs, as from a table, each router gets its own."""
        choices, rows = self.own(mount), mount.inner.get(inner, set())
        paired = {text for index, count in rows if count == len(choices) for text in choices[index]}
        is_table = paired and len(choices) > 1 and not mount.step.keeps_path
        return [way for way in self.to(mount) if not is_table or way.parts[-1] in paired]

    def _is_replaced(self, way: Way) -> bool:
        return bool(way.steps and way.steps[-1].step.replaces_prefix and way.parts[-1])

    def _is_function(self, origin: Place) -> bool:
        if isinstance(origin.expression, e.Call | e.Declared):
            names = self._project.naming.of(*origin)
            return not any(name.lower().endswith(("string", "regexp")) for name in names)
        return False


def joined(parts: Sequence[str], framework: Framework) -> str:
    """A path from its parts, in the framework's own spelling."""
    path = ""
    for part in filter(None, parts):
        if framework.concatenates:
            path += part.removeprefix("^").removesuffix("$").removesuffix("\\Z")
        elif part.startswith(framework.roots):
            path = part[part.index("/") :]
        else:
            path = f"{path.rstrip('/')}/{part.lstrip('/')}"
    while UNKNOWN_PART * 2 in path:
        path = path.replace(UNKNOWN_PART * 2, UNKNOWN_PART)
    path = path if framework.trailing_slash else path.rstrip("/")
    return path if path.startswith("/") else f"/{path}"
