"""The languages that codehop reads: a package for each, and the helpers that they share.

A front end *lowers* one file: it turns tree-sitter's syntax tree into language-neutral facts,
starting at its `lowering.extract`. Its `modules.py` resolves imports to files. A package is
imported when a file of its language is first parsed.
"""

import re
from collections.abc import Iterable
from fnmatch import translate
from importlib import import_module
from typing import TYPE_CHECKING

from codehop_ingest.facts import Unreadable
from codehop_ingest.languages.registry import REGISTRY
from codehop_ingest.languages.template_paths import may_be_template
from codehop_ingest.system.decoding import as_utf8
from codehop_queries.model.schema import TEMPLATE

if TYPE_CHECKING:
    from codehop_ingest.language import Language

_BY_EXTENSION = {
    each: name for name, files in REGISTRY.items() for each in (*files.extensions, *files.formats)
}
_FORMATS = {each for files in REGISTRY.values() for each in files.formats}
_MANIFESTS = re.compile(
    "|".join(translate(p) for each in REGISTRY.values() for p in each.manifests)
)
_LOCKS = re.compile(
    "|".join(translate(p) for each in REGISTRY.values() for p in ("*.lock", *each.locks))
)


def extension_of(path: str) -> str:
    """In lower case, with its dot."""
    stem, dot, extension = path.rpartition("/")[2].lstrip(".").rpartition(".")
    return dot + extension.lower() if stem else ""


def is_read(path: str) -> bool:
    """Whether a file's extension is that of a language which codehop reads."""
    return extension_of(path) in _BY_EXTENSION


def language_of(path: str) -> "Language | None":
    """The language that a file is written in, by its extension, or by its place if a template."""
    extension = extension_of(path)
    name = _BY_EXTENSION.get(extension)
    if name and extension in REGISTRY[name].formats:
        language: Language = import_module(f"{__name__}.{name}").FORMATS[extension]
        return language
    if name is None and may_be_template(path):
        return _language(TEMPLATE)
    return _language(name) if name else None


def source_of(path: str, raw: bytes) -> bytes:
    """What is read and stored of a source file, as UTF-8 with LF line ends. Raises Unreadable."""
    language = language_of(path) if extension_of(path) in _FORMATS else None
    if (text := as_utf8(raw)) is None:
        raise Unreadable("binary file")
    return language.source_of(text) if language else text


def languages_of(paths: Iterable[str]) -> "list[Language]":
    """Those of some files, in a fixed order."""
    names = {_BY_EXTENSION.get(extension_of(path)) for path in paths}
    return [_language(name) for name in REGISTRY if name in names]


def is_manifest(path: str) -> bool:
    """Whether some language's module map reads the file."""
    return _MANIFESTS.match(path.rpartition("/")[2]) is not None


def sets_dependencies(path: str) -> bool:
    """Whether a file pins versions, as a lock file or one in a folder of requirements does."""
    *folders, name = path.split("/")
    return _LOCKS.match(name) is not None or folders[-1:] == ["requirements"]


def _language(name: str) -> "Language":
    language: Language = import_module(f"{__name__}.{name}").LANGUAGE
    return language
