"""Score codehop's CALLS edges on real packages, and print a Markdown table. Needs no Neo4j."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from platformdirs import user_cache_path
from score import Score, Truth, score

from codehop_ingest.pipeline import ingest
from codehop_queries.errors import CodehopError

HERE = Path(__file__).resolve().parent
COLUMNS = (
    "corpus",
    "precision",
    "recall",
    "precision, source",
    "recall, source",
    "recall, all calls",
    "judged edges",
    "unplaced edges",
    "seconds",
)


def main() -> int:
    arguments = parse_arguments()
    rows, failed = [COLUMNS, ("---", *["---:"] * (len(COLUMNS) - 1))], False
    for name in arguments.names:
        try:
            folder = fetch(name, arguments.corpora)
            started = time.perf_counter()
            graph = ingest(folder, cache_folder=arguments.cache).graph
        except CodehopError as error:
            print(f"{name} was not scored: {error}", file=sys.stderr)
            failed = True
            continue
        seconds = time.perf_counter() - started
        result = score(Truth(HERE / "truth" / f"{name}.json.gz"), graph)
        for verdict, edges in (("missed", result.missed), ("wrong ", result.wrong)):
            for edge in spread(edges, arguments.show):
                print(verdict, edge)
        rows.append((name, *cells(result), f"{seconds:.1f}"))
    for row in rows:
        print("|", " | ".join(row), "|")
    return int(failed)


def parse_arguments() -> argparse.Namespace:
    known = [row.split("\t")[0] for row in (HERE / "corpora.tsv").read_text().splitlines()]
    cache = Path(os.environ.get("CODEHOP_CACHE") or user_cache_path("codehop", False))
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"{', '.join(known)} (default: all)")
    add("--corpora", type=Path, default=cache / "corpora", metavar="DIR", help="where they lie")
    add("--show", type=int, default=0, metavar="N", help="list N missed and N wrong edges")
    add("--cache", type=Path, metavar="DIR", help="keep facts here, to skip parsing next time")
    arguments = parser.parse_args()
    arguments.names = [full_name(name, known, parser) for name in arguments.names] or known
    return arguments


def full_name(name: str, known: list[str], parser: argparse.ArgumentParser) -> str:
    """A corpus may be named without its version."""
    matches = [full for full in known if name in (full, full.rstrip("0123456789.-"))]
    return matches[0] if matches else parser.error(f"no corpus {name}; choose from {known}")


def fetch(name: str, corpora: Path) -> Path:
    """A corpus's folder. It is laid out beside its place, so that half of one is never scored."""
    folder = corpora / name
    if not folder.is_dir():
        print(f"Fetching {name} into {corpora}", file=sys.stderr)
        corpora.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=corpora) as scratch:
            unfinished = Path(scratch, name)
            command = ["bash", str(HERE / "corpus.sh"), name, str(unfinished)]
            if subprocess.run(command, stdout=sys.stderr).returncode:
                raise CodehopError("corpus.sh could not fetch it; README.md lists what it needs.")
            unfinished.rename(folder)
    return folder


def cells(result: Score) -> list[str]:
    shares = (result.precision, result.recall, result.precision_source, result.recall_source)
    counts = (result.judged_edges, result.unplaced_edges)
    return [f"{share:.4f}" for share in (*shares, result.recall_all)] + [f"{n:,}" for n in counts]


def spread(items: list[str], count: int) -> list[str]:
    """Items from all through the list, since neighbours tend to share a cause."""
    return items[:: max(1, len(items) // count)][:count] if count > 0 else []


if __name__ == "__main__":
    sys.exit(main())
