"""How each language's projects name what they publish, and what they depend on."""

from codehop_ingest.crossrepo.packaging import Packaging
from codehop_ingest.ecosystems.csharp.packaging import PACKAGING as CSHARP
from codehop_ingest.ecosystems.go.packaging import PACKAGING as GO
from codehop_ingest.ecosystems.java.packaging import PACKAGING as JAVA
from codehop_ingest.ecosystems.python.packaging import PACKAGING as PYTHON
from codehop_ingest.ecosystems.rust.packaging import PACKAGING as RUST
from codehop_ingest.ecosystems.typescript.packaging import PACKAGING as TYPESCRIPT

PACKAGING: dict[str, Packaging] = {
    "csharp": CSHARP,
    "go": GO,
    "java": JAVA,
    "python": PYTHON,
    "rust": RUST,
    "typescript": TYPESCRIPT,
}
