"""Index a large folder as one project, edit one file twice, then move a top-level folder.

It works on a copy, with the server that the settings name, and prints time and memory per line.
"""

import argparse
import shutil
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import measuring
from measuring import CODEHOP, ENVIRONMENT, Memory, duration, print_row, run

from codehop import CodeGraph
from codehop_queries.db.projects import UnknownProject

LINES = "MATCH (file:File {project: $project}) RETURN sum(file.end_line)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--edit", required=True, metavar="FILE:LINE", help="a line to repeat")
    parser.add_argument("--add", nargs=2, metavar=("FILE:LINE", "CODE"), help="a new function")
    parser.add_argument("--move", metavar="FOLDER", help="a folder to rename")
    arguments = parser.parse_args()
    project = f"benchmark-{uuid.uuid4().hex[:8]}"
    with tempfile.TemporaryDirectory() as scratch, CodeGraph() as graph:
        root = shutil.copytree(arguments.folder, Path(scratch, "code"), symlinks=True)
        command = [*CODEHOP, "index", str(root), "--project", project, "--no-embed"]
        environment = ENVIRONMENT | {"CODEHOP_CACHE": str(Path(scratch, "cache"))}

        def measure(work: str) -> None:
            with Memory(measuring.neo4j_pid(), interval=1) as neo4j:
                taken, peak = run(command, environment)
            lines = graph.cypher(LINES, project=project)["rows"][0][0]
            per_line = f"{taken / lines * 1e6:.1f}", f"{peak / lines * 1e6:,.0f}"
            print_row(
                work, f"{lines:,}", duration(taken), f"{peak:,.0f}", *per_line, f"{neo4j.peak:,.0f}"
            )

        graph.projects()
        measuring.print_header(
            "work", "lines", "time", "MB", "µs a line", "bytes a line", "Neo4j's MB"
        )
        try:
            measure("first index")
            insert_after(root, arguments.edit, None)
            measure("one line of a function repeated")
            if arguments.add:
                insert_after(root, *arguments.add)
                measure("a new function")
            if arguments.move:
                (root / arguments.move).rename(root / f"{arguments.move}.moved")
                measure(f"`{arguments.move}` moved")
        finally:
            with suppress(UnknownProject):
                graph.remove(project)


def insert_after(root: Path, place: str, code: str | None) -> None:
    """With no code, the line is repeated."""
    path, _, number = place.rpartition(":")
    lines = (root / path).read_bytes().splitlines(keepends=True)
    lines.insert(int(number), f"{code}\n".encode() if code else lines[int(number) - 1])
    (root / path).write_bytes(b"".join(lines))


if __name__ == "__main__":
    main()
