"""From resolved facts to the rows of a project's graph: the passes, in the order of their stages.

A stage has a task for each file, and some for the whole project. A task sees what earlier stages
have written, and nothing of its own stage.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from codehop_ingest.channels import add_ends, join_channels
from codehop_ingest.channels.pointers import add_pointer_ends
from codehop_ingest.channels.rpc import post_services
from codehop_ingest.channels.wrappers import add_wrapped_calls
from codehop_ingest.crossrepo import (
    add_interface,
    post_imported,
    write_exports,
    write_modules,
    write_uses,
)
from codehop_ingest.crossrepo.requests import write_requests
from codehop_ingest.dataflow.functions import write_parameters
from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.fields import field_uses
from codehop_ingest.fields.scripts import add_scripts
from codehop_ingest.fields.tables import TableNames
from codehop_ingest.frameworks import add_declared, add_routes, context_of
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.graph.aliases import add_aliases, post_packages
from codehop_ingest.graph.builder import FieldFlow, GraphBuilder
from codehop_ingest.graph.edges import edges_of
from codehop_ingest.graph.folders import add_folders
from codehop_ingest.graph.labels import CAPTION_GROUPS, add_history, add_places, write_labels
from codehop_ingest.graph.references import add_references
from codehop_ingest.requests import add_requests
from codehop_ingest.requests.redirects import join_redirects, write_redirects
from codehop_ingest.requests.registrations import mark_registrations
from codehop_ingest.resolve import File
from codehop_ingest.templates import add_templates, index_calls
from codehop_ingest.templates.host import Host
from codehop_ingest.templates.links import add_links
from codehop_ingest.templates.view_classes import write_view_classes
from codehop_ingest.usage import (
    GROUPS,
    ProjectIndex,
    add_marks,
    post_symbols,
    write_evidence,
    write_reach,
)

_ANY = ""
"""A posting that only says that there is one."""


class Passes(NamedTuple):
    """One stage. `doing` is what users are told of it."""

    name: str
    doing: str
    each_file: Callable[[FrameworkContext, File, Ecosystem], None] | None = None
    whole: Mapping[str, Callable[[GraphBuilder], None]] = {}
    reads_code: bool = True
    """False if its tasks only join rows."""


def context_for(builder: GraphBuilder, file: File) -> tuple[FrameworkContext, File, Ecosystem]:
    ecosystem = ecosystem_of(file.program.name)
    return context_of(builder, file.program, ecosystem.wiring), file, ecosystem


def field_flows(builder: GraphBuilder, file: File) -> list[FieldFlow]:
    """Those that the task for a file's wiring has found, if it ran in this process."""
    builder.resolver.keys.add(f"flows {file.facts.path}")
    flows = builder.field_flows.pop(file, None)
    orms = ecosystem_of(file.program.name).orms
    return field_uses(builder, file, orms).flows if flows is None else flows


def _settings(builder: GraphBuilder) -> None:
    for wiring in (ecosystem_of(each.name).wiring for each in builder.resolver.programs):
        for make in (wiring.package_names, *wiring.settings):
            builder.write_of_manifests(make)


def _references(context: FrameworkContext, file: File, ecosystem: Ecosystem) -> None:
    builder = context.builder
    add_references(builder, file)
    context.post(file)
    ecosystem.wiring.announce(context)
    post_packages(builder, file)
    post_symbols(builder, file)
    TableNames(builder, context.names).post(file, ecosystem.orms)
    if ecosystem.wrappers:
        add_wrapped_calls(builder, file, ecosystem.wrappers)
    if ecosystem.services:
        post_services(builder, file, ecosystem.services)
    if ecosystem.templating:
        write_view_classes(builder, file, ecosystem.templating)
    if ecosystem.packaging:
        post_imported(builder, file, ecosystem.packaging)


def _wiring(context: FrameworkContext, file: File, ecosystem: Ecosystem) -> None:
    builder = context.builder
    named = field_uses(builder, file, ecosystem.orms)
    builder.edges |= edges_of(named.edges)
    builder.field_flows[file] = named.flows
    builder.write(
        f"flows {file.facts.path}", [(it.user.id, it.field.id, it.line) for it in named.flows]
    )
    add_declared(context, ecosystem.wiring)
    add_ends(context, ecosystem.channels, ecosystem.services)
    add_aliases(builder, file)
    write_parameters(builder, file)
    if ecosystem.templating:
        index_calls(Host(context, ecosystem.templating))
    if ecosystem.has_function_pointers:
        add_pointer_ends(builder, file)


