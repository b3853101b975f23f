"""Publishes several small projects side by side. The first folder of a path names its project."""

import uuid
from collections import defaultdict
from contextlib import contextmanager, suppress

from annotated import graph_of

from codehop_queries.db.projects import UnknownProject
from codehop_queries.gds.projections import drop_projections
from codehop_queries.publishing import publish, remove
from codehop_queries.reports.export import export

LINK_TYPES = ["CALLS", "HTTP_CALLS", "IMPORTS", "INHERITS", "OVERRIDES", "REFERENCES"]


class Team:
    def __init__(self, database):
        self.database, self.prefix, self.names = database, f"test-{uuid.uuid4().hex[:8]}/", set()

    def __getitem__(self, name):
        return self.prefix + name

    def index(self, name, files, **options):
        self.names.add(name)
        return publish(self.database, self[name], graph_of(files), commit=f"{name}1", **options)

    def remove(self, name):
        remove(self.database, self[name])
        drop_projections(self.database, self[name])

    def short(self, symbol):
        return f"{symbol['project'].removeprefix(self.prefix)}:{symbol['id'].split('::')[-1]}"

    def links(self, name):
        return [
            edge
            for edge in export(self.database, self[name], LINK_TYPES)
            if edge["target"]["project"] != self[name] or edge["type"] == "HTTP_CALLS"
        ]

    def targets(self, name, edge_type="CALLS"):
        return {self.short(e["target"]) for e in self.links(name) if e["type"] == edge_type}


@contextmanager
def team_of(database):
    team = Team(database)
    try:
        yield team
    finally:
        for name in team.names:
            with suppress(UnknownProject):
                team.remove(name)


def by_project(files):
    projects = defaultdict(dict)
    for path, text in files.items():
        name, _, inside = path.partition("/")
        projects[name][inside] = text
    return projects
