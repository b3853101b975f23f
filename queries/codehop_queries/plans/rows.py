"""Finds what changes a model's rows with no call of its own that says so."""

import re
from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.lines import text_at
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode
from codehop_queries.plans.operations import ASSIGNMENT, inherited_ways
from codehop_queries.plans.walking import spread, walk, with_members
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import line_numbers


def inheriting(reader: NodeReader, hop: Hop, models: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The view classes whose base does it, to their own model or to that of their form."""
    using = Hop(TYPES, relation="uses")
    near = [each for each in walk(reader, using, models) if "model" not in each.node.roles]
    forms = [each for each in near if each.chain[1].endswith(".Meta")]
    named = [r for r in (*near, *walk(reader, using, forms)) if r.edges[-1] != "CONTAINS"]
    views = []
    for each in named:
        if ways := inherited_ways(reader, hop, each.node):
            reader.inherited[each.key] = set(ways)
            views.append(replace(each, why=f"inherits a way to {ways[0]} {each.chain[0]}"))
    return views


def assigning(reader: NodeReader, models: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The functions that assign a model's field, which a session or a helper may then save."""
    fields = [r.node for r in with_members(reader, models) if r.node.kind == "variable"]
    edges = Adjacency(reader.view, ["REFERENCES"])
    edges.fetch((field.key for field in fields), ["inbound"])
    writes = [
        (f, e) for f in fields for e in edges.of(f.key, "inbound") if "write" in (e.access or "")
    ]
    users = {node.key: node for node in reader.nodes(edge.key for _, edge in writes)}
    details = reader.details(users)
    reader.texts(node.file for node in users.values() if not node.is_test)
    return [
        ScoredNode.at(user, 0.8, f"sets {field.local_name}")
        for field, edge in writes
        for user in [users[edge.key]]
        if user.kind in FUNCTIONS and not (user.is_test or details[user.key]["is_constructor"])
        if re.search(
            rf"\.{re.escape(field.name)}{ASSIGNMENT}|\.set[A-Z]",
            text_at(reader, user, line_numbers(edge.lines)),
        )
    ]


def copying(reader: NodeReader, hop: Hop, fields: Sequence[NodeRow]) -> list[ScoredNode]:
    """What saves a field's model after it has copied unnamed fields, and so may write that one."""
    owners = reader.nodes(field.owner for field in fields if field.owner)
    models = [ScoredNode.at(node, 1.0, "") for node in owners if "model" in node.roles]
    copiers = [
        ScoredNode.at(each.node, 0.5, f"copies fields with {found[0]}")
        for each in walk(reader, Hop(FUNCTIONS, relation="saves"), models)
        if (found := re.search(reader.idioms.copiers, text_at(reader, each.node, each.node.span)))
    ]
    return spread(reader, hop, copiers)


def naming(reader: NodeReader, fields: Sequence[NodeRow]) -> list[ScoredNode]:
    """The methods of a field's class that list its name, and set fields by their names."""
    return [
        ScoredNode.at(node, 0.8, f"sets {field.name} by its name")
        for field in fields
        for node in reader.symbols_in([field.file])[field.file]
        if node.kind == "method" and node.owner == field.owner
        for code in [text_at(reader, node, node.span)]
        if re.search(reader.idioms.copiers, code)
        if re.search(rf"\b{re.escape(field.name)}['\"]", code)
    ]
