"""Makes Cypher follow the links of views, whose types are hidden from every other question."""

import re
from functools import lru_cache

from codehop_queries.model.views import LINK_PREFIX, LINK_TYPES

_PIECE = re.compile(
    rf"""
    (?P<sign> [:|&!]\s* ) (?P<quote> `? ) (?P<type> {"|".join(LINK_TYPES)} ) \b (?P=quote)
  | (?P<call> (?<![\w.]) (?i:type) \( \s*\w+\s* \) )
  | //[^\r\n]* | /\*.*?(?:\*/|\Z) | `[^`]*` | '(?:[^'\\]|\\.)*+'? | "(?:[^"\\]|\\.)*+"?
    """,
    re.VERBOSE | re.DOTALL,
)


@lru_cache(maxsize=256)
def with_view_links(text: str) -> str:
    """The statement, with `:CALLS` matching `_CALLS` too, and `type()` calling both `CALLS`."""
    return _PIECE.sub(_widened, text)


def _widened(piece: re.Match[str]) -> str:
    if name := piece["type"]:
        return f"{piece['sign']}({name}|{LINK_PREFIX}{name})"
    return f"ltrim({piece[0]}, '{LINK_PREFIX}')" if piece["call"] else piece[0]
