"""A version of a file, reduced to a digest of each symbol's own lines."""

import hashlib

from codehop_ingest.extract.worker import facts_of
from codehop_ingest.facts import Definition, FileFacts
from codehop_ingest.languages import language_of
from codehop_ingest.resolve import symbol_ids
from codehop_ingest.system.decoding import decode

Digests = dict[str, bytes]
"""By what follows the path in an id, such as `::Cart.total`, which a file's rename leaves alone."""


def parse_digests(path: str, raw: bytes) -> Digests:
    """The job of a worker process."""
    return digests_of(facts_of(path, raw, with_unread=False), source_of(path, raw))


def source_of(path: str, raw: bytes) -> bytes:
    """A file's text as its front end sees it."""
    language = language_of(path)
    text = decode(raw, language.declared_encoding if language else None)
    return (text or "").encode("utf-8", "replace")


def digests_of(facts: FileFacts, source: bytes) -> Digests:
    """A symbol's own lines are those outside its members, less blank lines and line endings."""
    lines = [line.rstrip() for line in source.split(b"\n")]
    own = [set(_span(definition)) for definition in facts.definitions]
    for definition in facts.definitions:
        if definition.parent >= 0:
            own[definition.parent].difference_update(_span(definition))
    outline = {}
    for id, definition, numbers in zip(symbol_ids(facts), facts.definitions, own, strict=True):
        kept = (lines[n - 1] for n in sorted({definition.line, *numbers}) if 0 < n <= len(lines))
        text = b"\n".join([definition.doc.encode(errors="replace"), *filter(None, kept)])
        outline[id.removeprefix(facts.path)] = hashlib.blake2b(text, digest_size=8).digest()
    return outline


def _span(definition: Definition) -> range:
    return range(definition.first_line or definition.line, definition.end_line + 1)
