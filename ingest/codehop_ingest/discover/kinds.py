"""Recognises source in languages that codehop does not read, and folders that tools generate."""

import os
from pathlib import Path

from codehop_ingest.languages import extension_of, is_read
from codehop_ingest.languages.registry import REGISTRY

_EXTENSIONS = {
    "Clojure": ".clj .cljs",
    "Cython": ".pyx .pxd",
    "Dart": ".dart",
    "Elixir": ".ex .exs",
    "Erlang": ".erl",
    "F#": ".fs",
    "Fortran": ".f90",
    "Groovy": ".groovy",
    "Haskell": ".hs",
    "Julia": ".jl",
    "Kotlin": ".kt .kts",
    "Lua": ".lua",
    "Objective-C": ".m .mm",
    "OCaml": ".ml",
    "Perl": ".pl .pm",
    "PHP": ".php",
    "R": ".r",
    "Ruby": ".rb",
    "Scala": ".scala",
    "Swift": ".swift",
    "Zig": ".zig",
}
_LANGUAGES = {
    extension: name for name, extensions in _EXTENSIONS.items() for extension in extensions.split()
}
_INSTALLED = {name for files in REGISTRY.values() for name in files.dependency_folders}
_MARKERS = {name: what for files in REGISTRY.values() for name, what in files.markers.items()}
_MARKERS["CACHEDIR.TAG"] = "cache folder"
_ENTRIES_TO_SEARCH = 2000


def is_source(path: str) -> bool:
    """Whether a file is code, in a language that is read or in another."""
    return is_read(path) or language_name(path) is not None


def language_name(path: str) -> str | None:
    """The language that a file's extension stands for, if it is one that is not read."""
    return _LANGUAGES.get(extension_of(path))


def why_not_own_code(folder: Path) -> str | None:
    """The reason, if a tool filled this folder."""
    for marker, reason in _MARKERS.items():
        if os.path.lexists(folder / marker):
            return reason
    if any(files.is_build_folder(folder) for files in REGISTRY.values()):
        return "build folder"
    if folder.name == ".ipynb_checkpoints":
        return "cache folder"
    return "installed dependencies" if folder.name in _INSTALLED else None


def may_hold_source(folder: Path) -> bool:
    """Whether a folder is worth reporting. A huge one is not searched to its end."""
    seen = 0
    for _, folders, files in os.walk(folder):
        seen += len(folders) + len(files)
        if seen > _ENTRIES_TO_SEARCH or any(map(is_source, files)):
            return True
    return False
