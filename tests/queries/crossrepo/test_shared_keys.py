"""Many projects that share a URL or a namespace: a change links only those that it concerns."""

import random
import uuid

import pytest
from annotated import graph_of
from linked_projects import team_of

from codehop_queries.crossrepo.edges import Links
from codehop_queries.crossrepo.requests import link_requests
from codehop_queries.db.statements import Statement
from codehop_queries.publishing import limits, links
from codehop_queries.publishing.linking import Linker

LINKED = """
UNWIND $projects AS project
MATCH (source:Code {project: project})-[:HTTP_CALLS]->(route) WHERE source.id IS NOT NULL
RETURN collect([project, source.id, route.project, route.id]) AS links
"""
AS_BEFORE_THE_INDEX = """
MATCH (interface:_Border {_project: $project})
REMOVE interface:_Posted
SET interface._supplies = [$key]
WITH interface
MATCH (key:_Key {_project: $project})
DELETE key
"""


@pytest.fixture
def team(database):
    with team_of(database) as made:
        made.word = f"w{uuid.uuid4().hex[:8]}"  # No other test's project has it.
        yield made


@pytest.fixture
def linked(monkeypatch):
    """The names of the projects whose links have been made."""
    names, link = [], Linker.link
    monkeypatch.setattr(Linker, "link", lambda self, name: names.append(name) or link(self, name))
    return names


def service(paths, urls):
    code = "import httpx\nfrom fastapi import FastAPI\napp = FastAPI()\n"
    code += "".join(f"@app.get('{path}')\ndef serve{n}(): ...\n" for n, path in enumerate(paths))
    code += "".join(f"def ask{n}(base): httpx.get(f'{url}')\n" for n, url in enumerate(urls))
    return {"main.py": code}


def test_one_more_service_with_the_common_paths_links_only_itself(team, linked):
    word = team.word
    for number in range(6):
        linked.clear()
        paths = [f"/{word}", f"/s{number}/{{id}}/{word}"]
        urls = [f"{{base}}/{word}", f"http://{word}{number - 1}/{word}"]
        team.index(f"{word}{number}", service(paths, [*urls, f"{{base}}/s{number - 1}/1/{word}"]))
    assert [name for name in linked if name.startswith(team.prefix)] == [team[f"{word}5"]]
    reached = {(e["source"]["name"], team.short(e["target"])) for e in team.links(f"{word}5")}
    assert reached == {
        ("ask1", f"{word}4:GET /{word}"),
        ("ask2", f"{word}4:GET /s4/{{id}}/{word}"),
    }


def test_one_more_project_in_a_companys_namespace_links_only_itself(team, linked):
    top = team.word.title()
    team.index("core", {"Money.cs": f"namespace {top}.Core;\npublic class Money {{}}\n"})
    for name in ("Orders", "Billing", "Mail"):
        linked.clear()
        code = (
            f"using {top}.Core;\nnamespace {top}.{name};\nclass A {{ Money F() => new Money(); }}"
        )
        team.index(name, {"A.cs": code})
    assert [name for name in linked if name.startswith(team.prefix)] == [team["Mail"]]
    assert team.targets("Mail") == {"core:Money"}


def test_after_any_changes_requests_go_where_a_look_at_all_projects_sends_them(team, database):
    chance, word, interfaces = random.Random(1), team.word, {}
    names = [f"{word}{number}" for number in range(6)]
    paths = [f"/{word}", f"/a/{word}", f"/{{id}}/{word}", f"/b/a/{word}", f"/{word}/{{id}}"]
    starts = ["{base}", "", "http://gateway", f"http://{names[0]}", f"https://{names[1]}.acme.io"]
    urls = [start + path.replace("{id}", "1") for start in starts for path in paths]
    for name in [*names, *chance.choices(names, k=14)]:
        if team[name] in interfaces and chance.random() < 0.4:
            team.remove(name)
            del interfaces[team[name]]
        else:
            files = service(chance.sample(paths, chance.randrange(4)), chance.sample(urls, 8))
            team.index(name, files)
            interfaces[team[name]] = graph_of(files).interface
        routes, expected = {name: each.exports.routes for name, each in interfaces.items()}, []
        for caller, interface in interfaces.items():
            link_requests(found := Links(), caller, interface.imports.requests, routes)
            expected += [[caller, *ends[1:]] for ends in found]
        stored = database.read(Statement(LINKED), projects=list(interfaces))[0]["links"]
        assert sorted(stored) == sorted(expected)


def test_links_are_made_in_the_transaction_that_publishes_or_else_after_it(
    team, database, monkeypatch
):
    def marked():
        names = database.read("crossrepo/stale")[0]["projects"]
        return [name for name in names if name.startswith(team.prefix)]

    for name in ("one", "two"):
        team.index(name, service([], [f"/{team.word}"]))
    seen, relink = [], links.relink
    monkeypatch.setattr(links, "relink", lambda *given: seen.extend(marked()) or relink(*given))
    team.index("server", service([f"/{team.word}"], []))
    assert seen == marked() == []
    monkeypatch.setattr(limits, "LINK_ROWS", 1)
    team.remove("server")
    team.index("server", service([f"/{team.word}"], []))
    assert marked() == []
    assert team.links("one") and team.links("two")


def test_an_interface_that_was_stored_before_the_index_is_found(team, database):
    manifest = f'[project]\nname = "{team.word}"\n'
    team.index("kit", {"pyproject.toml": manifest, f"{team.word}/till.py": "def total(): ...\n"})
    database.write(Statement(AS_BEFORE_THE_INDEX), project=team["kit"], key=f"python:{team.word}")
    team.index("app", {"main.py": f"from {team.word}.till import total\ntotal()\n"})
    assert team.targets("app") == {"kit:total"}
