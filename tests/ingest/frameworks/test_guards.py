"""What runs for the routes of the projects in guards/, whose comments claim it by last names.

    by a b           all that authenticates the line's routes; `GET by a` is for one method
    maybe a b        nothing does for certain, and these may
    open             nothing does or may
    runs a b         all that runs for them
    uses a b         all that they refer to
    options a b      all the roles and switches that their guards are given
    bases a b        the external bases of the type that the line declares
    decorators a b   the full names of the decorators of what the line declares

Every route needs one of the first three.
"""

from collections import defaultdict
from pathlib import Path

import pytest
from annotated import CLAIMS, files_of, graph_of
from edits import Edited

from codehop_queries.publishing.validation import check_graph

CASES = sorted(Path(__file__).with_name("guards").glob("*.txt"))


def claim(verb, names):
    return " ".join([verb, *sorted({name.rpartition(".")[2] for name in names})])


def verdict(route):
    sure, unsure = route["authenticated_by"], route["may_authenticate"]
    assert set(sure) <= set(route["runs"])
    return claim("by", sure) if sure else claim("maybe", unsure) if unsure else "open"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(case):
    files = files_of(case.read_text(encoding="utf-8"))
    graph = graph_of(files)
    check_graph(graph)
    claims, true, used = defaultdict(set), defaultdict(set), defaultdict(set)
    for path, text in files.items():
        for number, line in enumerate(text.split("\n"), 1):
            if found := CLAIMS.search(line):
                claims[path, number] = {each.strip() for each in found[1].split(";")}
    for edge in (each for each in graph.edges if each.type == "REFERENCES"):
        used[edge.source].add(edge.target.partition("::")[2])
    faults = []
    for node in (each for each in graph.nodes if "file" in each.properties):
        own = node.properties
        place = own["file"], own["line"]
        true[place].add(" ".join(["decorators", *own.get("decorators", ())]))
        true[place].add(claim("bases", own.get("external_bases", ())))
        if node.label == "Route":
            true[place].add(claim("options", (it.split()[1] for it in own.get("options", ()))))
            said = {verdict(own), f"{own['method']} {verdict(own)}"}
            true[place] |= {*said, claim("runs", own["runs"]), claim("uses", used[node.id])}
            faults += [] if said & claims[place] else [(*place, own["name"], verdict(own))]
    faults += [(*at, "false", it, true[at]) for at in claims for it in claims[at] - true[at]]
    assert not faults, "\n".join(map(str, faults))


MILL = """\
import functools
from flask import Flask, abort, request
from flask_login import login_required

app = Flask("mill")


def weigh(sack):
    print(sack)


def millers(view):
    @functools.wraps(view)
    def wrapper():
        if not request.args:
            abort(401)
        return view()

    return wrapper


@app.get("/sacks")
@millers
def guarded():
    print("guarded")


@app.get("/prices")
def prices():
    print("listing")
    weigh(1)
    print("listed")


def unrouted():
    @functools.cache
    def inner():
        print("inside")

    print("made")
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('print("listing")', 'print("listing", 2)'),
        ('    print("listed")', '    weigh(2)\n    print("listed")'),
        ('print("inside")', 'print("inside", 2)'),
        ("abort(401)", "abort(404)"),
        ('print("listing")', "abort(401)"),
        ("print(sack)", "abort(401)"),
    ],
)
def test_verdicts_follow_an_edit(old, new):
    assert Edited({"mill.py": MILL}).replace("mill.py", old, new) == {"mill.py"}
