"""How each language's projects name what they publish, and what they depend on."""

from codehop_ingest.link.border.packaging import go, java, python, typescript
from codehop_ingest.link.border.packaging.declaration import Packaging

PACKAGING: dict[str, Packaging] = {
    "go": go.PACKAGING,
    "java": java.PACKAGING,
    "python": python.PACKAGING,
    "typescript": typescript.PACKAGING,
}
