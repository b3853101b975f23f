"""Listing projects, and choosing one when none is named."""

from datetime import datetime

import pytest
from stored_graphs import star

from codehop_queries.db import projects
from codehop_queries.db.projects import UnknownProject, choose_project, list_projects
from codehop_queries.errors import RequestError
from codehop_queries.guard import read
from codehop_queries.publishing import publish, remove
from codehop_queries.publishing.identity import Identity


@pytest.fixture
def inner(database, project, tmp_path):
    """A second project, whose root lies inside that of `project`."""
    name = f"{project}-inner"
    publish(
        database,
        project,
        star("a"),
        commit="abc",
        identity=Identity(str(tmp_path / "outer")),
        force=True,
    )
    publish(
        database, name, star(), identity=Identity(str(tmp_path / "outer" / "inner")), force=True
    )
    yield name
    remove(database, name)


def test_listing(database, project, inner, tmp_path):
    first, second = (each for each in list_projects(database) if each.name.startswith(project))
    assert (first.name, first.commit, first.root) == (project, "abc", str(tmp_path / "outer"))
    assert (first.files, first.nodes, first.edges) == (1, 3, 1)
    assert datetime.fromisoformat(first.indexed_at).tzinfo
    assert (second.name, second.commit) == (inner, None)


def test_the_innermost_root_is_the_default(database, project, inner, tmp_path):
    assert choose_project(database, folder=tmp_path / "outer" / "inner" / "src") == inner
    assert choose_project(database, folder=tmp_path / "outer" / "inner2") == project
    assert choose_project(database, "named", folder=tmp_path / "outer") == "named"
    with pytest.raises(RequestError, match=f"--project.*{inner}"):
        choose_project(database, folder=tmp_path)


def test_two_projects_from_one_folder_need_a_name(database, project, inner, tmp_path):
    publish(database, inner, star(), identity=Identity(str(tmp_path / "outer")), force=True)
    with pytest.raises(RequestError, match=f"Several.*{project}, {inner}"):
        choose_project(database, folder=tmp_path / "outer")


def test_the_only_project_is_the_default_anywhere(database, project, tmp_path, monkeypatch):
    # The server is shared, so the other tests' projects are kept out of sight.
    def mine(database):
        return [each for each in list_projects(database) if each.name == project]

    monkeypatch.setattr(projects, "list_projects", mine)
    with pytest.raises(RequestError, match="codehop index"):
        choose_project(database, folder=tmp_path)
    publish(database, project, star())
    assert choose_project(database, folder=tmp_path) == project


def test_an_unknown_project_lists_the_known(database, project):
    publish(database, project, star())
    with pytest.raises(UnknownProject, match=project) as caught:
        read(database, "no such project", lambda view: None)
    assert project in caught.value.candidates
