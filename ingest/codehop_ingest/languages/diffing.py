"""Finds the comments, imports and auto-numbered constants that a diff treats specially."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tree_sitter import Node

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Count, Stripped
from codehop_ingest.languages.syntax import blanked, line_of, parse, text_in, text_of


@dataclass(frozen=True)
class DiffSyntax:
    """A `Language.strip`, given the grammar's node types for imports and for an enum's body."""

    imports: tuple[str, ...]
    enum_body: str
    grammar: Callable[[str], str] | None = None
    """By a file's path, if it is not named after the file's language."""
    directives: str = ""
    """A pattern for part of a comment that a compiler or a test runner obeys."""

    def __call__(self, facts: FileFacts, source: bytes) -> Stripped:
        spans, words = [], set[str]()
        counts: dict[tuple[int, str], Count] = {}
        grammar = self.grammar(facts.path) if self.grammar else facts.language
        pending = [root := parse(grammar, source)]
        while pending:
            node = pending.pop()
            counts |= {(line_of(name), text_of(name)): n for name, n in self.counts(node)}
            if self.is_import(node):
                words.update(self.import_words(node))
            elif not self.is_comment(node):
                pending += node.named_children
                continue
            spans.append(node.byte_range)
        calls = set(map(line_of, filter(_is_call, root.named_children)))
        return Stripped(blanked(source, spans), words, counts, calls)

    def is_comment(self, node: Node) -> bool:
        if not node.type.endswith("comment"):
            return False
        return not (self.directives and re.search(self.directives, text_of(node)))

    def is_import(self, node: Node) -> bool:
        return node.type in self.imports

    def import_words(self, node: Node) -> list[str]:
        return re.findall(r"[\w./@*-]+", re.sub(r"(#|\s//).*", "", text_of(node)))

    def counts(self, node: Node) -> Iterator[tuple[Node, Count]]:
        """If the node lists constants, the name and the count of each that is auto-numbered."""
        written, steps = "", 0
        for name, value in self.enumerators(node) if node.type == self.enum_body else ():
            written, steps = (value, 0) if value else (written, steps + 1)
            if not value:
                yield name, (written, steps)

    def enumerators(self, body: Node) -> Iterator[tuple[Node, str]]:
        """Each name in an enum, with its value if one is written."""
        for each in body.named_children:
            if each.type.startswith("preproc_"):
                yield from self.enumerators(each)
            elif each.type == "property_identifier":
                yield each, ""
            elif each.type.startswith("enum") and (name := each.child_by_field_name("name")):
                yield name, text_in(each, "value")


def _is_call(node: Node) -> bool:
    inner = node.children[0] if node.type == "expression_statement" else node
    return inner.type in ("call", "call_expression")
