"""Reads the TOML file that lists a team's repositories, however an editor saved it."""

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codehop.sync.remote import Remote, is_address, remote_at
from codehop_ingest.system.addresses import without_login
from codehop_ingest.system.decoding import decode, printable
from codehop_queries.errors import RequestError, did_you_mean
from codehop_queries.model.views import base_named_in
from codehop_queries.publishing.validation import check_project_name

MAX_CONFIG_BYTES = 5_000_000

_TABLE = "repository"
_KEYS = ("name", "url", "path", "branch", "exclude")
# Text pasted from a web page or a word processor brings these.
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]")
_NOT_IN_A_BRANCH = re.compile(r"[ ~^:?*\[\\]|\.\.|@\{")


@dataclass(frozen=True)
class Repository:
    """One table. It has either a `remote` to clone, or a `folder` to index where it lies."""

    name: str
    remote: Remote | None
    folder: Path | None
    branch: str | None
    exclude: tuple[str, ...]

    @property
    def source(self) -> str:
        """Where it comes from, with no login."""
        return printable(self.remote.shown if self.remote else str(self.folder))


def read_config(path: str | os.PathLike[str]) -> list[Repository]:
    """The repositories in the file's order. Any mistake in it is a RequestError."""
    file = Path(os.path.abspath(os.path.expanduser(path)))
    try:
        tables = list(_tables(_parse(_text_of(file))))
        if not tables:
            raise RequestError("It lists nothing. Add a [[repository]] table with a url or a path.")
        repositories: dict[str, Repository] = {}
        for number, table in enumerate(tables, 1):
            try:
                repository = _repository(table, file.parent)
                if repositories.setdefault(repository.name, repository) is not repository:
                    raise RequestError(f"An earlier one is also named {repository.name!r}.")
            except RequestError as error:
                raise RequestError(f"[[repository]] number {number}: {error}") from None
    except RequestError as error:
        raise RequestError(f"Cannot use {printable(str(file))}. {error}") from None
    return list(repositories.values())


def _text_of(file: Path) -> str:
    try:
        with open(file, "rb") as stream:
            raw = stream.read(MAX_CONFIG_BYTES + 1)
    except OSError as error:
        raise RequestError(f"{error.strerror}. Give the path of a TOML file.") from None
    if len(raw) > MAX_CONFIG_BYTES:
        raise RequestError(f"It is over {MAX_CONFIG_BYTES:,} bytes. Split it.")
    if (text := decode(raw)) is None:
        raise RequestError("It is not text. Give the path of a TOML file.")
    return text


def _parse(text: str) -> dict[str, Any]:
    """No message quotes a line, because a line may hold a password."""
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_ODD_SPACES.sub(" ", text))
    except RecursionError:
        raise RequestError("Its brackets are nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else ""
        raise RequestError(f"It is not valid TOML: {error}. {_hint(line)}") from None


def _hint(line: str) -> str:
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return "Use straight quotes, not curly ones."
    if line.startswith("```"):
        return "Take out the code fence."
    if "\\" in line:
        return "Put a path with backslashes in single quotes."
    if line.strip().startswith("["):
        return "Each repository begins with [[repository]], in double brackets."
    return 'A line reads key = "value", and each repository begins with [[repository]].'


def _tables(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for key, value in document.items():
        tables = value if isinstance(value, list) else [value]
        if _folded(key) != _TABLE:
            raise RequestError(
                f"{without_login(key)!r} is not known at the top level."
                f"{did_you_mean(key, [_TABLE], cutoff=50)} "
                "The file holds only [[repository]] tables."
            )
        if not all(isinstance(table, dict) for table in tables):
            raise RequestError("Write each repository as a table that begins with [[repository]].")
        yield from tables


def _repository(table: dict[str, Any], base: Path) -> Repository:
    values = _by_known_key(table)
    name, url, path, branch = (_text(key, values.get(key, "")) for key in _KEYS[:4])
    if bool(url) == bool(path):
        raise RequestError("Give either url or path" + (", not both." if url else "."))
    if is_address(path):
        raise RequestError("Its path is an address. Give that as url.")
    if _NOT_IN_A_BRANCH.search(branch):
        raise RequestError(f"{without_login(branch)!r} cannot be the name of a branch.")
    folder = Path(os.path.abspath(base / os.path.expanduser(path)))
    # Another branch cannot be indexed in place without touching the user's checkout.
    in_place = bool(path) and not branch and not _is_bare(folder)
    remote = None if in_place else remote_at(url or str(folder), base)
    name = name or (folder.name if remote is None else remote.name)
    check_project_name(name)
    if base_named_in(name):
        raise RequestError(f"{name!r} reads as a view, NAME@OWNER/BRANCH. Give it another name.")
    listed = values.get("exclude", [])
    patterns = (_text("exclude", each) for each in (listed if type(listed) is list else [listed]))
    exclude = tuple(_pattern(each) for each in patterns if each)
    return Repository(name, remote, folder if in_place else None, branch or None, exclude)


def _by_known_key(table: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        if _folded(key) not in _KEYS:
            raise RequestError(
                f"{without_login(key)!r} is not a key.{did_you_mean(key, _KEYS, cutoff=50)} "
                f"The keys are {', '.join(_KEYS)}."
            )
        if _folded(key) in values:
            raise RequestError(f"It has {_folded(key)} twice.")
        values[_folded(key)] = value
    return values


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        wanted = "a list of patterns, each" if key == "exclude" else "text"
        raise RequestError(f"Its {key} must be {wanted} in quotes.")
    text = value.strip()
    if re.search(r"[\x00-\x1f\x7f]", text):
        raise RequestError(
            f"Its {key} holds a tab, a line break or the like. Between double quotes a backslash "
            "begins an escape, so put a path with backslashes in single quotes."
        )
    return text


def _pattern(text: str) -> str:
    """As `.gitignore` would need it. These two ways to write a path would match nothing there."""
    text = re.sub(r"\\(?=\w|$)|(?<=\w)\\(?=\*)", "/", text)
    return re.sub(r"^(!?)\./", r"\1/", text)


def _is_bare(folder: Path) -> bool:
    return os.path.isfile(folder / "HEAD") and os.path.isdir(folder / "objects")


def _folded(key: str) -> str:
    return key.strip().lower()
