"""What runs with no visible call in C and C++, and what counts as public API."""

import re
from collections.abc import Iterator
from posixpath import basename

from codehop_ingest.ecosystems.c.overloads import rival_overloads
from codehop_ingest.facts import Definition
from codehop_ingest.languages.c.library import is_of_platform
from codehop_ingest.languages.c.vocabulary import EXPORTED, PASTE, PRIVATE
from codehop_ingest.languages.paths import distances_from
from codehop_ingest.languages.registry import C_BUILDS, C_HEADERS
from codehop_ingest.usage.conventions import Conventions, any_of
from codehop_ingest.usage.file_symbols import Declaration
from codehop_ingest.usage.project_index import ProjectIndex
from codehop_ingest.usage.rows import Tag

_INSTALLED = re.compile(r"(^|/)(include|inc|public)/")
_BESIDE_A_LIBRARY = re.compile(r"example|sample|demo|bench|fuzz|tool|contrib|doc", re.IGNORECASE)
_BUILDS_A_LIBRARY = re.compile(r"library *\(|LIBRARIES *\+?=|\$[({]AR[)}]|\bar +-?[cr]|-shared\b")
_STATIC = re.compile(r"\bstatic\b")
# What templates, range loops and structured bindings call on whatever type they are given.
_CUSTOMIZING = any_of(r"""
    operator\b.* ~.* swap c?r?(begin|end) get size data empty hash_value make_error_\w+ PrintTo
    (to|from)_json Absl\w+ intrusive_ptr_\w+ serialize format_as tag_invoke
""")
_OF_STANDARD_CONCEPTS = any_of(r"""
    (try_)?(un)?lock(_\w+)? (de)?allocate construct destroy (max_)?size rebind push_(back|front)
    insert emplace\w* reserve clear min max load save parse format Match\w* Describe\w*
    await_\w+ (initial|final)_suspend return_(void|value) yield_value unhandled_exception
    get_return_object promise_type
""")


def _public_api(index: ProjectIndex) -> Iterator[int]:
    """What is marked as exported, and in a library what its public headers declare."""
    of_library = (
        ["bare", *map("in {}".format, _public_headers(index))] if _is_library(index) else []
    )
    return map(Tag.OWN.of, ["marked", *of_library])


def _tags(own: Declaration) -> Iterator[str]:
    if not (own.is_top_level and (definition := own.symbol.definition)):
        return
    files = {own.symbol.file.facts.path, *(it.partition("::")[0] for it in definition.declarations)}
    headers = [each for each in files if each.endswith(C_HEADERS)]
    yield from map("in {}".format, headers)
    if _is_linked(definition):
        # With no prototype, it is there for whoever declares it, or finds it by its name.
        yield from [] if headers else ["bare"]
        yield from ["marked"] if definition.signature.startswith(EXPORTED) else []


def _is_library(index: ProjectIndex) -> bool:
    """Whether a build file makes one, or the project has no program of its own."""
    builds = (t for path, t in index.builder.manifests.items() if basename(path) in C_BUILDS)
    programs = (it.path for it in index.files if "entry_point" in index.roles_in([it]))
    is_built = any(map(_BUILDS_A_LIBRARY.search, builds))
    return is_built or all(map(_BESIDE_A_LIBRARY.search, programs))


def _public_headers(index: ProjectIndex) -> set[str]:
    """Those in `include` folders or at the top, and what they include. With none there, all."""
    program = index.program
    headers = [path for path in index.by_path if path.endswith(C_HEADERS)]
    installed = [path for path in headers if _INSTALLED.search(path)]
    # A folder that holds an `include` folder may be one library among several.
    covered = tuple(path[: found.start()] for path in headers if (found := _INSTALLED.search(path)))
    public = installed + [p for p in headers if "/" not in p or not p.startswith(covered)]

    def included(path: str) -> list[str]:
        includes = index.by_path[path].includes if path in index.by_path else ()
        index.builder.resolver.keys.add(path)
        found = (program.modules.locate(path, each) for each in includes)
        return [each for location in found if location for each in location.files]

    return set(distances_from("", lambda path: included(path) if path else public))


def _is_linked(definition: Definition) -> bool:
    """Whether it is a function that the linker shows to other files."""
    signature = definition.signature
    return definition.label == "Function" and signature[:1] != "#" and not _STATIC.search(signature)


def _needs_no_user(entry: Declaration) -> bool:
    """A specialization, a customization, or what takes the place of the platform's function."""
    definition = entry.symbol.definition
    if definition is None or entry.cls:
        return False
    is_specialization = "<" in definition.overload[:1] or "template <>" in definition.signature
    replaces = is_of_platform(definition.name) and not _STATIC.search(definition.signature)
    return is_specialization or replaces or bool(_CUSTOMIZING.fullmatch(definition.name))


CONVENTIONS = Conventions(
    public_api=_public_api,
    tags=_tags,
    is_hidden=lambda definition: definition.signature.startswith(PRIVATE),
    entry_points=any_of(r"""
        _start setup loop app_main (init|cleanup)_module PyInit_\w+ luaopen_\w+ Java_\w+ JNI_On\w+
        R_init_\w+ Init_\w+ LLVMFuzzer\w+ \w+_(IRQ)?Handler \w+_isr HAL_\w+(Callback|Init)
        __wrap_\w+ yy(error|lex|wrap)
    """),
    special=_CUSTOMIZING,
    may_merge=_needs_no_user,
    external_methods=lambda index: _OF_STANDARD_CONCEPTS,
    plain_bases=any_of(r"enable_shared_from_this noncopyable"),
    finders={PASTE, "dlsym", "GetProcAddress"},
    namesake_uses=rival_overloads,
)
