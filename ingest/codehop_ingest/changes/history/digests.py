"""Hashes each symbol's own lines in one version of a file, so that versions compare cheaply."""

import hashlib

from codehop_ingest.changes.symbol_diff import Span, own_lines
from codehop_ingest.extract.worker import facts_of
from codehop_ingest.facts import FileFacts
from codehop_ingest.languages import source_of
from codehop_ingest.resolve import symbol_ids

Digests = dict[str, bytes]
"""By what follows the path in an id, such as `::Cart.total`, which a file's rename leaves alone."""


def parse_digests(path: str, raw: bytes) -> Digests:
    """The job of a worker process."""
    return digests_of(facts_of(path, raw, with_unread=False), source_of(path, raw))


def digests_of(facts: FileFacts, source: bytes) -> Digests:
    """Blank lines and line endings do not count, and a symbol's doc comment does."""
    lines = [line.rstrip() for line in source.split(b"\n")]
    symbols = dict(enumerate(facts.definitions))
    spans = {n: Span(d.first_line or d.line, d.line, d.end_line) for n, d in symbols.items()}
    own = own_lines(spans, ((d.parent, n) for n, d in symbols.items() if d.parent >= 0), len(lines))
    digests = {}
    for n, id in enumerate(symbol_ids(facts)):
        kept = filter(None, (lines[number - 1] for number in sorted(own[n])))
        text = b"\n".join([symbols[n].doc.encode(errors="replace"), *kept])
        digests[id.removeprefix(facts.path)] = hashlib.blake2b(text, digest_size=8).digest()
    return digests
