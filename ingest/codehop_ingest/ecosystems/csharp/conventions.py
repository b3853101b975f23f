"""What runs with no visible call in C#, and what counts as public API."""

import re
from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element

from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.languages.csharp.projects import MSBuildProjects, property_values
from codehop_ingest.languages.registry import RAZOR
from codehop_ingest.resolve import External, Scope
from codehop_ingest.usage.conventions import Conventions, any_of
from codehop_ingest.usage.file_symbols import Declaration, DynamicUse, FileSymbols
from codehop_ingest.usage.project_index import ProjectIndex, of_files
from codehop_ingest.usage.rows import Tag
from codehop_queries.model.implicit import Implicit

_VISIBLE = re.compile(r"^[^(]*\b(public|(?<!private )protected)\b")
_PARTIAL = re.compile(r"^[^(]*\bpartial\b")
_STATIC = re.compile(r"\bstatic\b")
_OVERRIDE = re.compile(r"^[^(]*\boverride\b")
_CODE_BEHIND = re.compile(r"\.(cshtml|a?xaml|as[pc]x|master)\.cs$|\.razor(\.cs)?$", re.IGNORECASE)
_SERVICE = re.compile(r"Microsoft\.NET\.Sdk\.(Web|Worker|BlazorWebAssembly)")
_PACKAGE = re.compile(r"Package(Id|Tags|License\w+)|NuspecFile", re.IGNORECASE)
_ASIDE = re.compile(r"sample|example|demo|test|bench|playground|sandbox|docs", re.IGNORECASE)
_CALLS_BY_NAME = any_of(r"""
    \w*Behaviour ScriptableObject Editor EditorWindow PropertyDrawer Asset\w*[pP]rocessor
    Page UserControl MasterPage HttpApplication
""")


def _public_api(index: ProjectIndex) -> list[int]:
    """The public types of a library. An application exports nothing, nor do its own libraries."""
    projects = MSBuildProjects(index.builder.manifests)
    closed = set(_closed(projects))
    files = [each for each in index.files if projects.project_of(each.path) not in closed]
    return of_files(Tag.VISIBLE_TOP_LEVEL, files)


def _closed(projects: MSBuildProjects) -> Iterator[str]:
    """The programs, and the libraries that a service needs and that make no package."""
    for folder, elements in projects.elements.items():
        is_service = any(_SERVICE.match(each.get("Sdk", "")) for each in elements)
        outputs = {each.lower() for each in property_values(elements, "OutputType")}
        if (is_service or outputs & {"exe", "winexe"}) and "library" not in outputs:
            is_deployed = is_service and not _ASIDE.search(folder)
            needed = projects.distances(folder) if is_deployed else [folder]
            yield from (each for each in needed if not _is_packed(projects.elements[each]))


def _is_packed(project: list[Element]) -> bool:
    switches = property_values(project, "IsPackable", "GeneratePackageOnBuild")
    return "true" in map(str.lower, switches) or any(_PACKAGE.fullmatch(e.tag) for e in project)


def _reflected(symbols: FileSymbols) -> Iterator[DynamicUse]:
    """What .NET finds by reflection: properties, polyfills, and methods of known names."""
    for symbol, scope, cls, _, is_visible in symbols.declarations:
        if scope is None:
            continue
        if scope.kind is ScopeKind.CLASS:
            if symbol.qualified_name.startswith("System."):  # A polyfill, which the compiler finds.
                yield symbol, Implicit.REGISTERED
        elif cls and cls.symbol and (scope.flags & Flag.EXTENDS or _is_unbound(scope, cls)):
            yield cls.symbol, Implicit.SPECIAL  # A use of an extension member does not name it.
        elif scope.flags & (Flag.GETTER | Flag.SETTER):
            if is_visible or scope.flags & Flag.SETTER:
                yield symbol, Implicit.OUTSIDE_OVERRIDE
        elif cls is not None and any(
            type(base) is External and _CALLS_BY_NAME.fullmatch(base.name.rpartition(".")[2])
            for base in symbols.resolver.external_bases(cls)
        ):
            yield symbol, Implicit.OUTSIDE_OVERRIDE


