"""Finds the templates that a name means."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from posixpath import commonpath, dirname, normpath, splitext
from typing import TypeVar

from codehop_ingest import expressions as e
from codehop_ingest.facts import FileFacts
from codehop_ingest.languages.template.vocabulary import EXPRESS, GO, JINJA
from codehop_ingest.languages.template_paths import TEMPLATE_FOLDER
from codehop_ingest.templates.values import Macro, Slot, Template
from codehop_queries.model.interface import UNKNOWN_PART

Found = TypeVar("Found")

_VIEW_FOLDER = re.compile(r"(?:^|(?<=/))views/")


class Catalog:
    """A loader's folders are seldom constant, so a name is sought by the ends of paths."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self.templates = templates
        self._exact: dict[str, list[Template]] = defaultdict(list)
        self._loose: dict[str, list[Template]] = defaultdict(list)
        self.defined: dict[str, list[Macro]] = defaultdict(list)
        """In a dialect whose definitions have names of their own, those."""
        self._fitting = cache(self._names_fitting)
        for template in templates:
            for names, index in ((_exact_names, self._exact), (_loose_names, self._loose)):
                for name in dict.fromkeys(names(template.path)):
                    index[name].append(template)
                    if template.facts.dialect not in (JINJA, GO):
                        index[splitext(name)[0]].append(template)
            for name, macro in macros_of(template) if template.facts.dialect == GO else ():
                self.defined[name].append(macro)
                self._exact[name].append(template)

    def named(self, name: str, user: FileFacts) -> list[Template]:
        """A name with unknown parts means every template that fits it."""
        if name.startswith(("./", "../")) and user.dialect:
            name = normpath(f"{dirname(user.path)}/{name}")
        elif user.dialect == EXPRESS and (beside := f"{dirname(user.path)}/{name}") in self._exact:
            name = beside
        name = name.replace("*", UNKNOWN_PART).lstrip("./")
        for is_exact, index in ((True, self._exact), (False, self._loose)):
            names = self._fitting(name, is_exact) if UNKNOWN_PART in name else [name]
            groups = (usable(index.get(each, ()), user) for each in names)
            found = [it for group in groups for it in nearest(group, user.path, home_of)]
            if found:
                return list(dict.fromkeys(found))
        return []

    def give(self, template: Template, name: str, context: Slot) -> None:
        """Add to the context of a template, and of what it defines under the name."""
        template.context.add([context])
        for macro in self.defined.get(name, ()):
            if macro.template is template:
                macro.give(0, [context])

    def _names_fitting(self, pattern: str, is_exact: bool) -> list[str]:
        parts = pattern.split(UNKNOWN_PART)
        if not any(map(str.isalnum, "".join(parts))):
            return []
        names, longest = self._exact if is_exact else self._loose, max(parts, key=len)
        return [name for name in names if longest in name and _fits(name, parts)]


def macros_of(template: Template) -> Iterator[tuple[str, Macro]]:
    for binding in template.facts.bindings:
        if type(binding.value) is e.Declared:
            yield binding.name, Macro(template, binding.value.scope)


def usable(templates: Iterable[Template], user: FileFacts) -> list[Template]:
    """A template that extends its own name means another, and only tests use those of tests."""
    others = [each for each in templates if each.facts is not user]
    return [each for each in others if user.is_test or not each.facts.is_test]


def home_of(template: Template) -> str:
    """The folder of the application or theme that a template belongs to."""
    folder = TEMPLATE_FOLDER.search(template.path)
    return template.path[: folder.start()].rstrip("/") if folder else dirname(template.path)


def nearest(found: list[Found], user: str, home: Callable[[Found], str]) -> list[Found]:
    """Of several things with one name, those whose home holds the user, or else is closest."""
    if len(found) < 2:
        return found
    shared = [commonpath([home(each), user]) for each in found]
    longest = max(shared, key=len)
    return [it for it, path in zip(found, shared, strict=True) if path in (longest, home(it))]


def _exact_names(path: str) -> Iterator[str]:
    yield path
    yield from (path[folder.end() :] for folder in TEMPLATE_FOLDER.finditer(path))
    yield from (path[folder.end() :] for folder in _VIEW_FOLDER.finditer(path))


def _loose_names(path: str) -> Iterator[str]:
    """A loader may also put a prefix before its folder, as in `admin/` for `admin/templates/`."""
    for whole in (path, TEMPLATE_FOLDER.sub("", path)):
        parts = whole.split("/")
        yield from ("/".join(parts[start:]) for start in range(len(parts)))


def _fits(name: str, parts: list[str]) -> bool:
    first, *middle, last = parts
    at = len(first)
    for part in middle:
        if (at := name.find(part, at)) < 0:
            return False
        at += len(part)
    return name.startswith(first) and name.endswith(last) and at <= len(name) - len(last)
