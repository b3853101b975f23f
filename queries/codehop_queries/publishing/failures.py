"""Counts the updates in a row that a file has stopped by failing to be read or parsed."""

import json
from collections.abc import Collection

from codehop_queries.db.database import Database, Transaction
from codehop_queries.publishing import cutover
from codehop_queries.publishing.identity import described
from codehop_queries.publishing.state import ProjectState


def count_failures(
    database: Database, project: str, files: Collection[str], most: int
) -> dict[str, int]:
    """Note that these files have stopped an update, and give how many in a row each has stopped.

    The counts lie in the project's details, so that all workers share them and a publish clears
    them. A file that the graph already lacks counts as `most`.
    """

    def note(transaction: Transaction, state: ProjectState) -> dict[str, int]:
        stored = described(transaction, project)
        if stored is None:
            return dict.fromkeys(files, most)
        details = json.loads(stored["details"])
        lacking = {each["file"] for each in details.get("skipped", ())}
        before = details.get("failed_runs", {})
        runs = {file: most if file in lacking else before.get(file, 0) + 1 for file in files}
        properties = {"name": project, "details": json.dumps(details | {"failed_runs": runs})}
        transaction.run("publishing/describe_project", properties=properties)
        return runs

    return cutover.locked(database, project, note)
