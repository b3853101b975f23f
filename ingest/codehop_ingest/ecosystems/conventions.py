"""Each language's conventions."""

from codehop_ingest.ecosystems.c.conventions import C
from codehop_ingest.ecosystems.csharp.conventions import CSHARP
from codehop_ingest.ecosystems.go.conventions import GO
from codehop_ingest.ecosystems.java.conventions import JAVA
from codehop_ingest.ecosystems.python.conventions import PYTHON
from codehop_ingest.ecosystems.rust.conventions import RUST
from codehop_ingest.ecosystems.typescript.conventions import TYPESCRIPT
from codehop_ingest.resolve import Program
from codehop_ingest.usage.conventions import Conventions

_BY_LANGUAGE = {
    "c": C,
    "cpp": C,
    "csharp": CSHARP,
    "go": GO,
    "java": JAVA,
    "javascript": TYPESCRIPT,
    "python": PYTHON,
    "rust": RUST,
    "typescript": TYPESCRIPT,
}


def conventions_of(program: Program) -> Conventions:
    """Those of a language that has none listed call nothing dead."""
    language = next(iter(program.files.values())).facts.language
    return _BY_LANGUAGE.get(language, Conventions())
