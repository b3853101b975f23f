"""Each language's conventions."""

from codehop_ingest.link.implicit.conventions import Conventions
from codehop_ingest.link.implicit.ecosystems.c import C
from codehop_ingest.link.implicit.ecosystems.csharp import CSHARP
from codehop_ingest.link.implicit.ecosystems.go import GO
from codehop_ingest.link.implicit.ecosystems.java import JAVA
from codehop_ingest.link.implicit.ecosystems.python import PYTHON
from codehop_ingest.link.implicit.ecosystems.rust import RUST
from codehop_ingest.link.implicit.ecosystems.typescript import TYPESCRIPT
from codehop_ingest.resolve.program import World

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


def conventions_of(world: World) -> Conventions:
    """Those of a language that has none listed call nothing dead."""
    language = next(iter(world.units.values())).facts.language
    return _BY_LANGUAGE.get(language, Conventions())
