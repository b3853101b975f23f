"""Says whether an edge is a read, a write, a rendering or the like."""

import re
from collections.abc import Sequence

from codehop_queries.plans.effects import effect_of
from codehop_queries.plans.hops import TYPES, Hop
from codehop_queries.plans.nodes import NodeReader, NodeRow
from codehop_queries.traversal.edges import AdjacentEdge, line_numbers

# The names of libraries' methods that write a model's rows, by what they do.
WRITING = {
    "delete": re.compile(r"(bulk_?|soft|execute)?(delete|remove|destroy)\w*|find\w+Delete", re.I),
    "create": re.compile(r"(\w+_)?(create|insert|persist|upsert)\w*|model_validate", re.I),
    "update": re.compile(
        r"(bulk_?|execute)?(update|upsert|merge|increment)\w*|find\w+Update", re.I
    ),
}
_DATABASE = effect_of("database")
_INSERTING = re.compile(r"(create|insert|persist|upsert|save|add|merge|commit)\w*$", re.I)
_NEAR = 2
_NOT_TRIGGERS = (None, "template", "wrapper", "pointer")


def performs(
    reader: NodeReader, hop: Hop, user: NodeRow, edge: AdjacentEdge, used: NodeRow
) -> bool:
    """Whether `user` does to `used`, by this edge, what the hop's relation says."""
    match hop.operation:
        case "render":
            return edge.indirect == "template" and used.kind == "file"
        case "trigger":
            if edge.edge_type == "CALLS" and used.key in reader.holders("task"):
                return True
            return (
                edge.indirect in hop.indirect
                if hop.indirect
                else edge.indirect not in _NOT_TRIGGERS
            )
        case "relate":
            return user.kind in ("variable", "class") and used.kind in TYPES
        case "request":
            return used.kind == "route" and (edge.edge_type == "HTTP_CALLS" or user.is_test)
        case "read":
            is_plain = (
                used.kind == "variable" and edge.edge_type == "REFERENCES" and not edge.access
            )
            return is_plain or edge.access in ("read", "read_write")
        case "create" if edge.edge_type == "CALLS":
            return used.kind == "class" and not _names_table(reader, user, line_numbers(edge.lines))
    is_written = edge.access in ("write", "read_write")
    if used.kind == "variable":
        is_assigned = is_written or edge.edge_type == "DATA_FLOWS"
        # A field's declaration is no write by its class.
        is_assigned &= user.key != used.owner or user.kind == "file"
        return is_assigned and hop.operation in ("write", "save", "update")
    if not is_written or hop.operation == "write":
        return is_written
    done = _writes_on(reader, user, line_numbers(edge.lines))
    if hop.operation == "save":
        return done != {"delete"}
    return hop.operation in (done or {"update"})


def _names_table(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> bool:
    """Whether a construction only says which table is meant, as in `db.Delete(&Order{})`."""
    details = reader.details([user.key])[user.key]
    calls = zip(details["calls"], details["lines"], strict=False)
    queries = [(call, line) for call, line in calls if _DATABASE and _DATABASE.is_done_by(call)]
    is_near = any(0 <= line - own <= _NEAR for _, line in queries for own in lines)
    return is_near and not any(_INSERTING.search(call) for call, _ in queries)


def _writes_on(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> set[str]:
    """What the library calls on these lines do. A plain `save` is taken for an update."""
    details = reader.details([user.key])[user.key]
    calls = zip(details["calls"], details["lines"], strict=False)
    names = [call.rpartition(".")[2] for call, line in calls if line in lines]
    done = {way for way, pattern in WRITING.items() if any(map(pattern.fullmatch, names))}
    return done | {"update"} if any(name.lower().startswith("save") for name in names) else done
