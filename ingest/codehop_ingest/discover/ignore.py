"""Ignore files in git's syntax, nested to any depth."""

import posixpath
import re
from pathlib import Path

from pathspec import GitIgnoreSpec

from codehop_ingest.decoding import decode, printable
from codehop_queries.errors import CodehopError


class IgnoreFiles:
    """The rules of every file called `name` at or below a root, each read when first needed."""

    def __init__(self, root: Path, name: str) -> None:
        self._root = root
        self._name = name
        self._rules: dict[str, list[tuple[str, GitIgnoreSpec]]] = {}

    def ignores(self, path: str) -> bool:
        """Whether the rules name this very path. A folder's path ends in `/`."""
        for folder, rules in self._rules_in(posixpath.dirname(path.removesuffix("/"))):
            # pathspec's wildcards stop at a newline, and git's do not.
            relative = path[len(folder) :].lstrip("/").replace("\n", "\0")
            verdict = rules.check_file(relative).include
            if verdict is not None:
                return verdict
        return False

    def _rules_in(self, folder: str) -> list[tuple[str, GitIgnoreSpec]]:
        """The rules that hold in a folder, the nearest first."""
        if folder not in self._rules:
            inherited = self._rules_in(posixpath.dirname(folder)) if folder else []
            own = self._read(self._root / folder / self._name)
            self._rules[folder] = [(folder, own), *inherited] if own else inherited
        return self._rules[folder]

    @staticmethod
    def _read(file: Path) -> GitIgnoreSpec | None:
        try:
            if not file.is_file() or file.is_symlink():  # like git, follow no link to rules
                return None
        except PermissionError:
            return None  # the folder itself is closed, so nothing in it will be read
        try:
            text = decode(file.read_bytes()) or ""
        except OSError as error:
            raise CodehopError(
                f"Cannot read {printable(str(file))} ({error.strerror}), so what to leave out is "
                "unknown. Make it readable, or remove it."
            ) from error
        # `folder/**` means what is in the folder, but pathspec lets it match the folder too.
        lines = (re.sub(r"/\*\*\s*$", "/**/*", line) for line in text.split("\n"))
        return GitIgnoreSpec.from_lines(filter(_is_pattern, lines))


def _is_pattern(line: str) -> bool:
    """git lets a malformed line match nothing, where pathspec would refuse the whole file."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
