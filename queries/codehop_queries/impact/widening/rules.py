"""The changes that the walk cannot follow, each with the doubt that it raises."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from codehop_queries.db.view import View
from codehop_queries.impact.answers import Impact
from codehop_queries.impact.widening import builds, data_files
from codehop_queries.impact.widening.doubts import LOADING, Doubt, Place, everything
from codehop_queries.impact.widening.spellings import Hit, Spellings
from codehop_queries.model.changes import Change, Changes
from codehop_queries.model.runtime import RuntimeModel, Runtimes
from codehop_queries.model.schema import TEMPLATE

_SETTINGS = re.compile(r"(^|[/_.])(settings|conf|config|configuration|defaults)([/_.])")
_IN_A_PATH = re.compile(r"""["'`][\w@~./{}$-]*[./:]$""")
_QUOTES = ('"', "'", "`")


class Rules:
    """The rules for one diff."""

    def __init__(self, view: View, runtimes: Runtimes, changes: Changes) -> None:
        self._view, self._runtimes, self._changes = view, runtimes, changes
        self._spellings = Spellings(view, runtimes)
        self._suites: dict[str, list[str]] = {}
        self._by_file: dict[str, list[Change]] = defaultdict(list)
        for change in changes.symbols:
            self._by_file[change.node.properties["file"]].append(change)

    def doubts(self, answer: Impact) -> list[Doubt]:
        """`answer` is what the walk has found. No commit can come to depend on prose."""
        found = list(self._of_files(answer))
        is_code = found or self._changes.symbols or self._changes.lines
        return [*found, *self._of_history()] if is_code else []

    def nearest_suite(self, folder: str) -> tuple[str, list[str]]:
        """The nearest folder with tests, and the files to start from to choose them all.

        Below the root those are all its files, since other packages may depend on them.
        """
        while folder and not self._test_files(f"{folder}/"):
            folder = posixpath.dirname(folder)
        return folder, self._files(f"{folder}/") if folder else self._test_files("")

    def loaded_for_all(self, found: Impact) -> str | None:
        """One of the files that an impact reaches, if a framework loads it for every test."""
        rows = (*found["changed"], *found["nodes"], *found["possible_nodes"])
        files = sorted(each["id"] for each in rows if each["kind"] == "file")
        for testing in (each.testing for each in self._runtimes.values()):
            for loader in testing.loaders:
                file = next(filter(loader.loads.search, files), None)
                if file and self._is_in_use(loader.marker):
                    return file
        return None

    def _of_files(self, answer: Impact) -> Iterator[Doubt]:
        changes = self._changes
        for path in changes.manifests:
            reason = "it sets how its package is built or tested"
            yield Doubt(path, reason, folder=posixpath.dirname(path))
        unseen = {each.node.id for each in changes.unseen}
        explained = {*changes.manifests, *changes.data, *changes.elsewhere, *unseen}
        for each in answer["unmapped_files"]:
            if each["file"] not in explained:
                yield everything(each["file"], each["reason"])
        self._spellings.fetch(map(posixpath.basename, changes.data))
        for path in changes.data:
            yield from self._of_data(path)
        yield from self._of_templates()
        self._spellings.fetch(e.node.properties["name"] for e in changes.symbols if _is_gone(e))
        sources = {p: self._runtimes.get(_language(own[0])) for p, own in self._by_file.items()}
        settled = set()
        for path, runtime in sources.items():
            for doubt in self._of_source(path, self._by_file[path], runtime) if runtime else ():
                yield doubt
                if doubt.folder == "" or (path, LOADING) in doubt.places:
                    settled.add(path)
        rest = {path: each for path, each in sources.items() if each and path not in settled}
        for doubt in builds.doubts(self._view, rest, changes.evaluated, answer):
            yield doubt if doubt.file in self._in_graph else doubt._replace(places=())

    def _of_data(self, path: str) -> Iterator[Doubt]:
        owner = data_files.snapshot_owner(path)
        if owner and (tests := self._test_files(owner)):
            yield Doubt(path, f"it is a snapshot of {tests[0]}", [(e, LOADING) for e in tests])
        elif doubt := data_files.doubt_of_data(path, self._spellings):
            yield doubt

    def _of_templates(self) -> Iterator[Doubt]:
        """A framework finds by convention a template that no code renders, such as a 404 page."""
        paths = [p for p, own in self._by_file.items() if _language(own[0]) == TEMPLATE]
        rows = self._view.run("impact/unrendered", paths=paths, template=TEMPLATE) if paths else []
        for row in rows:
            path, top = row["path"], row["top"]
            if doubt := data_files.doubt_of_data(top, self._spellings):
                via = f"{top} uses it, and " * (top != path)
                yield doubt._replace(file=path, reason=via + doubt.reason)

    def _of_source(self, path: str, own: list[Change], runtime: RuntimeModel) -> Iterator[Doubt]:
        for loader in runtime.testing.loaders:
            if loader.obeys.search(path) and self._is_in_use(loader.marker):
                yield everything(path, "the framework applies it to every test")
                return
        if doubt := data_files.doubt_of_fixture(path, self._spellings):
            yield doubt
        if places := {place for each in own for place in self._left_behind(each, runtime)}:
            reason = f"what it no longer has is named at {data_files.listed(places)}"
            yield Doubt(path, reason, places, is_loading=True)
        if why := self._changes.loading.get(path) or _why_loading(path, own, runtime):
            places = {(path, LOADING)} if path in self._in_graph else set()
            places |= self._naming_module(path, runtime)
            is_built = runtime.testing.is_compiled
            yield Doubt(path, why, places, is_loading=True, needs_test=is_built and bool(places))

    def _left_behind(self, change: Change, runtime: RuntimeModel) -> Iterator[Place]:
        """The imports of a name that is gone, and the strings by which tests patch it."""
        given = change.node.properties
        if not _is_gone(change) or "test" in given.get("roles", ()):
            return
        if change.node.label == "File":
            yield from self._naming_module(given["file"], runtime)
            return
        module = _module_name(given["file"], runtime)
        is_importable = change.parent == given["file"] and not runtime.testing.is_compiled
        for hit in self._spellings.hits(given["name"]):
            if hit.file.runtime is not runtime:
                continue
            if hit.after.startswith(_QUOTES):
                is_bare = hit.before.endswith(_QUOTES)
                if _IN_A_PATH.search(hit.before) or (is_bare and hit.file.is_test):
                    yield hit.place
            elif is_importable and hit.file.path != given["file"] and module in hit.file.text:
                yield hit.place

    def _naming_module(self, path: str, runtime: RuntimeModel) -> set[Place]:
        """The strings that load or patch a module, as `shop.cart.total` and `../cart` do."""

        def names_it(hit: Hit) -> bool:
            is_last = hit.after.startswith(_QUOTES)
            is_first = hit.before.endswith(_QUOTES) and hit.after.startswith(".")
            is_inner = _IN_A_PATH.search(hit.before) and (is_last or hit.after.startswith("."))
            return bool(is_inner or is_first) and (hit.file.is_test or hit.before.endswith("."))

        hits = self._spellings.hits(_module_name(path, runtime)) if runtime.module_loaders else ()
        return {each.place for each in hits if each.file.runtime is runtime and names_it(each)}

    def _of_history(self) -> Iterator[Doubt]:
        commit = (self._view.commit or "")[:12]
        if self._changes.lacks_indexed_commit:
            reason = (
                f"the checkout lacks the graph's commit {commit}, so any test may have come to "
                "reach the change. Fetch that commit, or index this checkout"
            )
            yield everything("", reason)
        if unseen := self._changes.unseen:
            files = sorted({each.node.properties["file"] for each in unseen})
            more = f" and {len(files) - 1:,} more" * (len(files) > 1)
            reason = f"the graph, of commit {commit}, has not seen this version of {files[0]}{more}"
            yield Doubt("", reason, symbols=unseen)

    def _is_in_use(self, marker: str) -> bool:
        return any(hit.file.runtime for hit in self._spellings.hits(marker))

    @cached_property
    def _in_graph(self) -> set[str]:
        return set(self._files(*self._by_file))

    def _files(self, *starts: str) -> list[str]:
        return list(
            self._view.run("impact/files_under", starts=starts, with_tests=False)[0]["files"]
        )

    def _test_files(self, start: str) -> list[str]:
        if start not in self._suites:
            (row,) = self._view.run("impact/files_under", starts=[start], with_tests=True)
            self._suites[start] = sorted(row["files"])
        return self._suites[start]


