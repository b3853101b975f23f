"""Matches paths against `.gitignore` and `.codehopignore` files, nested to any depth."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from codehop_ingest.system.decoding import decode, printable
from codehop_queries.errors import CodehopError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_END = "\0"
_TRAILING_SPACE = re.compile(r"(?<!\\) +$")


class IgnoreFiles:
    """The rules of every file called `name` at or below a root, each read when first needed."""

    def __init__(self, root: Path, name: str) -> None:
        self._top = os.path.join(root, "")
        self._name = name
        self._rules: dict[str, list[tuple[str, IgnoreRules]]] = {}

    def ignores(self, path: str) -> bool:
        """Whether the rules name this very path. A folder's path ends in `/`."""
        for folder, rules in self._rules_in(path.removesuffix("/").rpartition("/")[0]):
            verdict = rules.verdict(path[len(folder) :].lstrip("/"))
            if verdict is not None:
                return verdict
        return False

    def _rules_in(self, folder: str) -> list[tuple[str, IgnoreRules]]:
        """The rules that hold in a folder, the nearest first."""
        if folder not in self._rules:
            inherited = self._rules_in(folder.rpartition("/")[0]) if folder else []
            file = f"{self._top}{folder}/{self._name}"
            own = self._read(Path(file)) if os.path.lexists(file) else None
            self._rules[folder] = [(folder, own), *inherited] if own else inherited
        return self._rules[folder]

    @staticmethod
    def _read(file: Path) -> IgnoreRules | None:
        try:
            if not file.is_file() or file.is_symlink():  # like git, follow no link to rules
                return None
        except PermissionError:
            return None  # the folder itself is closed, so nothing in it will be read
        try:
            if (text := decode(file.read_bytes())) is not None:
                return IgnoreRules(text)
            cause = "it is not text"
        except OSError as error:
            cause = str(error.strerror)
        raise CodehopError(
            f"Cannot read {printable(str(file))} ({cause}), so what to leave out is unknown. "
            "Make it readable, or remove it."
        )


class IgnoreRules:
    """The lines of one ignore file, or a list of patterns in the same syntax.

    pathspec lets a pattern match whatever lies below a match, whereas git judges each folder by
    itself, and `!folder` brings back no file. So a mark ends each pattern and each path.
    """

    def __init__(self, text: str) -> None:
        lines = [_TRAILING_SPACE.sub("", line) for line in text.split("\n")]
        self._for_files = self._compile(line for line in lines if not line.endswith("/"))
        self._for_folders = self._compile(line.removesuffix("/") for line in lines)

    def verdict(self, path: str) -> bool | None:
        """True if the path is ignored, False if it is brought back, None if no line names it."""
        patterns = self._for_folders if path.endswith("/") else self._for_files
        # pathspec's wildcards stop at a newline, and git's do not.
        return patterns.check_file(path.removesuffix("/").replace("\n", "\1") + _END).include

    @staticmethod
    def _compile(lines: Iterable[str]) -> GitIgnoreSpec:
        from pathspec import GitIgnoreSpec

        marked = (re.sub(r"/\*\*$", "/**/*", line) + _END for line in lines)
        return GitIgnoreSpec.from_lines(filter(_is_pattern, marked))


def _is_pattern(line: str) -> bool:
    """git lets a malformed line match nothing, where pathspec would refuse the whole file."""
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
