"""Finds the code among the tokens that a macro or an attribute is given.

What is ordinary Rust is parsed again and lowered as such. In anything else, each run of tokens
that looks like a path, a call or a chain of calls is.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Expression, Literal
from codehop_ingest.languages.syntax import children_of, descendants, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_DEEPEST = 24
"""Each level of nested macros parses its tokens once more."""
_LISTS = ("tuple_expression", "parenthesized_expression", "array_expression", "unit_expression")
_WORDS = ("identifier", "self", "super", "crate", "metavariable", "primitive_type", "default")
_LINKS = ("::", ".")
_DECLARING = ("fn", "struct", "enum", "mod", "trait", "type", "'")
_TREES = ("token_tree", "token_repetition")


def inside(tree: Node | None) -> list[Node]:
    """The tokens between a token tree's brackets."""
    tokens = tree.children[1:-1] if tree is not None and tree.type in _TREES else []
    return [token for token in tokens if not token.is_extra]


def split(tokens: Sequence[Node], *separators: str) -> list[list[Node]]:
    runs = groupby(tokens, key=lambda token: token.type in separators)
    return [list(run) for is_separator, run in runs if not is_separator]


def contents_of(file: Lowering, tree: Node) -> list[Expression]:
    """The values in a token tree. Its items and statements are lowered in the current scope."""
    tokens = inside(tree)
    if not tokens:
        return []
    if file.macro_depth >= _DEEPEST:
        return [mention_of(tree)]
    file.macro_depth += 1
    found = _contents(file, tree, tokens)
    file.macro_depth -= 1
    return found


def values_of(file: Lowering, tokens: Sequence[Node]) -> list[Expression]:
    """The values in a run of tokens that holds no separator."""
    if len(tokens) == 1:
        return _single(file, tokens[0])
    if root := file.source.statements(tokens):
        return lowered(file, root)
    return [value for run in _chains(tokens) for value in _chain(file, run)]


def lowered(file: Lowering, root: Node) -> list[Expression]:
    """Lower statements, and give the values of those that are expressions."""
    values = []
    for statement in children_of(root):
        if statement.type == "expression_statement":
            values += [_argument(file, each) for each in children_of(statement)]
        else:
            file.statement(statement)
    return values


def mention_of(tree: Node) -> Expression:
    """Tokens that are not followed, as text in which a name still counts as a possible use."""
    words = dict.fromkeys(text_of(each) for each in descendants(tree) if each.type == "identifier")
    return Literal("str", ":".join(words))


def _contents(file: Lowering, tree: Node, tokens: list[Node]) -> list[Expression]:
    if len(tokens) == 1:
        return _single(file, tokens[0])
    if tree.children[0].type != "{" and (root := file.source.statements([tree])):
        lists = [each for s in children_of(root) for each in children_of(s) if each.type in _LISTS]
        return [_argument(file, each) for listed in lists for each in children_of(listed)]
    if root := file.source.statements(tokens):
        return lowered(file, root)
    return [value for run in split(tokens, ",", ";", "=>") for value in values_of(file, run)]


def _argument(file: Lowering, node: Node) -> Expression:
    """`name = value` names an argument, and assigns nothing."""
    left = node.child_by_field_name("left") if node.type == "assignment_expression" else None
    if left is not None and left.type == "identifier":
        return file.part(node, "right")
    return file.expression(node)


def _single(file: Lowering, token: Node) -> list[Expression]:
    if token.type in _TREES:
        return contents_of(file, token)
    return [file.expression(token)] if token.is_named else []


def _chains(tokens: Sequence[Node]) -> Iterator[list[Node]]:
    """The runs that may be expressions without operators, such as `a::b(c).d?.e`."""
    run: list[Node] = []
    before = ""
    for token in tokens:
        kind = token.type
        is_open = before in _LINKS
        is_applied = kind == "token_tree" and (before == "!" or token.children[0].type != "{")
        if run and (is_open or is_applied or kind in (*_LINKS, "!", "?")):
            run.append(token)
        else:
            yield run
            run = [token] if kind in _WORDS and before not in _DECLARING else []
            if not run and kind not in _WORDS:
                yield [token]
        before = kind
    yield run


def _chain(file: Lowering, run: list[Node]) -> list[Expression]:
    if len(run) > 1 and (root := file.source.statements(run)):
        return lowered(file, root)
    return [value for token in run for value in _single(file, token)]
