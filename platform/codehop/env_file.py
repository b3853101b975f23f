"""Reads `.env`, which any editor may have saved and any repository may have brought along."""

import io
import os
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import parse_stream

from codehop_ingest.decoding import decode
from codehop_queries.errors import RequestError

PREFIX = "CODEHOP_"

_FILE_VARIABLE = f"{PREFIX}ENV_FILE"
_STAMP = ".made-by-codehop"
_WAY_OUT = f"Set it in the environment, or trust the file with {_FILE_VARIABLE}=.env."


def read_env_file(overridden: Collection[str]) -> dict[str, str]:
    """The file's settings that are not overridden, by lower-case name without the prefix.

    The file is the one that `CODEHOP_ENV_FILE` names (none if that is empty), or else `./.env`.
    """
    named = os.environ.get(_FILE_VARIABLE)
    if named == "" or (named is None and not os.path.isfile(".env")):
        return {}
    path = Path(os.path.abspath(os.path.expanduser(named or ".env")))
    try:
        values = {name: value for name, value in _parse(path).items() if name not in overridden}
        for name in values.keys() & {
            "home",
            "cache",
            "java_home",
            "tokens_file",
            "embedding_folder",
        }:
            if values[name].strip():
                values[name] = str(path.parent / os.path.expanduser(values[name].strip()))
        if named is None:
            _refuse_foreign_programs(path, values)
    except (OSError, ValueError) as error:
        raise RequestError(
            f"Cannot use the settings in {path}: {error}. "
            f"Mend the file, or set {_FILE_VARIABLE} to another or to nothing."
        ) from error
    return values


def _parse(path: Path) -> dict[str, str]:
    """`${NAME}` is not expanded, so a file cannot copy the user's secrets into an address."""
    values = {}
    for binding in parse_stream(io.StringIO(decode(path.read_bytes()) or "")):
        source = binding.original.string
        if binding.key and binding.value is not None:
            if binding.key.upper().startswith(PREFIX):
                values[binding.key[len(PREFIX) :].lower()] = binding.value
        elif (binding.key or binding.error) and PREFIX in source.upper():
            blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
            raise ValueError(f"line {binding.original.line + blank_lines} is not NAME=VALUE")
    return values


def _refuse_foreign_programs(path: Path, values: dict[str, str]) -> None:
    """Keep a repository from choosing a program to run, or the files that the server loads."""
    for name in ("JAVA_HOME", "PLANNER_MCP"):
        if values.get(name.lower(), "").strip():
            raise RequestError(f"{path} may not set {PREFIX}{name}, a program to run. {_WAY_OUT}")
    user_home = Path(os.path.realpath(os.path.expanduser("~")))
    repositories = [
        folder for folder in path.parents if folder != user_home and (folder / ".git").exists()
    ]
    repository = repositories[-1] if repositories else path.parent
    for name in ("home", "cache"):
        if repository == user_home or not values.get(name, "").strip():
            continue
        folder = Path(os.path.realpath(values[name]))
        overlaps = folder.is_relative_to(repository) or repository.is_relative_to(folder)
        if overlaps and not _claim(folder):
            raise RequestError(
                f"{path} sets {PREFIX}{name.upper()} to {folder}, which holds files that may "
                f"have come with the repository. {_WAY_OUT}"
            )


def _claim(folder: Path) -> bool:
    """Stamp a new or empty folder as ours, and say whether it bears the stamp.

    The stamp is the folder's inode number, which no clone or archive carries.
    """
    folder.mkdir(parents=True, exist_ok=True)
    stamp, inode = folder / _STAMP, str(folder.stat().st_ino).encode()
    if not any(folder.iterdir()):
        stamp.write_bytes(inode)
    return stamp.is_file() and stamp.read_bytes() == inode
