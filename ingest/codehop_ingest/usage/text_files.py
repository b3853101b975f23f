"""Finds symbols' names in files that are not parsed: docs, templates, settings, skipped code."""

import re
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from codehop_ingest.discover.side_files import SideFile
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Program
from codehop_ingest.tables import Rows, hash_of, set_key
from codehop_ingest.usage.rows import side_of
from codehop_ingest.words import all_words, code_words, embedded_code, template_words
from codehop_queries.model.implicit import Implicit

_DOCUMENTATION = re.compile(
    r"\.(md|markdown|rst|adoc|txt)$|(^|/)(README|CHANGE|NEWS|LICEN[SC]E|NOTICE|AUTHORS|PKG-INFO)[^/.]*$"
)
_IN_TESTS = re.compile(r"(^|/)(tests?|testdata|__tests__|__snapshots__)/")
# Sphinx's autodoc and autosummary, and mkdocstrings.
_WHOLE_MODULE = re.compile(
    r"automodule(?:::|\}) *([\w.]+)[^\n]*(?:\n[ \t]*:[^\n]*)*?\n[ \t]*:members: *$|^::: +([\w.]+)",
    re.MULTILINE,
)
_SUMMARY = re.compile(r"autosummary::((?:\n[ \t]+[^\n]*|\n(?=\n))+)")
_AUTODOC = re.compile(r"auto(?:module|class|function|summary)(?:::|\})")


_REASONS = (Implicit.UNREAD_FILE, Implicit.NAMED_IN_TESTS, Implicit.TEXT_FILE)


def has_reference(builder: GraphBuilder) -> bool:
    """Whether the documentation lists the API, so that what it leaves out is not part of it."""
    return builder.has("reference", "")


def words_by_reason(
    builder: GraphBuilder, program: Program, words: Collection[str]
) -> Iterator[tuple[Implicit, set[str]]]:
    """Those of some words for a language's code that the project's texts and strings hold."""
    for reason in _REASONS:
        yield reason, builder.among(f"text {reason.value}", words)
    # A name in a string may cross from one language to another, as that of a remote call does.
    for each in builder.resolver.programs:
        yield Implicit.STRING, builder.among(f"{side_of(each, is_test=False)} word", words)
    # A page's scripts and attributes may name code of any other language than its host's.
    for dialect in set(builder.items("dialects", list[str])):
        kind = "unexplained" if builder.has(f"template host {dialect}", program.name) else "page"
        yield Implicit.TEXT_FILE, builder.among(f"{kind} {dialect}", words)


def text_rows(path: str, parts: Iterable[SideFile]) -> Rows:
    """One file's words. A data file may hold millions, so only their hashes are gathered."""
    found: dict[str, array[int]] = defaultdict(lambda: array("Q"))
    for part in parts:
        for kind, words in _words(part):
            found[kind].extend(sorted(map(hash_of, words)))
    return {set_key(f"postings {kind}", path): own.tobytes() for kind, own in found.items() if own}


def _words(part: SideFile) -> Iterator[tuple[str, Iterable[str]]]:
    path, text, is_source, dialect = part
    words = code_words if _DOCUMENTATION.search(path) else template_words
    if is_source:
        yield f"text {Implicit.UNREAD_FILE.value}", template_words(text)
    elif _IN_TESTS.search(path):
        yield f"text {Implicit.NAMED_IN_TESTS.value}", words(text)
    elif dialect:
        yield f"page {dialect}", template_words(text)
    elif words is template_words:
        yield f"text {Implicit.TEXT_FILE.value}", template_words(text)
    else:
        # A page with components or a static site's tags has a document's extension.
        yield f"text {Implicit.TEXT_FILE.value}", template_words(embedded_code(text))
        yield "documented", code_words(text)
        if "\n::: " in text or _AUTODOC.search(text):
            yield "reference", [""]
            yield "documented module", [one or other for one, other in _WHOLE_MODULE.findall(text)]
            for listed in _SUMMARY.findall(text):
                yield "documented module", listed.split()
                yield "documented", all_words(listed)
