"""Reads the files that gave no facts, or not all of them, and may still name a symbol."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from codehop_ingest.decoding import decode
from codehop_ingest.discover import Discovery, Found
from codehop_ingest.discover.kinds import is_source
from codehop_ingest.facts import FileFacts
from codehop_ingest.languages import is_manifest

_MOST_SOURCE_BYTES = 50_000_000
_MOST_OTHER_BYTES = 1_000_000
_NAMES_NO_CODE = re.compile(
    r"\.(png|jpe?g|gif|ico|webp|svg|pdf|woff2?|ttf|eot|otf|mp[34]|zip|gz|bz2|xz|jar|class|pyc|so"
    r"|pot?|mo|css|scss|less|map|lock|sum|csv|tsv|log|patch|diff)$|-lock\.(json|yaml)$",
    re.IGNORECASE,
)


class SideFile(NamedTuple):
    path: str
    text: str
    is_source: bool


def side_files(found: Discovery, facts: Sequence[FileFacts]) -> Iterator[SideFile]:
    """Each text file that is no source, and each source that was skipped or has syntax errors."""
    whole = {file.path for file in facts if not file.problems}
    for file in found.listed:
        if file.path not in whole and may_name_code(file.path) and (text := _text_of(file, found)):
            yield SideFile(file.path, text, is_source(file.path))


def side_file_digests(found: Discovery, but: Container[str]) -> list[tuple[str, str]]:
    """A digest of each file that `side_files` may read, by path, `but` for some."""
    return [
        (file.path, found.reader.digest(file.location, _most_bytes(file)))
        for file in found.listed
        if file.path not in but and may_name_code(file.path)
    ]


def may_name_code(path: str) -> bool:
    """False for pictures, logs and the like, which are never read."""
    return not _NAMES_NO_CODE.search(path)


def _text_of(file: Found, found: Discovery) -> str | None:
    """None for what cannot be read. If that is a source, it is already listed as skipped."""
    try:
        return decode(found.reader.read(file.location, _most_bytes(file)))
    except OSError:
        return None


def _most_bytes(file: Found) -> int:
    """A manifest is read whatever its size, and must read the same each time."""
    is_input = is_source(file.path) or is_manifest(file.path)
    return _MOST_SOURCE_BYTES if is_input else _MOST_OTHER_BYTES