def _is_unbound(member: Scope, cls: Scope) -> bool:
    """Whether it is a property or a static method in an `extension` block of a static class."""
    is_static = bool(_STATIC.search(cls.owner.signature))
    return is_static and not member.flags & Flag.CONSTRUCTOR and member.name not in cls.names


def _for_unseen_bases(symbols: FileSymbols) -> Iterator[DynamicUse]:
    """The members for a base or an interface that only a generated part of their class names."""
    for symbol, _, cls, _, is_visible in symbols.declarations:
        if cls and symbol.definition and not symbols.builder.overridden(symbol.id):
            is_exposed = is_visible or symbol.definition.qualifier
            if _OVERRIDE.search(symbol.definition.signature) or (
                is_exposed and _CODE_BEHIND.search(symbol.file.facts.path)
            ):
                yield symbol, Implicit.OUTSIDE_OVERRIDE


def _in_razor(symbols: FileSymbols) -> Iterator[DynamicUse]:
    """A router or a host page may find any Razor component."""
    path = symbols.file.facts.path
    for each in symbols.declarations if path.removesuffix(".cs").endswith(RAZOR[0]) else ():
        is_component = not path.endswith(".cs") or path.endswith(f"{each.symbol.name}.razor.cs")
        if each.is_top_level and is_component:
            yield each.symbol, Implicit.ENTRY_POINT


def _is_partial(entry: Declaration) -> bool:
    """Its other part may be generated in the build."""
    return bool(_PARTIAL.search(entry.symbol.signature))


CONVENTIONS = Conventions(
    public_api=_public_api,
    is_hidden=lambda definition: not _VISIBLE.search(definition.signature),
    entry_members=any_of(
        r"Main Configure\w* Invoke InvokeAsync CreateHostBuilder \w*FunctionHandler\w*"
    ),
    short_names=any_of(r"""
        (\w+)(?:Attribute|Extension|TagHelper|ViewComponent|Controller) (?:Get|Set)([A-Z]\w*)
    """),
    special=any_of(r"""
        ToString Equals GetHashCode PrintMembers Deconstruct Dispose DisposeAsync ~\w+ operator\W.*
        operator(true|false) this\[\]=? Get(Async)?Enumerator MoveNext(Async)? Current GetAwaiter
        GetResult IsCompleted (Unsafe)?OnCompleted GetPinnableReference Slice
        Select SelectMany Where OrderBy(Descending)? ThenBy(Descending)? Group(By|Join) Join Cast
        ShouldSerialize\w+ TryParse BindAsync Append(Literal|Formatted)
    """),
    may_merge=_is_partial,
    plain_decorators=any_of(r"""
        Obsolete MethodImpl Debugger\w+ \w*SuppressMessage Pure Flags Conditional DllImport
        AttributeUsage EditorBrowsable ExcludeFromCodeCoverage StructLayout CLSCompliant
        \w*NotNull\w* DoesNotReturn\w* SecuritySafeCritical SecurityCritical \w*SupportedOSPlatform
    """),
    exposing_decorators=any_of(
        "ApiController Controller Route ComVisible ServiceContract AsyncMethodBuilder"
    ),
    plain_bases=any_of("Object Enum Delegate _Number IDisposable IAsyncDisposable"),
    inert_bases=any_of(r"""
        \w*Exception \w*EventArgs Attribute Stream Text(Reader|Writer) ICloneable IComparable
        IEquatable I?(Equality)?Comparer I?(Async)?Enumera(ble|tor)
        I?(ReadOnly)?(Collection|List|Set|Dictionary)
    """),
    member_tables={
        "GetMethod",
        "GetMethods",
        "GetProperties",
        "GetMembers",
        "GetNestedTypes",
        "InvokeMember",
    },
    scanners=[
        "GetTypes",
        "GetExportedTypes",
        "IsAssignableFrom",
        "IsAssignableTo",
        "IsSubclassOf",
        "AddClasses",
        "RegisterAssemblyTypes",
    ],
    finders={"GetTypes", "GetExportedTypes", "CreateInstance"},
    own_uses=lambda symbols: chain(
        _reflected(symbols), _for_unseen_bases(symbols), _in_razor(symbols)
    ),
)
