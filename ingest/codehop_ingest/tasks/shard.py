"""Runs the tasks that it is given, and keeps what they have loaded and evaluated."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from functools import cached_property

from codehop_ingest.dataflow import DataFlow
from codehop_ingest.extract.protocol import decoded_facts
from codehop_ingest.facts import FileFacts
from codehop_ingest.graph.builder import FieldFlow, GraphBuilder, Stage
from codehop_ingest.languages import languages_of
from codehop_ingest.passes import JOINS, PASSES, Passes, context_for, field_flows
from codehop_ingest.resolve import ROUNDS, File, Heading, Phase, Project
from codehop_ingest.tables import Rows, Tables, encode

# The stages. Their names sort in the order in which they run, and a round's ends with its number.
SOURCE, SIDE, LISTING, HISTORY = "00source", "01side", "02listing ", "03history "
OUTLINE = "10outline"
PHASES = {f"1{it + 1}{it.name.lower()}": it for it in Phase if it is not Phase.ROUNDS}
SENDING = [f"20round{number}" for number in range(ROUNDS)]
MERGING = [f"21history{number}" for number in range(ROUNDS - 1)]
API, LOG = "30api", "31log"
LINKING = {f"4{number}{each.name}": each for number, each in enumerate(PASSES)}
RETURNS, FLOWS, JOINING = "50returns", "51flows", "60joins"

WHOLE = "/"
"""Starts the subject of a task for the whole project, as no path does."""

_FEW_TASKS = 50

Results = Iterator[tuple[str, Rows]]


class Shard:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._flow = DataFlow(tables)
        self._field_flows: dict[File, list[FieldFlow]] = {}

    @cached_property
    def project(self) -> Project:
        headings = self._tables.items("headings", list[Heading])
        languages = languages_of(each.path for each in headings)
        manifests = self._tables.value("manifests", dict[str, str]) or {}
        return Project(self._tables, languages, headings, manifests, self._facts)

    def run(self, stage: str, subjects: Sequence[str], number: int, keys: Sequence[str]) -> Results:
        """Each task's subject and rows. `number` and `keys` are for a round of data flow."""
        project = self.project
        if stage == OUTLINE:
            return project.outline(subjects)
        if stage in PHASES:
            return project.declare(PHASES[stage], subjects)
        if stage in SENDING:
            return project.run_round(SENDING.index(stage), subjects)
        if stage in MERGING:
            return project.merge_arrivals(subjects)
        if stage == API:
            return project.finish(subjects)
        if stage == LOG:
            return ((each, self._log()) for each in subjects)
        if stage == RETURNS:
            return self._flow.run_round(number, keys) if number else self._begin_flow(subjects)
        if stage == FLOWS:
            return ((path, self._flow.finish(path).finish()) for path in subjects)
        return self._link(stage, LINKING.get(stage, JOINS), subjects)

    @property
    def is_waiting(self) -> bool:
        return self._flow.is_waiting

    def _link(self, name: str, passes: Passes, subjects: Sequence[str]) -> Results:
        stage = Stage(name, self.project, field_flows=self._field_flows)
        for subject in subjects:
            builder = GraphBuilder(stage, subject)
            if passes.each_file and builder.files:
                passes.each_file(*context_for(builder, builder.files[0]))
            else:
                passes.whole[subject.removeprefix(WHOLE)](builder)
            rows = builder.finish(passes.reads_code)
            del builder
            if len(subjects) > _FEW_TASKS:
                gc.collect(0)  # A pass's caches are cycles, and the collector is paused.
            yield subject, rows
        self.project.release()

    def _begin_flow(self, paths: Sequence[str]) -> Results:
        self._flow = DataFlow(self._tables)
        stage = Stage(FLOWS, self.project, field_flows=self._field_flows)
        for path in paths:
            builder = GraphBuilder(stage, path)
            yield path, self._flow.begin(builder, field_flows(builder, builder.files[0]))
        self.project.engine.release()

    def _log(self) -> Rows:
        """What was asked on behalf of no one file."""
        project = self.project
        rows = {"sought below": encode(sorted(project.sought_below))}
        for each in project.programs:
            rows[f"log {each.name}"] = encode(each.modules.log())
            rows[f"opened {each.name}"] = encode(sorted(each.modules.opened))
        return rows

    def _facts(self, path: str) -> FileFacts:
        return decoded_facts(self._tables.rows(f"facts {path}")[f"{SOURCE} {path}"])
