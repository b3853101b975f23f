"""Tells an edit that only adds calls to a function from one that may change what it hands back.

After the second kind, a test that ran the function may take any way. After the first it does what
it did, and runs the new calls besides. That holds only if those leave nothing behind for other
code to find, so whatever is in doubt here counts as the second kind.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

from codehop_queries.coverage.sources import Line, Shape, Source, Symbol, checksum

_MOST_FILES = 40
"""Calls that lead into more files than this are not looked through."""

_STRING = re.compile(r"""(?<![fF$])("[^"\\]*"|'[^'\\]*')""")
_CATCHES = re.compile(r"\b(except|catch)\b")
_FRAME = re.compile(r"\}? ?(try|(except|catch)[\w., ()]*)? ?[:{]?|pass|if [^=]*([=!<>]=[^=]*)?[:{]")
_STATEMENT = re.compile(r"(await )?[\w.]+\([^=]*(\w=[^=]+)*\);?")
_IMPORT = re.compile(r"from [\w.]+ import (\w+)")
_CALLED = re.compile(r"(?<![\w.])(?!(?:if|not|and|or|in|except|catch)\b)([\w.]+) ?\(")
_LOGS = re.compile(
    r"print|fmt\.Print\w*|console\.\w+|([\w.]*[._])?(log|logger|logging)\.(debug|info|warn|error"
    r"|exception|trace|print|log)\w*",
    re.IGNORECASE,
)
_NAME_PASSED = re.compile(r"[(,={] ?(?!(None|True|False|null|nil|true|false)\b)[^\W\d]")
_THROWS = re.compile(r"\b(raise|throw|panic|abort|assert|exit)\b")
_MUTATORS = r"append|add|extend|insert|push|put|set|update|remove|discard|delete|pop|clear|sort"
_MUTATION = re.compile(
    r"(?<![\w.])(\w+)((?:\.\w+|\[[^\]\n]{0,200}\]){0,9})"
    rf"(?: ?[-+*/|&]?=(?!=)|\.(?i:{_MUTATORS})\w*\()"
)
_PARAMETER = re.compile(r"(?<!\w)(?<!\*\*)\w+")
"""What `**` gathers is the function's own."""
_SETTING = re.compile(r"config|env|settings|session|cache", re.IGNORECASE)


class Addition(NamedTuple):
    """`passes_objects` says that the new lines hand more than literals to what they call."""

    lines: frozenset[int]
    passes_objects: bool


class Files(Protocol):
    def read(self, paths: Collection[str]) -> Mapping[str, Source]:
        """As they are now."""

    def was_loaded(self, path: str) -> bool:
        """Whether the recording shows that. An import of it then runs nothing new."""


def addition(function: Symbol, old: Shape, source: Source, files: Files) -> Addition | None:
    """What an edit has added, if it did nothing else."""
    lines = source.own_lines[function.id]
    added = _added(old.lines, lines)
    if not added or not set(old.uses) <= set(map(checksum, function.all_uses)):
        return None
    text = "\n".join(_STRING.sub("0", line.text) for line in added)
    words = set(re.findall(r"\w+", text))
    new_uses = (each for each in function.all_uses if checksum(each) not in old.uses)
    if not words.issuperset(map(_last_name, new_uses)) or not _stand_alone(added, lines):
        return None
    callees = [id for id in function.targets("CALLS", "REFERENCES") if _last_name(id) in words]
    names = set(map(_last_name, callees))
    if not all(_last_name(it) in names or _LOGS.fullmatch(it) for it in _CALLED.findall(text)):
        return None
    loaded = (id for id in callees if files.was_loaded(id.partition("::")[0]))
    if (imported := set(_IMPORT.findall(text))) and not imported <= set(map(_last_name, loaded)):
        return None
    if _may_leave_traces(callees, files, is_caught=bool(_CATCHES.search(text))):
        return None
    return Addition(frozenset(line.number for line in added), bool(_NAME_PASSED.search(text)))


def _added(old: Sequence[int], lines: Sequence[Line]) -> list[Line]:
    """The lines beside the old ones, or none unless all of those are there, in their order."""
    kept, added = 0, []
    for line in lines:
        if kept < len(old) and checksum(line.text) == old[kept]:
            kept += 1
        else:
            added.append(line)
    return added if kept == len(old) else []


def _stand_alone(added: Collection[Line], lines: Sequence[Line]) -> bool:
    """Whether they are whole statements that only call, with no old line under their control."""
    runs = [(is_new, list(run)) for is_new, run in groupby(lines, set(added).__contains__)]
    for position, (is_new, run) in enumerate(runs):
        if not is_new:
            continue
        before = runs[position - 1][1][-1]  # The function's head is old.
        after = runs[position + 1][1][0].indent if position + 1 < len(runs) else 0
        depth, texts = run[0].indent, [_STRING.sub("0", line.text.strip()) for line in run]
        if not (
            all(any(it.fullmatch(e) for it in (_FRAME, _STATEMENT, _IMPORT)) for e in texts)
            and not _CATCHES.search(texts[0])
            and sum(each.count("{") - each.count("}") for each in texts) == 0
            and after <= depth == min(line.indent for line in run)
            and not texts[-1].endswith(":")
            and (before.text.endswith((":", "{")) or depth <= before.indent)
            and not before.text.endswith((",", "\\", "(", "[", "+", "|", "&", ".", "="))
        ):
            return False
    return True


def _may_leave_traces(called: Collection[str], files: Files, *, is_caught: bool) -> bool:
    """Whether some functions, or any that they lead to, may throw or change what outlasts them."""
    sources: dict[str, Source] = {}
    seen, level = set(called), set(called)
    while level:
        paths = {id.partition("::")[0] for id in level}.difference(sources)
        if len(sources) + len(paths) > _MOST_FILES:
            return True
        sources |= files.read(paths)
        found: set[str] = set()
        for id in level:
            source = sources.get(id.partition("::")[0])
            if source is None or (symbol := source.by_id.get(id)) is None:
                continue
            found.update(_leads_to(symbol, source))
            if symbol.is_function:
                text = source.code(source.head_end(symbol) + 1, symbol.end_line)
                if _changes_state(symbol, source, text) or (not is_caught and _THROWS.search(text)):
                    return True
        level = found - seen
        seen |= level
    return False


def _leads_to(symbol: Symbol, source: Source) -> Iterator[str]:
    yield from symbol.targets("CALLS", "REFERENCES")
    yield from symbol.overrides
    inner = source.children[symbol.id]
    yield from (each.id for each in inner if each.is_constructor or symbol.is_function)


def _changes_state(function: Symbol, source: Source, text: str) -> bool:
    """Whether it changes a variable of the project, an argument or a library's settings."""
    head = source.code(function.line, source.head_end(function))
    shared = {*_PARAMETER.findall(head), "this", *map(_last_name, function.targets("REFERENCES"))}
    written = function.targets("DATA_FLOWS")
    if function.is_constructor:
        shared -= {"self", "this"}
        written = [id for id in written if id.rpartition(".")[0] != function.parent]
    changed = (each for each in _MUTATION.finditer(text) if each[2] or each[0].endswith("("))
    return (
        bool(written)
        or any(each[1] in shared or _SETTING.search(each[0]) for each in changed)
        or any(_last_name(each).startswith("setattr") for each in function.external_calls)
    )


def _last_name(id: str) -> str:
    return re.split(r"[.:/]", id)[-1]
