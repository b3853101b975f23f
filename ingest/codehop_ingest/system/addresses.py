"""Removes credentials from git remote URLs, so that they can be shown and stored."""

import re

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*::)?[a-z][a-z0-9+.-]*://", re.IGNORECASE)


def without_login(address: str) -> str:
    """The address as it may be shown or stored: with no user, password, query or fragment.

    A password may hold any character unescaped, so everything up to the last `@` goes.
    """
    scheme = _SCHEME.match(address)
    if scheme is None and not is_scp_like(address):
        return address
    start = scheme.group() if scheme else ""
    if start.lower() == "file://":
        return address
    rest = address[len(start) :]
    # An `@` may lie in a query, as a `?` may lie in a password. Then no part is known to be safe.
    if re.search(r"[?#].*@", rest, re.DOTALL):
        return start + "(hidden)"
    return start + re.split(r"[?#]", rest.rpartition("@")[2])[0]


def is_scp_like(address: str) -> bool:
    """Whether git reads it as `[user@]host:path`. One letter before the colon is a drive."""
    return _SCHEME.match(address) is None and re.match(r"[^/\\]{2,}:", address) is not None
