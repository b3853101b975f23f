"""Time a real `codehop index` of a folder: the first, one with no change, one after an edit.

It works on a copy, with an empty fact cache and a project of its own, on the server that the
settings name. It prints a Markdown table of medians. Run it on an idle machine.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import psutil

from codehop.server import address_of
from codehop.settings import load_settings
from codehop_ingest.discover import discover

CODEHOP = (sys.executable, "-P", "-m", "codehop")
SECONDS_BETWEEN_SAMPLES = 0.1
TOTAL, MEMORY = "Total", "Peak MB"

Figures = dict[str, float]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repeat", type=int, default=3, metavar="N", help="default: 3")
    arguments = parser.parse_args()
    if not (arguments.folder.is_dir() and discover(arguments.folder.resolve()).sources):
        parser.error(f"{arguments.folder} is not a folder with source files")

    address = address_of(load_settings())  # so that the server's start is not timed
    connection = {
        "CODEHOP_EMBED": "false",
        "CODEHOP_NEO4J_URI": address.uri,
        "CODEHOP_NEO4J_USER": address.user,
        "CODEHOP_NEO4J_PASSWORD": address.password,
        "CODEHOP_NEO4J_DATABASE": address.database,
    }
    runs: dict[str, list[Figures]] = defaultdict(list)
    for _ in range(arguments.repeat):
        for work, figures in one_round(arguments.folder, connection).items():
            runs[work].append(figures)
    print_table(runs)


def one_round(folder: Path, connection: dict[str, str]) -> dict[str, Figures]:
    project = f"benchmark-{uuid.uuid4().hex[:8]}"
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch, "copy"), symlinks=True)).resolve()
        environment = os.environ | connection | {"CODEHOP_CACHE": str(Path(scratch, "cache"))}
        command = [*CODEHOP, "index", str(copy), "--project", project, "--json"]
        first, result = measure(command, environment)
        try:
            unchanged, _ = measure(command, environment)
            edit(copy, json.loads(result)["most_called"])
            edited, _ = measure(command, environment)
        finally:
            remove = [*CODEHOP, "remove", project, "--json"]
            subprocess.run(remove, env=environment, check=True, stdout=subprocess.DEVNULL)
    return {"first index": first, "nothing changed": unchanged, "one file edited": edited}


def edit(root: Path, symbol: str | None) -> None:
    """Put a line in the middle of a much-used file, which moves all the symbols below it."""
    file = root / symbol.partition("::")[0] if symbol else Path(discover(root).sources[0].location)
    lines = file.read_bytes().splitlines(keepends=True)
    lines.insert(len(lines) // 2, b"\n")
    file.write_bytes(b"".join(lines))


def measure(command: list[str], environment: dict[str, str]) -> tuple[Figures, str]:
    """Seconds by stage, each lasting until the next is announced on stderr; and the answer."""
    memory: list[int] = [0]
    marks = [("Starting", time.perf_counter())]
    said = ""
    with tempfile.TemporaryFile("w+") as answer:
        with subprocess.Popen(
            command, env=environment, stdout=answer, stderr=subprocess.PIPE, text=True
        ) as process:
            threading.Thread(target=sample, args=(process, memory), daemon=True).start()
            for line in process.stderr or ():
                said += line
                if line.endswith("...\n"):
                    marks.append((line.removesuffix("...\n"), time.perf_counter()))
        marks.append(("", time.perf_counter()))
        if process.returncode:
            sys.exit(f"codehop index failed:\n{said}")
        answer.seek(0)
        stages = {stage: end - start for (stage, start), (_, end) in pairwise(marks)}
        whole = {TOTAL: marks[-1][1] - marks[0][1], MEMORY: max(memory) / 1e6}
        return stages | whole, answer.read()


def sample(process: "subprocess.Popen[str]", memory: list[int]) -> None:
    """Record the resident memory of a process and its workers together, until it ends."""
    while process.returncode is None:
        with suppress(psutil.NoSuchProcess):  # one of them ended during the sample
            parent = psutil.Process(process.pid)
            memory.append(sum(each.memory_info().rss for each in [parent, *parent.children()]))
        time.sleep(SECONDS_BETWEEN_SAMPLES)


def print_table(runs: dict[str, list[Figures]]) -> None:
    seen = dict.fromkeys(name for rounds in runs.values() for figures in rounds for name in figures)
    print("| seconds |", " | ".join(runs), "|")
    print("| --- |", " | ".join(["---:"] * len(runs)), "|")
    for name in sorted(seen, key=lambda name: name in (TOTAL, MEMORY)):
        medians = (statistics.median(f.get(name, 0) for f in rounds) for rounds in runs.values())
        digits = 0 if name == MEMORY else 2
        print(f"| {name} |", " | ".join(f"{median:.{digits}f}" for median in medians), "|")


if __name__ == "__main__":
    main()
