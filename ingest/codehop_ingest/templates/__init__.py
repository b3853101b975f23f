"""The pass for templates, and for routes' names.

Code leads to the templates that it renders, and gives each a context. A template leads to those
that it includes, to the routes that it names and to the code that it uses, as far as the resolver
knows the context's types. Engines are declared in `ecosystems/LANGUAGE/templates.py`, in the terms
of `spec`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from codehop_ingest import expressions as e
from codehop_ingest.facts import FileFacts, roots_of
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import last_part
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.folders import write_templates
from codehop_ingest.graph.labels import write_labels
from codehop_ingest.graph.nodes import file_node
from codehop_ingest.languages.template.vocabulary import SQL
from codehop_ingest.templates.catalog import Catalog
from codehop_ingest.templates.contexts import Contexts
from codehop_ingest.templates.controllers import Controllers
from codehop_ingest.templates.definitions import Definitions
from codehop_ingest.templates.edges import add_layouts, add_uses
from codehop_ingest.templates.evaluation import Engine, Evaluation, Uses
from codehop_ingest.templates.helpers import Helpers, registrations_among
from codehop_ingest.templates.host import REGISTERS, RENDERS, Host
from codehop_ingest.templates.links import route_index
from codehop_ingest.templates.members import Members
from codehop_ingest.templates.renders import Renders, renders_among
from codehop_ingest.templates.spec import Templating
from codehop_ingest.templates.values import Template
from codehop_ingest.templates.view_classes import ViewClasses
from codehop_ingest.words import words_in_strings
from codehop_queries.model.channels import End
from codehop_queries.model.schema import TEMPLATE

_MOST_ROUNDS = 20
"""Each carries a context at least one include further."""


def index_calls(host: Host) -> None:
    """Pick out a file's calls of its engine, since most calls of their names are of other code."""
    spec, context = host.spec, host.context
    renders = renders_among(host, context.calls_named(map(last_part, spec.renders)))
    registering = registrations_among(host, context.calls_named(map(last_part, spec.registrations)))
    found = {RENDERS: [it[0] for it in renders], REGISTERS: [it[0] for it in registering]}
    name = context.program.name
    host.builder.index_sites((kind, name, site) for kind, own in found.items() for site in own)


def add_templates(builder: GraphBuilder, engines: Mapping[FrameworkContext, Templating]) -> None:
    paths = builder.items(f"paths {TEMPLATE}", list[str])
    templates = [Template(builder.facts(path)) for path in paths]
    for template in templates:
        builder.add_node(file_node(template.facts, template.path))
        builder.receivers.add(End(TEMPLATE, template.path, template.path))
    write_labels(builder)
    write_templates(builder, (each.facts for each in templates))
    hosts = {spec.dialect: Host(context, spec) for context, spec in engines.items()}
    dialects = sorted({*hosts, *(each.facts.dialect for each in templates)} - {"", SQL})
    builder.write("dialects", dialects)
    for dialect in dialects:
        if own := [each for each in templates if each.facts.dialect in (dialect, "")]:
            catalog = Catalog(own)
            engine = Engine(catalog, builder.shared(route_index), Definitions(catalog))
            if dialect in hosts:
                _read_code(engine, hosts[dialect])
            add_layouts(builder, engine)
            for uses in _evaluated(engine):
                add_uses(builder, engine, uses)


def _read_code(engine: Engine, host: Host) -> None:
    contexts = Contexts(host)
    renders = Renders(contexts, engine.catalog)
    renders.add()
    ViewClasses(contexts, renders).add()
    Controllers(contexts, renders, engine.routes).add()
    strings = (text for each in engine.catalog.templates for text in _strings_in(each.facts))
    host.builder.post(f"template host {host.spec.dialect}", [host.context.program.name])
    host.builder.post(f"unexplained {host.spec.dialect}", words_in_strings(strings))
    engine.host, engine.members = host, Members(host)
    engine.helpers = Helpers(contexts, renders).find()


def _strings_in(facts: FileFacts) -> Iterator[str]:
    """Those in its tags. A tag of the project's own may take one for a member's name."""
    for _, root in roots_of(facts):
        yield from (each.text for each in e.walk(root) if type(each) is e.Literal)


def _evaluated(engine: Engine) -> list[Uses]:
    """A template is evaluated again whenever another has given it something new."""
    uses: dict[Template, Uses] = {}
    due = dict.fromkeys(engine.catalog.templates)
    for _ in range(_MOST_ROUNDS):
        for template in list(due):
            del due[template]
            evaluation = Evaluation(engine, template)
            evaluation.run()
            uses[template] = evaluation.uses
            due |= dict.fromkeys(evaluation.changed)
    return list(uses.values())
