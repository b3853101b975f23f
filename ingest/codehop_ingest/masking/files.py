"""Masks what is stored of a source file: its text, and the facts that quote it."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import force_setattr

from codehop_ingest.expressions import Imported, parts_of
from codehop_ingest.facts import Definition, FileFacts, Unreadable, roots_of
from codehop_ingest.language import Language
from codehop_ingest.languages import source_of
from codehop_ingest.masking import MASK, find_secrets, mask, without

_TELLING_CHARACTERS = 6


class Finding(NamedTuple):
    """A secret in a folder. `rule` says what gave it away."""

    file: str
    line: int
    text: str
    rule: str


def masked_facts(language: Language, path: str, source: bytes) -> FileFacts:
    """The facts of the true source, with the signatures, docs and titles of the masked one.

    Edges come from the true strings. What is only quoted has been cut and joined by the front end,
    so that its secrets can no longer be told there: it is read again from the masked text.
    """
    facts = language.extract(path, source)
    facts.secrets = tuple(find_secrets(source.decode(errors="replace"), path))
    if facts.secrets:
        _mask_imported_urls(facts)
    if facts.secrets and _may_quote_secret(facts):
        masked = language.extract(path, stored_text(facts, source))
        facts.doc = masked.doc
        own, others = _definitions(facts), _definitions(masked)
        if [(d.label, d.line) for d in own] != [(d.label, d.line) for d in others]:
            # A file with syntax errors may be recovered another way.
            known = {(each.name, each.line): each for each in others}
            others = [
                known.get((d.name, d.line)) or Definition(_scrubbed(d.name, facts), "", 0, 0, 0)
                for d in own
            ]
        for definition, other in zip(own, others, strict=True):
            definition.name, definition.qualifier = other.name, other.qualifier
            definition.signature, definition.doc = other.signature, other.doc
    return facts


def stored_text(facts: FileFacts, source: bytes) -> bytes:
    """The source that gave some facts, as the graph keeps it."""
    if not facts.secrets:
        return source
    return without(source.decode(errors="replace"), facts.secrets).encode()


def secrets_in_folder(folder: str | os.PathLike[str]) -> Iterator[Finding]:
    """What an index of a folder masks in its source files."""
    from codehop_ingest.discover import discover, existing_folder

    found = discover(existing_folder(folder))
    for file in found.sources:
        try:
            text = source_of(file.path, found.reader.read(file.location)).decode(errors="replace")
        except Unreadable:
            continue  # An index stores nothing of it.
        for secret in find_secrets(text, file.path):
            line = text.count("\n", 0, secret.spans[0][0]) + 1
            yield Finding(file.path, line, secret.text, secret.rule)


def _mask_imported_urls(facts: FileFacts) -> None:
    """A module at a URL is external, and its address becomes a package's name."""
    pending = [root for _, root in roots_of(facts)]
    seen = set()
    while pending:
        if id(each := pending.pop()) not in seen:
            seen.add(id(each))
            if type(each) is Imported and "://" in each.specifier:
                force_setattr(each, "specifier", mask(each.specifier))
            pending += parts_of(each)


def _definitions(facts: FileFacts) -> list[Definition]:
    return facts.definitions + [each.prototype for each in facts.linkages if each.prototype]


def _may_quote_secret(facts: FileFacts) -> bool:
    """Whether some word of a secret starts in what is quoted, though it may be cut short there."""
    texts = [t for d in _definitions(facts) for t in (d.name, d.signature, d.doc)] + [facts.doc]
    quoted = "\0".join(texts).replace("…", "") + "\0"
    starts = {word[:_TELLING_CHARACTERS] for each in facts.secrets for word in each.text.split()}
    return any(
        start in quoted or any(f"{start[:n]}\0" in quoted for n in range(2, len(start)))
        for start in starts
    ) or any("\\" in start for start in starts)


def _scrubbed(name: str, facts: FileFacts) -> str:
    if not name.isidentifier():
        for secret in facts.secrets:
            name = name.replace(secret.text, MASK)
    return name
