"""Says whether an edge is a read, a write, a rendering or the like."""

import re
from collections.abc import Sequence

from codehop_queries.plans.effects import effect_of
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.lines import Block, code_around, parameters_of, statement_at, text_at
from codehop_queries.plans.nodes import NodeReader, NodeRow
from codehop_queries.plans.signatures import has_types
from codehop_queries.traversal.edges import AdjacentEdge, line_numbers

ASSIGNMENT = r" ?(?:[-+*/|&]?=(?![=>])|\+\+|--)"

# The plain names of methods that write a model's rows. `Idioms` has the frameworks' own.
_CREATING = r"(\w+_)?(create|insert|persist|upsert)\w*"
_UPDATING = r"(bulk_?)?(update|upsert|merge|increment)\w*"
_DELETING = r"(bulk_?)?(delete|remove|destroy)\w*"
_WRITING = r"(save|create|add|insert|upsert|update|delete|remove|destroy)\w*"
_WAYS = {"write": ("create", "update", "delete"), "save": ("create", "update")}
_DATABASE = effect_of("database")
_INSERTING = re.compile(r"(create|insert|persist|upsert|save|add|merge|commit)\w*$", re.I)
_NEAR = 2
_NOT_TRIGGERS = (None, "template", "wrapper", "pointer")
_CREATOR = re.compile(r"(?i)create|add|insert|register|sign_?up|new")


def performs(
    reader: NodeReader, hop: Hop, user: NodeRow, edge: AdjacentEdge, used: NodeRow
) -> bool:
    """Whether `user` does to `used`, by this edge, what the hop's relation says."""
    lines, is_call = line_numbers(edge.lines), edge.edge_type == "CALLS"
    if "model" in used.roles and inherited_ways(reader, hop, user):
        return True
    match hop.operation:
        case "render":
            return edge.indirect == "template" and used.kind == "file"
        case "trigger":
            if is_call and (used.key in reader.holders("task") or _is_message(hop, used)):
                return True
            return (
                edge.indirect in hop.indirect
                if hop.indirect
                else edge.indirect not in _NOT_TRIGGERS
            )
        case "throw":
            return is_call and not edge.indirect and (used.kind == "class" or bool(hop.target))
        case "catch" | "receive":
            return False
        case "relate" | "refer":
            is_held = user.kind in ("variable", "class") and used.kind in TYPES
            to_many = (is_to_many(reader, user, line) for line in lines)
            return is_held and not (hop.operation == "refer" and all(to_many))
        case "inject":
            return edge.edge_type == "REFERENCES" and _is_given(reader, hop, user, lines, used)
        case "link":
            return used.kind == "route" and not user.is_test
        case "redirect":
            return used.kind == "route" and not user.is_test and _redirects(reader, user, lines)
        case "request":
            return used.kind == "route" and (edge.edge_type == "HTTP_CALLS" or user.is_test)
        case "read":
            is_plain = (
                used.kind == "variable" and edge.edge_type == "REFERENCES" and not edge.access
            )
            return is_plain or edge.access in ("read", "read_write")
        case "create" if is_call:
            return used.kind == "class" and not _names_table(reader, user, lines)
    is_written = edge.access in ("write", "read_write")
    if used.kind == "variable":
        is_assigned = is_written or edge.edge_type == "DATA_FLOWS"
        # A field's declaration is no write by its class.
        is_assigned &= user.key != used.owner or user.kind == "file"
        return is_assigned and hop.operation in ("write", "save", "update")
    if not is_written or hop.operation == "write":
        return is_written
    done = _writes_on(reader, user, lines, used)
    return done != {"delete"} if hop.operation == "save" else hop.operation in done


def inherited_ways(reader: NodeReader, hop: Hop, view: NodeRow) -> list[str]:
    """How a view class does the hop's operation with no code of its own, as a `CreateView` does."""
    views = {
        "create": reader.idioms.creating_views,
        "update": reader.idioms.updating_views,
        "delete": reader.idioms.deleting_views,
        "read": reader.idioms.reading_views,
    }
    bases = [base.rpartition(".")[2] for base in (*view.external_bases, *view.view_bases)]
    ways = (way for way in _WAYS.get(hop.operation, (hop.operation,)) if way in views)
    return [way for way in ways if any(re.fullmatch(views[way], base) for base in bases)]


def access_in(
    reader: NodeReader, block: Block, lines: Sequence[int], name: str, access: str | None
) -> str | None:
    """What a block's share of an edge does, where the whole both reads and writes."""
    if access != "read_write":
        return access
    own = text_at(reader, block.holder, lines)
    is_key = re.search(rf"(?<![\w.]){re.escape(name)} ?:", own)
    code = text_at(reader, block.holder, block.lines) if is_key else own
    writes = rf"(?i)\.(bulk_?|{reader.idioms.write_prefixes})?{_WRITING}\("
    is_written = re.search(writes, code) or re.search(rf"\.{re.escape(name)}{ASSIGNMENT}", own)
    return "write" if is_written else "read"


def is_to_many(reader: NodeReader, holder: NodeRow, line: int) -> bool:
    """Whether the field on a line holds several of a model, or only mirrors a foreign key."""
    return bool(re.search(reader.idioms.to_many, code_around(reader, holder, line)))


