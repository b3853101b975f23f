"""Scores `ask` on questions whose answers were worked out from the source.

    python benchmarks/questions.py QUESTIONS.jsonl FOLDER

Each line has `app` (a folder in FOLDER), `question`, `expected` and `optional`. The last two list
names, files or routes. An answer is right if it has all that is expected, and besides that only
what is optional. A route and its handler count as the same answer, and a route may be written
without its prefix.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from codehop import CodeGraph

HANDLERS = """
MATCH (route:Route {project: $project})-[edge:HANDLES]->(handler) WHERE edge.inline IS NULL
RETURN route.id, route.name, handler.id
"""
PARAMETER = re.compile(r"<[^>]*>|\{[^}]*\}|[:*]\w+")


def spelling(name: str) -> str:
    """A route's name with no parameter names and no closing slash. Other names are kept."""
    return PARAMETER.sub("{}", name).rstrip("/") if " /" in name else name


def names_of(id: str) -> set[str]:
    """A file's path, or a symbol's name within its file, bare or after its module or folder."""
    file, _, local = id.partition("::")
    if not local:
        return {file, Path(file).name}
    local = re.split(r"[(#]", local)[0]
    built = re.sub(r"\.(constructor|__init__)$", "", local)
    head, *rest = Path(file).stem.split(".")
    holders = [head + "".join(map(str.title, rest)), Path(file).parent.name]
    return {local, built, *(f"{holder}.{local}" for holder in holders)}


def served_names(graph: CodeGraph, project: str) -> dict[str, set[str]]:
    """By id, the names of each route's handlers and of each handler's routes."""
    names = defaultdict(set)
    for route, name, handler in graph.cypher(HANDLERS, project=project, limit=10_000)["rows"]:
        names[route] |= names_of(handler)
        names[handler].add(spelling(name))
    return names


def is_meant(wanted: str, names: set[str]) -> bool:
    method, _, path = spelling(wanted).partition(" ")
    if path or method.startswith("/"):
        routes = [name.partition(" ") for name in names if " " in name]
        wanted_path = path or spelling(f"ANY {method}").partition(" ")[2]
        return any(
            own.endswith(wanted_path) and (not path or method == "ANY" or verb in (method, "ANY"))
            for verb, _, own in routes
        )
    return any(f".{name}".endswith(f".{wanted}") for name in names)


def judge(
    row: Mapping[str, Any], answer: Mapping[str, Any], served: Mapping[str, set[str]]
) -> tuple[str, str]:
    """`right`, `wrong` or `fallback`, and why."""
    if answer["fallback"]:
        return "fallback", answer["fallback"]["reason"]
    found = {
        each["id"]: served.get(each["id"], set())
        | ({spelling(each["name"])} if each["kind"] == "route" else names_of(each["id"]))
        for each in answer["results"]
        if each["final"]
    }
    allowed = [*row["expected"], *row["optional"]]
    missing = [w for w in row["expected"] if not any(is_meant(w, n) for n in found.values())]
    extra = [id for id, names in found.items() if not any(is_meant(w, names) for w in allowed)]
    return ("wrong", f"missing {missing}, extra {extra}") if missing or extra else ("right", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--prefix", default="questions-", help="of the projects' names")
    arguments = parser.parse_args()
    lines = arguments.questions.read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines if line.strip()]
    counts = Counter(right=0, wrong=0, fallback=0)
    with CodeGraph(embed=False) as graph:
        served = {}
        for app in dict.fromkeys(row["app"] for row in rows):
            project = arguments.prefix + Path(app).name
            graph.index(arguments.folder / app, project, embed=False)
            served[app] = served_names(graph, project)
        for number, row in enumerate(rows, 1):
            project = arguments.prefix + Path(row["app"]).name
            answer = graph.intelligent_code_search(row["question"], project, limit=1_000)
            verdict, why = judge(row, answer, served[row["app"]])
            counts[verdict] += 1
            if verdict != "right":
                print(f"{number}. {verdict}: {row['question']}\n   {why}")
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))


if __name__ == "__main__":
    main()
