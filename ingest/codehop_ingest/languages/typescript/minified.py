"""Tells a minifier's output from source that people wrote."""

import re

from codehop_ingest.languages.registry import JAVASCRIPT

_MINIFIED_NAME = re.compile(r"[.-]min\.[cm]?js$", re.IGNORECASE)
_LONG_LINE = 500
_BYTES_PER_DENSE_SPOT = 200
# Punctuation that a formatter, or a person, would have put a space or a line end into.
_DENSE_SPOTS = re.compile(rb"\)\{\S|;[a-z}]|=>\S|&&\S")


def is_minified(path: str, source: bytes) -> bool:
    """Whether most of a file is long lines of dense code. Long lines of data do not count."""
    if _MINIFIED_NAME.search(path):
        return True
    if not path.lower().endswith(JAVASCRIPT):
        return False
    long_lines = b"\n".join([line for line in source.split(b"\n") if len(line) > _LONG_LINE])
    if len(long_lines) * 2 <= len(source):
        return False
    return len(_DENSE_SPOTS.findall(long_lines)) * _BYTES_PER_DENSE_SPOT > len(long_lines)
