"""Lowers the top of a Go file: the package clause and the imports."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Imported
from codehop_ingest.facts import Visible, Wildcard
from codehop_ingest.languages.go.declarations import doc_of
from codehop_ingest.languages.go.scopes import BLANK
from codehop_ingest.languages.syntax import children_of, line_of, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering


def leading_comments(root: Node) -> list[str]:
    """The comments above the package clause."""
    return [text_of(each) for each in takewhile(lambda n: n.type == "comment", root.named_children)]


def _package(file: Lowering, node: Node) -> None:
    facts = file.out.facts
    facts.package, facts.doc = "".join(map(text_of, children_of(node))), doc_of(node)


def _import(file: Lowering, node: Node) -> None:
    out, name = file.out, text_in(node, "name")
    package = Imported(text_in(node, "path")[1:-1], line_of(node))
    if not name:
        # Only the package itself knows the name that this binds, so the module map supplies it.
        out.evaluate(package)
    elif name == ".":
        out.facts.wildcards.append(Wildcard(0, package, visible=Visible.INSIDE))
    else:
        bound = f"{BLANK}{package.specifier}" if name == BLANK else name
        out.bind(bound, package, visible=Visible.INSIDE, is_alias=True)


STATEMENTS = {"package_clause": _package, "import_spec": _import}
