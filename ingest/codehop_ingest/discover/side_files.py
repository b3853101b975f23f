"""Reads the text that is not parsed (markup, configuration, source with syntax errors).

A symbol that such a file names may be in use, though no edge leads to it.
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from codehop_ingest.discover import Discovery, FoundFile
from codehop_ingest.discover.kinds import is_source
from codehop_ingest.languages.registry import REGISTRY
from codehop_ingest.system.decoding import decode

_MOST_BYTES = 100 * 2**20
"""The size above which GitHub refuses a file."""
_PART = 2**20
_BETWEEN_WORDS = re.compile(r"[\s,;]")
_NAMES_NO_CODE = re.compile(
    r"\.(png|jpe?g|gif|ico|webp|pdf|woff2?|ttf|eot|otf|mp[34]|zip|gz|bz2|xz|so"
    r"|pot?|mo|css|scss|less|map|lock|log|patch|diff)$|-lock\.(json|yaml)$",
    re.IGNORECASE,
)
_ARTIFACTS = tuple(each for files in REGISTRY.values() for each in files.artifacts)
_SVG_CODE = re.compile(
    r"<script.*?</script>|\son[a-z]+=(?:\"[^\"]*|'[^']*)|\{[{%][^\n}]*", re.DOTALL
)


class SideFile(NamedTuple):
    """A file's text, or one part of a long text."""

    path: str
    text: str
    is_source: bool
    dialect: str = ""
    """That of a template whose tags have all been read."""


def side_file_parts(found: Discovery, file: FoundFile, dialect: str) -> Iterator[SideFile]:
    text = side_text(found, file) if may_name_code(file.path) else ""
    if file.path.lower().endswith(".svg"):
        text = " ".join(_SVG_CODE.findall(text))
    return (SideFile(file.path, part, is_source(file.path), dialect) for part in _parts(text))


def side_text(found: Discovery, file: FoundFile) -> str:
    """Empty for a file that is binary, huge or unreadable."""
    try:
        return decode(found.reader.read(file.location, _MOST_BYTES)) or ""
    except OSError:
        return ""  # If it is a source, it is already listed as skipped.


def side_file_digests(found: Discovery, but: Container[str]) -> dict[str, str]:
    """A digest of each file that may name code, by path, `but` for some."""
    return {
        file.path: found.reader.digest(file.location, _MOST_BYTES)
        for file in found.listed
        if file.path not in but and may_name_code(file.path)
    }


def may_name_code(path: str) -> bool:
    """False for pictures, logs and the like, which are never read."""
    return not (_NAMES_NO_CODE.search(path) or path.lower().endswith(_ARTIFACTS))


def _parts(text: str) -> Iterator[str]:
    """Pieces that cut no word, so that a large file's words are never all in memory at once."""
    start = 0
    while start < len(text):
        cut = _BETWEEN_WORDS.search(text, start + _PART)
        end = cut.start() if cut else len(text)
        yield text[start:end]
        start = end
