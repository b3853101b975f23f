"""The frameworks that codehop knows, by the name of their language."""

from codehop_ingest.link.frameworks.catalog.c import C
from codehop_ingest.link.frameworks.catalog.csharp import CSHARP
from codehop_ingest.link.frameworks.catalog.go import GO
from codehop_ingest.link.frameworks.catalog.java import JAVA
from codehop_ingest.link.frameworks.catalog.python import PYTHON
from codehop_ingest.link.frameworks.catalog.rust import RUST
from codehop_ingest.link.frameworks.catalog.typescript import TYPESCRIPT

ECOSYSTEMS = {
    "c": C,
    "cpp": C,
    "csharp": CSHARP,
    "python": PYTHON,
    "typescript": TYPESCRIPT,
    "go": GO,
    "java": JAVA,
    "rust": RUST,
}
