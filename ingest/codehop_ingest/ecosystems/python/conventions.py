"""What runs with no visible call in Python, and what counts as public API."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname

from codehop_ingest.ecosystems.python.bases import KNOWN_BASES
from codehop_ingest.expressions import ORDINARY
from codehop_ingest.languages.python.manifests import read_manifest
from codehop_ingest.resolve import File, Module, Symbol
from codehop_ingest.usage.conventions import EVERYTHING, Conventions, any_of
from codehop_ingest.usage.file_symbols import FileSymbols
from codehop_ingest.usage.project_index import ProjectIndex, of_files
from codehop_ingest.usage.rows import Listing, Tag
from codehop_ingest.usage.text_files import has_reference

_ASIDE = re.compile(r"(^|/)(setup\.py$|(examples?|docs?|scripts|tools|benchmarks?)/)")


def _public_api(index: ProjectIndex) -> Iterator[int]:
    """What `__all__` lists and packages show. A library that declares nothing exports all."""
    yield Tag.DECLARED_API.of()
    yield from of_files(Tag.EXPORTED, (file for file in index.files if file.lists_exports))
    declared = any(file.declares_api for file in index.files)
    is_listed = has_reference(index.builder)
    is_open = not declared and not is_listed and _is_library(index)

    def is_shown(file: Listing) -> bool:
        parts = file.name.split(".")
        is_meant = is_open or (_is_package(file.path) and (len(parts) == 1 or not is_listed))
        return is_meant and not any(part.startswith("_") for part in parts)

    yield from of_files(Tag.EXPORTED, filter(is_shown, index.files))


def _taken(symbols: FileSymbols) -> Iterator[Symbol]:
    """What a package takes from the project's other files."""
    file, resolver = symbols.file, symbols.resolver
    if not _is_package(file.facts.path):
        return
    top, seen = file.scopes[0], {file}
    has_code = any(not (each.cls or each.is_local) for each in symbols.declarations)
    shows_modules = not has_code or not has_reference(symbols.builder)
    for name, bindings in top.names.items():
        if not name.startswith("_") and any(binding.is_alias for binding in bindings):
            found = resolver.in_namespace(top, name, ORDINARY)
            found = tuple(each for each in found if shows_modules or type(each) is not Module)
            # A package imports from elsewhere for its own needs, unless it has no code of its own.
            yield from (
                symbol
                for symbol in symbols.meant_by(found, seen)
                if _lies_below(symbol.file, file) or not has_code
            )
    for wildcard in top.wildcards:
        sources = [each for each in resolver.type_of(file, wildcard.source) if type(each) is Module]
        yield from symbols.meant_by(tuple(sources), seen)


def _is_library(index: ProjectIndex) -> bool:
    """Whether the project is packaged, and has neither routes nor a program to run."""
    files = [file for file in index.files if not _ASIDE.search(file.path)]
    roles = index.roles_in(files)
    is_packaged = any(read_manifest(*each).is_packaged for each in index.builder.manifests.items())
    return is_packaged and roles.isdisjoint(("endpoint", "entry_point"))


def _is_package(path: str) -> bool:
    return basename(path).startswith("__init__.")


def _lies_below(file: File, package: File) -> bool:
    return file.facts.path.startswith(dirname(package.facts.path))


_WELL_KNOWN = any_of("""
    read readable readline readlines readinto write writable writelines flush close closed seek
    seekable tell truncate fileno isatty encoding name keys items values get send throw aclose
    asend athrow filter format emit _repr_\\w+_ _asdict _missing_ _generate_next_value_
""")

CONVENTIONS = Conventions(
    public_api=_public_api,
    declared_api=_taken,
    is_hidden=lambda definition: definition.name.startswith("_"),
    entry_points=any_of("""
        __\\w+__ main setup create_app make_app app application handler lambda_handler
        pytest_\\w+ load_tests load_ipython_extension includeme
    """),
    entry_files=any_of(r"""
        .*\.pyi (.*/)?(setup|conf|noxfile|fabfile|locustfile|hatch_build|wsgi|asgi|dodo)\.py
        (.*/)?gunicorn[\w.]*\.py tasks\.py .*/(migrations|versions)/[^/]+
        .*/management/commands/[^/]+
    """),
    special=any_of(r"__\w+__"),
    external_methods=lambda index: _WELL_KNOWN,
    plain_decorators=any_of("""
        staticmethod classmethod \\w*property getter setter deleter overload override final
        abstractmethod dataclass total_ordering unique runtime_checkable wraps cache lru_cache
        contextmanager asynccontextmanager no_type_check deprecated
    """),
    exposing_decorators=EVERYTHING,
    plain_bases=any_of("""
        object ABC ABCMeta Generic Protocol NamedTuple TypedDict \\w*Enum \\w*Flag
        (Base)?Exception (Value|Type|Key|Runtime|Lookup|Attribute|NotImplemented|OS|Import)Error
        \\w*Warning
    """),
    inert_bases=any_of("""
        dict list set frozenset tuple str bytes int float type \\w+Error \\w*Mapping \\w*Sequence
        Iterable Iterator OrderedDict defaultdict UserDict UserList UserString Thread
    """),
    known_bases=KNOWN_BASES,
    subclass_hook="__init_subclass__",
    subclass_list="__subclasses__",
    by_shape=True,
    reflectors={"getattr", "hasattr", "dir", "vars", "getmembers", "Fire"},
    own_reflectors={"globals", "eval", "exec"},
    finders={"import_string", "import_object", "resolve_name", "locate"},
    loaders={"import_module", "__import__", "exec_module", "load_module"},
    listers={"iter_modules", "walk_packages", "listdir", "scandir", "iterdir", "glob", "rglob"},
    own_place={"__file__", "__path__"},
    member_tables={"__dict__", "__getattribute__"},
    container_methods=any_of("append add extend insert update setdefault get pop remove discard"),
)
