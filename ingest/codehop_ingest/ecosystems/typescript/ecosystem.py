"""The `Ecosystem` of TypeScript and JavaScript, and how test cases and entry points are found."""

import re
from collections.abc import Iterator, Mapping
from posixpath import join, normpath, splitext

from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.ecosystems.typescript.channels import CHANNELS
from codehop_ingest.ecosystems.typescript.clients import REQUESTING
from codehop_ingest.ecosystems.typescript.conventions import CONVENTIONS
from codehop_ingest.ecosystems.typescript.frameworks import FRAMEWORKS, HTTP_CLIENTS
from codehop_ingest.ecosystems.typescript.guards import GUARDING
from codehop_ingest.ecosystems.typescript.orms import ORMS
from codehop_ingest.ecosystems.typescript.packaging import PACKAGING, package_names
from codehop_ingest.ecosystems.typescript.services import GRPC, TOPICS
from codehop_ingest.ecosystems.typescript.set_up import add_set_up
from codehop_ingest.ecosystems.typescript.templates import TEMPLATING
from codehop_ingest.ecosystems.typescript.wrappers import WRAPPERS
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks import Wiring
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.languages.manifests import nested_strings, table
from codehop_ingest.languages.typescript.manifests import read_packages
from codehop_ingest.languages.typescript.testing import is_case
from codehop_ingest.resolve import Scope, Symbol

_BUILT = re.compile(r"^(dist|build|lib|out)/((cjs|esm|src)/)?")
_SCRIPT = re.compile(r"\b(?:node|tsx|ts-node|nodemon|bun)\s+(?:-\S+\s+|watch\s+)*([\w./-]+)")
_ENDINGS = ("", ".ts", ".tsx", ".mts", ".cts", ".js", ".mjs", ".cjs", "/index.ts", "/index.js")


def _tests(context: FrameworkContext) -> Iterator[Scope]:
    for file in context.files:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            definition = scope.symbol.definition if scope.symbol else None
            if definition and is_case(definition):
                yield scope


def _follow_manifests(context: FrameworkContext) -> None:
    for symbol in _entry_points(context):
        context.add_role(symbol, "entry_point")
    add_set_up(context)


def _entry_points(context: FrameworkContext) -> Iterator[Symbol]:
    """The files that package.json runs or exports, or the sources that they are built from."""
    for folder, package in read_packages(context.builder.manifests).items():
        commands = nested_strings(package.get("scripts"))
        listed = nested_strings([package.get(key) for key in ("bin", "main", "module")])
        for name in (*listed, *(run for each in commands for run in _SCRIPT.findall(each))):
            name = normpath(name)
            spellings = [name, _BUILT.sub("src/", name), _BUILT.sub("", name)]
            stems = [stem for each in spellings for stem in (each, splitext(each)[0])]
            files = (join(folder, stem + ending) for stem in stems for ending in _ENDINGS)
            if file := next(filter(None, map(context.builder.file, files)), None):
                yield file.symbol


def _dependencies(manifests: Mapping[str, str]) -> dict[str, set[str]]:
    return {
        folder: {*table(package.get("dependencies")), *table(package.get("devDependencies"))}
        for folder, package in read_packages(manifests).items()
    }


_WIRING = Wiring(
    FRAMEWORKS,
    _tests,
    follow_manifests=_follow_manifests,
    package_names=package_names,
    adapters=("bind",),
    dependencies=_dependencies,
    guarding=GUARDING,
)
ECOSYSTEM = Ecosystem(
    _WIRING,
    CONVENTIONS,
    PACKAGING,
    HTTP_CLIENTS,
    channels=(*CHANNELS, *TOPICS),
    services=GRPC,
    wrappers=WRAPPERS,
    orms=ORMS,
    requesting=REQUESTING,
    templating=TEMPLATING,
)
