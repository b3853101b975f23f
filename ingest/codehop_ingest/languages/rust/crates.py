"""Builds each Rust crate's module tree, from its root file and the `mod` declarations."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from posixpath import basename, dirname, join

from codehop_ingest.expressions import Imported
from codehop_ingest.facts import FileFacts
from codehop_ingest.languages.paths import folders_above, within
from codehop_ingest.languages.rust.manifests import Package, crate_name, read_packages
from codehop_ingest.languages.rust.specifiers import ModDeclaration, declaration_in

_FOLDER_FILES = ("mod.rs", "lib.rs", "main.rs")
_TARGET = re.compile(r"src/main\.rs|(?:src/(bin)|(example|test)s|(bench)es)/[^/]+(?:/main)?\.rs")
_TESTING = ("test", "bench")


@dataclass(eq=False)
class ModuleFile:
    """A file's place in its crate's module tree."""

    path: str
    package: Package | None
    words: tuple[str, ...]
    """Its path, from the name of its crate on."""
    kind: str
    """What its crate is: lib, bin, example, test, bench or build; "" for a file in no crate."""
    is_test: bool
    parent: ModuleFile | None = None
    depth: int = 1
    """How many modules lie between it and the file that declares it, itself included."""
    children: dict[str, ModuleFile] = field(default_factory=dict)
    declarers: list[ModuleFile] = field(default_factory=list)
    """Its parent, and the files of other crates that declare it too."""
    root: ModuleFile = field(init=False)

    def __post_init__(self) -> None:
        self.root = self.parent.root if self.parent else self

    def roots(self) -> list[ModuleFile]:
        """The root of its own crate, and those of the others that it is part of."""
        above = [self]
        for file in above:
            above += [each for each in dict.fromkeys(file.declarers) if each not in above]
        return list(dict.fromkeys(each.root for each in above))


class Crates:
    """A file that several crates declare is named after the first: a library before a program."""

    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self.packages = read_packages(manifests)
        self.files: dict[str, ModuleFile] = {}
        self.declared: dict[tuple[str, ModDeclaration], str] = {}
        """The file that each `mod name;` in each file means."""
        self._facts = {facts.path: facts for facts in files}
        roots = [(kind, path) for path in self._facts if (kind := self._kind_of_root(path))]
        for kind, path in sorted(roots, key=lambda root: (root[0] != "lib", root[0] in _TESTING)):
            # A file in tests/ is a crate of its own, unless another has declared it a module.
            if path not in self.files and not self._is_declared_by_sibling(path, kind):
                self._grow(path, kind)
        for path in sorted(self._facts, key=lambda p: (p.count("/"), basename(p) != "mod.rs")):
            if path not in self.files:
                self._grow(path, self._kind_of_root(path))

    def package_of(self, path: str) -> Package | None:
        return next((self.packages[f] for f in folders_above(path) if f in self.packages), None)

    def _kind_of_root(self, path: str) -> str:
        package = self.package_of(path)
        if package is None:
            return {"lib.rs": "lib", "main.rs": "bin"}.get(basename(path), "")
        if path == package.library:
            return "lib"
        found = _TARGET.fullmatch(path[len(package.folder) :].lstrip("/"))
        by_place = next(filter(None, found.groups()), "bin") if found else ""
        return package.targets.get(path, by_place)

    def _is_declared_by_sibling(self, path: str, kind: str) -> bool:
        if kind not in _TESTING:
            return False
        siblings = (join(dirname(path), name) for name in _FOLDER_FILES)
        name = basename(path).removesuffix(".rs")
        return any(
            each.name == name and not each.folder
            for sibling in siblings
            if sibling != path and sibling in self._facts
            for each in _declarations(self._facts[sibling])
        )

    def _grow(self, path: str, kind: str) -> None:
        package = self.package_of(path)
        root = ModuleFile(path, package, _root_words(path, kind, package), kind, kind in _TESTING)
        self.files[path] = root
        pending = deque([(root, bool(kind))])
        while pending:
            file, owns_folder = pending.popleft()
            # A module that both tests and non-test code declare is non-test code.
            for each in sorted(_declarations(self._facts[file.path]), key=lambda d: d.condition):
                target = self._file_of(file.path, owns_folder, each)
                if target is None:
                    continue
                self.declared[file.path, each] = target
                if target not in self.files:
                    words = (*filter(None, each.folder.split("/")), each.name)
                    is_test = file.is_test or bool(each.condition)
                    self.files[target] = ModuleFile(
                        target, package, file.words + words, kind, is_test, file, len(words)
                    )
                    pending.append((self.files[target], bool(each.path)))
                if self.files[target].parent:
                    self.files[target].declarers.append(file)
                file.children.setdefault(each.name, self.files[target])

    def _file_of(self, declarer: str, owns_folder: bool, declared: ModDeclaration) -> str | None:
        beside = dirname(declarer)
        is_owner = owns_folder or basename(declarer) == "mod.rs"
        folder = within(beside if is_owner else declarer.removesuffix(".rs"), declared.folder)
        if declared.path:
            candidates = [within(folder if declared.folder else beside, declared.path)]
        else:
            endings = (f"{declared.name}.rs", f"{declared.name}/mod.rs")
            candidates = [join(folder, ending) for ending in endings]
        return next((each for each in candidates if each in self._facts), None)


def _declarations(facts: FileFacts) -> Iterator[ModDeclaration]:
    for binding in facts.bindings:
        if type(binding.value) is Imported and (found := declaration_in(binding.value.specifier)):
            yield found


def _root_words(path: str, kind: str, package: Package | None) -> tuple[str, ...]:
    """A library and the main program go by their package's name, and other files by their path."""
    if package is not None and kind == "lib":
        return (package.crate,)
    below = path[len(package.folder) :].lstrip("/") if package else path
    words = [word for word in below.removesuffix(".rs").split("/") if word != "src"]
    if basename(path) in _FOLDER_FILES or (kind == "bin" and dirname(below) == "src"):
        words.pop()
    return (crate_name(package.name), *words) if package else (*words,) or ("crate",)
