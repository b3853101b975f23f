"""Lowers `macro_rules!`. A macro is a function, and the code in its templates is its body."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Parameter, Passing, ScopeFacts, ScopeKind
from codehop_ingest.languages.rust import spaces
from codehop_ingest.languages.rust.attributes import preamble_of
from codehop_ingest.languages.rust.declarations import define
from codehop_ingest.languages.rust.functions import function_body
from codehop_ingest.languages.rust.paths import TOKENS, declared_name
from codehop_ingest.languages.rust.tokens import contents_of
from codehop_ingest.languages.shorthands import builtin
from codehop_ingest.languages.syntax import children_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_UNWRAPS = re.compile(rb"=>[\s{(]*match \$\w+ \{\s*[\w:$]*?(Ok|Some)\((\w+)\) => \2,")
_HOLDERS = {b"Ok": "Result", b"Some": "Option"}


def _macro(file: Lowering, node: Node) -> None:
    out, preamble, name = file.out, preamble_of(node), declared_name(node)
    definition = define(file, node, "Function", preamble, signature=f"macro_rules! {name}")
    index = out.new_scope(ScopeKind.FUNCTION, definition)
    is_exported = preamble.named("macro_export")
    home = 0 if (is_exported or file.place.shares_macros) and not file.in_template else out.scope
    space = spaces.TEXTUAL | (e.METHOD if is_exported else 0)
    out.bind(name, e.Declared(index), scope=home, space=space)
    outer = file.in_template, file.source
    file.in_template, file.source = True, file.source.expanded(node)
    with function_body(file, index) as scope:
        unwrapped = _UNWRAPS.search(node.text or b"")
        taken = _unwrapping(file, scope, _HOLDERS[unwrapped[1]]) if unwrapped else None
        tokens = file.declare(TOKENS, None, 1)
        scope.parameters = (Parameter(tokens, Passing.REST, optional=True, each=taken),)
        rules = [each.child_by_field_name("right") for each in children_of(node)]
        results = [_template(file, rule) for rule in rules if rule is not None]
        given = e.Unknown((e.Name(TOKENS, index), *results, *file.frame.returns))
        scope.result = e.Cast(e.TypeOf(e.either(results)), given)
    file.in_template, file.source = outer


def _unwrapping(file: Lowering, scope: ScopeFacts, holder: str) -> e.Expression:
    """Give a macro that works as `?` does the signature `fn<T>(Holder<T>) -> T`."""
    file.out.bind("%T", e.TypeParameter("T"))
    held = e.Name("%T", file.out.scope)
    scope.type_parameters, scope.returns = (held,), held
    return builtin(holder, held)


def _template(file: Lowering, tree: Node) -> e.Expression:
    """Read a template as the tokens of a macro, now that it has no repetitions."""
    with file.block():
        again = file.source.tokens(tree)
        *values, last = (contents_of(file, again) if again else []) or [e.UNKNOWN]
        for value in values:
            file.out.evaluate(value)
        return file.out.share(last)


STATEMENTS = {"macro_definition": _macro}
