"""What runs with no visible call in Rust, and what counts as public API."""

from collections.abc import Iterator

from codehop_ingest.expressions import ORDINARY
from codehop_ingest.facts import Definition, ScopeKind
from codehop_ingest.languages.rust import spaces
from codehop_ingest.languages.rust.modules import RustModules
from codehop_ingest.resolve import (
    Class,
    Function,
    Module,
    ResolvedBinding,
    Scope,
    Symbol,
    Values,
    symbols_in,
)
from codehop_ingest.usage.conventions import EVERYTHING, Conventions, any_of
from codehop_ingest.usage.symbol_index import SymbolIndex, classes_in


def _public_api(index: SymbolIndex) -> Iterator[Symbol]:
    """What the libraries export. A file that no crate declares may be included in one."""
    modules = index.program.modules.map
    assert isinstance(modules, RustModules)
    crates = modules.crates.files
    files = [file for file in index.files if crates[file.facts.path].kind in ("lib", "")]
    yield from _exported(index, [u.scopes[0] for u in files if not crates[u.facts.path].parent])
    for file in files:
        for binding in file.facts.bindings:  # `#[macro_export]` puts a macro at the crate's root.
            macro = file.declared_by(binding) if binding.space & ORDINARY else None
            if macro and macro.symbol and macro.symbol.signature.startswith("macro_rules!"):
                yield macro.symbol
        for extension in file.scopes_of(ScopeKind.EXTENSION):
            if len(extension.facts.bases) > 1:
                yield from _returned_types(index, extension)


def _exported(index: SymbolIndex, pending: list[Scope]) -> Iterator[Symbol]:
    """The `pub` names of some modules, and of the modules that those name or take in whole."""
    resolver, seen = index.resolver, set(pending)
    while pending:
        module, values = pending.pop(), list[Values]()
        for name, bindings in module.names.items():
            if any(each.space & ORDINARY for each in bindings):
                found = resolver.in_namespace(module, name, ORDINARY)
                yield from symbols_in(found)
                values.append(resolver.values_of(found))
                yield from _types_in(resolver.instances_of(values[-1]))
        shown = [each for each in module.wildcards if each.space & spaces.PUBLIC_GLOB]
        values += [resolver.type_of(module.file, each.source) for each in shown]
        for atom in (atom for each in values for atom in each):
            inner = [atom.cls] if type(atom) is Class and atom.cls.kind is ScopeKind.MODULE else []
            if type(atom) is Module:
                inner = [file.scopes[0] for file in atom.program.files_of(atom.location)]
            pending += [each for each in inner if each not in seen and not each.file.is_stub]
            seen.update(inner)


def _returned_types(index: SymbolIndex, extension: Scope) -> Iterator[Symbol]:
    """The `pub` types that an `impl` of a trait gives, such as its iterator."""
    resolver = index.resolver
    own = resolver.extended(extension).symbol
    for name, bindings in extension.names.items():
        slots = tuple([ResolvedBinding(extension, at, name) for at in range(len(bindings))])
        for atom in resolver.values_of(slots):
            given = resolver.result_of(atom) if type(atom) is Function else (atom,)
            for symbol in _types_in(resolver.instances_of(given)):
                if symbol is not own and symbol.definition and not _is_hidden(symbol.definition):
                    yield symbol


def _types_in(values: Values) -> Iterator[Symbol]:
    return (cls.symbol for cls in classes_in(values) if cls.symbol)


def _is_hidden(definition: Definition) -> bool:
    return not definition.signature.startswith("pub ")


CONVENTIONS = Conventions(
    public_api=_public_api,
    is_hidden=_is_hidden,
    extensions_implement=True,
    entry_points=any_of(r"_\w+"),  # The compiler too takes these to be unused on purpose.
    plain_decorators=any_of("""
        Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd Serialize Deserialize serde
        Error Display Parser Args Subcommand ValueEnum JsonSchema
        async_trait instrument must_use
    """),
    plain_bases=EVERYTHING,
)
