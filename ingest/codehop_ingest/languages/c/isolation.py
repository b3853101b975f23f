"""Takes out the declarations whose syntax errors would spoil the parse of those around them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from codehop_ingest.languages.c.edits import SourceEdits
from codehop_ingest.languages.c.tokens import Token
from codehop_ingest.languages.syntax import parse

_NEXT = b"int next_;"


class Declaration(NamedTuple):
    """A declaration, as the brackets of its file delimit it."""

    head: Sequence[Token]
    body: Sequence[Token]
    """Its last pair of braces with what they hold, if it ends with them or is a class."""
    cls: str
    """The class that it is a member of."""
    is_class: bool = False


def isolate(edits: SourceEdits, declarations: Sequence[Declaration], grammar: str) -> bool:
    """Parse each alone, and say whether any had to go. If its head can be read, that stays."""

    def is_sound(text: bytes, cls: str) -> bool:
        text = b"%s;\n%s" % (text, _NEXT)
        root = parse(grammar, b"struct %s {\n%s\n};" % (cls.encode(), text) if cls else text)
        if not root.has_error:
            return True
        holder = root.children[0].child_by_field_name("body") if cls else root
        parts = holder.named_children if holder and not root.is_error else []
        return bool(parts) and parts[-1].text == _NEXT and not any(p.is_error for p in parts)

    broken = []
    for head, body, cls, is_class in declarations:
        cls = cls if cls.isidentifier() or not cls else "unnamed"
        start, last = head[0].start, (body or head)[-1]
        if not is_class and is_sound(edits.edited(start, last.end), cls):
            continue
        if not body or not is_sound(edits.edited(start, head[-1].end) + b"{}", cls):
            broken.append(([*head, *body], ""))
        elif not is_class:
            broken.append((list(body), "{}"))
    for tokens, text in broken:
        edits.take_out(tokens, text, runs=bool(text))
        edits.unread_lines.append(tokens[0].line)
    return bool(broken)
