"""Finds symbols' names in files that are not parsed: docs, templates, settings, skipped code."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from codehop_ingest.discover.side_files import SideFile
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


@dataclass
class TextEvidence:
    words: dict[Implicit, set[str]] = field(default_factory=lambda: defaultdict(set))
    in_templates: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By dialect. A page's scripts and attributes may name code of any other language."""
    documented: set[str] = field(default_factory=set)
    documented_modules: set[str] = field(default_factory=set)
    has_reference: bool = False
    """Whether the documentation lists the API, so that what it leaves out is not part of it."""


def evidence_in_texts(files: Iterable[SideFile], names: Set[str]) -> TextEvidence:
    """Only the words among `names` are kept, since a data file may hold millions of others."""
    found = TextEvidence()
    documentation = []
    for path, text, is_source, dialect in files:
        words = code_words if _DOCUMENTATION.search(path) else template_words
        if is_source:
            found.words[Implicit.UNREAD_FILE] |= template_words(text) & names
        elif _IN_TESTS.search(path):
            found.words[Implicit.NAMED_IN_TESTS] |= words(text) & names
        elif dialect:
            found.in_templates[dialect] |= template_words(text) & names
        elif words is template_words:
            found.words[Implicit.TEXT_FILE] |= template_words(text) & names
        else:
            # A page with components or a static site's tags has a document's extension.
            found.words[Implicit.TEXT_FILE] |= template_words(embedded_code(text)) & names
            documentation.append(text)
            _add_reference(found, text)
    found.documented |= code_words("\n".join(documentation))
    return found


def _add_reference(found: TextEvidence, text: str) -> None:
    if "\n::: " in text or _AUTODOC.search(text):
        found.has_reference = True
        found.documented_modules |= {one or other for one, other in _WHOLE_MODULE.findall(text)}
        for listed in _SUMMARY.findall(text):
            found.documented_modules.update(listed.split())
            found.documented |= all_words(listed)
