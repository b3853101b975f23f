"""Listing projects."""

from datetime import datetime

import pytest
from stored_graphs import star

from codehop_queries.db.projects import UnknownProject, list_projects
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


def test_an_unknown_project_lists_the_known(database, project):
    publish(database, project, star())
    with pytest.raises(UnknownProject, match=project) as caught:
        read(database, "no such project", lambda view: None)
    assert project in caught.value.candidates