def _why_loading(path: str, own: Sequence[Change], runtime: RuntimeModel) -> str | None:
    """Why all that loads a file may be affected, beyond the users of its changed symbols."""
    if runtime.testing.is_compiled:
        is_risky = any(map(_changes_declaration, own))
        return "a declaration changed, so code may no longer compile" if is_risky else None
    if any(e.node.label == "File" and e.spreads and e.change == "modified" for e in own):
        return "its top-level code changed"
    variables = (e for e in own if e.node.label == "Variable" and e.parent == path)
    if _SETTINGS.search(path) and any(e.node.properties["name"].isupper() for e in variables):
        return "a setting changed, which a library may read by its name"
    return None


def _changes_declaration(change: Change) -> bool:
    is_shape = change.detail == "signature" or change.node.label in ("Class", "Interface")
    is_case = "test" in change.node.properties.get("roles", ())
    return not is_case and (_is_gone(change) or (change.change == "modified" and is_shape))


def _module_name(path: str, runtime: RuntimeModel) -> str:
    """The last word of what an import of the file spells."""
    folder, name = posixpath.split(path)
    stem = posixpath.splitext(name)[0]
    is_package = name in runtime.package_files or stem == "index"
    return posixpath.basename(folder) or stem if is_package else stem


def _is_gone(change: Change) -> bool:
    return change.change in ("deleted", "renamed")


def _language(change: Change) -> str:
    return str(change.node.properties["language"])
