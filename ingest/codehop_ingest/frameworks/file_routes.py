"""Finds the routes that files declare by their place in a package, as Next.js's do."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from posixpath import basename, dirname, join, splitext

from codehop_ingest import expressions as e
from codehop_ingest.facts import Visible
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, is_object_literal, members_of
from codehop_ingest.frameworks.spec import ROUTER, FileRouting, Framework, RouteFiles
from codehop_ingest.resolve import File, Scope
from codehop_queries.model.interface import UNKNOWN_PART

_Files = list[tuple[str, str]]
"""Each one's path from a root, less its extension, and its whole path."""


@dataclass
class Code:
    """What files give a framework to run: some values that they export, or themselves."""

    exported: list[Place] = field(default_factory=list)
    whole: list[Scope] = field(default_factory=list)


@dataclass
class FileRoute:
    framework: Framework
    method: str
    path: str
    file: File
    handlers: Code = field(default_factory=Code)
    around: Code = field(default_factory=Code)


def file_routes(
    context: FrameworkContext, frameworks: tuple[Framework, ...], needs: Mapping[str, set[str]]
) -> Iterator[FileRoute]:
    """`needs` has the names of each package's dependencies, by its folder."""
    if not any(each.file_routing for each in frameworks):
        return
    paths = context.builder.items(f"paths {context.program.name}", list[str])
    files = [(splitext(path)[0], path) for path in paths]
    for framework in frameworks:
        if routing := framework.file_routing:
            settings = {dirname(at): it for at, it in files if basename(at) == routing.settings}
            homes = {at for at, names in needs.items() if routing.package in names}
            for home in sorted({*homes, *settings}):
                own = context.builder.file(settings[home]) if home in settings else None
                base = _base_path(context, own, routing)
                package = _Package(context, framework, routing, base)
                yield from package.routes([_under(files, join(home, it)) for it in routing.roots])


class _Package:
    def __init__(
        self, context: FrameworkContext, framework: Framework, routing: FileRouting, base: str
    ) -> None:
        self._context, self._framework, self._routing = context, framework, routing
        self._base = base
        self._routes: dict[tuple[str, str, str], FileRoute] = {}

    def routes(self, roots: list[_Files]) -> list[FileRoute]:
        for rule in self._routing.files:
            for files in roots:
                matches = [(m, it) for at, it in files if (m := re.fullmatch(rule.pattern, at))]
                if matches:
                    around = _by_folder(self._context, rule.around, files)
                    for match, path in matches:
                        self._add(rule, match, _file(self._context, path), around)
                    break
        return list(self._routes.values())

    def _add(
        self, rule: RouteFiles, match: re.Match[str], file: File, around: Mapping[str, list[File]]
    ) -> None:
        """Files of one folder that answer the same request, as a page and its loader, share it."""
        routing, names = self._routing, list(filter(None, (match["path"] or "").split("/")))
        shown = [name for name in names if not re.fullmatch(routing.pathless, name)]
        path = "/".join([self._base, *filter(None, (rule.prefix, *shown))]) or "/"
        for name, method in rule.exports.items():
            handlers = self._exported(file, name) if name else []
            if name and not handlers:
                continue
            method = (match.groupdict().get("method") or "").upper() or method
            key = file.facts.path if method == ROUTER else dirname(file.facts.path), method, path
            if key not in self._routes:
                self._routes[key] = FileRoute(self._framework, method, path, file)
                for other in _above(match.string, around):
                    self._routes[key].around.whole.append(other.scopes[0])
                    self._routes[key].around.exported += self._all_exported(other)
            self._routes[key].handlers.exported += handlers
            self._routes[key].handlers.whole += [] if name else [file.scopes[0]]

    def _exported(self, file: File, name: str) -> list[Place]:
        """An export's origins. An object literal stands for all its members."""
        context = self._context
        found = context.resolver.in_namespace(file.scopes[0], name, e.VALUE)
        return [each for origin in context.origins.of_found(found) for each in _spread(origin)]

    def _all_exported(self, file: File) -> list[Place]:
        names = file.scopes[0].names
        public = [it for it in names if any(each.visible != Visible.INSIDE for each in names[it])]
        return [each for name in public for each in self._exported(file, name)]


def _spread(origin: Place) -> list[Place]:
    if type(origin.expression) is e.Declared and is_object_literal(origin):
        return members_of(origin, origin.file.scopes[origin.expression.scope].names)
    return [origin]


def _under(files: _Files, root: str) -> _Files:
    start = join(root, "")
    return [(path[len(start) :], file) for path, file in files if path.startswith(start)]


def _file(context: FrameworkContext, path: str) -> File:
    context.resolver.depend_on(file := context.program.files[path])
    return file


def _by_folder(
    context: FrameworkContext, patterns: tuple[str, ...], files: _Files
) -> dict[str, list[File]]:
    found = defaultdict(list)
    for pattern in patterns:
        for path, whole in files:
            if (match := re.fullmatch(pattern, path)) and not (
                file := _file(context, whole)
            ).facts.is_test:
                found[match.groupdict().get("folder") or ""].append(file)
    return found


def _above(path: str, around: Mapping[str, list[File]]) -> Iterator[File]:
    while path:
        path = dirname(path)
        yield from around.get(path, ())


def _base_path(context: FrameworkContext, settings: File | None, routing: FileRouting) -> str:
    """The one constant that the settings give. A prefix that a deployment sets is left out."""
    if settings is None or not routing.base_path:
        return ""
    given = [
        Place(settings, binding.value)
        for scope in settings.scopes[1:]
        for binding in scope.names.get(routing.base_path, ())
        if binding.value is not None
    ]
    texts = {text.rstrip("/") for each in given for text in context.strings.of(each)}
    return texts.pop() if len(texts) == 1 and UNKNOWN_PART not in min(texts) else ""
