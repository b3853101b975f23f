"""A file's text with its comments and imports blanked out."""

import re
from typing import NamedTuple

from tree_sitter import Node

from codehop_ingest.changes.diff.counting import Count, counts_in
from codehop_ingest.languages.python.comment_runs import without_long_runs
from codehop_ingest.languages.syntax import blanked, line_of, parse, text_of

_IMPORTS = frozenset(
    {
        "import_statement",
        "import_from_statement",
        "future_import_statement",
        "import_declaration",
        "use_declaration",
        "using_directive",
    }
)
_DIRECTIVE = re.compile(r"//go:|// \+build ")


class Masked(NamedTuple):
    """`code` has as many lines as the text. `import_words` are those of the import statements."""

    code: list[str]
    import_words: set[str]
    counts: dict[tuple[int, str], Count]
    """By line and name, what sets the value of each constant that takes it from its place."""
    call_lines: set[int]
    """Where a call starts that is a whole statement at the top of the file."""


def masked(path: str, language: str, text: str) -> Masked:
    source = text.encode(errors="replace")
    if language == "python":
        source = without_long_runs(source)
    spans, words = [], set()
    counts: dict[tuple[int, str], Count] = {}
    pending = [root := parse(_grammar(path, language), source)]
    while pending:
        node = pending.pop()
        counts.update(counts_in(node))
        if node.type == "preproc_include":
            words.add(text_of(node.child_by_field_name("path")))
        elif _is_import(node):
            words.update(re.findall(r"[\w./@*-]+", re.sub(r"(#|\s//).*", "", text_of(node))))
        elif not _is_comment(node, language):
            pending += node.named_children
            continue
        spans.append(node.byte_range)
    code = blanked(source, spans).decode(errors="replace").split("\n")
    return Masked(code, words, counts, set(map(line_of, filter(_is_call, root.named_children))))


def _is_call(node: Node) -> bool:
    inner = node.children[0] if node.type == "expression_statement" else node
    return inner.type in ("call", "call_expression")


def _is_import(node: Node) -> bool:
    if node.type == "using_declaration":  # In a C++ class, it gives the class members.
        return node.parent is None or node.parent.type != "field_declaration_list"
    return node.type in _IMPORTS


def _is_comment(node: Node, language: str) -> bool:
    if node.type.endswith("comment"):
        return not _DIRECTIVE.match(text_of(node))
    if language != "python" or node.type != "string" or node.parent is None:
        return False
    is_statement = node.parent.type == "expression_statement" and node.parent.child_count == 1
    return is_statement or node.parent.type in ("module", "block")


def _grammar(path: str, language: str) -> str:
    if language in ("typescript", "javascript"):
        return "typescript" if path.endswith((".ts", ".mts", ".cts")) else "tsx"
    return language
