"""Reads annotated source: small projects whose comments say what each line must link to.

A case is one text file. A comment `file: PATH` starts each of its files. A comment that starts
with `=>` lists, separated by semicolons, what must hold for its own line:

    calls A B        the line's CALLS edges end at exactly these symbols (`calls nothing`: none)
    references A     likewise imports, inherits and decorated-by
    overrides A      what the symbol that is declared on the line overrides
    external NAME    exactly these outside calls; `unresolved NAME` likewise
    defines ID       exactly these symbols are declared on the line; `test ID`: those that are tests

A symbol is written as its id, or as what follows `::` if that is unique in the case. In a name
with spaces, write each as `~`.
"""

import re
from collections import defaultdict

from codehop_ingest.languages import is_manifest, language_of
from codehop_ingest.system.deep import run_deep
from codehop_ingest.tasks.build import build_of

FILE = re.compile(r"^(?:#|//) file: (.+)\n", re.MULTILINE)
CLAIMS = re.compile(r"(?:#|//) => (.+)$")
VERBS = {
    "CALLS": "calls",
    "REFERENCES": "references",
    "IMPORTS": "imports",
    "INHERITS": "inherits",
}
SYMBOL_VERBS = {*VERBS.values(), "decorated-by", "overrides", "defines"}


def files_of(case):
    _, *pieces = FILE.split(case)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


def graph_of(files):
    return built(files).graph


def built(files):
    sources = {path: text.encode() for path, text in files.items() if language_of(path)}
    facts = run_deep(lambda: [language_of(path).extract(path, s) for path, s in sources.items()])
    return build_of(facts, {path: text for path, text in files.items() if is_manifest(path)})


def claims_of(files):
    """Each claim as (file, line, verb, names)."""
    for path, text in files.items():
        for number, line in enumerate(text.split("\n"), 1):
            for claim in found[1].split(";") if (found := CLAIMS.search(line)) else ():
                verb, *names = claim.split()
                yield path, number, verb, {n.replace("~", " ") for n in names} - {"nothing"}


def observed(graph):
    """What the graph says, by (file, line, verb)."""
    nodes = {node.id: node.properties for node in graph.nodes}
    seen = defaultdict(set)
    for node, properties in nodes.items():
        place = properties.get("file"), properties.get("line")
        seen[*place, "defines"].add(node)
        if properties.get("is_test"):
            seen[*place, "test"].add(node)
        calls = properties.get("external_calls", ()), properties.get("external_lines", ())
        for name, line in zip(*calls, strict=True):
            seen[place[0], line, "external"].add(name)
    for edge in graph.edges:
        source, target = nodes[edge.source], nodes[edge.target]
        if edge.type == "OVERRIDES":
            seen[source["file"], source["line"], "overrides"].add(edge.target)
        for line in edge.properties.get("lines", ()):
            if edge.type == "DECORATES":
                seen[target["file"], line, "decorated-by"].add(edge.source)
            elif edge.type == "CALLS_UNRESOLVED":
                seen[source["file"], line, "unresolved"].add(target["name"])
            elif edge.type in VERBS:
                seen[source["file"], line, VERBS[edge.type]].add(edge.target)
    return seen


def faults_in(case):
    """The claims of a case that do not hold, and how many claims it has."""
    files = files_of(case)
    graph = graph_of(files)
    seen, by_short_name = observed(graph), defaultdict(list)
    for node in graph.nodes:
        by_short_name[node.id.partition("::")[2]].append(node.id)
    claims, faults = list(claims_of(files)), []
    for path, line, verb, names in claims:
        assert verb in {*SYMBOL_VERBS, "external", "unresolved", "test"}, f"unknown verb {verb}"
        if verb in {*SYMBOL_VERBS, "test"}:
            names = {by_short_name[n][0] if len(by_short_name[n]) == 1 else n for n in names}
        if seen[path, line, verb] != names:
            faults.append(
                f"{path}:{line} {verb} {sorted(seen[path, line, verb])}, not {sorted(names)}"
            )
    return faults, len(claims)
