"""The files that `check` is given: rules, and a baseline of known violations."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from codehop_ingest.system.decoding import decode, printable
from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.rules import Checked, Rule, Violation, check

_SUFFIXES = (".cypher", ".cql", ".cyp")
_LARGEST_BYTES = 100_000_000


def check_files(
    ask: Callable[[Callable[[View], Checked]], Checked],
    paths: Sequence[str | os.PathLike[str]],
    baseline: str | os.PathLike[str] | None,
    update_baseline: bool,
    limit: int,
    timeout: float,
) -> Checked:
    """`ask` runs a question on the project. `CodeGraph.check` documents the rest."""
    if update_baseline and baseline is None:
        raise RequestError("Name the baseline to update, with --baseline FILE.")
    rules = _read_rules(paths)
    known = [] if baseline is None or update_baseline else _read_baseline(Path(baseline))
    answer = ask(lambda view: check(view, rules, known, limit, timeout))
    if baseline is not None and update_baseline:
        _write_baseline(Path(baseline), answer["violations"])
        answer["known"], answer["violations"] = answer["violations"], []
    return answer


def _read_rules(paths: Sequence[str | os.PathLike[str]]) -> list[Rule]:
    """A rule is named by its file, and by its folder too where two files share a name."""
    if not paths:
        raise RequestError("Name the rules to run: files of Cypher, or folders of them.")
    files = list({it.resolve(): it for path in paths for it in _files_at(Path(path))}.values())
    stems = Counter(file.stem for file in files)
    names = [it.stem if stems[it.stem] == 1 else it.with_suffix("").as_posix() for it in files]
    return [
        Rule(printable(name), printable(file.as_posix()), _text_of(file))
        for name, file in zip(names, files, strict=True)
    ]


def _read_baseline(path: Path) -> list[str]:
    """The fingerprints of its violations."""
    remedy = "Make one with `codehop check --baseline FILE --update-baseline`."
    if not path.exists():
        raise RequestError(f"There is no baseline at {printable(str(path))}. {remedy}")
    try:
        return [str(each["fingerprint"]) for each in json.loads(_text_of(path))["violations"]]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise RequestError(f"{printable(str(path))} is not a baseline. {remedy}") from error


def _write_baseline(path: Path, violations: Iterable[Violation]) -> None:
    """It has no lines, so that a moved line does not change it."""
    rows = [
        {"rule": each["rule"], "file": each["file"], "fingerprint": each["fingerprint"]}
        for each in violations
    ]
    text = json.dumps({"violations": sorted(rows, key=json.dumps)}, indent=1)
    try:
        path.write_text(f"{text}\n", encoding="utf-8")
    except OSError as error:
        raise RequestError(f"Cannot write {printable(str(path))}: {error.strerror}.") from error


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (each for each in path.rglob("*") if each.suffix.lower() in _SUFFIXES)
    files = sorted(each for each in found if not each.name.startswith(".") and not each.is_dir())
    if not files:
        raise RequestError(f"{printable(str(path))} holds no rule. A rule's name ends in .cypher.")
    return files


def _text_of(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            raw = stream.read(_LARGEST_BYTES + 1)
    except OSError as error:
        raise RequestError(f"Cannot read {printable(str(file))}: {error.strerror}.") from error
    if len(raw) > _LARGEST_BYTES or (text := decode(raw)) is None:
        raise RequestError(f"{printable(str(file))} is not a text file of under 100 MB.")
    return text
