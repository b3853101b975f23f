"""For a diff, a docstring is a comment, and `auto()` numbers an enum's members."""

import warnings
from collections.abc import Iterator

from tree_sitter import Node

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Stripped
from codehop_ingest.languages.diffing import DiffSyntax
from codehop_ingest.languages.python.comment_runs import without_long_runs
from codehop_ingest.languages.syntax import text_in


class PythonDiffSyntax(DiffSyntax):
    def __call__(self, facts: FileFacts, source: bytes) -> Stripped:
        stripped = super().__call__(facts, without_long_runs(source))
        return stripped._replace(refusal=_refusal(source))

    def is_comment(self, node: Node) -> bool:
        if node.type != "string" or node.parent is None:
            return super().is_comment(node)
        is_statement = node.parent.type == "expression_statement" and node.parent.child_count == 1
        return is_statement or node.parent.type in ("module", "block")

    def enumerators(self, body: Node) -> Iterator[tuple[Node, str]]:
        for each in body.named_children:
            if each.type in ("block", "expression_statement"):
                yield from self.enumerators(each)
            elif each.type == "assignment":
                value = text_in(each, "right")
                yield each.children[0], "" if value.endswith("auto()") else value or "?"


def _refusal(source: bytes) -> str:
    """The grammar accepts a wrong indentation, a stray `await` and much else. Nothing is run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source.decode(errors="replace"), "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return f"syntax error at line {error.lineno or 1}"
    except (ValueError, RecursionError, MemoryError):
        return "syntax error that has no line"
    return ""
