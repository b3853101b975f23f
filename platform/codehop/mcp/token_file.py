"""Adds tokens to their file, lists them and revokes them. Other lines stay as they are."""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TypedDict

from filelock import FileLock

from codehop.durations import seconds_in
from codehop.mcp import tokens
from codehop.mcp.tokens import Token, file_name, parse, read_lines, tokens_file
from codehop.settings import Settings
from codehop_ingest.system.files import replacing
from codehop_queries.errors import CodehopError, RequestError, did_you_mean
from codehop_queries.publishing.validation import check_project_name

# So that a scanner can tell a leaked one.
_PREFIX = "codehop_"
_SECRET_BYTES = 24


class TokenInfo(TypedDict):
    """`projects` is None for a token that sees them all, and `expires` for one that lasts."""

    name: str
    projects: list[str] | None
    expires: str | None
    expired: bool


class Added(TokenInfo):
    secret: str
    file: str


class Listed(TypedDict):
    """`warnings` names the entries that cannot be used."""

    tokens: list[TokenInfo]
    warnings: list[str]


def add_token(
    settings: Settings, name: str, projects: Sequence[str] = (), expires: str | None = None
) -> Added:
    """Make a token. Its secret is in the result, and nowhere else."""
    if not tokens.NAME.fullmatch(name):
        raise RequestError("A token's name has up to 64 letters, digits or ._@+- in it.")
    secret = _PREFIX + secrets.token_hex(_SECRET_BYTES)
    ends = None if expires is None else _expiry(expires)
    token = Token(name, tokens.digest_of(secret.encode()), _limit(projects), ends)
    with _editing(settings) as lines:
        if name in {each.name for each in parse(settings, lines).tokens}:
            raise RequestError(f"There is a token named {name!r}. Revoke it, or use another name.")
        lines.append(token.entry)
    return Added(**_info(token), secret=secret, file=str(tokens_file(settings)))


def list_tokens(settings: Settings) -> Listed:
    found, problems = parse(settings, read_lines(settings) or ())
    return Listed(tokens=[_info(token) for token in found], warnings=problems)


def revoke_token(settings: Settings, name: str) -> None:
    if name in {token.name for token in parse(settings, ()).tokens}:
        raise RequestError(f"{name!r} is in CODEHOP_TOKENS. Take it out, and restart the server.")
    with _editing(settings) as lines:
        kept = [line for line in lines if line.partition(":")[0].strip() != name]
        if kept == lines:
            names = [token.name for token in parse(settings, lines).tokens]
            # The name is not repeated, since the secret may have been given in its place.
            raise RequestError(
                f"{file_name(settings)} has no token of that name.{did_you_mean(name, names)} "
                "`codehop token list` names them."
            )
        lines[:] = kept


def _limit(projects: Sequence[str]) -> tuple[str, ...] | None:
    names = [name.strip() for listed in projects for name in listed.split(",")]
    for name in names:
        check_project_name(name)
        if ":" in name:
            raise RequestError("A token cannot be limited to a project with a colon in its name.")
    return tuple(dict.fromkeys(names)) or None


def _expiry(text: str) -> datetime:
    now = datetime.now(UTC)
    # A bare number might be meant as days, as seconds or as a date.
    seconds = seconds_in(text) if text.strip()[-1:].isalpha() else None
    try:
        expires = tokens.moment(text.strip()) if seconds is None else now + timedelta(0, seconds)
    except (ValueError, OverflowError):
        raise RequestError(
            "--expires takes a length of time, such as 90d or 12h, or a date, such as 2031-06-30."
        ) from None
    if expires <= now:
        raise RequestError("--expires must lie in the future.")
    return expires.replace(microsecond=0)


def _info(token: Token) -> TokenInfo:
    return TokenInfo(
        name=token.name,
        projects=list(token.projects) if token.projects else None,
        expires=token.expires.isoformat() if token.expires else None,
        expired=token.is_expired,
    )


@contextmanager
def _editing(settings: Settings) -> Iterator[list[str]]:
    """The file's lines, which replace it in one step, so that a server never reads half of one."""
    file = Path(os.path.realpath(tokens_file(settings)))
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{file}.lock"):
            lines = read_lines(settings) or []
            yield lines
            with replacing(file) as unfinished:
                unfinished.write_bytes("".join(f"{line}\n" for line in lines).encode())
                _copy_access(file, unfinished)
    except OSError as error:
        raise CodehopError(
            f"{file_name(settings)} cannot be written: {error.strerror}. "
            "The file is replaced, so its folder must be writable."
        ) from None


def _copy_access(old: Path, new: Path) -> None:
    """The server may run as another user than the one who edits its tokens."""
    with suppress(FileNotFoundError):
        before, after = old.stat(), new.stat()
        shutil.copymode(old, new)
        if (before.st_uid, before.st_gid) != (after.st_uid, after.st_gid):
            shutil.chown(new, before.st_uid, before.st_gid)
