"""Time questions about an indexed project, and print medians.

Questions go over MCP with the SDK's client, unless a row says otherwise. Run it on an idle machine.
"""

import argparse
import json
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import measuring
from measuring import CODEHOP, Call, duration, percentile, print_row, seconds

from codehop import CodeGraph
from codehop.embedding import embedder_for
from codehop.server import address_of
from codehop.settings import load_settings
from codehop_ingest.pipeline import ingest
from codehop_queries.db.database import Database
from codehop_queries.publishing import publish, remove

# The other projects of a crowded graph are copies of this.
FILLER = Path(__file__).parents[2] / "queries"
PROJECTS = 50
# A slow question is repeated less often.
SECONDS_A_ROW = 5

Row = tuple[str, float | None, Callable[[], object]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("--short", action="store_true", help="fewer repeats, symbols and projects")
    parser.add_argument(
        "--crowded",
        action="store_true",
        help=f"instead, compare some questions before and after adding {PROJECTS - 1} projects",
    )
    arguments = parser.parse_args()
    project, scale = arguments.project, 10 if arguments.short else 1
    with CodeGraph() as graph, measuring.mcp_over_stdio([*CODEHOP, "serve"]) as call:
        symbols = measuring.random_functions(graph, project, 200 // scale)
        rows = list(questions(graph, partial(call, project=project), project))

        def warm_up() -> None:
            """Neo4j is at its speed only once Java has compiled it."""
            for seed in range(1, 4):
                others = measuring.random_functions(graph, project, 200 // scale, seed)
                measuring.inbound_traces(call, project, others)

        warm_up()
        if arguments.crowded:
            compare_crowded(rows, warm_up, 30 // scale, PROJECTS // scale)
            return
        measuring.print_header("question", "first call", "median", "target")
        for title, target, ask in rows:
            first, later = seconds(ask), typical(ask, 30 // scale)
            print_row(title, duration(first), duration(later), verdict(later, target))
        spread = measuring.inbound_traces(call, project, symbols)
        title = f"inbound trace, depth 3, {len(spread)} random functions"
        print_row(title, "", duration(median(spread)), "")
        p95 = percentile(spread, 0.95)
        print_row("the same, p95", "", duration(p95), verdict(p95, 0.05))
        print(f"\nEmbedding: {embeddings_a_second(graph, project, 2000 // scale):,.0f} a second.")


def questions(graph: CodeGraph, call: Call, project: str) -> Iterator[Row]:
    symbol = measuring.usual_symbol(graph, project)
    busiest = measuring.busiest(graph, project)
    far = graph.trace_path(symbol, project, "inbound", 4)["nodes"][-1]
    print(f"The symbol is `{symbol}`, the busiest `{busiest}`, and paths start at `{far['id']}`.\n")

    trace = partial(call, "trace_path", function_name=symbol, direction="inbound", depth=3)
    yield "inbound trace, depth 3", 0.02, trace
    command = [*CODEHOP, "trace", symbol, "--direction", "inbound", "--project", project]
    yield "the same, as a whole command", 1, partial(measuring.run, command)
    for direction in ("inbound", "both", "any"):
        deep = partial(trace, function_name=busiest, direction=direction, depth=15)
        yield f"depth 15 from the busiest, {direction}", 1, deep
    path = partial(call, "shortest_path", source=far["id"], target=symbol)
    for algorithm in ("bfs", "dijkstra", "astar"):
        yield f"path of {far['hop']} hops, {algorithm}", 0.05, partial(path, algorithm=algorithm)
    yield "rank from the symbol", 0.3, partial(call, "rank", symbols=[symbol])
    yield "rank of the project", 0.3, partial(call, "rank")
    ask = partial(call, "intelligent_code_search")
    named = f"callers of `{symbol}`, then their callers, then tests that call them"
    worded = "functions that open database connections, then their callers, then their callers"
    for title, question in (("from the symbol", named), ("from words", worded)):
        assert len(graph.plan(question)["plan"]) == 3, json.dumps(graph.plan(question))
        yield f"three-step plan {title}", 1, partial(ask, question=question)
    yield "search", None, partial(call, "search", text="check a password against its hash")
    yield "impact of the symbol", None, partial(call, "impact", symbols=[symbol])


def typical(ask: Callable[[], object], repeats: int) -> float:
    times = [seconds(ask)]
    while len(times) < repeats and sum(times) < SECONDS_A_ROW:
        times.append(seconds(ask))
    return median(times)


def verdict(taken: float, target: float | None) -> str:
    return f"{duration(target)}, {'met' if taken <= target else 'missed'}" if target else ""


def embeddings_a_second(graph: CodeGraph, project: str, count: int) -> float:
    """The model alone, on the project's own passages, without the cache or Neo4j's writes."""
    listing = (
        "MATCH (n:Code {project: $project}) WHERE n.id IS NOT NULL AND n.`~passage` IS NOT NULL "
        "RETURN collect(n.`~passage`)"
    )
    passages = graph.cypher(listing, project=project)["rows"][0][0]
    passages = passages[:: max(len(passages) // count, 1)]
    model = embedder_for(load_settings())
    model.embed_question("Load the model.")
    return len(passages) / seconds(partial(model.embed, passages))


def compare_crowded(
    rows: list[Row], warm_up: Callable[[], None], repeats: int, projects: int
) -> None:
    chosen = [row for row in rows if "depth 15" not in row[0] and "impact" not in row[0]]
    for _, _, ask in chosen:
        typical(ask, repeats)
    before = [typical(ask, repeats) for _, _, ask in chosen]
    filler = ingest(FILLER).graph
    with Database(address_of(load_settings())) as database, ExitStack() as added:
        for _ in range(projects - 1):
            name = f"benchmark-{uuid.uuid4().hex[:8]}"
            publish(database, name, filler, commit=None, details={})
            added.callback(remove, database, name)
        print(f"Added {projects - 1} projects of {len(filler.nodes):,} nodes each.\n")
        # Neo4j plans each statement again for so changed a graph, and Java then compiles anew.
        firsts = [seconds(ask) for _, _, ask in chosen]
        warm_up()
        for _, _, ask in chosen:
            typical(ask, repeats)
        measuring.print_header("question", "before", "first call after", "after", "ratio")
        for (title, _, ask), alone, first in zip(chosen, before, firsts, strict=True):
            crowded = typical(ask, repeats)
            figures = map(duration, (alone, first, crowded))
            print_row(title, *figures, f"{crowded / alone:.2f}")


if __name__ == "__main__":
    main()
