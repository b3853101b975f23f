"""Finds the secrets in a text and masks them, so that none reaches the shared graph.

All text that is stored goes through `mask`. It keeps every line in its place, changes nothing in
source code outside strings and comments, and leaves its own output as it is.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from codehop_ingest.facts import Secret
from codehop_ingest.masking.code import named_in_code
from codehop_ingest.masking.formats import in_known_formats
from codehop_ingest.masking.literals import Literals
from codehop_ingest.masking.names import secret_names
from codehop_ingest.masking.prose import named_in_prose
from codehop_ingest.masking.values import MASK, is_distinctive

__all__ = ["MASK", "find_secrets", "mask", "may_be_masked_from", "without"]

_MOST_REPEATED = 200
"""Each costs a search of the whole text."""

# What a line holds, less its indentation and a backslash that continues it.
_LINE = re.compile(r"(?!\\\n)\S(?:[^\n]*(?!\\\n)\S)?")


def mask(text: str, path: str = "") -> str:
    """The text with `MASK` for each secret. `path` tells source and configuration from prose."""
    return without(text, find_secrets(text, path))


def find_secrets(text: str, path: str = "") -> list[Secret]:
    """The secrets in a text, in order. No two overlap."""
    literals = Literals(text, path)
    found = list(in_known_formats(text, literals))
    latest = range(0)
    for name in secret_names(text):
        for rule in () if name.start in latest else (named_in_code, named_in_prose):
            for span in rule(text, name, literals):
                found.append(Secret("name", (span,)))
                latest = range(*span)
    return _merged(text, [*found, *_repeats(text, found, literals)])


def _repeats(text: str, found: list[Secret], literals: Literals) -> Iterator[Secret]:
    """The other places where a text holds one of its secrets."""
    values = dict.fromkeys(text[start:end] for each in found for start, end in each.spans[:1])
    for value in islice(filter(is_distinctive, values), _MOST_REPEATED):
        end = 0
        while (start := text.find(value, end)) >= 0:
            end, literal = start + len(value), literals.around(start)
            is_apart = not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
            if is_apart and literal and literal.first <= start and end <= literal.last:
                yield Secret("repeat", ((start, end),))


def _merged(text: str, found: list[Secret]) -> list[Secret]:
    secrets: list[Secret] = []
    for secret in sorted(found, key=lambda each: (each.spans[0][0], -each.spans[-1][1])):
        start, end = secret.spans[0][0], secret.spans[-1][1]
        covered = secrets[-1].spans[-1][1] if secrets else 0
        if start >= covered:
            secrets.append(secret)
        elif end > covered:
            *before, (last, _) = secrets[-1].spans
            rest = [span for span in secret.spans if span[1] > covered]
            if rest[0][0] <= covered:
                covered = rest.pop(0)[1]
            secrets[-1] = Secret(secrets[-1].rule, (*before, (last, covered), *rest))
    for secret in secrets:
        secret.text = "\n".join(text[start:end] for start, end in secret.spans)
    return secrets


def without(text: str, secrets: Iterable[Secret]) -> str:
    """The text with `MASK` for each line of the secrets that were found in it."""
    parts, done = list[str](), 0
    for secret in secrets:
        for start, end in secret.spans:
            parts += text[done:start], _LINE.sub(MASK, text[start:end])
            done = end
    return "".join([*parts, text[done:]])


def may_be_masked_from(masked: str, line: str) -> bool:
    """Whether two lines are the same wherever the first is not masked."""
    if MASK not in masked:
        return masked == line
    first, *middle, last = masked.split(MASK)
    at = len(first)
    for part in middle:
        if (found := line.find(part, at + 1)) < 0:
            return False
        at = found + len(part)
    return line.startswith(first) and line.endswith(last) and at < len(line) - len(last)
