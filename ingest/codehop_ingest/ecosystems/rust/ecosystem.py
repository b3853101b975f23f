"""The `Ecosystem` of Rust, and how test cases and entry points are found."""

from collections.abc import Iterator

from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.ecosystems.rust.channels import CHANNELS
from codehop_ingest.ecosystems.rust.conventions import CONVENTIONS
from codehop_ingest.ecosystems.rust.frameworks import FRAMEWORKS
from codehop_ingest.ecosystems.rust.packaging import PACKAGING
from codehop_ingest.expressions import last_name
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks import Wiring
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.languages.rust.attributes import TEST_ATTRIBUTE
from codehop_ingest.resolve import Scope, Symbol

_LINKED = frozenset({
    "alloc_error_handler", "ctor", "entry", "export_name", "no_mangle", "panic_handler",
    "proc_macro", "proc_macro_attribute", "proc_macro_derive", "pymodule", "wasm_bindgen",
})  # fmt: skip
"""The attributes by which a linker, the compiler or another language finds a function."""


def _tests(context: FrameworkContext) -> Iterator[Scope]:
    """What has an attribute such as `#[test]` or stands for a macro, and its modules."""
    for file in context.files:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            if scope.name.endswith("!") or any(
                map(TEST_ATTRIBUTE.fullmatch, _attribute_names(scope))
            ):
                yield scope
                around = scope.parent
                while around and around.kind is ScopeKind.MODULE and around.symbol:
                    yield around
                    around = around.parent


def _entry_points(context: FrameworkContext) -> Iterator[Symbol]:
    for file in context.files:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            is_main = scope.name == "main" and scope.parent is file.scopes[0]
            if is_main or not _LINKED.isdisjoint(_attribute_names(scope)):
                yield scope.owner


def _attribute_names(function: Scope) -> list[str]:
    return list(map(last_name, function.symbol.decorators if function.symbol else ()))


ECOSYSTEM = Ecosystem(
    Wiring(FRAMEWORKS, _tests, _entry_points), CONVENTIONS, PACKAGING, channels=CHANNELS
)
