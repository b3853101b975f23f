"""For a diff, `iota` numbers constants."""

from collections.abc import Iterator

from tree_sitter import Node

from codehop_ingest.language import Count
from codehop_ingest.languages.diffing import DiffSyntax
from codehop_ingest.languages.syntax import text_in, text_of


class GoDiffSyntax(DiffSyntax):
    def counts(self, node: Node) -> Iterator[tuple[Node, Count]]:
        written, specs = "", node.named_children if node.type == self.enum_body else []
        for iota, spec in enumerate(each for each in specs if each.type == "const_spec"):
            if value := spec.child_by_field_name("value"):
                written = f"{text_in(spec, 'type')} {text_of(value)}"
            for name in spec.children_by_field_name("name"):
                yield name, (written, iota * ("iota" in written))
