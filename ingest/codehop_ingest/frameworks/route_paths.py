"""Builds a route's full URL path from the prefixes of the routers that it is mounted under."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.api_calls import ApiCall
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, keywords_in, members_of
from codehop_ingest.frameworks.spec import Framework
from codehop_ingest.frameworks.strings import is_string, is_true
from codehop_ingest.graph.searches import Search
from codehop_queries.model.interface import UNKNOWN_PART

MOST_PREFIXES = 100
"""How many prefixes of one router are kept."""
_VARIABLE = re.compile(r"[*:{(]")
_OPTIONAL = re.compile(f"/{re.escape(UNKNOWN_PART)}(?=/|$)|{re.escape(UNKNOWN_PART)}")


class Prefix(NamedTuple):
    """One chain of calls from a root, and the parts of the path that they give."""

    parts: tuple[str, ...] = ()
    calls: tuple[ApiCall, ...] = ()
    tokens: tuple[tuple[str, str], ...] = ()
    """The placeholders that a whole path may hold, each with its text."""

    def then(self, part: str, call: ApiCall) -> Prefix:
        return Prefix((*self.parts, part), (*self.calls, call))


class RoutePaths:
    def __init__(self, context: FrameworkContext) -> None:
        self._context = context
        self._bounds = context.builder.bounds
        self._prefixes = Search[Prefix](self._bounds, MOST_PREFIXES)

    def path_of(self, call: ApiCall) -> list[Place]:
        """The arguments that are a call's path."""
        places = call.arguments(call.effect.path)
        if call.effect.optional_name:
            second = call.arguments((1,))
            if any(is_string(each.expression) for each in self._context.origins.leaves(second)):
                return second
        if call.effect.optional_path and places:
            is_alone = len(call.arguments((slice(0, 2),))) < 2
            if is_alone or any(map(self._is_function, self._context.origins.leaves(places[:1]))):
                is_chained = call.effect.method and call.previous and call.previous.effect.method
                return self.path_of(call.previous) if is_chained and call.previous else []
        return [path for each in call.settings for path in self.path_of(each)] or places

    def own(self, call: ApiCall) -> list[list[str]]:
        """Each choice for a call's own path or paths."""
        if call.path is not None:
            return [[call.path]]
        keywords = keywords_in(call.effect.path)
        return self._context.strings.choices(self.path_of(call), keywords) or [[""]]

    def covers(self, guard: ApiCall, path: str) -> bool:
        """Whether middleware runs for a path, given from the router that both lie under."""
        names = [each for each in path.split("/") if each]
        starts = ([each for each in it.split("/") if each] for row in self.own(guard) for it in row)
        return any(
            all(
                a == b or _VARIABLE.search(a)
                for a, b in zip_longest(start, names, fillvalue="")
                if a
            )
            for start in starts
        )

    def parts_for(self, prefix: Prefix, method: str, own: str) -> Sequence[str]:
        """A prefix's parts, less those of the calls that make an exception of a route."""
        if not any(call.effect.excepts for call in prefix.calls):
            return prefix.parts
        pairs = list(zip(prefix.parts, prefix.calls, strict=True))
        path = "/".join([*(part for part, call in pairs if not call.effect.is_global), own])
        return [part for part, call in pairs if not self._excepts(call, method, path)]

    def _excepts(self, call: ApiCall, method: str, path: str) -> bool:
        origins, strings, wanted = self._context.origins, self._context.strings, call.effect.excepts
        for entry in origins.leaves(origins.options(call.arguments(wanted), keywords_in(wanted))):
            verbs = [it for each in strings.methods(members_of(entry, ["method"])) for it in each]
            patterns = (
                it for each in members_of(entry, ["path"]) or [entry] for it in strings.of(each)
            )
            if (not verbs or method in verbs) and any(_fits(path, each) for each in patterns):
                return True
        return False

    def drops_slash(self, prefix: Prefix) -> bool:
        given = [it for call in prefix.calls for it in call.arguments(call.effect.trailing_slash)]
        return any(not is_true(each.expression) for each in self._context.origins.of_all(given))

    def to(self, call: ApiCall) -> list[Prefix]:
        """The prefixes that end with a call."""
        return self._prefixes.get(call, self._ending_with, call)

    def extended(self, prefixes: list[Prefix], parts: list[tuple[str, ApiCall]]) -> list[Prefix]:
        """Each prefix, followed by each of some parts."""
        longer = (prefix.then(*each) for prefix in prefixes for each in dict.fromkeys(parts))
        return self._bounds.first(list(islice(longer, MOST_PREFIXES + 1)), MOST_PREFIXES)

    def _ending_with(self, call: ApiCall) -> list[Prefix]:
        texts = dict.fromkeys(text for choice in self.own(call) for text in choice)
        prefixes: list[Prefix] = []
        for prefix in self.above(call, call.receivers):
            is_hidden = call.effect.keeps_path or self._is_replaced(prefix)
            prefixes += [prefix.then(text, call) for text in ([""] if is_hidden else texts)]
            if len(prefixes) > MOST_PREFIXES:
                break
        return prefixes

    def above(self, call: ApiCall, receivers: Iterable[ApiCall]) -> list[Prefix]:
        """The prefixes above a call. A mount in a test does not move a non-test router."""
        is_test = call.place.file.facts.is_test
        mounts = [each for each in call.mounts if is_test or not each.place.file.facts.is_test]
        prefixes = [prefix for receiver in dict.fromkeys(receivers) for prefix in self.to(receiver)]
        prefixes += [prefix for mount in mounts for prefix in self._through(mount, call)]
        return [Prefix(), *prefixes] if call.is_root or not prefixes else prefixes

    def _through(self, mount: ApiCall, inner: ApiCall) -> list[Prefix]:
        """Where paths and routers come in pairs, as from a table, each router gets its own."""
        choices, rows = self.own(mount), mount.inner.get(inner, set())
        paired = {text for index, count in rows if count == len(choices) for text in choices[index]}
        is_table = paired and len(choices) > 1 and not mount.effect.keeps_path
        return [prefix for prefix in self.to(mount) if not is_table or prefix.parts[-1] in paired]

    def _is_replaced(self, prefix: Prefix) -> bool:
        return bool(prefix.calls and prefix.calls[-1].effect.replaces_prefix and prefix.parts[-1])

    def _is_function(self, origin: Place) -> bool:
        if isinstance(origin.expression, e.Call | e.Declared):
            names = self._context.names.of(*origin)
            return not any(name.lower().endswith(("string", "regexp")) for name in names)
        return False


def _fits(path: str, pattern: str) -> bool:
    """Whether a path is one that a pattern such as `orders/:id` or `docs/(.*)` stands for."""
    names, wanted = ([each for each in text.split("/") if each] for text in (path, pattern))
    for name, each in zip_longest(names, wanted, fillvalue=""):
        if each.startswith(("*", "(.*)", "{*")):
            return bool(name)
        if name != each and not (name and each.startswith(":")):
            return False
    return True


def without_optional_parts(paths: Iterable[str]) -> dict[str, str]:
    """For each path, the one to list. A part that is unknown, and absent from another of the
    paths, is a prefix that a deployment may set, and makes no further route."""
    known = set(paths)
    shorter = {path: _OPTIONAL.sub("", path) or "/" for path in known}
    return {path: short if short in known else path for path, short in shorter.items()}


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
