"""From resolved facts to the rows of a project's graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from codehop_ingest.channels import add_ends, join_channels
from codehop_ingest.channels.pointers import add_pointer_ends
from codehop_ingest.channels.wrappers import add_wrapped_calls
from codehop_ingest.crossrepo import interface_of
from codehop_ingest.dataflow import add_data_flow
from codehop_ingest.discover.side_files import SideFile
from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.facts import FileFacts
from codehop_ingest.fields import field_uses
from codehop_ingest.fields.scripts import add_scripts
from codehop_ingest.frameworks import add_frameworks
from codehop_ingest.graph.aliases import add_aliases
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.captions import add_captions
from codehop_ingest.graph.edges import edges_of
from codehop_ingest.graph.nodes import containment, nodes_of
from codehop_ingest.graph.search_text import add_search_text
from codehop_ingest.graph.type_uses import mark_type_uses
from codehop_ingest.languages import languages_of
from codehop_ingest.requests import add_requests
from codehop_ingest.resolve import Resolver, outermost_function
from codehop_ingest.system.deep import run_deep
from codehop_ingest.templates import add_templates
from codehop_ingest.usage import add_dynamic_uses
from codehop_queries.model.rows import Graph
from codehop_queries.model.schema import TEMPLATE


def run_passes(
    files: Sequence[FileFacts],
    manifests: Mapping[str, str],
    texts: Iterable[SideFile] = (),
    on_rows: Callable[[Graph], None] = lambda rows: None,
    on_pass: Callable[[str], None] = lambda name: None,
) -> GraphBuilder:
    """Resolve a project, and run every pass. `on_rows` gets rows early: each edge once it
    is final, and each node again when it has gained properties. `on_pass` gets the name of each
    pass that follows resolving, as it begins."""

    def run() -> GraphBuilder:
        resolver = Resolver.of(languages_of(each.path for each in files), files, manifests)
        builder = _resolved(resolver, manifests, texts)
        ecosystems = [(program, ecosystem_of(program.name)) for program in resolver.programs]
        on_pass("Finding routes")
        _add_wiring(builder, [each for each in files if each.language == TEMPLATE])
        for program, each in ecosystems:
            if each.wrappers:
                add_wrapped_calls(builder, program, each.wrappers)
            if each.has_function_pointers:
                add_pointer_ends(builder, program)
        join_channels(builder)
        mark_type_uses(builder)
        # The edges are final. The next four passes only add properties to nodes.
        on_rows(Graph([], list(builder.edges.values())))
        on_pass("Finding implicit uses")
        add_aliases(builder)
        add_dynamic_uses(builder, {program: each.conventions for program, each in ecosystems})
        add_search_text(builder.graph())
        add_captions(builder.nodes.values())
        on_rows(Graph(list(builder.nodes.values()), []))
        on_pass("Finding exports and requests")
        packagings = {program: each.packaging for program, each in ecosystems if each.packaging}
        clients = {program: each.http_clients for program, each in ecosystems}
        declared = {program: each.declared_clients for program, each in ecosystems}
        builder.interface = interface_of(builder, packagings, clients, declared)
        # Data flow takes the most memory, so it comes last, when the sites can be freed.
        builder.release_sites()
        on_pass("Following data flow")
        add_data_flow(builder, on_rows)
        return builder

    return run_deep(run)


def _add_wiring(builder: GraphBuilder, templates: Sequence[FileFacts]) -> None:
    """Routes, roles, templates, channels' ends and tests' requests. Lookups are then freed."""
    wirings = {each: ecosystem_of(each.name).wiring for each in builder.resolver.programs}
    contexts = add_frameworks(builder, wirings)
    for context in contexts:
        ecosystem = ecosystem_of(context.program.name)
        add_ends(context, ecosystem.channels, ecosystem.services)
    engines = {each: ecosystem_of(each.program.name).templating for each in contexts}
    add_templates(builder, templates, {each: spec for each, spec in engines.items() if spec})
    add_scripts(builder, templates, lambda name: ecosystem_of(name).orms)
    for context, engine in engines.items():
        requesting = ecosystem_of(context.program.name).requesting
        add_requests(context, requesting, engine.links if engine else {})


def _resolved(
    resolver: Resolver, manifests: Mapping[str, str], texts: Iterable[SideFile]
) -> GraphBuilder:
    sites = resolver.resolve()
    outcomes = [outcome for site in sites for outcome in site.outcomes]
    named = field_uses(resolver, resolver.files, sites, lambda name: ecosystem_of(name).orms)
    outcomes += named.edges
    outcomes += resolver.inheritance_edges()
    outcomes += containment(resolver)
    nodes, edges = nodes_of(resolver.files, outcomes), edges_of(outcomes)
    builder = GraphBuilder(resolver, sites, manifests, nodes, edges, texts)
    builder.field_flows = named.flows
    around = filter(None, map(outermost_function, named.followed))
    builder.dependencies.whole_files.update(function.id for function in around)
    return builder
