"""Updates a graph for edits inside functions, without resolving the rest of the project.

The edited functions are resolved twice, as they were and as they are, against the record of the
last whole build. If all that they tell other code is the same, the rest of the graph still holds,
and the two readings' difference is the whole change. Any doubt raises `Unfit`.
"""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from codehop_ingest.amend.record_file import RecordFile, State
from codehop_ingest.discover import Discovery
from codehop_ingest.extract import Extraction, extract
from codehop_ingest.extract.pool import Standby
from codehop_ingest.inputs import Inputs
from codehop_queries.model.amendment import Unfit
from codehop_queries.model.rows import Graph
from codehop_queries.model.schema import TEMPLATE

if TYPE_CHECKING:
    from codehop_ingest.amend.comparison import Amended

MOST_FILES = 50
"""Among more edited files, one is all but sure to reach further."""


@contextmanager
def amending(
    inputs: Inputs, cache_folder: Path, stored: str | None, standby: Standby | None
) -> Iterator[Amended]:
    """The amendment of the graph whose fingerprint is `stored`. Publish it inside the block."""
    with RecordFile(cache_folder, inputs.root).opened() as opened:
        state, found = opened.state, inputs.found
        if state.fingerprint != stored:
            raise Unfit("the graph was made from other files than the record")
        if state.setting != inputs.setting:
            raise Unfit("the list of files, or a file that is no source, has changed")
        files = [f for f in found.sources if inputs.digests[f.path] != state.digests[f.path]]
        if len(files) > MOST_FILES:
            raise Unfit(f"{len(files)} files changed")
        with ThreadPoolExecutor(1) as beside:
            edited = Discovery(sources=files, reader=found.reader)
            parsing = beside.submit(extract, edited, None, lambda done, total: None, standby)
            from codehop_ingest.amend.comparison import amend
            from codehop_ingest.amend.edits import Version
            from codehop_ingest.amend.record import Record

            record = Record(opened.read)
            known = {each.path for each in record.whole.headings}
            parsed: Extraction = parsing.result()
        if parsed.skipped or not found.reader.steady or not known >= parsed.sources.keys():
            raise Unfit("a file could not be read")
        if len(parsed.files) < len(files) or any(f.language == TEMPLATE for f in parsed.files):
            raise Unfit("a page or a template has changed")
        amended = amend(record, {f.path: Version(f, parsed.sources[f.path]) for f in parsed.files})
        if state.revision != inputs.revision:
            amended.amendment.history = _history(inputs, known, parsed, cache_folder)
        yield amended
        opened.update(state_of(inputs), amended.entries)


def _history(inputs: Inputs, files: set[str], parsed: Extraction, cache_folder: Path) -> Graph:
    from codehop_ingest.changes.history import history_of

    found = inputs.found
    if not (found.tree and found.commit and inputs.history_commits):
        return Graph([], [])
    history, warnings = history_of(
        files,
        parsed,
        found.tree,
        found.commit,
        commits=inputs.history_commits,
        cache_folder=cache_folder,
        progress=lambda done, total: None,
    )
    if warnings:
        raise Unfit("the history cannot be read")
    return history


def state_of(inputs: Inputs) -> State:
    return State(inputs.fingerprint(), inputs.setting, inputs.revision, inputs.digests)
