"""Parses a file, working round valid syntax that the grammars do not know."""

import re

from tree_sitter import Node

from codehop_ingest.languages.registry import JAVASCRIPT
from codehop_ingest.languages.syntax import better_tree, parse

# Words that change no edge: in `export type *`, `abstract override` and `<in out T>`.
_NEEDLESS = re.compile(
    rb"(?<=export )type(?= \*)|(?<=abstract )override(?= )"
    rb"|(?<=[<,\t ])(?:in out|in|out)(?= [A-Z]\w*(?:[,>]| extends | =))"
)
# The grammar reads a generic call signature as going on from the line above, if no `;` parts them.
_GENERIC_SIGNATURE = re.compile(rb"(?<=[\w\])>'\"}]\n)[ \t](?=[ \t]*<[\w\s,=]+[^\n]*>\()")
_NON_NULL = re.compile(rb"!(?<=[\w)\]]!)(?=\s*[.(\[?])")
_OPERATIONS = {"await_expression", "binary_expression", "unary_expression"}


def grammar_of(path: str) -> str:
    """JavaScript is read as TSX, which holds JSX and most of Flow, and needs no second lowering."""
    return "tsx" if path.lower().endswith((*JAVASCRIPT, ".tsx")) else "typescript"


def parse_recovering(path: str, source: bytes) -> Node:
    """A file's syntax tree, with every position as in the source."""
    grammar = grammar_of(path)
    root = parse(grammar, source)
    if (regrouped := _without_stray_assertions(root, source)) != source:
        source, root = regrouped, parse(grammar, regrouped)
    if not root.has_error:
        return root
    repaired = _GENERIC_SIGNATURE.sub(b";", _NEEDLESS.sub(lambda it: b" " * len(it[0]), source))
    return root if repaired == source else better_tree(grammar, root, repaired)


def _without_stray_assertions(root: Node, source: bytes) -> bytes:
    """The source without each `!` that the grammar gave too much to, as in `(a - b)!.c()`."""
    repaired = bytearray(source)
    for found in _NON_NULL.finditer(source):
        mark = root.descendant_for_byte_range(*found.span())
        whole = mark.parent if mark is not None and mark.type == "!" else None
        if whole is not None and whole.children[0].type in _OPERATIONS:
            repaired[found.start()] = ord(" ")
    return bytes(repaired)
