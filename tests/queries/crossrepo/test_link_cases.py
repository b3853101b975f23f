"""Each case holds several projects, whose comments say what each line links to in the others.

A target is written `project:name`. Beside the verbs of `annotated`, `requests` is for HTTP_CALLS.
"""

from collections import defaultdict
from pathlib import Path

import pytest
from annotated import VERBS, claims_of, files_of, graph_of
from hard_modules import MODULES
from linked_projects import by_project, team_of

CASES = sorted(Path(__file__).with_name("cases").glob("*.txt"))
VERB_OF = VERBS | {"HTTP_CALLS": "requests", "OVERRIDES": "overrides"}


def test_a_ring_of_wildcards_too_long_to_list_is_still_followed(database):
    library = MODULES["python: ring of wildcards"][1](60)
    user = {"use.py": "from p.m50 import F20\ndef use():\n    F20()\n"}
    exports = graph_of(library).interface.exports.libraries["python"].exports
    assert sum(len(each.members) for each in exports.values()) < 60 * 10
    with team_of(database) as team:
        team.index("library", library)
        team.index("user", user)
        assert team.targets("user") == {"library:F20"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(database, case):
    files = files_of(case.read_text())
    seen = defaultdict(set)
    with team_of(database) as team:
        for name, own in by_project(files).items():
            team.index(name, own)
        for name in team.names:
            for edge in team.links(name):
                source, verb = edge["source"], VERB_OF[edge["type"]]
                for line in edge.get("lines", [source["line"]]):
                    seen[f"{name}/{source['file']}", line, verb].add(team.short(edge["target"]))
    claims = list(claims_of(files))
    wrong = [
        f"{path}:{line} {verb} {sorted(seen[path, line, verb])}, not {sorted(names)}"
        for path, line, verb, names in claims
        if seen[path, line, verb] != names
    ]
    assert claims
    assert not wrong, "\n".join(wrong)
