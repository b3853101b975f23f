"""Reads from `compile_commands.json` the folders in which each source's includes are sought."""

from __future__ import annotations

import json
import posixpath
import re
import shlex
from collections.abc import Collection, Iterator, Mapping

from codehop_ingest.languages.registry import COMPILE_COMMANDS

_FLAG = re.compile(r"-I|/I|-isystem|-iquote|-idirafter")


def search_paths(manifests: Mapping[str, str], files: Collection[str]) -> dict[str, list[str]]:
    """For each source that a database lists, those of its include folders that are the project's.

    A database that cannot be read says nothing, and the includes are then found by search.
    """
    paths: dict[str, list[str]] = {}
    for path, text in manifests.items():
        for entry in _entries(text) if posixpath.basename(path) == COMPILE_COMMANDS else ():
            directory = _joined(posixpath.dirname(path), str(entry.get("directory", "")))
            source = _joined(directory, str(entry.get("file", "")))
            if (root := _root_of(source, files)) is None:
                continue
            folders = (f"{_joined(directory, each)}/" for each in _folders(entry))
            own = [each.removeprefix(root).rstrip("/") for each in folders if each.startswith(root)]
            paths.setdefault(source.removeprefix(root), own)
    return paths


def _entries(text: str) -> list[dict[str, object]]:
    try:
        listed = json.loads(text)
    except (ValueError, RecursionError):
        return []
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _joined(folder: str, path: str) -> str:
    path = path.replace("\\", "/")
    return posixpath.normpath(path if path[1:2] == ":" else posixpath.join(folder, path))


def _root_of(source: str, files: Collection[str]) -> str | None:
    """Where the project lay for the build, which may have run on another machine."""
    starts = [0, *(place + 1 for place, letter in enumerate(source) if letter == "/")]
    return next((source[:start] for start in starts if source[start:] in files), None)


def _folders(entry: dict[str, object]) -> Iterator[str]:
    listed, command = entry.get("arguments"), str(entry.get("command", ""))
    words = [str(each) for each in listed] if isinstance(listed, list) else _words(command)
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if flag := _FLAG.match(word):
            yield word[flag.end() :] or following


def _words(command: str) -> list[str]:
    if '"' not in command and "'" not in command:
        return command.split()
    try:
        # Before a name, a backslash is Windows's separator, and no escape.
        return shlex.split(re.sub(r"\\(?=[\w.])", "/", command))
    except ValueError:
        return command.split()
