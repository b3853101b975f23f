"""The two kinds of failure that a caller must tell apart, and wording that messages share."""

from collections.abc import Callable, Iterable, Sequence


class CodehopError(Exception):
    """Something failed. The message names the cause and the way out."""


class RequestError(CodehopError):
    """The request itself is wrong, so repeating it unchanged cannot succeed."""


def similar_names(text: str, known: Iterable[str], cutoff: int = 60) -> dict[str, float]:
    """The five known names nearest to a misspelt one, best first, each scored out of 100."""
    from rapidfuzz import fuzz, process  # Slow to import, and only a mistake needs it.

    found = process.extract(
        text, list(known), scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff
    )
    return {name: score for name, score, _ in found}


def did_you_mean(
    text: str, known: Iterable[str], show: Callable[[str], str] = str, cutoff: int = 60
) -> str:
    """A sentence to append to a message, with its leading space. Empty if no name is near."""
    nearest = next(iter(similar_names(text, known, cutoff)), None)
    return f" Did you mean {show(nearest)}?" if nearest else ""


def list_some(names: Sequence[str], most: int = 4) -> str:
    """The first few names, and how many more there are."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
