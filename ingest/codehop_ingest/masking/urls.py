"""Masks secrets in the URLs of routes and requests, which may be built from several constants."""

import hashlib
from collections.abc import Iterable

from codehop_ingest.facts import FileFacts
from codehop_ingest.masking.values import MASK, is_distinctive

_LONG = 16


def distinctive_secrets(facts: FileFacts) -> list[str]:
    """Those that would not be in a URL by chance, as `admin` might."""
    texts = {secret.text for secret in facts.secrets}
    return sorted(text for text in texts if len(text) >= _LONG or is_distinctive(text))


def masked_url(url: str, secrets: Iterable[str]) -> str:
    """A URL or a path without some secrets.

    Each leaves a tag, so that a request still meets its own route and no other. The tag is too
    short to confirm a guess.
    """
    for secret in secrets:
        if secret in url:
            url = url.replace(secret, f"{MASK}-{hashlib.sha256(secret.encode()).hexdigest()[:3]}")
    return url
