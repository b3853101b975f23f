"""Parses and checks a git remote URL, and separates the credentials from it."""

import base64
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from codehop_ingest.system.addresses import is_scp_like, without_login
from codehop_queries.errors import RequestError

PROTOCOLS = ("file", "git", "http", "https", "ssh")

_URL = re.compile(r"(?P<scheme>[a-z][a-z0-9+.-]*)://(?:(?P<login>.*)@)?(?P<rest>[^@]*)", re.I)
_HOST = re.compile(r"(\w[\w.-]*|\[[0-9a-f:.]+\])(:[0-9]{1,5})?(?=/|$)", re.I)
_VARIABLE = re.compile(r"(\$\{\w+\})")
_ESCAPE = "In a login, write / ? # and @ as %2F %3F %23 and %40, or use ${VARIABLE}."


@dataclass(frozen=True)
class Login:
    """A token may stand where the user does, so both parts are secret."""

    user: str = field(repr=False)
    password: str | None = field(repr=False)

    def scrub(self, text: str) -> str:
        """The text without this login, which a server may have echoed."""
        basic = base64.b64encode(os.fsencode(f"{self.user}:{self.password or ''}")).decode()
        secret = self.password or self.user
        for form in (basic, secret, quote(os.fsencode(secret), safe="")):
            text = text.replace(form, "***") if form else text
        return text


@dataclass(frozen=True)
class Remote:
    """`url` is what git is given. It has no login, but for the user's name under ssh."""

    url: str
    written_login: str | None = field(default=None, repr=False)

    @property
    def shown(self) -> str:
        return without_login(self.url)

    @property
    def name(self) -> str:
        """The project's name when none is given."""
        return re.split(r"[/\\:]", self.url.rstrip("/").removesuffix(".git").rstrip("/"))[-1]

    @property
    def site(self) -> str:
        """The scheme, host and port: all that may be told the login."""
        return "/".join(self.url.split("/")[:3])

    def login(self) -> Login | None:
        """The login, with each `${VARIABLE}` read from the environment."""
        if not self.written_login:
            return None
        user, colon, password = self.written_login.partition(":")
        return Login(_expanded(user), _expanded(password) if colon else None)


def is_address(text: str) -> bool:
    """Whether git would take it for something other than a path."""
    return "://" in text or ("@" in text and is_scp_like(text))


def remote_at(url: str, base: Path) -> Remote:
    """Split a URL. A path is taken from `base`. No message repeats it, as it may hold a secret."""
    if re.match(r"[\w+.-]*::", url):
        raise RequestError(f"Its url names a helper program. Use {_protocols()}, or a path.")
    if found := _URL.fullmatch(url):
        return _from_url(found["scheme"].lower(), found["login"], found["rest"], url)
    if "://" in url or re.match(r"[^/]*:.*@", url) or re.match(r"(https?|ssh|git):", url, re.I):
        raise RequestError("Its url should read like https://HOST/PATH or USER@HOST:PATH.")
    if is_scp_like(url):
        if not re.match(r"(\w[\w.+-]*@)?(\w[\w.-]*|\[[^]-][^]]*\]):[^-]", url):
            raise RequestError("Its url should read like USER@HOST:PATH.")
        return Remote(url)
    return Remote(os.path.abspath(base / os.path.expanduser(url)))


def _from_url(scheme: str, login: str | None, rest: str, url: str) -> Remote:
    if scheme not in PROTOCOLS:
        raise RequestError(f"Its url has a scheme that is not fetched. Use {_protocols()}.")
    if scheme == "file":
        if not url[len("file://") :].startswith("/"):
            raise RequestError("Its url should read like file:///PATH.")
        return Remote(scheme + url[len(scheme) :])
    if re.search(r"[/?#]", login or ""):
        raise RequestError(f"It is unclear where the login in its url ends. {_ESCAPE}")
    if re.search(r"[?#]", rest):
        raise RequestError(
            "Its url has a query or a fragment. A token goes before the host, as in "
            "https://USER:TOKEN@HOST/PATH, and a branch in the key branch."
        )
    if "${" in rest or not _HOST.match(rest):
        raise RequestError("Its url has no valid host, or a ${VARIABLE} outside its login.")
    if scheme in ("http", "https") or not login:
        return Remote(f"{scheme}://{rest}", login)
    if scheme == "git" or not re.fullmatch(r"\w[\w.+-]*", login):
        raise RequestError("Only an http or https url can hold a password. For ssh, use a key.")
    return Remote(f"{scheme}://{login}@{rest}")


def _expanded(written: str) -> str:
    pieces = _VARIABLE.split(written)
    text = "".join(_value(piece) if n % 2 else unquote(piece) for n, piece in enumerate(pieces))
    if re.search(r"[\0\r\n]", text):
        raise RequestError("The login in its url holds a line break, which git cannot send.")
    return text


def _value(variable: str) -> str:
    """A secret that was made from a file often ends in a line break."""
    if not (value := os.environ.get(variable[2:-1], "").strip()):
        raise RequestError(f"Its url uses {variable}, which is not set in the environment.")
    return value


def _protocols() -> str:
    return ", ".join(f"{protocol}://" for protocol in PROTOCOLS)
