"""The methods of `CodeGraph` that ask about code. Most hand one question to `_ask`."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from codehop.facade.base import GraphBase
from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_queries import guard
from codehop_queries.db.projects import list_projects
from codehop_queries.errors import RequestError
from codehop_queries.model import options
from codehop_queries.model.answers import Paths, Ranking, Rows, Trace
from codehop_queries.plans import form
from codehop_queries.reports import listing
from codehop_queries.reports.definition import Definition, definition
from codehop_queries.search.answer import LIMIT as SEARCH_LIMIT
from codehop_queries.traversal import trace

if TYPE_CHECKING:
    from codehop_queries.gds.cycles import Cycles
    from codehop_queries.impact.answers import Impact
    from codehop_queries.plans.answers import Findings
    from codehop_queries.reports.dead_code.answer import DeadCode
    from codehop_queries.reports.overview import Overview
    from codehop_queries.rules import Checked
    from codehop_queries.search.answer import SearchResults

_log = logging.getLogger(__name__)


class QuestionMethods(GraphBase):
    def search(
        self,
        text: str,
        project: str | None = None,
        *,
        kinds: str | Sequence[str] = (),
        roles: str | Sequence[str] = (),
        paths: str | Sequence[str] = (),
        ids: str | Sequence[str] | None = None,
        include_tests: bool = False,
        include_generated: bool = False,
        limit: int = SEARCH_LIMIT,
        mode: str = "hybrid",
    ) -> SearchResults:
        """The symbols that best match some text, by its words and by its meaning.

        A match must pass every filter that is given, by any of its values. A path is a file, a
        folder or a glob. `mode` is hybrid, words or vectors; without vectors it becomes words.
        """
        from codehop_queries.search import hybrid

        question = partial(
            hybrid.search,
            text=text,
            embedder=self._embedder,
            kinds=kinds,
            roles=roles,
            paths=paths,
            ids=ids,
            include_tests=include_tests,
            include_generated=include_generated,
            limit=limit,
            mode=mode,
        )
        return self._ask(project, question)

    def intelligent_code_search(
        self,
        question: str | None = None,
        project: str | None = None,
        *,
        plan: Mapping[str, Any] | Sequence[Mapping[str, Any]] | str | None = None,
        include_tests: bool = False,
        limit: int = form.LIMIT,
    ) -> Findings:
        """Answer a question in several hops, with the chain of symbols behind each result.

        `plan` is a plan or its JSON text. With none, the planner in the settings or the built-in
        one plans the question. `limit` bounds each step's list of results, and the merged one.
        """
        from codehop.planners import obtain_plan
        from codehop_ingest.ecosystems.idioms import IDIOMS
        from codehop_queries.plans.run import answer

        options.check_number("limit", limit, 1, form.MAX_ROWS)
        question = None if question is None else form.check_question(question)
        work = partial(
            answer,
            planned=obtain_plan(self._settings, question, plan),
            question=question,
            idioms=IDIOMS,
            embedder=self._embedder,
            include_tests=bool(include_tests),
            limit=limit,
        )
        return self._ask(project, work)

    def plan(self, question: str) -> dict[str, Any]:
        """The built-in planner's plan for a question. It is the same for every project."""
        from codehop_queries.plans.planner import plan

        return plan(question)

    def trace_path(
        self,
        function_name: str,
        project: str | None = None,
        direction: str = "both",
        depth: int = options.DEFAULT_DEPTH,
        *,
        edge_types: Sequence[str] | None = None,
        risk_labels: bool = False,
        include_tests: bool = False,
        limit: int = options.TRACE_LIMIT,
        offset: int = 0,
        possible_limit: int = options.POSSIBLE_LIMIT,
        mention_limit: int = options.MENTION_LIMIT,
        parameter_name: str | None = None,
    ) -> Trace:
        """The nodes within `depth` hops of a symbol, nearest first, along CALLS by default.

        `direction` is inbound (or callers), outbound (or callees), both (two directed walks) or
        any (one walk that ignores direction). `limit` and `offset` choose a page of the nodes,
        and `possible_limit` and `mention_limit` bound the possible callers and the mentions. With
        `parameter_name`, only that parameter's value is followed, along DATA_FLOWS: where it goes,
        and where it comes from.
        """
        question = partial(
            trace.trace_path,
            symbol=function_name,
            direction=direction,
            depth=depth,
            edge_types=edge_types,
            risk_labels=risk_labels,
            include_tests=include_tests,
            limit=limit,
            offset=offset,
            possible_limit=possible_limit,
            mention_limit=mention_limit,
            runtimes=RUNTIMES,
            parameter_name=parameter_name,
        )
        return self._ask(project, question, is_quick=True)

    def symbol(
        self,
        name: str,
        project: str | None = None,
        *,
        from_line: int | None = None,
        source_lines: int = options.SOURCE_LINES,
        limit: int = options.NEIGHBOUR_LIMIT,
        mention_limit: int = options.MENTION_LIMIT,
    ) -> Definition:
        """A symbol or a file: its definition, its source as indexed, and its direct neighbours.

        The source has at most `source_lines` lines, and starts at the file's line `from_line` if
        that is given. `limit` bounds the neighbours of each edge type and direction, and
        `mention_limit` the mentions.
        """
        question = partial(
            definition,
            name=name,
            from_line=from_line,
            runtimes=RUNTIMES,
            source_lines=source_lines,
            limit=limit,
            mention_limit=mention_limit,
        )
        return self._ask(project, question)

    def shortest_path(
        self,
        source: str,
        target: str,
        project: str | None = None,
        *,
        algorithm: str = "bfs",
        k: int = 1,
        edge_types: Sequence[str] | None = None,
        include_tests: bool = False,
    ) -> Paths:
        """The `k` best paths from one symbol to another; none is an answer too.

        `algorithm` is bfs (fewest hops), or dijkstra or astar (least cost, where a less certain
        edge costs more). All but a single path by bfs need GDS.
        """
        from codehop_queries.gds import paths

        question = partial(
            paths.shortest_path,
            source=source,
            target=target,
            algorithm=algorithm,
            k=k,
            edge_types=edge_types,
            include_tests=include_tests,
        )
        return self._ask(project, question)

    def rank(
        self,
        symbols: str | Sequence[str] = (),
        project: str | None = None,
        *,
        direction: str | None = None,
        edge_types: Sequence[str] | None = None,
        include_tests: bool = False,
        include_generated: bool = False,
        limit: int = options.RANK_LIMIT,
    ) -> Ranking:
        """Symbols and files by PageRank from the given symbols, or global with none. Needs GDS.

        `direction` is inbound (the default with symbols), outbound (the default without) or both.
        """
        from codehop_queries.gds import rank

        question = partial(
            rank.rank,
            symbols=symbols,
            direction=direction,
            edge_types=edge_types,
            include_tests=include_tests,
            include_generated=include_generated,
            limit=limit,
        )
        return self._ask(project, question)

    def impact(
        self,
        symbols: str | Sequence[str] = (),
        project: str | None = None,
        *,
        diff: str | None = None,
        patch: str | bytes | None = None,
        checkout: str | os.PathLike[str] | None = None,
        depth: int | None = None,
        limit: int = options.TRACE_LIMIT,
        commands: bool = True,
    ) -> Impact:
        """What a change may break: symbols, routes and tests, certain and possible apart.

        The change is some symbols or files, the working tree against its merge base with the
        revision `diff`, or the text of a unified `patch`. `checkout` is the project's folder, by
        default in the current checkout, or outside any, where it was indexed. `depth` bounds the
        hops, and 1 gives the places to edit. `limit` bounds the affected symbols and the mentions.
        Without `commands`, the answer's are left empty, which is quicker in a large suite.
        """
        from codehop.impact import impact

        if diff is not None or checkout is not None:
            self._require_local("name a revision or a folder: send the diff's text as `patch`")
        return self._ask(
            project,
            lambda view: impact(
                view, symbols, diff, patch, checkout, limit, depth, commands, self._remote
            ),
            folder=checkout,
        )

    def dead_code(
        self,
        project: str | None = None,
        *,
        roots: str | Sequence[str] = (),
        include_doubts: bool = False,
        include_generated: bool = False,
        limit: int = options.DEAD_LIMIT,
    ) -> DeadCode:
        """The functions and types that nothing reaches, in a safe order of deletion.

        `roots` are patterns for symbols that count as used, beside those in the settings.
        What might be used is left out and counted; `include_doubts` lists it too.
        """
        from codehop_queries.reports.dead_code import dead_code

        given = options.as_list(roots, options.MAX_PATTERNS)
        added = [*options.as_list(self._settings.dead_code_roots), *given]
        return self._ask(
            project,
            lambda view: dead_code(view, RUNTIMES, added, include_doubts, limit, include_generated),
        )

    def cycles(
        self,
        project: str | None = None,
        *,
        include_tests: bool = False,
        limit: int = options.CYCLES_LIMIT,
    ) -> Cycles:
        """The sets of files that import each other, largest first. Needs GDS."""
        from codehop_queries.gds.cycles import cycles

        return self._ask(project, partial(cycles, include_tests=include_tests, limit=limit))

    def overview(
        self,
        project: str | None = None,
        *,
        depth: int | None = None,
        include_tests: bool = False,
        include_generated: bool = False,
        limit: int = options.OVERVIEW_LIMIT,
    ) -> Overview:
        """Packages, their dependencies, central symbols, entry points, and how much was resolved.

        A package is a folder, and `depth` merges the folders below it. `limit` bounds each list.
        """
        from codehop_queries.reports.overview import overview

        question = partial(
            overview,
            runtimes=RUNTIMES,
            depth=depth,
            include_tests=include_tests,
            include_generated=include_generated,
            limit=limit,
        )
        return self._ask(project, question)

    def symbols(
        self,
        project: str | None = None,
        *,
        roles: str | Sequence[str] = (),
        kinds: str | Sequence[str] = (),
        include_tests: bool = False,
        limit: int = listing.LIMIT,
        offset: int = 0,
    ) -> listing.Symbols:
        """The symbols that have one of some roles and are of one of some kinds, in source order.

        Files and routes are listed if they have one of the roles or their kind is asked for. The
        role `test` implies `include_tests`.
        """
        question = partial(
            listing.symbols,
            roles=roles,
            kinds=kinds,
            include_tests=include_tests,
            limit=limit,
            offset=offset,
        )
        return self._ask(project, question)

    def routes(
        self,
        project: str | None = None,
        *,
        include_tests: bool = False,
        limit: int = listing.LIMIT,
        offset: int = 0,
    ) -> listing.Routes:
        """The HTTP routes by path, each with its handlers."""
        question = partial(
            listing.routes,
            runtimes=RUNTIMES,
            include_tests=include_tests,
            limit=limit,
            offset=offset,
        )
        return self._ask(project, question)

    def cypher(
        self,
        text: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        project: str | None = None,
        limit: int = options.CYPHER_LIMIT,
        timeout: float = options.CYPHER_SECONDS,
    ) -> Rows:
        """Run read-only Cypher over all projects, for at most `limit` rows and `timeout` seconds.

        Where the text uses `$project` and `parameters` lacks it, it is the project's name.
        """
        from codehop_queries.raw_cypher import cypher

        values, stale = dict(parameters or {}), None
        if project is not None or (re.search(r"\$project\b", text) and "project" not in values):
            name, stale = self._ask(project, lambda view: (view.name, view.stale))
            values.setdefault("project", name)
        elif "project" not in values:
            with suppress(RequestError):  # The current folder need not be in any project.
                _, stale = self._fresh(None)

        def question() -> Rows:
            table = cypher(database, text, values, limit=limit, timeout=timeout)
            commits = {each.name: each.commit for each in list_projects(database)}
            return cast(Rows, {**table, "commits": commits, **({"stale": stale} if stale else {})})

        with self._database() as database:
            return guard.read_all(database, question)

    def check(
        self,
        rules: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
        project: str | None = None,
        *,
        baseline: str | os.PathLike[str] | None = None,
        update_baseline: bool = False,
        limit: int = options.RULE_LIMIT,
        timeout: float = options.RULE_SECONDS,
    ) -> Checked:
        """Run the Cypher in some files and folders. Each row is a violation.

        Those in the file `baseline` are listed apart, and `update_baseline` first puts all there.
        A rule that is malformed, would write, or passes `limit` or `timeout` is a RequestError.
        """
        from codehop.rule_files import check_files

        self._require_local("run rules from files")
        paths = [rules] if isinstance(rules, str | os.PathLike) else rules
        return check_files(
            partial(self._ask, project), paths, baseline, update_baseline, limit, timeout
        )

    def export(
        self, project: str | None = None, *, edge_types: Sequence[str] | None = None
    ) -> list[dict[str, Any]]:
        """A project's edges, of every type by default, in a stable order."""
        from codehop_queries.reports.export import export

        name, stale = self._fresh(project)
        if stale:
            _log.warning("%s", stale["note"])
        with self._database() as database:
            return export(database, name, options.as_list(edge_types or ()))
