"""Which project a folder means, for a question and for `index`. No database is needed."""

import pytest
from folders import commit, git, repository, write

from codehop.checkouts.choice import Chooser
from codehop_queries.db.origins import Origin
from codehop_queries.db.projects import TeamsProject, ownership
from codehop_queries.errors import RequestError
from codehop_queries.model.views import base_named_in

URL = "https://git.example.invalid/acme/lib.git"


def stored(name, root="/job/clone", **properties):
    plain = dict.fromkeys(("origin", "root_commit", "subfolder", "commit", "fingerprint"))
    plain |= {"dirty": False, "files": 1, "format_version": 2, "synced": False}
    return Origin(name, str(root), **plain | {"view_of": base_named_in(name)} | properties)


def asked(projects, folder):
    choice = Chooser("ann").for_question(projects, folder)
    return choice.project.name, choice.is_own


def indexed(projects, folder, name=None, *, force=False, owner="ann"):
    return Chooser(owner).for_index(projects, folder, name, force)[:2]


@pytest.fixture
def clone(tmp_path):
    root = repository(tmp_path / "clone", "lib/core.py", "docs/conf.py", {".gitignore": "env/"})
    git(root, "branch", "-M", "main")
    git(root, "remote", "add", "origin", "git@git.example.invalid:Acme/lib")
    return root


@pytest.fixture
def team():
    return [stored("lib", origin=URL, synced=True), stored("other", synced=True)]


def test_the_innermost_root_or_the_only_project_is_the_default(tmp_path):
    outer, inner = stored("outer", tmp_path / "a"), stored("inner", tmp_path / "a" / "b")
    assert asked([outer, inner], tmp_path / "a" / "b" / "src") == ("inner", True)
    assert asked([outer, inner], tmp_path / "a" / "b2") == ("outer", True)
    assert asked([outer, stored("outer@bob/x")], tmp_path) == ("outer", False)
    with pytest.raises(RequestError, match=r"--project: outer, inner\."):
        asked([outer, inner, stored("outer@bob/x")], tmp_path)
    with pytest.raises(RequestError, match=r"Several.*outer, twin"):
        asked([outer, stored("twin", tmp_path / "a")], tmp_path / "a")
    with pytest.raises(RequestError, match="codehop index"):
        asked([], tmp_path)


def test_a_clone_means_its_branchs_view_or_else_the_teams_project(clone, team):
    projects = [*team, stored("lib@ann/topic", clone), stored("lib@bob/main", clone)]
    assert asked(projects, clone / "lib") == ("lib", False)
    git(clone, "switch", "-qc", "topic")
    assert asked(projects, clone / "lib") == ("lib@ann/topic", True)
    assert asked([*team, stored("lib@ann/topic", "/laptop")], clone) == ("lib@ann/topic", True)


def test_index_makes_a_view_of_the_whole_project_unless_forced_or_named(clone, team):
    assert indexed(team, clone / "lib") == indexed(team, clone, "lib") == (clone, "lib@ann/main")
    assert indexed(team, clone, force=True) == (clone, "lib")
    assert indexed(team, clone, "mine") == (clone, "mine")
    assert indexed([stored("lib", origin=URL)], clone) == (clone, "clone")
    assert indexed(team, write(clone / "env" / "six", "six.py")) == (clone / "env" / "six", "six")
    with pytest.raises(TeamsProject, match="--force"):
        indexed(team, clone, "other")


def test_a_fork_is_known_by_its_first_commit_and_a_shallow_one_by_the_teams_commit(clone, tmp_path):
    first, tip = git(clone, "rev-parse", "HEAD"), commit(clone)
    projects = [stored("lib", root_commit=first, commit=tip, synced=True), stored("other")]
    git(tmp_path, "clone", "-q", "--depth=1", clone.as_uri(), "shallow")
    assert asked(projects, clone) == asked(projects, tmp_path / "shallow") == ("lib", False)

    merger = repository(tmp_path / "merger", "app.py")
    git(merger, "pull", "-q", "--no-rebase", "--no-edit", "--allow-unrelated-histories", str(clone))
    assert indexed(projects, merger) == (merger, "merger")


def test_a_remote_outranks_a_shared_first_commit(clone, team):
    sibling = stored("sibling", root_commit=git(clone, "rev-parse", "HEAD"), synced=True)
    assert asked([sibling, *team], clone) == ("lib", False)


def test_a_folder_of_a_repository_that_holds_several_projects(clone):
    parts = [stored(n, origin=URL, subfolder=f"{n}/", synced=True) for n in ("docs", "lib")]
    assert asked(parts, clone / "docs") == ("docs", False)
    assert indexed(parts, clone / "lib") == (clone / "lib", "lib@ann/main")


def test_two_synced_branches_need_a_name_until_there_is_a_view(clone, team):
    projects = [*team, stored("lib-1.x", origin=URL, synced=True)]
    with pytest.raises(RequestError, match=r"several projects.*lib, lib-1\.x"):
        asked(projects, clone)
    assert indexed([*projects, stored("lib-1.x@ann/main")], clone) == (clone, "lib-1.x@ann/main")


def test_a_work_tree_inside_a_clone_has_its_own_branch(clone, team):
    git(clone, "worktree", "add", "-q", "-b", "fix/é@2", "trees/fix")
    tree = clone / "trees" / "fix"
    assert asked([*team, stored("lib@ann/main", clone)], tree) == ("lib", False)
    assert indexed(team, tree) == (tree, "lib@ann/fix/é@2")
    assert base_named_in("lib@ann/fix/é@2") == "lib"


def test_a_detached_head_keeps_one_view_and_a_bisection_its_branchs(clone, team):
    first, _, _ = git(clone, "rev-parse", "HEAD"), commit(clone), commit(clone)
    git(clone, "bisect", "start", "HEAD", first)
    assert indexed(team, clone)[1] == "lib@ann/main"
    git(clone, "bisect", "reset")
    git(clone, "switch", "-q", "--detach")
    _, name = indexed(team, clone)
    commit(clone)
    assert name.startswith("lib@ann/detached-") and indexed(team, clone)[1] == name


def test_a_views_name_is_always_a_projects(clone, team):
    git(clone, "config", "user.email", "7+Bob/B@users.example.invalid")
    assert indexed(team, clone, owner=None)[1] == "lib@bob-b/main"
    names = set()
    for end in ("a", "b", "\u200b"):
        git(clone, "switch", "-qc", "x" * 220 + end)
        names.add(indexed(team, clone)[1])
    assert len(names) == 3 and all(len(name) == 200 and name.isprintable() for name in names)


def test_a_scoped_package_or_a_version_is_no_view():
    assert [base_named_in(name) for name in ("@acme/ui", "ui@1.2", "@acme/ui@ann/a/b")] == [
        None,
        None,
        "@acme/ui",
    ]


def test_the_first_releases_synced_projects_show_by_their_clones():
    cloned = {"format_version": 1, "root": f"/cache/clones/{'0a' * 12}-1"}
    assert ownership(cloned)["synced"]
    assert not ownership({"format_version": 1, "root": "/src/lib", "synced": "an analyst's"})[
        "synced"
    ]
