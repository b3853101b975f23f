"""Finds what has a relation to some seeds, though no edge of that relation leads to them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.plans import rows
from codehop_queries.plans.effects import effect_of
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.libraries import calling_out
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode
from codehop_queries.plans.selecting import candidates
from codehop_queries.plans.signatures import has_types
from codehop_queries.plans.walking import spread, walk

ACCESS = ("read", "write", "save", "create", "update", "delete")
_SAVING = effect_of("database write")


def implied(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    """What has the relation by a field of the seeds' type, by a base class or by an assignment."""
    if hop.direction == "outbound":
        is_typed = hop.relation in ("uses", "calls", "reaches") and hop.is_only(*TYPES)
        return _types_of_fields(reader, hop, seeds) if is_typed and hop.name else []
    types = [each for each in seeds if each.node.kind in TYPES]
    models = [each for each in types if "model" in each.node.roles]
    if hop.operation in ACCESS and models:
        found = spread(reader, hop, rows.inheriting(reader, hop, models))
        is_change = hop.is_web and hop.operation in ("write", "save", "update")
        return [*found, *(_assigning(reader, hop, models) if is_change else ())]
    if hop.relation == "contains" and not hop.role:
        # A form or a serializer has the fields of its model that it lists.
        fields = [each for each in seeds if each.node.kind == "variable"]
        listing = walk(reader, Hop(TYPES, relation="uses"), fields)
        return [r for r in listing if "CONTAINS" not in r.edges or r.chain[1].endswith(".Meta")]
    names = [each.node.name for each in types if each not in models]
    wants_code = hop.is_web or hop.is_only(*FUNCTIONS) or hop.relation == "calls"
    if not (names and wants_code and hop.relation in ("uses", "calls", "reaches")):
        return []
    held = candidates(reader, ("variable",), (), [[*map(str.lower, names)]])
    fields = [ScoredNode.at(n, 1.0, "") for n in held if has_types(_type_of(n), names)]
    using = replace(hop, relation="reaches", depth=hop.reach)
    users = [each for each in walk(reader, using, fields) if each.node.kind not in TYPES]
    details = reader.details(each.key for each in users)
    return [each for each in users if not details[each.key].get("is_constructor")]


def _type_of(field: NodeRow) -> str:
    return field.signature.partition("=")[0].replace(field.name, "", 1) * ("." in field.local_name)


def _types_of_fields(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    """To use a field is to use its class, even where the method that is called is a library's."""
    fields = walk(
        reader, Hop(("variable",), relation="uses", direction="outbound"), seeds, hop.reach
    )
    said = [(each, re.findall(r"\w+", _type_of(each.node))) for each in fields]
    types = reader.lookup("named", (word for _, words in said for word in words))
    return [
        each.on_to(node, "REFERENCES")
        for each, words in said
        for word in words
        for node in types.get(word, ())
        if node.kind in TYPES
    ]


def _assigning(reader: NodeReader, hop: Hop, models: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The endpoints that set a field of the model, and write to the database."""
    setting = spread(reader, hop, rows.assigning(reader, models))
    if not setting or not _SAVING:
        return []
    savers = calling_out(reader, hop, _SAVING.spellings, _SAVING.is_done_by)
    savers += [ScoredNode.at(node, 0.5, "") for node, _ in reader.unresolved(("save", "commit"))]
    keys = {each.key for each in spread(reader, hop, savers)}
    if hop.operation == "update":
        keys -= {each.key for each in walk(reader, replace(hop, relation="creates"), models)}
    return [each for each in setting if each.key in keys]
