"""The languages that codehop reads."""

from fnmatch import fnmatchcase
from posixpath import basename, splitext

from codehop_ingest.language import Language
from codehop_ingest.languages.c import C_FAMILY
from codehop_ingest.languages.csharp import CSHARP
from codehop_ingest.languages.go import GO
from codehop_ingest.languages.java import JAVA
from codehop_ingest.languages.python import PYTHON
from codehop_ingest.languages.typescript import TYPESCRIPT

LANGUAGES: tuple[Language, ...] = (PYTHON, TYPESCRIPT, GO, JAVA, CSHARP, C_FAMILY)

_BY_EXTENSION = {extension: each for each in LANGUAGES for extension in each.extensions}
_MANIFESTS = [pattern for each in LANGUAGES for pattern in each.manifests]


def language_of(path: str) -> Language | None:
    """The language that a file is written in, by its extension."""
    return _BY_EXTENSION.get(splitext(path)[1].lower())


def is_manifest(path: str) -> bool:
    """Whether some language's module map reads the file."""
    name = basename(path)
    return any(fnmatchcase(name, pattern) for pattern in _MANIFESTS)
