"""An impact as Markdown, for a pull request's comment."""

import re
from collections.abc import Iterator, Sequence

from codehop.render.impact import (
    caveats,
    changes,
    named,
    origin,
    other_lines,
    place,
    sections,
    summary,
    why,
)
from codehop.render.mentions import folded_summary, mention_rows, unlisted_files, unread_summary
from codehop.render.symbols import label, location, provenance
from codehop.render.text import plain
from codehop_queries.impact.answers import Affected, Impact

_OPEN_UP_TO = 10
_MORE_FILES = 100
"""How many files with mentions are named beyond the limit."""


def impact_markdown(impact: Impact, limit: int) -> Iterator[str]:
    """The lines to print. Long lists, and those of what is only possible, start folded."""
    yield from ("### Impact", "", f"**{summary(impact)}**", "")
    for caveat in caveats(impact):
        yield from (f"> {_prose(caveat)}", "")
    if changed := changes(impact):
        rows = [(_code(label(s)), _code(location(s)), _prose(what)) for s, what in changed[:limit]]
        yield from _table("Changed", ("Name", "Where", "Change"), rows, len(changed), folded=False)
    for title, affected, total, is_possible in sections(impact, limit):
        rows = [
            (_code(named(impact, row)), _place(place(row), other_lines(impact, row)), _why(row))
            for row in affected
        ]
        yield from _table(title, ("Name", "Where", "Why"), rows, total, is_possible)
    mentions = [*mention_rows(impact), *unlisted_files(impact)]
    if mentions:
        cells = [(_place(at, remark), text and _code(text)) for at, text, remark in mentions]
        shown = cells[: limit + _MORE_FILES]
        yield from _table("Mentions", ("Where", "Text"), shown, len(cells), folded=False)
    for sentence in filter(None, (folded_summary(impact), unread_summary(impact))):
        yield from (_prose(sentence), "")
    yield f"<sub>{_prose(provenance(impact))}</sub>"


def _table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str]], total: int, folded: bool
) -> Iterator[str]:
    yield f"<details{'' if folded or len(rows) > _OPEN_UP_TO else ' open'}>"
    yield from (f"<summary>{title} ({total:,})</summary>", "")
    yield from (f"| {' | '.join(header)} |", "|" + " --- |" * len(header))
    yield from (f"| {' | '.join(row)} |" for row in rows)
    if total > len(rows):
        yield from ("", f"and {total - len(rows):,} more")
    yield from ("", "</details>", "")


def _place(place: str, remark: str) -> str:
    return f"{_code(place)} {remark}".rstrip()


def _why(row: Affected) -> str:
    return " → ".join(f"{_prose(verb)} {_code(name)}" for verb, name in why(row)) or origin(row)


def _code(text: str) -> str:
    """A code span that no name can close, and no `|` in it can end the table's cell."""
    text = plain(text).replace("|", "\\|")
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _prose(text: str) -> str:
    """Text that can make no markup, link or mention."""
    return re.sub(r"[\\`*_\[\]<>|&~@#$]", lambda match: f"&#{ord(match[0])};", plain(text))
