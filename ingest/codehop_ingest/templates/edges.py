"""Turns what templates use into edges."""

from __future__ import annotations

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.nodes import unresolved_id
from codehop_ingest.resolve import Reason, Symbol
from codehop_ingest.templates.evaluation import Engine, Uses
from codehop_queries.model.channels import End
from codehop_queries.model.rows import Node
from codehop_queries.model.schema import TEMPLATE


def add_layouts(builder: GraphBuilder, engine: Engine) -> None:
    for page, layout in engine.definitions.layouts():
        builder.senders.add(End(TEMPLATE, layout.path, page.path, 1))
        layout.context.add([page.context])


def add_uses(builder: GraphBuilder, engine: Engine, uses: Uses) -> None:
    for path, template, line in uses.templates:
        if template.path != path:
            builder.senders.add(End(TEMPLATE, template.path, path, line))
    for path, route, line in sorted(uses.routes):
        builder.add_edge("REFERENCES", path, route, line)
    for path, symbol, line in sorted(uses.symbols, key=lambda use: (use[0], use[1].id, use[2])):
        _add_symbol(builder, path, symbol, line)
    for path, name, reason, line in sorted(uses.possible) if engine.host else ():
        assert engine.host
        spec = engine.host.spec
        members = (*spec.getters(name), spec.derived_from(name))
        for spelled in (name,) if reason is Reason.CALLBACK else filter(None, members):
            _add_possible(builder, path, spelled, reason, line)
            builder.post(f"unexplained {spec.dialect}", [spelled])


def _add_symbol(builder: GraphBuilder, path: str, symbol: Symbol, line: int) -> None:
    label = symbol.definition.label if symbol.definition else ""
    if label not in ("Function", "Method"):
        builder.add_edge("REFERENCES", path, symbol.id, line)
        return
    builder.add_indirect_call(path, symbol.id, line, TEMPLATE)
    builder.add_edge("CALLS", path, symbol.id, dispatch=label == "Method")


def _add_possible(builder: GraphBuilder, path: str, name: str, reason: Reason, line: int) -> None:
    target = unresolved_id(name)
    if target not in builder.nodes:
        builder.add_node(Node("Unresolved", target, {"name": name}))
    edge = builder.add_edge("CALLS_UNRESOLVED", path, target, line)
    edge.properties["reasons"] = sorted({*edge.properties.get("reasons", ()), reason.value})
