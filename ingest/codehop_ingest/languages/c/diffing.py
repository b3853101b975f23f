"""For a diff, `#include` and `using` are imports."""

from tree_sitter import Node

from codehop_ingest.languages.diffing import DiffSyntax
from codehop_ingest.languages.syntax import text_of


class CDiffSyntax(DiffSyntax):
    def is_import(self, node: Node) -> bool:
        if node.type == "using_declaration":  # In a class, it gives the class members.
            return node.parent is None or node.parent.type != "field_declaration_list"
        return super().is_import(node)

    def import_words(self, node: Node) -> list[str]:
        path = node.child_by_field_name("path")
        return [text_of(path)] if path else super().import_words(node)
