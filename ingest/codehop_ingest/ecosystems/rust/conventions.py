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
    Resolver,
    Scope,
    Symbol,
    Values,
    symbols_in,
)
from codehop_ingest.usage.conventions import EVERYTHING, Conventions, any_of
from codehop_ingest.usage.file_symbols import FileSymbols, classes_in
from codehop_ingest.usage.rows import Tag


def _declared_api(symbols: FileSymbols) -> Iterator[Symbol]:
    """What a library exports. A file that no crate declares may be included in one."""
    file = symbols.file
    kind, is_root = symbols.builder.ask_module_map(RustModules.place_of, file)
    if kind not in ("lib", ""):
        return
    yield from _exported(symbols.resolver, [file.scopes[0]] if is_root else [])
    for binding in file.facts.bindings:  # `#[macro_export]` puts a macro at the crate's root.
        macro = file.declared_by(binding) if binding.space & ORDINARY else None
        if macro and macro.symbol and macro.symbol.signature.startswith("macro_rules!"):
            yield macro.symbol
    for extension in file.scopes_of(ScopeKind.EXTENSION):
        if len(extension.facts.bases) > 1:
            yield from _returned_types(symbols.resolver, extension)


def _exported(resolver: Resolver, pending: list[Scope]) -> Iterator[Symbol]:
    """The `pub` names of some modules, and of the modules that those name or take in whole."""
    seen = set(pending)
    while pending:
        module, values = pending.pop(), list[Values]()
        for name, bindings in resolver.members_of(module).items():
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


def _returned_types(resolver: Resolver, extension: Scope) -> Iterator[Symbol]:
    """The `pub` types that an `impl` of a trait gives, such as its iterator."""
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
    public_api=lambda index: [Tag.DECLARED_API.of()],
    declared_api=_declared_api,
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
