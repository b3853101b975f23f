"""Follows parameters through small programs in every language, on a real database.

In a case, `goes: f x -> a b` says that the value of `f`'s parameter `x` reaches exactly the
symbols `a` and `b` of the same file, and `comes: f x -> a b` that it comes from exactly those.
"""

import re
from pathlib import Path

import pytest
from annotated import files_of

from codehop import CodeGraph

CASES = sorted(Path(__file__).with_name("cases").iterdir())
CLAIM = re.compile(r"^(?:#|//) (goes|comes): (\S+) (\S+) ->(.*)$", re.MULTILINE)
DIRECTIONS = {"goes": "outbound", "comes": "inbound"}


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_a_value_reaches_what_the_case_says(case, tmp_path, settings, project):
    files = files_of(case.read_text())
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    claims = [(path, *claim) for path, text in files.items() for claim in CLAIM.findall(text)]
    faults = []
    with CodeGraph(settings) as graph:
        graph.index(tmp_path, project)
        for path, verb, function, parameter, names in claims:
            trace = graph.trace_path(
                f"{path}::{function}", project, DIRECTIONS[verb], 10, parameter_name=parameter
            )
            found = sorted(node["id"].removeprefix(f"{path}::") for node in trace["nodes"])
            if found != sorted(names.split()):
                faults.append(f"{path}: {verb}: {function} {parameter} -> {' '.join(found)}")
    assert claims
    assert not faults, "\n".join(faults)
