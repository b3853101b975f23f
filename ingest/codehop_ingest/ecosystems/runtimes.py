"""Every language's runtime model and test runners, which `impact` and `dead_code` are given.

To add a test runner, add a `Runner` to the language's `runners.py`. What makes a function a test is
in its `ecosystem.py`. Questions import these modules, so they load no parser and no resolver.
"""

from codehop_ingest.ecosystems.c import runtime as c
from codehop_ingest.ecosystems.csharp import runtime as csharp
from codehop_ingest.ecosystems.go import runtime as go
from codehop_ingest.ecosystems.java import runtime as java
from codehop_ingest.ecosystems.python import runtime as python
from codehop_ingest.ecosystems.rust import runtime as rust
from codehop_ingest.ecosystems.typescript import runtime as typescript

RUNTIMES = {
    "python": python.RUNTIME,
    "go": go.RUNTIME,
    "javascript": typescript.RUNTIME,
    "typescript": typescript.RUNTIME,
    "java": java.RUNTIME,
    "rust": rust.RUNTIME,
    "csharp": csharp.RUNTIME,
    "c": c.RUNTIME,
    "cpp": c.RUNTIME,
}
RUNNERS = {runner.name: runner for each in RUNTIMES.values() for runner in each.testing.runners}