def is_idle(reader: NodeReader, user: NodeRow, edge: AdjacentEdge, used: NodeRow) -> bool:
    """Whether the edge only exports a name, or leads to a hook for another way of saving."""
    lines = line_numbers(edge.lines)
    if edge.indirect == "model" and user.kind in FUNCTIONS and used.name in ("create", "update"):
        return (used.name == "update") != _has_instance(reader, user, lines)
    if edge.indirect == "signal" and _is_for_new_rows(reader, used):
        return not _creates(reader, user, lines)
    is_own = edge.edge_type == "REFERENCES" and user.kind == "file" and used.file == user.file
    statements = (statement_at(reader, user, line) for line in lines)
    return is_own and all(re.match(reader.idioms.exports, each) for each in statements)


def action_behind(reader: NodeReader, hook: NodeRow) -> str:
    """Which of a view class's inherited actions runs a model's method or receiver."""
    ways = (way for way in ("create", "update", "delete") if way in hook.name.lower())
    return "create" if _is_for_new_rows(reader, hook) else next(ways, "save")


def _is_for_new_rows(reader: NodeReader, receiver: NodeRow) -> bool:
    code = text_at(reader, receiver, receiver.span)
    return bool(re.search(reader.idioms.creation_tests, code)) and "else" not in code


def _creates(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> bool:
    """Whether code that saves a model may be saving a new one."""
    if user.kind == "class":
        return bool(inherited_ways(reader, Hop(relation="creates"), user))
    code = code_around(reader, user, min(lines, default=user.line))
    is_made = re.search(rf"create\w*\(|{reader.idioms.makers}", code)
    return bool(is_made) or _saves_new_form(reader, user, lines)


def _redirects(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> bool:
    near = [line - above for line in lines for above in (0, 1)]
    code = user.name + text_at(reader, user, near)
    return bool(re.search(f"(?i)redirect|{reader.idioms.redirects}", code))


def _is_message(hop: Hop, used: NodeRow) -> bool:
    """To make an event or a command that was asked about is to send it."""
    return used.kind == "class" and hop.direction == "inbound" and not hop.indirect


def _is_given(
    reader: NodeReader, hop: Hop, user: NodeRow, lines: Sequence[int], used: NodeRow
) -> bool:
    """Whether a field or a parameter has the type. A decorator's arguments lie above the name."""
    if user.kind in FUNCTIONS:
        is_maker = reader.details([user.key])[user.key].get("is_constructor")
        is_injector = re.match(reader.idioms.injectors, user.name)
        is_given = bool(is_maker or is_injector) or not hop.is_only(*TYPES)
        return is_given and has_types(parameters_of(reader, user), [used.name])
    return user.kind in ("variable", "class") and max(lines, default=0) >= user.line


def _names_table(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> bool:
    """Whether a construction only says which table is meant, as in `db.Delete(&Order{})`."""
    details = reader.details([user.key])[user.key]
    calls = zip(details["calls"], details["lines"], strict=False)
    queries = [(call, line) for call, line in calls if _DATABASE and _DATABASE.is_done_by(call)]
    is_near = any(0 <= line - own <= _NEAR for _, line in queries for own in lines)
    return is_near and not any(_INSERTING.search(call) for call, _ in queries)


def _writes_on(reader: NodeReader, user: NodeRow, lines: Sequence[int], model: NodeRow) -> set[str]:
    """What the library calls on these lines do.

    A plain `save` updates, unless the code makes the object, or saves a form that has no instance.
    """
    details = reader.details([user.key])[user.key]
    calls = zip(details["calls"], details["lines"], strict=False)
    names = [call.rpartition(".")[2] for call, line in calls if line in lines]
    idioms = reader.idioms
    ways = {
        "create": f"(?i){_CREATING}|{idioms.creators}",
        "update": f"(?i){_UPDATING}|{idioms.updaters}",
        "delete": f"(?i){_DELETING}|{idioms.deleters}",
    }
    done = {way for way in ways if any(re.fullmatch(ways[way], name) for name in names)}
    if done and not any(name.lower().startswith("save") for name in names):
        return done
    code = code_around(reader, user, min(lines, default=user.line))
    name = re.escape(model.name)
    is_new = (
        re.search(rf"(?:= ?|new |&){name}[({{]|{name}(?:{idioms.builders})", code)
        or re.search(rf"(?i)\b{name}\w*(?:{idioms.repository_makers})", code)
        or (_CREATOR.match(user.name) and not re.search(rf"(?i)\.(?:{idioms.lookups})", code))
        or _saves_new_form(reader, user, lines)
    )
    return done | {"create" if is_new else "update"}


def _saves_new_form(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> bool:
    code = code_around(reader, user, min(lines, default=user.line))
    is_saved = re.search(reader.idioms.form_saves, code)
    return bool(is_saved) and not _has_instance(reader, user, lines)


def _has_instance(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> bool:
    code = code_around(reader, user, min(lines, default=user.line))
    is_update = user.name in ("put", "patch") or bool(
        re.search("update|edit", user.local_name, re.I)
    )
    return is_update or bool(re.search(reader.idioms.bound_forms, code))
