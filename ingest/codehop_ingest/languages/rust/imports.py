"""Lowers `mod`, `use` and `extern crate`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import ORDINARY, TYPE, Declared, Expression, Imported, Member, Name
from codehop_ingest.facts import ScopeKind, Wildcard
from codehop_ingest.languages.locals import Locals
from codehop_ingest.languages.rust import spaces, specifiers
from codehop_ingest.languages.rust.attributes import Preamble, is_test_only, preamble_of, string_in
from codehop_ingest.languages.rust.declarations import define
from codehop_ingest.languages.rust.paths import KEYWORDS, declared_name, module_named, name_of
from codehop_ingest.languages.syntax import children_of, first_child, line_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_GLOB = "*"
_ROOT = ""
"""The first word of a path that starts with `::`."""


class UseLeaf(NamedTuple):
    """One leaf of a `use` tree."""

    words: tuple[str, ...]
    name: str
    line: int
    space: int
    scope: int
    modules: tuple[tuple[str, int], ...]


def finish(file: Lowering) -> None:
    """Bind what the file uses, and let it see the macros of its crate."""
    facts = file.out.facts
    items = {(each.scope, each.name) for each in facts.bindings if each.space & spaces.TYPES}
    macros = {each.name for each in facts.bindings if each.space & spaces.TEXTUAL}
    heads = items | {(use.scope, use.name) for use in file.uses if use.words[0] != use.name}
    facts.wildcards.append(Wildcard(0, Imported(specifiers.MACROS), spaces.TEXTUAL))
    for use in file.uses:
        if len(use.words) == 1 and use.words[0] in macros:
            value: Expression = Name(use.words[0], use.scope, space=spaces.TEXTUAL)
        else:
            value = _path(file, use, heads)
        if use.name == _GLOB:
            # A module shows its private names to those inside it, which lie in its folder.
            is_inside = use.words[-1] in (*KEYWORDS, *facts.path.removesuffix(".rs").split("/"))
            space = spaces.ALL & ~spaces.TEXTUAL if is_inside else spaces.NOT_PRIVATE
            space |= spaces.glob_mark(use.space)
            facts.wildcards.append(Wildcard(use.scope, value, space))
            continue
        # `use anyhow::anyhow` and `mod parse; use parse::parse` leave the module its name.
        is_taken = (use.scope, use.name) in items or (use.name == use.words[0] and use.words[1:])
        space = use.space & ~spaces.TYPES if is_taken else use.space
        file.out.bind(use.name, value, scope=use.scope, origin=-1, space=space, is_alias=True)


def _path(file: Lowering, use: UseLeaf, heads: set[tuple[int, str]]) -> Expression:
    words, line = use.words, use.line
    if words[0] in KEYWORDS:
        base, count = module_named(use.modules, words, line)
    elif words[0] == _ROOT and len(words) > 1:
        base, count = Imported(words[1], line), 2
    else:
        base, count = _start(file, use, heads)
    for place, word in enumerate(words[count:], count + 1):
        is_leaf = place == len(words) and use.name != _GLOB
        base = Member(base, word, space=spaces.ALL if is_leaf else spaces.TYPES)
    return base


def _start(file: Lowering, use: UseLeaf, heads: set[tuple[int, str]]) -> tuple[Expression, int]:
    """Where a path leads from that starts with a plain name, and how many words that takes."""
    first, scope, scopes = use.words[0], use.scope, file.out.facts.scopes
    while (scope, first) not in heads and scopes[scope].kind is not ScopeKind.MODULE:
        scope = scopes[scope].parent
    if (scope, first) in heads and scope == 0:
        return Imported(specifiers.above(0), use.line), 0
    is_type = first[:1].isupper()
    if (scope, first) in heads or (is_type and (len(use.words) > 1 or use.name == _GLOB)):
        return Name(first, use.scope, space=spaces.TYPES), 1
    # Before the 2018 edition, a path in `use` starts at the crate's root.
    return (Imported(specifiers.CRATE, use.line), 0) if is_type else (Imported(first, use.line), 1)


def _use(file: Lowering, node: Node) -> None:
    space = spaces.declared_in(node, ORDINARY)
    for words, name, line in _leaves(node.child_by_field_name("argument"), ()):
        if words and (words[0] in KEYWORDS or not words[0].startswith("$")):
            own_name, own_space = (words[-1], spaces.UNNAMED) if name == "_" else (name, space)
            use = UseLeaf(words, own_name, line, own_space, file.out.scope, file.place.modules)
            file.uses.append(use)


def _leaves(
    node: Node | None, prefix: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], str, int]]:
    """Each path in a `use` tree, with the name that it is given and its line."""
    if node is None:
        return
    if node.type == "use_list":
        for child in children_of(node):
            yield from _leaves(child, prefix)
    elif node.type == "scoped_use_list":
        words = prefix + _words(node.child_by_field_name("path"))
        yield from _leaves(node.child_by_field_name("list"), words)
    elif node.type == "use_wildcard":
        yield prefix + _words(first_child(node)), _GLOB, line_of(node)
    else:
        is_renamed = node.type == "use_as_clause"
        own = _words(node.child_by_field_name("path") if is_renamed else node)
        words = prefix if prefix and own == ("self",) else prefix + own
        name = name_of(node.child_by_field_name("alias")) if is_renamed else "".join(words[-1:])
        yield words, name, line_of(node)


def _words(node: Node | None) -> tuple[str, ...]:
    words = []
    while node is not None and node.type == "scoped_identifier":
        words.append(declared_name(node))
        node = node.child_by_field_name("path")
    return (*([name_of(node)] if node or words else []), *reversed(words))


def _extern_crate(file: Lowering, node: Node) -> None:
    name = declared_name(node)
    crate = Imported(specifiers.CRATE if name == "self" else name, line_of(node))
    alias = name_of(node.child_by_field_name("alias")) or name
    file.out.bind(alias, crate, space=spaces.declared_in(node, TYPE), is_alias=True)
    if preamble_of(node).named("macro_use"):
        file.out.facts.wildcards.append(Wildcard(0, Imported(crate.specifier), spaces.TEXTUAL))


def _module(file: Lowering, node: Node) -> None:
    name, preamble = declared_name(node), preamble_of(node)
    paths = [string_in(each.arguments) for each in preamble.named("path")]
    space, body = spaces.declared_in(node, TYPE), node.child_by_field_name("body")
    if body is not None:
        index = _inline_module(file, node, body, preamble, paths[0] if paths else name)
        file.out.bind(name, Declared(index), space=space)
        return
    folder = "/".join(each for each, _ in file.place.modules)
    condition = "test" if preamble.is_test or file.place.is_test else ""
    for path in paths or [""]:
        module = Imported(
            specifiers.ModDeclaration(folder, name, path, condition).specifier, line_of(node)
        )
        file.out.bind(name, module, space=space, is_alias=True)


def _inline_module(file: Lowering, node: Node, body: Node, preamble: Preamble, folder: str) -> int:
    """A module of tests is a symbol, as a class of tests is. Any other only qualifies names."""
    place, name = file.place, declared_name(node)
    is_test = place.is_test or preamble.is_test or is_test_only(body)
    file.place = place._replace(is_test=is_test)
    definition = define(file, node, "Class", preamble) if is_test else -1
    file.place = place
    index = file.out.new_scope(ScopeKind.MODULE, definition)
    inner = place._replace(
        modules=(*place.modules, (folder, index)),
        qualifier="" if is_test else ".".join(filter(None, (place.qualifier, name))),
        is_test=is_test,
        attributes=() if is_test else preamble.inherited(),
        shares_macros=bool(preamble.named("macro_use"))
        and (place.shares_macros or not place.modules),
    )
    with file.inside(index, inner):
        file.locals = Locals()
        file.statements(body)
    return index


STATEMENTS = {
    "use_declaration": _use,
    "extern_crate_declaration": _extern_crate,
    "mod_item": _module,
    "foreign_mod_item": lambda file, node: file.statements(node.child_by_field_name("body")),
}
