"""Named bearer tokens. Only their digests are kept, and no message repeats a part of an entry."""

import hashlib
import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from codehop.settings import Settings
from codehop_ingest.system.decoding import decode
from codehop_queries.errors import RequestError

NAME = re.compile(r"[\w.@+-]{1,64}")

_LEAST_SECRET = 16
_SECRET = re.compile(rf"[A-Za-z0-9._~+/=-]{{{_LEAST_SECRET},}}")
# No secret holds a space, so no release can take a digest for one.
_DIGEST = re.compile(r"sha256 +([0-9a-f]{64})(?: +until +(\S+))?")
_FORM = "NAME:SECRET, or NAME:SECRET:PROJECT,PROJECT to limit it"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Token:
    """`projects` is None for a token that sees them all, and `expires` for one that lasts."""

    name: str
    digest: bytes = field(repr=False)
    projects: tuple[str, ...] | None
    expires: datetime | None = None

    @property
    def is_expired(self) -> bool:
        return self.expires is not None and self.expires <= datetime.now(UTC)

    @property
    def entry(self) -> str:
        """Its line in a file."""
        until = f" until {self.expires:%Y%m%dT%H%M%SZ}" if self.expires else ""
        limit = f":{','.join(self.projects)}" if self.projects else ""
        return f"{self.name}:sha256 {self.digest.hex()}{until}{limit}"


class Parsed(NamedTuple):
    """The tokens that can be used, and a sentence on each entry that cannot."""

    tokens: list[Token]
    problems: list[str]


class Keyring:
    """The tokens in force. The file is read at each request, so that a change holds at once."""

    def __init__(self, settings: Settings) -> None:
        """A mistake is refused here. Later it costs only its own entry."""
        self._settings = settings
        self._lines = read_lines(settings)
        if self._lines is None and settings.tokens_file:
            raise RequestError(
                "CODEHOP_TOKENS_FILE cannot be read: there is no such file. "
                "`codehop token add NAME` makes it."
            )
        tokens, problems = parse(settings, self._lines or ())
        if problems:
            raise RequestError(problems[0])
        self.is_required = settings.tokens is not None or self._lines is not None
        """Whether callers need a token. It never turns false, or a revocation could let all in."""
        if self.is_required and not tokens:
            source = "CODEHOP_TOKENS" if settings.tokens else file_name(settings)
            raise RequestError(f"{source} holds no token. Run `codehop token add NAME`.")
        self._tokens = {token.digest: token for token in tokens}

    def refresh(self) -> None:
        """While the file is gone or unreadable, none of its tokens holds."""
        try:
            lines, problems = read_lines(self._settings), []
        except RequestError as error:
            lines, problems = [], [str(error)]
        if lines == self._lines:
            return
        parsed = parse(self._settings, lines or ())
        for problem in problems + parsed.problems:
            _log.warning("%s", problem)
        self._lines, self.is_required = lines, True
        self._tokens = {token.digest: token for token in parsed.tokens}

    def find(self, secret: bytes) -> Token | None:
        """The token with this secret, expired or not. Only digests are compared, so the time taken
        says nothing of any secret."""
        return self._tokens.get(digest_of(secret))


def digest_of(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()


def tokens_file(settings: Settings) -> Path:
    return Path(os.path.expanduser(settings.tokens_file or settings.home / "tokens"))


def file_name(settings: Settings) -> str:
    """A given path is not repeated: a token may have been put in the wrong variable."""
    return "CODEHOP_TOKENS_FILE" if settings.tokens_file else str(tokens_file(settings))


def read_lines(settings: Settings) -> list[str] | None:
    """The lines of the file, or None if there is no file."""
    try:
        text = decode(tokens_file(settings).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise RequestError(f"{file_name(settings)} cannot be read: {error.strerror}.") from None
    if text is None:
        raise RequestError(f"{file_name(settings)} is not a text file.")
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def parse(settings: Settings, lines: Iterable[str]) -> Parsed:
    """The entries of CODEHOP_TOKENS, and then those among the file's lines."""
    listed = re.split(r"[;\n]", settings.tokens.get_secret_value()) if settings.tokens else []
    parsed = Parsed([], [])
    taken: set[str | bytes] = set()
    for place, entry in (
        *_entries(listed, "CODEHOP_TOKENS"),
        *_entries(lines, file_name(settings)),
    ):
        try:
            token = _token(entry)
        except ValueError as error:
            parsed.problems.append(f"{place} {error}. Write {_FORM}.")
            continue
        if token.name in taken or token.digest in taken:
            parsed.problems.append(f"{place} repeats an earlier name or secret.")
        else:
            parsed.tokens.append(token)
            taken |= {token.name, token.digest}
    return parsed


def moment(text: str) -> datetime:
    """A date or a time in ISO 8601, which is in UTC unless it says otherwise."""
    given = datetime.fromisoformat(text)
    return given.astimezone(UTC) if given.tzinfo else given.replace(tzinfo=UTC)


def _entries(lines: Iterable[str], source: str) -> Iterator[tuple[str, str]]:
    for number, entry in enumerate(map(str.strip, lines), 1):
        if entry and not entry.startswith("#"):
            yield f"Entry {number} of {source}", entry


def _token(entry: str) -> Token:
    name, *rest = (part.strip() for part in entry.split(":", 2))
    if not rest or not NAME.fullmatch(name):
        raise ValueError("does not start with a name and a colon")
    stored = _DIGEST.fullmatch(rest[0])
    if not (stored or _SECRET.fullmatch(rest[0])):
        raise ValueError(f"needs a secret of {_LEAST_SECRET} or more letters, digits or ._~+/=-")
    projects = tuple(map(str.strip, rest[1].split(","))) if len(rest) > 1 else None
    if projects is not None and not all(projects):
        raise ValueError("has an empty project name")
    if projects is not None and ":" in rest[1]:
        # Most likely two entries ran together, which would make a secret a project's name.
        raise ValueError("has a colon among its projects")
    if not stored:
        return Token(name, digest_of(rest[0].encode()), projects)
    try:
        expires = moment(stored[2]) if stored[2] else None
    except (ValueError, OverflowError):
        raise ValueError("has an expiry that is no date") from None
    return Token(name, bytes.fromhex(stored[1]), projects, expires)
