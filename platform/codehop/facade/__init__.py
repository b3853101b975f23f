"""`CodeGraph`: all that codehop can do, as methods whose results are the CLI's `--json`."""

from codehop.facade.indexing import IndexingMethods
from codehop.facade.projects import ProjectMethods
from codehop.facade.questions import QuestionMethods


class CodeGraph(IndexingMethods, ProjectMethods, QuestionMethods):
    """The graph of a team's projects. It connects at first use, and threads may share it.

    `overrides` are settings by name, such as `neo4j_uri`. `progress(stage, done, total)` hears
    of long work, such as the start of the local server. Wherever `project` is None, it is the
    project of the current folder, or the only one. A question first brings that up to date, if it
    is the folder's own or its branch's view, and that is quick.
    """
