"""Takes CUDA's additions out of C++, so that a kernel's launch reads as a call."""

from codehop_ingest.languages.c.edits import SourceEdits
from codehop_ingest.languages.c.tokens import Token

_QUALIFIERS = frozenset(
    f"__{word}__"
    for word in ("global", "device", "host", "shared", "constant", "managed", "forceinline")
)


def without_cuda(edits: SourceEdits, tokens: list[Token]) -> list[Token]:
    """The other tokens. The calls between `<<<` and `>>>` are kept as a fragment."""
    if "<<<" not in edits.source and not any(each in edits.source for each in _QUALIFIERS):
        return tokens
    kept: list[Token] = []
    launch = None
    for token in tokens:
        if token.text in _QUALIFIERS:
            edits.replace(token, token)
            continue
        if token.text == "(" and launch is not None and _ends_with(kept, ">"):
            edits.take_out(kept[launch:], runs=True)
            del kept[launch:]
            launch = None
        kept.append(token)
        if token.text == ";":
            launch = None
        elif _ends_with(kept, "<") and kept[-4:][0].text != "operator":
            launch = len(kept) - 3
    return kept


def _ends_with(tokens: list[Token], mark: str) -> bool:
    return [each.text for each in tokens[-3:]] == [mark] * 3
