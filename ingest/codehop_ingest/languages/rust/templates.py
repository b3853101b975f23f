"""Lowers `macro_rules!`. A macro is a function, and the code in its templates is its body."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import METHOD, Declared, Expression, Name, Unknown
from codehop_ingest.facts import Parameter, Passing, ScopeKind
from codehop_ingest.languages.rust import spaces
from codehop_ingest.languages.rust.attributes import marks_of
from codehop_ingest.languages.rust.declarations import define
from codehop_ingest.languages.rust.functions import function_body
from codehop_ingest.languages.rust.locals import declare
from codehop_ingest.languages.rust.paths import TOKENS, name_of
from codehop_ingest.languages.rust.tokens import contents_of
from codehop_ingest.languages.syntax import children_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering


def _macro(file: Lowering, node: Node) -> None:
    out, marks, name = file.out, marks_of(node), name_of(node.child_by_field_name("name"))
    definition = define(file, node, "Function", marks, signature=f"macro_rules! {name}")
    index, is_exported = out.new_scope(ScopeKind.FUNCTION, definition), marks.named("macro_export")
    home = 0 if (is_exported or file.place.shares_macros) and not file.in_template else out.scope
    space = spaces.TEXTUAL | (METHOD if is_exported else 0)
    out.bind(name, Declared(index), scope=home, space=space)
    outer = file.in_template, file.source
    file.in_template, file.source = True, file.source.expanded(node)
    with function_body(file, index) as scope:
        scope.parameters = (Parameter(declare(file, TOKENS, None, 1), Passing.REST, optional=True),)
        rules = [each.child_by_field_name("right") for each in children_of(node)]
        values = [value for rule in rules if rule is not None for value in _template(file, rule)]
        scope.result = Unknown((Name(TOKENS, index), *values, *file.frame.returns))
    file.in_template, file.source = outer


def _template(file: Lowering, tree: Node) -> list[Expression]:
    """The template is read again as the tokens of a macro, now that it has no repetitions."""
    with file.block():
        again = file.source.tokens(tree)
        return contents_of(file, again) if again else []


STATEMENTS = {"macro_definition": _macro}
