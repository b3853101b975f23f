"""Which folder `impact --diff` reads: the checkout that the user is in, or none."""

import json
import shutil
import sys
import uuid

import anyio
import pytest
from click.testing import CliRunner
from folders import commit, git, repository, write
from impact_cases import SHOP, edited, names
from mcp import Client, StdioServerParameters
from served import text_of

from codehop import CodeGraph, RequestError
from codehop.cli import main

EDIT = edited("shop/prices.py", "amount * RATE", "-amount")


@pytest.fixture(scope="module")
def graph(settings, tmp_path_factory):
    with CodeGraph(settings, cache=tmp_path_factory.mktemp("cache")) as opened:
        yield opened


@pytest.fixture(scope="module", params=["synced", "indexed", "subfolder"])
def team(request, graph, tmp_path_factory):
    """A project at the third commit of its repository: how it got there, its name, the origin."""
    folder, name = tmp_path_factory.mktemp("team"), f"test-{uuid.uuid4().hex[:12]}"
    origin = folder / "origin"
    inner = "services/shop" if request.param == "subfolder" else ""
    write(origin / inner, SHOP)
    write(origin / "services/twin", SHOP if inner else {"notes.txt": ""})
    repository(origin)
    for later in ("one.txt", "two.txt"):
        commit(write(origin, later))
    if request.param == "synced":
        config = f'[[repository]]\nname = "{name}"\nurl = "{origin.as_uri()}"\n'
        graph.sync(write(folder, {"sync.toml": config}) / "sync.toml")
    else:
        graph.index(origin / inner, name)
    yield request.param, name, origin, inner
    graph.remove(name)


def clone(origin, folder, *options):
    git(folder.parent, "clone", "-q", *options, origin.as_uri(), folder.name)
    return folder


def checkout_that_is(kind, origin, folder):
    """But for the one that is ahead and the work tree, none has the indexed commit."""
    if kind == "ahead":
        commit(write(clone(origin, folder), "three.txt"))
    elif kind == "work tree":
        git(origin, "worktree", "add", "-q", "--detach", str(folder), "HEAD~1")
    else:
        git(origin, "branch", "-f", "earlier", "HEAD~1")
        clone(
            origin, folder, "--single-branch", "-b", "earlier", *["--depth=1"] * ("shallow" in kind)
        )
    if kind == "diverged":
        commit(write(folder, "other.txt"))
    if "fork" in kind:
        git(folder, "remote", "set-url", "origin", "https://git.invalid/fork.git")
    return folder


@pytest.mark.parametrize(
    "kind", ["behind", "ahead", "diverged", "shallow", "work tree", "fork", "shallow fork"]
)
def test_the_checkout_that_one_stands_in_is_read(graph, team, kind, tmp_path, monkeypatch):
    _, name, origin, inner = team
    top = checkout_that_is(kind, origin, tmp_path / "mine")
    root = write(top / inner, EDIT)
    for here in (top, root / "tests", top / "services/twin"):
        monkeypatch.chdir(here)
        impact = graph.impact(project=name, diff="HEAD")
        assert (names(impact["changed"]), names(impact["tests"])) == ({"tax"}, {"test_total"})
        assert impact["checkout"] == str(root)
        assert "The graph is of another commit" in impact["notes"][1]


@pytest.mark.parametrize("kind", ["same paths", "shallow", "no git"])
def test_another_folder_is_never_read_in_its_place(graph, team, kind, tmp_path, monkeypatch):
    _, name, origin, inner = team
    here = tmp_path / "here"
    if kind == "same paths":
        write(here / inner, SHOP)
        repository(here, "more.py")
    elif kind == "shallow":
        commit(other := repository(tmp_path / "other", "a.py"))
        clone(other, here, "--depth=1")
    else:
        shutil.copytree(origin, here, ignore=shutil.ignore_patterns(".git"))
    monkeypatch.chdir(here)
    cause = "not in a git repository" if kind == "no git" else "is not a checkout of project"
    with pytest.raises(RequestError, match=f"{cause}.*patch"):
        graph.impact(project=name, diff="HEAD")

    mine = clone(origin, tmp_path / "mine")
    patch = git(write(mine / inner, EDIT), "diff") + "\n"
    assert names(graph.impact(project=name, patch=patch)["changed"]) == {"tax"}
    named = graph.impact(project=name, diff="HEAD", checkout=mine)
    assert (names(named["changed"]), named["checkout"]) == ({"tax"}, str(mine / inner))


def test_in_no_checkout_only_a_folder_that_someone_edits_is_read(
    graph, team, tmp_path, monkeypatch
):
    how, name, origin, inner = team
    monkeypatch.chdir(tmp_path)
    if how == "synced":
        with pytest.raises(RequestError, match=r"No checkout.*--checkout"):
            graph.impact(project=name, diff="HEAD")
    else:
        assert graph.impact(project=name, diff="HEAD")["checkout"] == str(origin / inner)
    with pytest.raises(RequestError, match="lacks most"):
        graph.impact(project=name, diff="HEAD", checkout=repository(tmp_path / "other", "a.py"))


@pytest.mark.parametrize("team", ["synced"], indirect=True)
def test_every_form_of_the_answer_names_the_folder(graph, team, cli_env, tmp_path, monkeypatch):
    _, name, origin, _ = team
    mine = write(checkout_that_is("shallow", origin, tmp_path / "mine"), EDIT)
    monkeypatch.chdir(mine)
    said = f"Read the checkout in {mine}."

    def run(*options, revision="HEAD"):
        arguments = ["impact", "--diff", revision, "--project", name, *options]
        return CliRunner(env=cli_env).invoke(main, arguments)

    assert said in run().stdout
    assert said.replace("_", "&#95;") in run("--format", "markdown").stdout
    assert json.loads(run("--json").stdout)["checkout"] == str(mine)
    ids = run("--tests-only")
    assert ids.stdout.startswith("tests/test_shop.py::test_total\n") and said in ids.stderr
    assert "lacks the graph's commit" in ids.stderr
    too_old = run(revision="HEAD~1")
    assert too_old.exit_code == 2 and "--unshallow" in too_old.stderr

    async def over_stdio():
        command = {"command": sys.executable, "args": ["-m", "codehop", "serve"]}
        async with Client(StdioServerParameters(**command, env=cli_env, cwd=mine)) as client:
            here = await text_of(client, "impact", diff="HEAD", project=name)
            there = await text_of(client, "impact", diff="HEAD", project=name, checkout=str(origin))
        assert said in here and "test_total" in here
        assert f"in {origin}." in there and "No symbol is changed" in there

    anyio.run(over_stdio)
    remote = graph.restricted().impact(project=name, patch=git(mine, "diff") + "\n")
    assert remote["checkout"] is None and str(tmp_path.parent) not in str(remote)
