"""What runs with no visible call in Java, and what counts as public API."""

import re
from collections.abc import Iterator

from codehop_ingest.facts import Flag
from codehop_ingest.languages.java.manifests import read_builds
from codehop_ingest.usage.conventions import Conventions, any_of
from codehop_ingest.usage.project_index import ProjectIndex, of_files
from codehop_ingest.usage.rows import Tag, TagUse
from codehop_queries.model.implicit import Implicit

_VISIBLE = re.compile(r"\b(public|protected)\b")
_BEAN_PROPERTIES = any_of(r"(get|set|is)[A-Z]\w*")


def _public_api(index: ProjectIndex) -> list[int]:
    """The public types of a library. An application exports nothing."""
    return of_files(Tag.VISIBLE_TOP_LEVEL, [] if _is_application(index) else index.files)


def _is_application(index: ProjectIndex) -> bool:
    """Whether every build file makes a program or, with no build file, there is one to run.

    A library often has a `main` among its examples, so that alone does not tell.
    """
    builds, roles = read_builds(index.builder.manifests), index.roles_in(index.files)
    if not builds:
        return "endpoint" in roles or index.has_symbol("main")
    return all(b.is_application for b in builds) or (len(builds) == 1 and "endpoint" in roles)


def _repository_fragments(index: ProjectIndex) -> Iterator[TagUse]:
    """Spring Data finds `XImpl` by its name, if `X` is a repository or one of its interfaces."""
    resolver = index.builder.resolver
    for cls in index.classes:
        if cls.is_interface and cls.name and index.has_symbol(f"{cls.name}Impl"):
            scope = resolver.scope_of(cls.lineage[0])
            below = (scope, *resolver.subclasses(scope))
            if any(each.flags & Flag.INTERFACE and resolver.external_bases(each) for each in below):
                yield Tag.NAME.of(f"{cls.name}Impl"), Implicit.REGISTERED


CONVENTIONS = Conventions(
    public_api=_public_api,
    is_hidden=lambda definition: not _VISIBLE.search(definition.signature),
    entry_members=any_of("main premain agentmain"),
    short_names=any_of(r"(?:get|set|is|has)([A-Z]\w*)"),
    special=any_of("""
        toString equals hashCode clone finalize readObject writeObject readObjectNoData
        readResolve writeReplace valueOf fromString <clinit> <init>
    """),
    external_methods=lambda index: _BEAN_PROPERTIES,
    plain_decorators=any_of("""
        Deprecated SuppressWarnings SafeVarargs FunctionalInterface Nullable Non[nN]ull NotNull
        CheckReturnValue VisibleForTesting Override
    """),
    plain_bases=any_of("Object Serializable Cloneable Enum Record"),
    inert_bases=any_of(r"""
        \w*(Exception|Error) Throwable Thread Runnable Callable TimerTask (Auto)?Closeable Number
        Compara(ble|tor) Itera(ble|tor) Enumeration CharSequence Appendable Externalizable Entry
        \w*(Collection|List|Set|Map|Queue|Deque|Stream|Reader|Writer)
        \w*(Function|Supplier|Consumer|Predicate|Operator) EventObject
    """),
    other_uses=_repository_fragments,
    scanners=[
        "getSubTypesOf",
        "getSubclasses",
        "getClassesImplementing",
        "findCandidateComponents",
        "getAllClasses",
        "getTopLevelClasses",
        "getTopLevelClassesRecursive",
        "asSubclass",
        "isAssignableFrom",
    ],
    member_tables={"getMethod", "getMethods", "getDeclaredMethod", "getDeclaredMethods"},
    finders={"forName", "loadClass"},
)
