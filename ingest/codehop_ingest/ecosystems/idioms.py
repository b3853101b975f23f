"""Every framework's idioms, which `ask` is given. Each row applies to code in any language."""

from codehop_ingest.ecosystems.csharp import idioms as csharp
from codehop_ingest.ecosystems.go import idioms as go
from codehop_ingest.ecosystems.java import idioms as java
from codehop_ingest.ecosystems.python import idioms as python
from codehop_ingest.ecosystems.typescript import idioms as typescript
from codehop_queries.model.idioms import combined

IDIOMS = combined(row for each in (csharp, go, java, python, typescript) for row in each.IDIOMS)
