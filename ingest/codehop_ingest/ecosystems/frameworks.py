"""The frameworks that codehop knows, by the name of their language."""

from codehop_ingest.ecosystems.c.frameworks import C
from codehop_ingest.ecosystems.csharp.frameworks import CSHARP
from codehop_ingest.ecosystems.go.frameworks import GO
from codehop_ingest.ecosystems.java.frameworks import JAVA
from codehop_ingest.ecosystems.python.frameworks import PYTHON
from codehop_ingest.ecosystems.rust.frameworks import RUST
from codehop_ingest.ecosystems.typescript.frameworks import TYPESCRIPT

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
