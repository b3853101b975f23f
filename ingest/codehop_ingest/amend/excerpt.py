"""Resolves and links some functions alone, and notes all that they say to the rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from codehop_ingest.amend.called_values import add_calls_of_values
from codehop_ingest.amend.channels import add_channels
from codehop_ingest.amend.guards import read_guards
from codehop_ingest.amend.outward import Outward
from codehop_ingest.amend.recalled import Recalled
from codehop_ingest.amend.record import Record
from codehop_ingest.amend.registrations import check_aliases, check_lambdas, check_site
from codehop_ingest.amend.returns import PartialAnalysis
from codehop_ingest.crossrepo.imports import ImportUses
from codehop_ingest.crossrepo.requests import senders_in
from codehop_ingest.dataflow import add_flows
from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.ecosystems.c.overloads import CALLING
from codehop_ingest.facts import FileFacts, ScopeKind
from codehop_ingest.fields import field_uses
from codehop_ingest.fields.paths import FieldUses
from codehop_ingest.frameworks.dotted_names import DottedNames
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.counts import CallCounts, count_callers
from codehop_ingest.graph.dependencies import Observation
from codehop_ingest.graph.edges import edges_of
from codehop_ingest.graph.nodes import nodes_of
from codehop_ingest.graph.search_text import add_search_text
from codehop_ingest.graph.type_uses import mark_type_uses
from codehop_ingest.requests.senders import sendings_in
from codehop_ingest.resolve import ResolvedEdge, Resolver
from codehop_ingest.resolve.memo import LARGEST_CYCLE
from codehop_ingest.resolve.program import File, outermost_function
from codehop_ingest.resolve.rounds import run_rounds
from codehop_ingest.resolve.sites.collect import Site, SiteKind, stored_names
from codehop_ingest.usage.escapes import EscapeAnalysis
from codehop_ingest.usage.evidence import USES
from codehop_ingest.usage.evidence_finder import EvidenceFinder
from codehop_queries.model.amendment import Unfit
from codehop_queries.model.interface import ImportUse
from codehop_queries.model.rows import Graph

Lines = Mapping[str, Mapping[str, range]]
"""By path and id, the lines of the functions."""


@dataclass
class Excerpt:
    graph: Graph
    calls: CallCounts
    callers: Mapping[str, int]
    uses: dict[str, set[ImportUse]] = field(default_factory=dict)
    fixed: dict[str, object] = field(default_factory=dict)
    """What an edit must leave as it is, by words for it."""
    observations: set[Observation] = field(default_factory=set)


class Reading:
    """Some functions, resolved. `edited` has the facts that take the place of the record's."""

    def __init__(self, record: Record, edited: Mapping[str, FileFacts], functions: Lines) -> None:
        self._record, self._whole, self._functions = record, record.whole, functions
        self.resolver = Recalled(record, edited, functions)
        self._units = [self.resolver.file(path) for path in sorted(functions)]
        self._owners = {
            symbol
            for file in self._units
            for symbol in file.symbols
            if (around := outermost_function(symbol)) and around.id in functions[file.facts.path]
        }
        self._sites = [site for file in self._units for site in self._sites_in(file)]
        self._outward = Outward(self.resolver, self._units, self._owners)
        run_rounds(self.resolver, self._sites, self._outward.note_round)

    def excerpt(self) -> Excerpt:
        resolver, files, sites = self.resolver, self._units, self._sites
        outcomes = [outcome for site in sites for outcome in site.outcomes]
        if any(
            type(o) is ResolvedEdge and o.type != "DECORATES" and o.target.id in self._whole.targets
            for o in outcomes
        ):
            raise Unfit("a function calls something that sets up routes or requests")
        named = field_uses(
            Resolver(resolver),
            files,
            sites,
            lambda name: ecosystem_of(name).orms,
            resolver.sites.__getitem__,
        )
        outcomes += [edge for edge in named.edges if edge.source in self._owners]
        ends = [end for o in outcomes if type(o) is ResolvedEdge for end in (o.source, o.target)]
        reached = dict.fromkeys([*files, *(end.file for end in ends)])
        nodes, edges = nodes_of(reached, outcomes), edges_of(outcomes)
        builder = GraphBuilder(Resolver(resolver), sites, self._whole.manifests, nodes, edges, ())
        for program in {file.program for file in files}:
            if any(senders_in(builder, program, ecosystem_of(program.name).http_clients)):
                raise Unfit("a function sends an HTTP request")
            names = DottedNames(builder.resolver, program, {})
            own = [file for file in files if file.program is program]
            requesting = ecosystem_of(program.name).requesting
            if any(sendings_in(builder, names, requesting, own)):
                raise Unfit("a test sends an HTTP request")
        add_channels(self._record, builder, files, self._owners)
        add_calls_of_values(self._whole, builder, files, self._owners)
        mark_type_uses(builder)
        guarding = read_guards(self._whole, builder, files, self._owners)
        flows = [each for each in named.flows if each.user in self._owners]
        add_flows(builder, PartialAnalysis(resolver, files, self._owners, flows))
        excerpt = Excerpt(self._rows(builder), builder.calls, count_callers(builder.graph()))
        excerpt.fixed["the types that a function gives or stores"] = self._outward.seen
        excerpt.fixed["the fields that other code names through a function"] = self._lent(named)
        excerpt.fixed["how a function may authenticate a route"] = guarding
        excerpt.fixed["the imports"] = {key for key in builder.edges if key[0] == "IMPORTS"}
        excerpt.observations.update(
            ("overload called", target)
            for kind, _, target in builder.edges
            if kind in CALLING and self._record.observer(("overload", target))
        )
        for file in files:
            check_lambdas(resolver, self._owners, file)
            self._note_names(excerpt, builder, file)
            self._note_evidence(excerpt, builder, file)
        for program in {file.program for file in files}:
            if packaging := ecosystem_of(program.name).packaging:
                keys = self._whole.package_keys[program.name]
                excerpt.uses[program.name] = set(
                    ImportUses(builder, program, packaging, keys).at_sites()
                )
        # The size of a cycle varies a little with the way into it.
        if resolver.memo.largest_cycle > LARGEST_CYCLE * 2 // 3:
            raise Unfit("a function depends on a large cycle of inferred types")
        return excerpt

    def _lent(self, named: FieldUses) -> tuple[object, ...]:
        others = (edge for edge in named.edges if edge.source not in self._owners)
        return (
            {(edge.source.id, edge.target.id, edge.access) for edge in others},
            {function.id for function in named.followed},
            {(function.id, *how) for function, *how in named.handed_on},
        )

    def _sites_in(self, file: File) -> list[Site]:
        """The functions' sites, and all imports, whose edges are the file's."""
        path, whole = file.facts.path, self._whole
        if not whole.followed.isdisjoint({path, *self._functions[path]}):
            raise Unfit("a function holds a value that routes or requests are made from")
        check_aliases(whole, self._owners, file)
        sites = []
        for site in self.resolver.sites[file]:
            if site.kind is SiteKind.IMPORT:
                sites.append(site)
            elif site.owner in self._owners:
                check_site(whole, self._owners, site)
                sites.append(site)
            elif self._is_edited(path, site.subject.line):
                raise Unfit("a function shares a line with other code")
        return sites

    def _is_edited(self, path: str, line: int) -> bool:
        return any(line in lines for lines in self._functions[path].values())

    def _rows(self, builder: GraphBuilder) -> Graph:
        """All that is known of what the functions declare, and the places of the files' others."""
        inner = {owner.id for owner in self._owners} | {
            symbol.id
            for file in self._units
            for symbol in file.symbols
            if symbol.definition and self._is_edited(file.facts.path, symbol.definition.line)
        }
        graph = builder.graph()
        add_search_text(graph, inner)
        nodes = [builder.nodes[n.id] if n.id in inner else n for n in nodes_of(self._units, ())]
        return Graph(
            nodes + [node for node in graph.nodes if node.label == "Unresolved"], graph.edges
        )

    def _note_names(self, excerpt: Excerpt, builder: GraphBuilder, file: File) -> None:
        for scope in file.scopes_of(ScopeKind.CLASS):
            if scope.owner in self._owners:
                excerpt.observations.update(("member name", name) for name in scope.names)
        for site in builder.sites_in(file):
            names = stored_names(site, self._whole.setter_names)
            excerpt.observations.update(("stored name", name) for name in names)

    def _note_evidence(self, excerpt: Excerpt, builder: GraphBuilder, file: File) -> None:
        resolver, path, is_test = builder.resolver, file.facts.path, file.facts.is_test
        known, conventions = (
            self._whole.vocabularies[file.program.name],
            ecosystem_of(file.program.name).conventions,
        )
        side, wanted = (
            (file.program.name, is_test),
            known.unmarked_for_tests if is_test else known.unmarked,
        )
        unresolved = _SaidElsewhere(self._record, (*side, "name"), self._functions)
        search = EvidenceFinder(resolver, conventions, file, wanted, known.modules, unresolved)
        search.run(self._owners)
        search.check(builder.sites_in(file))
        if search.loaded or search.listings:
            raise Unfit("a function loads modules by computed names")
        found = search.found
        imported = {symbol.id for _, symbol in found.imported}
        excerpt.fixed[f"the names that {path} builds or imports"] = (
            (search.searches_blindly, found.affixes, found.member_affixes),
            ({method_set for _, method_set in found.computed_paths}, imported),
        )
        vocabularies = self._whole.vocabularies.values()
        names = set[str]().union(*(each.symbols | each.spellings for each in vocabularies))
        excerpt.observations.update((*side, *each) for each in found.observations(resolver, names))
        own = {symbol.id for symbol in file.symbols}
        excerpt.observations.update(
            ("use", path, target)
            for kind, source, target in builder.edges
            if kind in USES and source in own and target in imported
        )
        if not is_test:
            handed = EscapeAnalysis(resolver, conventions, known.symbols).classes(
                builder.sites_in(file)
            )
            excerpt.observations.update(("handed", resolver.scope_key(cls)) for cls in handed)


@dataclass
class _SaidElsewhere:
    """The last words of the observations that start alike, and that other files make."""

    record: Record
    start: Observation
    files: Lines

    def __contains__(self, word: Any) -> bool:
        observer = self.record.observer((*self.start, word))
        return observer is not None and observer not in self.files
