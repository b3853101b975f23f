"""Checks who sent a webhook, and reads what it says was pushed, in GitHub's and GitLab's forms.

A payload only chooses among the config's repositories. No address or ref in it reaches git.
"""

import base64
import binascii
import hmac
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qs

from codehop.sync.config import Repository
from codehop_queries.db.origins import place_of

PROOFS = ("x-hub-signature-256", "x-gitlab-token", "webhook-signature")
"""The headers by which a sender may show that it knows a secret."""

_SIGNING_PREFIX = "whsec_"
_ADDRESSES = (
    *("clone_url", "ssh_url", "html_url", "git_url", "url"),
    *("git_http_url", "git_ssh_url", "web_url"),
)
_PATHS = ("full_name", "path_with_namespace")


@dataclass(frozen=True)
class Push:
    """`places` are the repository's addresses, and `paths` its names, such as `team/shop`."""

    places: frozenset[str]
    paths: frozenset[str]
    ref: str
    default_branch: str | None

    def concerns(self, repository: Repository) -> bool:
        """The path alone will do, since a worker may know the host by an alias or a mirror."""
        place = repository.remote and place_of(repository.remote.url)
        if not place:
            return False
        is_named = any(place.lower().endswith(f"/{path}") for path in self.paths)
        if not (is_named or place in self.places):
            return False
        branch = self.default_branch if repository.branch in (None, "HEAD") else repository.branch
        return branch is None or self.ref in (branch, f"refs/heads/{branch}", f"refs/tags/{branch}")


def is_signed(secret: str, headers: Mapping[str, str], body: bytes) -> bool:
    """Whether the sender knows the secret. A replay passes, and only makes a worker look again."""
    return any(
        hmac.compare_digest(given.encode("latin-1"), expected)
        for given, expected in _proofs(secret, headers, body)
    )


def read_push(headers: Mapping[str, str], body: bytes) -> Push | None:
    """None for an event of another kind. Raises ValueError for a body that is no JSON object."""
    if body.startswith(b"payload="):  # GitHub's default is a form.
        body = parse_qs(body.decode(), keep_blank_values=True)["payload"][0].encode()
    try:
        payload = json.loads(body)
    except RecursionError:
        raise ValueError("It is nested too deeply.") from None
    if not isinstance(payload, dict):
        raise ValueError("It is not an object.")
    kind = headers.get("x-github-event") or payload.get("object_kind") or "push"
    if kind not in ("push", "tag_push") or not isinstance(payload.get("ref"), str):
        return None
    parts = [
        part for key in ("project", "repository") if isinstance(part := payload.get(key), dict)
    ]

    def texts(*keys: str) -> list[str]:
        values = (part.get(key) for part in parts for key in keys)
        return [value for value in values if value and isinstance(value, str)]

    return Push(
        places=frozenset(filter(None, map(place_of, texts(*_ADDRESSES)))),
        paths=frozenset(path.lower() for path in texts(*_PATHS)),
        ref=payload["ref"],
        default_branch=next(iter(texts("default_branch")), None),
    )


def _proofs(secret: str, headers: Mapping[str, str], body: bytes) -> Iterator[tuple[str, bytes]]:
    """What each header says, and what it should."""
    key = os.fsencode(secret)
    signature, token, signatures = (headers.get(name, "") for name in PROOFS)
    yield signature, b"sha256=" + hmac.digest(key, body, "sha256").hex().encode()
    yield token, key
    if secret.startswith(_SIGNING_PREFIX):  # GitLab's signing token, by Standard Webhooks.
        with suppress(binascii.Error):
            key = base64.b64decode(key[len(_SIGNING_PREFIX) :])
        start = f"{headers.get('webhook-id', '')}.{headers.get('webhook-timestamp', '')}."
        digest = hmac.digest(key, start.encode("latin-1") + body, "sha256")
        yield from ((each, b"v1," + base64.b64encode(digest)) for each in signatures.split())
