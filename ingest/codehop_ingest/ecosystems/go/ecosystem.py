"""The `Ecosystem` of Go, and how test cases and entry points are found."""

import re
from collections.abc import Iterator

from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.ecosystems.go.channels import CHANNELS
from codehop_ingest.ecosystems.go.clients import REQUESTING
from codehop_ingest.ecosystems.go.conventions import CONVENTIONS
from codehop_ingest.ecosystems.go.frameworks import FRAMEWORKS, HTTP_CLIENTS
from codehop_ingest.ecosystems.go.guards import GUARDING
from codehop_ingest.ecosystems.go.orms import ORMS
from codehop_ingest.ecosystems.go.packaging import PACKAGING, module_paths
from codehop_ingest.ecosystems.go.services import GRPC, TOPICS
from codehop_ingest.ecosystems.go.templates import TEMPLATING
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks import Wiring
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.resolve import Scope, Symbol

_TEST = re.compile(r"(?!TestMain$)(Test|Benchmark|Fuzz|Example)(?![a-z])")
_SUITE_TEST = re.compile(r"Test|Benchmark")


def _tests(context: FrameworkContext) -> Iterator[Scope]:
    """The functions that `go test` runs, and the methods that a suite has or embeds."""
    for file in context.files:
        for scope in file.scopes if file.facts.path.endswith("_test.go") else ():
            definition = scope.symbol.definition if scope.symbol else None
            if definition and scope.kind is ScopeKind.CLASS and definition.label == "Class":
                methods = context.methods(scope).items()
                yield from (each for name, each in methods if _SUITE_TEST.match(name))
            elif definition and definition.label == "Function" and _TEST.match(scope.name):
                yield scope


def _entry_points(context: FrameworkContext) -> Iterator[Symbol]:
    for file in context.files:
        names = ("init", "main") if file.facts.package == "main" else ("init",)
        for symbol in file.symbols:
            is_function = symbol.definition and symbol.definition.label == "Function"
            if is_function and symbol.parent is file.symbol and symbol.name in names:
                yield symbol


ECOSYSTEM = Ecosystem(
    Wiring(FRAMEWORKS, _tests, _entry_points, package_names=module_paths, guarding=GUARDING),
    CONVENTIONS,
    PACKAGING,
    HTTP_CLIENTS,
    channels=(*CHANNELS, *TOPICS),
    services=GRPC,
    orms=ORMS,
    requesting=REQUESTING,
    templating=TEMPLATING,
)
