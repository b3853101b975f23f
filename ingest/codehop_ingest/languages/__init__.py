"""The languages that codehop reads."""

import re
from fnmatch import translate

from codehop_ingest.language import Language
from codehop_ingest.languages.c import C_FAMILY
from codehop_ingest.languages.csharp import CSHARP
from codehop_ingest.languages.go import GO
from codehop_ingest.languages.java import JAVA
from codehop_ingest.languages.python import PYTHON
from codehop_ingest.languages.rust import RUST
from codehop_ingest.languages.typescript import TYPESCRIPT

LANGUAGES: tuple[Language, ...] = (PYTHON, TYPESCRIPT, GO, JAVA, RUST, CSHARP, C_FAMILY)

_BY_EXTENSION = {extension: each for each in LANGUAGES for extension in each.extensions}
_MANIFESTS = re.compile("|".join(translate(name) for each in LANGUAGES for name in each.manifests))


def extension_of(path: str) -> str:
    """In lower case, with its dot."""
    stem, dot, extension = path.rpartition("/")[2].lstrip(".").rpartition(".")
    return dot + extension.lower() if stem else ""


def language_of(path: str) -> Language | None:
    """The language that a file is written in, by its extension."""
    return _BY_EXTENSION.get(extension_of(path))


def is_manifest(path: str) -> bool:
    """Whether some language's module map reads the file."""
    return _MANIFESTS.match(path.rpartition("/")[2]) is not None