def _routes(builder: GraphBuilder) -> None:
    for context, ecosystem in _contexts(builder):
        add_routes(context, ecosystem.wiring)
    mark_registrations(builder)
    write_labels(builder)
    builder.write("routes", list(builder.nodes.values()))
    builder.post("route", [_ANY] if builder.nodes else [])


def _manifests(builder: GraphBuilder) -> None:
    for context, ecosystem in _contexts(builder):
        ecosystem.wiring.follow_manifests(context)


def _uses(context: FrameworkContext, file: File, ecosystem: Ecosystem) -> None:
    builder, engine = context.builder, ecosystem.templating
    for symbol in ecosystem.wiring.entry_points(context):
        context.add_role(symbol, "entry_point")
    write_evidence(builder, file, ecosystem.conventions)
    write_requests(builder, file, ecosystem.http_clients, ecosystem.declared_clients)
    if ecosystem.packaging:
        write_uses(builder, file, ecosystem.packaging)
    if ecosystem.requesting.clients and builder.has("route", _ANY):
        write_redirects(context, file, ecosystem.requesting, engine.links if engine else {})


def _templates(builder: GraphBuilder) -> None:
    add_templates(builder, {it: own.templating for it, own in _contexts(builder) if own.templating})


def _scripts(builder: GraphBuilder) -> None:
    ecosystems = (ecosystem_of(each.name) for each in builder.resolver.programs)
    add_scripts(builder, [orm for each in ecosystems for orm in each.orms])


def _redirects(builder: GraphBuilder) -> None:
    for program in builder.resolver.programs:
        join_redirects(builder, program.name)


def _modules(builder: GraphBuilder) -> None:
    for program in builder.resolver.programs:
        if packaging := ecosystem_of(program.name).packaging:
            write_modules(builder, program, packaging)


def _exports(context: FrameworkContext, file: File, ecosystem: Ecosystem) -> None:
    if ecosystem.packaging:
        write_exports(context.builder, file, ecosystem.packaging)


def _requests(context: FrameworkContext, file: File, ecosystem: Ecosystem) -> None:
    engine = ecosystem.templating
    if context.builder.has("route", _ANY):
        add_requests(context, ecosystem.requesting, engine.links if engine else {})
        if engine:
            add_links(Host(context, engine))


def _reach(builder: GraphBuilder) -> None:
    for program in builder.resolver.programs:
        write_reach(ProjectIndex(builder, program, ecosystem_of(program.name).conventions))


def _marks(group: int, builder: GraphBuilder) -> None:
    programs = builder.resolver.programs
    add_marks(builder, group, {each: ecosystem_of(each.name).conventions for each in programs})


def _interface(builder: GraphBuilder) -> None:
    ecosystems = {each: ecosystem_of(each.name) for each in builder.resolver.programs}
    add_interface(builder, {it: own.packaging for it, own in ecosystems.items() if own.packaging})


def _contexts(builder: GraphBuilder) -> Iterator[tuple[FrameworkContext, Ecosystem]]:
    for program in builder.resolver.programs:
        ecosystem = ecosystem_of(program.name)
        yield context_of(builder, program, ecosystem.wiring), ecosystem


PASSES = (
    Passes("settings", "Linking", whole={"settings": _settings}),
    Passes("references", "Linking", _references),
    Passes("wiring", "Linking", _wiring),
    Passes(
        "routes",
        "Finding routes",
        whole={"manifests": _manifests, "routes": _routes, "modules": _modules},
    ),
    Passes("uses", "Finding exports and requests", _uses),
    Passes(
        "templates",
        "Finding exports and requests",
        _exports,
        {"templates": _templates, "scripts": _scripts, "redirects": _redirects},
    ),
    Passes("requests", "Finding implicit uses", _requests, {"reach": _reach}),
)
JOINS = Passes(
    "joins",
    "Joining",
    whole={
        "channels": join_channels,
        **{f"places {each}": partial(add_places, each) for each in range(CAPTION_GROUPS)},
        **{f"marks {each}": partial(_marks, each) for each in range(GROUPS)},
        "interface": _interface,
        "folders": add_folders,
        "history": add_history,
    },
    reads_code=False,
)
"""The last stage, after data flow."""
