"""What runs with no visible call in TypeScript and JavaScript, and what counts as public API."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import chain
from posixpath import join, normpath

from codehop_ingest.facts import Definition, Visible
from codehop_ingest.languages.manifests import nested_strings, table
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.languages.registry import COMPONENTS
from codehop_ingest.languages.typescript.manifests import UNREADABLE, read_packages
from codehop_ingest.usage.conventions import Conventions, any_of
from codehop_ingest.usage.file_symbols import Declaration
from codehop_ingest.usage.project_index import ProjectIndex, of_files
from codehop_ingest.usage.rows import Listing, Tag, TagUse
from codehop_queries.model.implicit import Implicit

_ENTRY_KEYS = ("main", "module", "browser", "types", "typings", "source", "exports", "bin")
_EXTENSION = re.compile(r"(\.d)?\.[cm]?[jt]sx?$")
_BUILT = re.compile(r"^((dist|build|out|lib|esm?|cjs|umd|types|src)[\w.-]*/)+")
_INTERFACE = re.compile(r"(export |declare )*interface ")
_PRIVATE = re.compile(r"^[^(=]*\bprivate\b")
_FOUND_BY = {
    "next": r"""
        (src/)?(middleware|proxy|instrumentation(-client)?|mdx-components|i18n|i18n/request)\.\w+
        (src/)?app/(.*/)?((opengraph|twitter)-image|(apple-)?icon)\d*\.\w+
        (src/)?app/(.*/)?(sitemap|forbidden|unauthorized|global-not-found)\.\w+
    """,
    "nuxt nitropack": r"""
        (app/|src/)?(plugins|middleware|layouts|modules)/.* (app/)?router\.options\.\w+
        (server/)?(api|routes|middleware|plugins|tasks)/.* store/.*
    """,
    "@sveltejs/kit": r"src/(params/.*|(hooks|service-worker)[\w.]*)",
    "astro": r"src/(middleware|actions)(/index)?\.\w+",
    "expo-router": r"(src/)?app/.*",
    "@solidjs/start @builder.io/qwik-city @tanstack/react-start": r"src/(routes/.*|entry[\w.-]+)",
    "@docusaurus/core": r"src/theme/.*",
    "@fastify/autoload": r"(src/)?(routes|plugins)/.*",
    "@strapi/strapi": r"(config|src/(api|admin|extensions|middlewares|policies))/.* src/index\.\w+",
    "@medusajs/medusa": r"src/(api|admin|jobs|links|subscribers|scripts)/.*",
    "@adonisjs/core": r"(commands|config|database|providers)/.*",
    "@oclif/core": r"src/(commands|hooks)/.*",
    "ember-source": r"(app|addon)/.*",
    "sails egg": r"(api|app|config)/.*",
    "convex": r"convex/.*",
    "wxt plasmo": r"(src/)?(entrypoints/.*|contents/.*|(popup|options|background|content)\.\w+)",
}
"""By the packages of a framework: the files whose exports it finds by their place in a package."""


def _found_by_frameworks(index: ProjectIndex) -> Iterator[TagUse]:
    for home, settings in read_packages(index.builder.manifests).items():
        named = {*nested_strings(settings), *(k for each in settings.values() for k in table(each))}
        folder = join(home, "")
        for packages, files in _FOUND_BY.items():
            if named.intersection(packages.split()):
                pattern = re.compile(f"{re.escape(folder)}({any_of(files).pattern})")
                yield from index.entry_points_in(pattern)


def _components(index: ProjectIndex) -> Iterator[TagUse]:
    """Routers and plugins find components by their place, so what one exports counts as used."""
    files = (each for each in index.files if each.path.endswith(COMPONENTS))
    return ((tag, Implicit.ENTRY_POINT) for tag in of_files(Tag.EXPORTED, files))


def _public_api(index: ProjectIndex) -> list[int]:
    """What the entry files of each package.json export; with none, what the top index does."""
    settings = read_packages(index.builder.manifests)
    packages: dict[str, list[Listing]] = defaultdict(list)
    for file in index.files:
        packages[nearest_folder(file.path, settings) or ""].append(file)
    entry_files = (
        file
        for folder, files in packages.items()
        for file in _entry_files(folder, _entries_of(settings.get(folder, {})), files)
    )
    return of_files(Tag.EXPORTED, entry_files)


def _entry_files(folder: str, entries: list[str], files: list[Listing]) -> list[Listing]:
    """Entries name built files, so the folders of a build and of its sources are left aside.

    Where none of them is found, any file may be one.
    """
    patterns = {_stem(entry) for entry in entries or ["index"]}
    found = [
        file
        for file in files
        if any(fnmatchcase(_stem(file.path[len(folder) :]), each) for each in patterns)
    ]
    return found or (files if entries else [])


def _stem(path: str) -> str:
    stem = _EXTENSION.sub("", _BUILT.sub("", normpath(path.lstrip("/")) + "/").rstrip("/"))
    return stem.removesuffix("/index") or "index"


def _entries_of(settings: Mapping[str, object]) -> list[str]:
    """The paths that a package.json exports. One that cannot be read may export any."""
    paths = ["*"] if settings is UNREADABLE else nested_strings([*map(settings.get, _ENTRY_KEYS)])
    return [each for each in paths if not each.endswith((".json", ".css"))]


def _is_hidden(definition: Definition) -> bool:
    return definition.name.startswith("#") or bool(_PRIVATE.search(definition.signature))


def _may_merge(entry: Declaration) -> bool:
    """A global interface, or one in a namespace or a module's augmentation, may add to another."""
    symbol, file = entry.symbol, entry.symbol.file
    if not _INTERFACE.match(symbol.signature):
        return False
    bindings = file.scopes[0].names.get(symbol.name, ())
    is_exported = any(each.visible is not Visible.INSIDE for each in bindings)
    return not is_exported or bool(file.facts.package) or file.rules.is_builtin(symbol.name)


_WELL_KNOWN = any_of("next return throw handleEvent write end close dispose")

CONVENTIONS = Conventions(
    public_api=_public_api,
    is_hidden=_is_hidden,
    entry_points=any_of("handler activate deactivate"),
    entry_files=any_of(r"""
        .*\.d\.[cm]?ts .*[./](config|stories|story|setup|worker)\.\w+ (.*/)?\.[\w.-]+
        (.*/)?\.\w+/.* (.*/)?(pages|migrations|seeds|__mocks__)/.*
        (?!(.*/)?src/)(.*/)?(api|functions)/.*
        (.*/)?app/(routes/.*|(.*/)?(page|layout|route|loading|error|not-found|template|default)\.\w+)
        (.*/)?app/(root|entry\.\w+|sitemap|robots|manifest|global-error)\.\w+ (.*/)?\+[\w.]+
        (src/)?(middleware|instrumentation|hooks\.\w+)\.\w+
        (.*/)?([gG]ulpfile|Gruntfile|gatsby-\w+)\.\w+
    """),
    special=any_of(r"constructor toString toJSON valueOf toLocaleString then \[.* Symbol\..* @@.*"),
    may_merge=_may_merge,
    other_uses=lambda index: chain(_found_by_frameworks(index), _components(index)),
    external_methods=lambda index: _WELL_KNOWN,
    exposing_decorators=any_of("Component Directive Pipe customElement"),
    plain_bases=any_of(r"Object \w*Error"),
    by_shape=True,
    reflectors={"getOwnPropertyNames", "ownKeys"},
    own_reflectors={"eval"},
    imports_paths=True,
    indexes_members=True,
    container_methods=any_of("push unshift add set has delete indexOf includes splice concat"),
)
