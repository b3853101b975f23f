"""Whether `dead_code` is safe and finds something, on flask and sphinx. Prints a Markdown table.

usage: safe_deletion.py [NAME...] [--seed N] [--work FOLDER] [--corpora FOLDER]

Nothing that it calls dead may have run in the recorded suite, and it must find 18 of 20 functions
that are planted in modules drawn at random, in an order that is safe.
"""

import argparse
import random
import shutil
import sys
import tempfile
import uuid
from itertools import pairwise
from pathlib import Path
from typing import Any

from recording import SUITES, Recording, add_arguments, record

from codehop import CodeGraph

_LEAST_FOUND = 18
_EVERYTHING = 1_000_000
_ALONE = """
    calculate_total format_address load_legacy_config normalize_whitespace get_user_name
    build_summary cleanup_temp_files is_valid_email
""".split()  # noqa: SIM905
_CHAINS = (
    ("export_report", "collect_rows", "render_row", "escape_cell"),
    ("sync_accounts", "fetch_accounts", "parse_account"),
)
_CYCLES = (("walk_tree", "walk_branch", "walk_leaf"), ("is_even", "is_odd"))
_COLUMNS = (
    "corpus",
    "tests",
    "symbols",
    "dead",
    "dead that ran",
    "only tests",
    "left out",
    "planted found",
    "order safe",
    "modules in which one is found",
)


def main() -> int:
    parser = argparse.ArgumentParser(description="Check dead_code against real test suites.")
    add_arguments(parser)
    parser.add_argument("--seed", type=int, default=1, help="chooses the modules to plant in")
    arguments = parser.parse_args()
    rows, passed = [_COLUMNS, ("---", *["---:"] * (len(_COLUMNS) - 1))], True
    with CodeGraph(dead_code_roots=(), embed=False, history_commits=0) as graph:
        for name in arguments.names:
            recording = record(name, arguments.work, arguments.corpora)
            row, is_met = _measure(graph, name, recording, random.Random(arguments.seed))
            rows.append(row)
            passed &= is_met
    for row in rows:
        print("|", " | ".join(row), "|")
    return int(not passed)


def _measure(
    graph: CodeGraph, name: str, recording: Recording, chance: random.Random
) -> tuple[tuple[str, ...], bool]:
    project = f"safe-deletion-{uuid.uuid4().hex[:8]}"
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(recording.root, Path(scratch, name), symlinks=True))
        modules = sorted(
            path.relative_to(root).as_posix() for path in (root / SUITES[name].source).rglob("*.py")
        )
        graph.index(root, project)
        try:
            answer = graph.dead_code(project, limit=_EVERYTHING)
            # What a package's own file defines is offered to its users, and so is not dead.
            ordinary = [each for each in modules if not each.endswith("__init__.py")]
            planted, calls = _plant(root, ordinary, chance)
            everywhere = [_write(root, each, f"spare_helper_{n}") for n, each in enumerate(modules)]
            graph.index(root, project)
            after = {row["id"]: row for row in graph.dead_code(project, limit=_EVERYTHING)["nodes"]}
        finally:
            graph.remove(project)

    ran = [row["id"] for row in answer["nodes"] if _has_run(row, recording)]
    missed = [each for each in planted if each not in after]
    for verdict, symbols in (("ran   ", ran), ("missed", missed)):
        for symbol in symbols:
            print(verdict, symbol)
    is_safe = all(_goes_first(after, caller, callee) for caller, callee in calls)
    found = len(planted) - len(missed)
    counts = (
        len(recording.by_test),
        answer["judged"],
        answer["total"],
        len(ran),
        answer["test_only_total"],
        sum(doubt["count"] for doubt in answer["left_out"]),
    )
    row = (
        name,
        *(f"{count:,}" for count in counts),
        f"{found} of {len(planted)}",
        "yes" if is_safe else "no",
        f"{sum(each in after for each in everywhere)} of {len(modules)}",
    )
    return row, not ran and is_safe and found >= _LEAST_FOUND


def _has_run(row: Any, recording: Recording) -> bool:
    """A class's body runs when its file is loaded, so a class is judged by its methods' rows."""
    return row["kind"] in ("function", "method") and any(
        # A code object starts at its first decorator, a few lines above the name.
        ran.file == row["file"]
        and (row["line"] <= ran.first_line <= row["end_line"] or _is_decorated(row, ran))
        for ran in recording.ran
    )


def _is_decorated(row: Any, ran: Any) -> bool:
    return bool(ran.name == row["name"] and 0 < row["line"] - ran.first_line < 10)


def _plant(
    root: Path, modules: list[str], chance: random.Random
) -> tuple[list[str], list[tuple[str, str]]]:
    """The ids of the planted functions, and the calls among them. The first chain spans modules."""
    homes = {name: chance.choice(modules) for name in (*_ALONE, *_CHAINS[0])}
    for names in (*_CHAINS[1:], *_CYCLES):
        homes |= dict.fromkeys(names, chance.choice(modules))
    runs = (*_CHAINS, *((*cycle, cycle[0]) for cycle in _CYCLES))
    callees = {caller: callee for run in runs for caller, callee in pairwise(run)}
    ids = {}
    for name, home in homes.items():
        callee = callees.get(name, "str")
        ids[name] = _write(root, home, name, callee, homes.get(callee, home))
    return list(ids.values()), [(ids[caller], ids[callee]) for caller, callee in callees.items()]


def _write(root: Path, file: str, name: str, callee: str = "str", source: str = "") -> str:
    module = source.removeprefix("src/").removesuffix(".py").removesuffix("/__init__")
    imported = f"    from {module.replace('/', '.')} import {callee}\n" * (source not in ("", file))
    with open(root / file, "a", encoding="utf-8") as stream:
        stream.write(f"\n\ndef {name}(value):\n{imported}    return {callee}(value)\n")
    return f"{file}::{name}"


def _goes_first(dead: dict[str, Any], caller: str, callee: str) -> bool:
    """Whether a callee stays for as long as its caller does."""
    if callee not in dead:
        return True
    one, other = dead.get(caller), dead[callee]
    return one is not None and (one["group"], one["step"]) <= (other["group"], other["step"])


if __name__ == "__main__":
    sys.exit(main())
