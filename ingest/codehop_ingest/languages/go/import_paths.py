"""Resolves a Go import path to a folder or an external module, by go.mod and go.work."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from posixpath import basename, dirname

from codehop_ingest.languages.go.manifests import GoManifest, read_manifests
from codehop_ingest.languages.paths import folders_above, nearest_folder, within

_VERSION = re.compile(r"[/.]v\d+$")
_HOSTS_WITH_OWNERS = ("github.com", "gitlab.com", "bitbucket.org", "golang.org")


class ImportPaths:
    def __init__(
        self, folders: Collection[str], imported: Collection[str], manifests: Mapping[str, str]
    ) -> None:
        self._folders = folders
        self._modules, self._workspaces = (
            read_manifests(manifests, name) for name in ("go.mod", "go.work")
        )
        if not self._modules and (root := _likely_root(folders, imported)):
            self._modules[""] = GoManifest(root)
        counts = Counter(each.module for each in self._modules.values())
        self._unique = {m.module: f for f, m in self._modules.items() if counts[m.module] == 1}
        self._roots_for = cache(self._module_roots)

    def folder_of(self, importer: str, path: str) -> str | None:
        """The folder that an import means, which may hold no package; None if external."""
        if path.startswith("."):
            return within(dirname(importer), path)
        home = nearest_folder(importer, self._modules)
        roots = self._roots_for(home, nearest_folder(importer, self._workspaces))
        modules = [each for each in _prefixes(path) if each in roots]
        inside = [within(roots[each], f".{path.removeprefix(each)}") for each in modules]
        for folder in (*inside, within(home or "", f"vendor/{path}")):
            if folder in self._folders:
                return folder
        # A required module may lie below one of the project's own, as `a/b/tools` below `a/b`.
        is_ours = inside and len(modules[0]) >= len(self._required(importer, path))
        return inside[0] if is_ours and not inside[0].startswith("..") else None

    def provider_of(self, importer: str, path: str) -> str:
        """The external module that holds a package. Each standard package counts as its own."""
        parts = path.split("/")
        guess = "/".join(parts[:3]) if parts[0] in _HOSTS_WITH_OWNERS else path
        return self._required(importer, path) or guess

    def _required(self, importer: str, path: str) -> str:
        home = nearest_folder(importer, self._modules)
        requires = self._modules[home].requires if home is not None else ()
        return next((each for each in _prefixes(path) if each in requires), "")

    def _module_roots(self, home: str | None, workspace: str | None) -> dict[str, str]:
        """The folder of each module as seen from one of them. Later sources win."""
        own = self._modules[home] if home is not None else GoManifest()
        work = self._workspaces[workspace] if workspace is not None else GoManifest()
        work = work if home in work.uses else GoManifest()
        members = [each for each in (*work.uses, home or "") if each in self._modules]
        used = {self._modules[each].module: each for each in members}
        return self._unique | own.replaced | work.replaced | used


def likely_names(path: str) -> list[str]:
    """What an external package may be called, the likeliest first: only its source would tell."""
    last = basename(_VERSION.sub("", path))
    pieces = [piece for piece in re.split(r"[-._]", last) if piece not in ("go", "golang")]
    plain = last.removeprefix("go").removesuffix("go")
    return [last, basename(path), "".join(pieces), last.replace("-", ""), *pieces[::-1], plain]


def _prefixes(path: str) -> Iterator[str]:
    """A path and those above it, longest first."""
    return filter(None, (path, *folders_above(path)))


def _likely_root(folders: Collection[str], imported: Collection[str]) -> str:
    """The import path of a project with no go.mod, going by the imports that name its folders."""
    votes = Counter(
        prefix
        for path in sorted(imported)
        for prefix in _prefixes(path)
        if path.removeprefix(f"{prefix}/") in folders and "." in prefix
    )
    # One match under a short prefix is chance, as with `github.com/pkg/errors` and `errors/`.
    likely = (root for root, count in votes.most_common() if count > 1 or root.count("/") > 1)
    return next(likely, "")
