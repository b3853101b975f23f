"""Reads `.env`, which any editor may have saved and any repository may have brought along.

A file that the user has not trusted may hold only the settings in `HARMLESS`.
"""

import hashlib
import io
import logging
import os
import re
import shlex
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import platformdirs
from dotenv.parser import parse_stream

from codehop_ingest.system.decoding import decode
from codehop_queries.errors import CodehopError, RequestError

PREFIX = "CODEHOP_"
HARMLESS = frozenset(
    {
        "dead_code_roots",
        "embed",
        "embedding_threads",
        "heap_size",
        "history_commits",
        "idle_timeout",
        "index_memory",
        "neo4j_password",
        "neo4j_user",
        "planner_timeout",
        "refresh_seconds",
        "start_timeout",
    }
)
"""The settings that cannot change what is run, read or contacted, or who sees the result.

An API key is not one: whoever owns the account can read what is sent under it.
"""

_FILE_VARIABLE = f"{PREFIX}ENV_FILE"
_PATHS = frozenset({"home", "cache", "java_home", "tokens_file", "embedding_folder"})
_OUR_NAME = re.compile(rf"(?<![\w./\\=-]){PREFIX}", re.IGNORECASE)


@dataclass(frozen=True)
class EnvFile:
    """One reading of a file. `values` are by lower-case name, without the prefix."""

    path: Path
    digest: str
    values: dict[str, str] = field(repr=False)

    @classmethod
    def read(cls, name: str | os.PathLike[str]) -> Self:
        path = located(name)
        try:
            raw = path.read_bytes()
            if (text := decode(raw)) is None:
                raise ValueError("it is not text")
            values = _parse(text)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise RequestError(
                f"Cannot use the settings in {path}: {cause}. "
                f"Fix the file, or set {_FILE_VARIABLE} to another or to nothing."
            ) from error
        for setting in values.keys() & _PATHS:
            if value := values[setting].strip():
                values[setting] = str(path.parent / os.path.expanduser(value))
        return cls(path, hashlib.sha256(raw).hexdigest(), values)

    def trust(self) -> None:
        """Trust this content at this path, in place of any that was trusted there before."""
        record = _record_of(self.path)
        try:
            record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            record.write_bytes(self._record)
        except OSError as error:
            raise CodehopError(
                f"Cannot write to {record.parent}: {error.strerror}. Make it writable, "
                f"or name the file in {_FILE_VARIABLE}, which trusts it too."
            ) from error

    @property
    def is_trusted(self) -> bool:
        record = _record_of(self.path)
        try:
            return os.path.isfile(record) and record.read_bytes() == self._record
        except OSError as error:
            raise CodehopError(f"Cannot read {record}: {error.strerror}. Delete it.") from error

    @property
    def _record(self) -> bytes:
        return os.fsencode(f"{self.digest}  {self.path}\n")


def read_env_file(settings: Collection[str], overridden: Collection[str]) -> dict[str, str]:
    """The file's values that are not overridden. Of all names, only `settings` have any effect.

    The file is the one that `CODEHOP_ENV_FILE` names (none if that is empty), or else `./.env`.
    """
    named = os.environ.get(_FILE_VARIABLE)
    if named == "" or (named is None and not _is_there(".env")):
        return {}
    file = EnvFile.read(named or ".env")
    values = {name: value for name, value in file.values.items() if name not in overridden}
    guarded = [n for n in values if n in settings and n not in HARMLESS and values[n].strip()]
    if guarded and named is None and not file.is_trusted:
        was_trusted = os.path.isfile(_record_of(file.path))
        raise RequestError(
            f"{file.path} {'has changed since it was' if was_trusted else 'is not'} trusted, so it "
            f"may not set {', '.join(PREFIX + name.upper() for name in guarded)}. A file that came "
            "with a repository could send your code and keys elsewhere, or run a program.\n"
            f"Read it. To use it as it is now, run: codehop trust {_for_shell(file.path)}\n"
            f"To go on without it, set {_FILE_VARIABLE} to nothing."
        )
    return values


def revoke(name: str | os.PathLike[str]) -> bool:
    """Stop trusting a file, which need not exist. False if no version of it was trusted."""
    record = _record_of(located(name))
    try:
        record.unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise CodehopError(f"Cannot delete {record}: {error.strerror}.") from error
    return True


def located(name: str | os.PathLike[str]) -> Path:
    """The path that trust goes by. A folder stands for its `.env`.

    A symlink to a trusted file is not that file, since its relative paths lead elsewhere.
    """
    path = Path(os.path.expanduser(name))
    path = path / ".env" if os.path.isdir(path) and path.name != ".env" else path
    return Path(os.path.realpath(path.parent), path.name)


def _is_there(name: str) -> bool:
    """An application's file may be closed to this user, which should not stop codehop."""
    if not os.path.isfile(name):
        return False
    if os.access(name, os.R_OK) or os.path.isfile(_record_of(located(name))):
        return True
    logging.getLogger(__name__).warning("%s cannot be read, so it sets nothing.", name)
    return False


def _record_of(path: Path) -> Path:
    """No setting says where this is, so no file can bring its own record."""
    name = hashlib.sha256(os.fsencode(path)).hexdigest()
    return platformdirs.user_config_path("codehop", False) / "trusted" / name


def _for_shell(path: Path) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


def _parse(text: str) -> dict[str, str]:
    """`${NAME}` is not expanded, so a file cannot copy the user's secrets into an address."""
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        source = binding.original.string
        if binding.key and binding.value is not None:
            if binding.key.upper().startswith(PREFIX):
                values[binding.key[len(PREFIX) :].lower()] = binding.value
        elif (binding.key or binding.error) and _OUR_NAME.search(source):
            blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
            raise ValueError(f"line {binding.original.line + blank_lines} is not NAME=VALUE")
    return values
