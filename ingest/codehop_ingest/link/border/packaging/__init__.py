"""How each language's projects name what they publish, and what they depend on."""

from codehop_ingest.link.border.packaging import csharp, go, java, python, rust, typescript
from codehop_ingest.link.border.packaging.declaration import Packaging

PACKAGING: dict[str, Packaging] = {
    "csharp": csharp.PACKAGING,
    "go": go.PACKAGING,
    "java": java.PACKAGING,
    "python": python.PACKAGING,
    "rust": rust.PACKAGING,
    "typescript": typescript.PACKAGING,
}
