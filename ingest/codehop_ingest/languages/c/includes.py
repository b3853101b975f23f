"""Resolves `#include` to files, and computes what each file includes transitively."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from codehop_ingest.facts import FileFacts
from codehop_ingest.languages.c.compile_commands import search_paths
from codehop_ingest.languages.c.file_sets import FileSet, gathered
from codehop_ingest.languages.c.library import is_system_header


class Includes:
    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self._tests = {facts.path: facts.is_test for facts in files}
        self._folders = search_paths(manifests, self._tests)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for facts in files:
            self._by_name[posixpath.basename(facts.path)].append(facts.path)
        self._specifiers = {facts.path: facts.includes for facts in files}
        self._pass_folders_on()
        self._included = {
            path: [each for specifier in specifiers for each in self.find(path, specifier)]
            for path, specifiers in self._specifiers.items()
        }
        self._includers: dict[str, list[str]] = {path: [] for path in self._included}
        for path, included in self._included.items():
            for each in included:
                self._includers[each].append(path)
        self._places = {path: place for place, path in enumerate(self._included)}

    def find(self, includer: str, specifier: str) -> list[str]:
        """The project's files that `"a.h"` or `<a.h>` may mean: several, if equally near."""
        name, is_quoted = specifier[1:-1].replace("\\", "/"), specifier[0] == '"'
        folders = self._folders.get(includer, [])
        for folder in [posixpath.dirname(includer), *folders] if is_quoted else folders:
            if (path := posixpath.normpath(posixpath.join(folder, name))) in self._tests:
                return [path]
        if not is_quoted and is_system_header(name):
            return []
        tail = f"/{posixpath.normpath(name).replace('../', '')}"
        same_name = self._by_name.get(posixpath.basename(name), ())
        found = [each for each in same_name if f"/{each}".endswith(tail) and each != includer]
        return self.nearest(includer, found)

    def nearest(self, viewer: str, paths: Iterable[str]) -> list[str]:
        """Those that share the most folders with a file. No test file hides a non-test one."""
        groups: dict[bool, list[str]] = {False: [], True: []}
        for path in paths:
            groups[self._tests[path]].append(path)
        if groups[False] and not self._tests[viewer]:
            groups[True] = []
        found = []
        for group in groups.values():
            shared = [posixpath.commonprefix([viewer, each]).count("/") for each in group]
            most = max(shared, default=0)
            found += [each for each, count in zip(group, shared, strict=True) if count == most]
        return found

    def _pass_folders_on(self) -> None:
        """A header's includes are sought where those of the first source to include it are."""
        pending = list(self._folders)
        for path in pending:
            for specifier in self._specifiers[path]:
                for header in self.find(path, specifier):
                    if header not in self._folders:
                        self._folders[header] = self._folders[path]
                        pending.append(header)

    @cached_property
    def seen_by(self) -> dict[str, FileSet]:
        """For each file: itself, and all that it includes at any depth."""
        return gathered(self._places, self._included, lambda path: 1 << self._places[path])

    @cached_property
    def seeing(self) -> dict[str, FileSet]:
        """For each file: itself, and all that include it at any depth."""
        return gathered(self._places, self._includers, lambda path: 1 << self._places[path])

    @cached_property
    def seen_with(self) -> dict[str, FileSet]:
        """For each header: all in its builds, as it may rely on what was included before it."""
        return gathered(self._places, self._includers, lambda path: self.seen_by[path].bits)
