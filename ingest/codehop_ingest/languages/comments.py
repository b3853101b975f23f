"""Doc comments in the languages that write them with `/** */` or `//`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from codehop_ingest.languages.syntax import siblings_before, summary, text_of

_BLOCK_MARGIN = re.compile(r"^[ \t]*\*+(?=\s|$)", re.MULTILINE)


def doc_above(node: Node, *, may_stand_apart: bool = False, any_block: bool = False) -> str:
    """The `/** */` block or the run of `//` lines directly above a node, without its markers.

    With `may_stand_apart`, blank lines may follow a block, as in Javadoc. With `any_block`, one
    star opens a block too.
    """
    comments = _comments_above(node)
    comment = next(comments, None)
    block = node.prev_named_sibling if may_stand_apart else comment
    text = text_of(block) if block is not None and block.type.endswith("comment") else ""
    if text.startswith("/*" if any_block else "/**"):
        return summary(_BLOCK_MARGIN.sub("", text.removesuffix("*/").lstrip("/*")))
    lines, text = [], text_of(comment)
    while comment is not None and text.startswith("//"):
        lines.append(text.lstrip("/").rstrip())
        comment = next(comments, None)
        text = text_of(comment)
    return summary("\n".join(reversed(lines)))


def _comments_above(node: Node) -> Iterator[Node]:
    """Those just before a node, nearest first, up to a blank line or one that trails other code."""
    siblings = siblings_before(node)
    comment = next(siblings, None)
    while comment is not None and comment.type.endswith("comment"):
        if comment.end_point[0] < node.start_point[0] - 1:
            return
        before = next(siblings, None)
        trails = before is not None and before.end_point[0] == comment.start_point[0]
        if trails and comment.end_point[0] < node.start_point[0]:
            return
        yield comment
        node, comment = comment, before
