"""Named bearer tokens. Only their digests are kept, and no message repeats a part of an entry."""

import hashlib
import hmac
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from codehop.settings import Settings
from codehop_ingest.system.decoding import decode
from codehop_queries.errors import RequestError

_NAME = re.compile(r"[\w.@+-]{1,64}")
_LEAST_SECRET = 16
_SECRET = re.compile(rf"[A-Za-z0-9._~+/=-]{{{_LEAST_SECRET},}}")
_FORM = "NAME:SECRET, or NAME:SECRET:PROJECT,PROJECT to limit it"


@dataclass(frozen=True)
class Token:
    """`projects` is None for a token that sees them all."""

    name: str
    digest: bytes = field(repr=False)
    projects: tuple[str, ...] | None


def load_tokens(settings: Settings) -> list[Token]:
    """The tokens in the settings. A source that is set must hold at least one."""
    if settings.tokens and settings.tokens_file:
        raise RequestError("Set CODEHOP_TOKENS or CODEHOP_TOKENS_FILE, not both.")
    if settings.tokens:
        return _parse(re.split(r"[;\n]", settings.tokens.get_secret_value()), "CODEHOP_TOKENS")
    if settings.tokens_file is None:
        return []
    try:
        with open(os.path.expanduser(settings.tokens_file), "rb") as stream:
            text = decode(stream.read())
    except OSError as error:
        # The path is not repeated: a token may have been put in the wrong variable.
        raise RequestError(f"CODEHOP_TOKENS_FILE cannot be read: {error.strerror}.") from None
    if text is None:
        raise RequestError("CODEHOP_TOKENS_FILE is not a text file.")
    return _parse(text.split("\n"), "CODEHOP_TOKENS_FILE")


def find_token(tokens: Sequence[Token], secret: bytes) -> Token | None:
    """The token with this secret. The time taken says nothing of any secret."""
    digest = hashlib.sha256(secret).digest()
    matches = [token for token in tokens if hmac.compare_digest(token.digest, digest)]
    return matches[0] if matches else None


def _parse(entries: Sequence[str], source: str) -> list[Token]:
    tokens: list[Token] = []
    for number, entry in enumerate(map(str.strip, entries), 1):
        if not entry or entry.startswith("#"):
            continue
        try:
            tokens.append(_token(entry, tokens))
        except ValueError as error:
            raise RequestError(f"Entry {number} of {source} {error}. Write {_FORM}.") from None
    if not tokens:
        raise RequestError(f"{source} holds no token. Write {_FORM}, or unset it.")
    return tokens


def _token(entry: str, earlier: Sequence[Token]) -> Token:
    name, *rest = (part.strip() for part in entry.split(":", 2))
    if not rest or not _NAME.fullmatch(name):
        raise ValueError("does not start with a name and a colon")
    if not _SECRET.fullmatch(rest[0]):
        raise ValueError(f"needs a secret of {_LEAST_SECRET} or more letters, digits or ._~+/=-")
    projects = tuple(map(str.strip, rest[1].split(","))) if len(rest) > 1 else None
    if projects is not None and not all(projects):
        raise ValueError("has an empty project name")
    if projects is not None and ":" in rest[1]:
        # Most likely two entries ran together, which would make a secret a project's name.
        raise ValueError("has a colon among its projects")
    token = Token(name, hashlib.sha256(rest[0].encode()).digest(), projects)
    if any(token.name == other.name or token.digest == other.digest for other in earlier):
        raise ValueError("repeats an earlier name or secret")
    return token
