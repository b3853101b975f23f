"""Reads the files that gave no facts, or not all of them, and may still name a symbol."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codehop_ingest.decoding import decode
from codehop_ingest.discover import Discovery, Found
from codehop_ingest.discover.kinds import is_source
from codehop_ingest.facts import FileFacts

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
        if file.path not in whole and not _NAMES_NO_CODE.search(file.path):
            is_code = is_source(file.path)
            if text := _text_of(file, _MOST_SOURCE_BYTES if is_code else _MOST_OTHER_BYTES):
                yield SideFile(file.path, text, is_code)


def _text_of(file: Found, most_bytes: int) -> str | None:
    """None for what cannot be read. If that is a source, it is already listed as skipped."""
    try:
        status = os.lstat(file.location)
        if not stat.S_ISREG(status.st_mode) or status.st_size > most_bytes:
            return None
        with open(file.location, "rb") as stream:
            return decode(stream.read())
    except OSError:
        return None
