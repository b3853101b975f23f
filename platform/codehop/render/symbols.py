"""Wording that most answers use: a symbol's name and place, and the commit that is described."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, cast

from codehop.render.text import bold, count, dim, plain
from codehop_queries.errors import list_some
from codehop_queries.model.answers import Answer, Reached, Trace
from codehop_queries.model.schema import Symbol

SEARCH_MODES = {"hybrid": "words and meaning", "words": "words", "vectors": "meaning"}

_LINES_SHOWN = 5
_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60}


def label(symbol: Symbol) -> str:
    """The name within its file, such as `Cart.total`."""
    if symbol["id"].startswith(f"{symbol['file']}::"):
        return short_name(symbol["id"])
    return symbol["name"]


def short_name(symbol_id: str) -> str:
    """An id without its path."""
    return symbol_id.split("::", 1)[-1]


def location(symbol: Symbol, line: int | None = None) -> str:
    """`file:line`, at the definition unless a line is given. A node in no file gives its kind."""
    if symbol["file"] is None:
        return f"({symbol['kind']})"
    line = line or symbol["line"]
    return f"{symbol['file']}:{line}" if line else symbol["file"]


def headline(symbol: Symbol) -> str:
    """A symbol and where it is defined."""
    return f"{bold(plain(label(symbol)))}  {plain(location(symbol))}"


def line_list(lines: Sequence[int], most: int = _LINES_SHOWN) -> str:
    """`line 4`, `lines 4, 9`, or the first few and how many more."""
    return f"line{'s' if len(lines) > 1 else ''} {list_some(list(map(str, lines)), most)}"


def access_verb(access: str) -> str:
    """`reads`, `writes`, or `reads and writes`."""
    return " and ".join(f"{each}s" for each in access.split("_"))


def through(node: Reached) -> str | None:
    """The remark for how a node was reached: by dispatch, an indirect call, a read or a write."""
    if "access" in node:
        return node["access"].replace("_", " and ")
    remarks = [f"indirect: {node['indirect']}"] if "indirect" in node else []
    remarks += [f"through {short_name(node['via'])}"] if node["via"] else []
    return "; ".join(remarks) or None


def with_remarks(text: str, remarks: Sequence[str | None]) -> str:
    """The text, followed by its remarks in parentheses."""
    said = "; ".join(filter(None, remarks))
    return f"{text}  {dim(plain(f'({said})'))}" if said else text


def provenance(answer: Answer) -> str:
    """Which project and commit the answer describes, and which others it reaches."""
    others = [_version(each) for each in cast("Any", answer).get("projects", ())[1:]]
    crossing = f" Crosses into {'; '.join(others)}." if others else ""
    stale = f" {answer['stale']['note']}" if "stale" in answer else ""
    return plain(f"Project {_version(answer)}.{crossing}{stale}")


def deleted_note(trace: Trace) -> list[str]:
    """Says so if a view lacks the symbol that was traced."""
    root = trace["root"]
    if root["project"] in (trace["project"], None):
        return []
    return [plain(f"{root['id']} is in {root['project']}, and not in this view of it.")]


def project_mark(project: str | None, home: str) -> str:
    """What goes before a symbol that lies in another project than the one asked about."""
    return "" if project in (home, None) else plain(f"[{project}] ")


def _version(answer: Answer) -> str:
    commit = f"at commit {answer['commit'][:12]}" if answer["commit"] else "(no commit)"
    changes = ", with uncommitted changes" if answer["commit"] and answer["dirty"] else ""
    age = f", synced {_ago(answer['synced_at'])}" if "synced_at" in answer else ""
    return f"{answer['project']} {commit}{changes}{age}"


def _ago(time: str) -> str:
    seconds = int((datetime.now(UTC) - datetime.fromisoformat(time)).total_seconds())
    for unit, length in _UNITS.items():
        if seconds >= 2 * length:
            return f"{count(seconds // length, unit)} ago"
    return "just now"


def generated_note(files: int, how: str) -> list[str]:
    """Says that some files were left out, if any were, and `how` to ask for them."""
    left_out = count(files, "vendored, minified or generated file")
    return [f"Left out: {left_out}. {how} to take in such code."] if files else []
