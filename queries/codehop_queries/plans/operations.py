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

# The names of libraries' methods that write a model's rows, by what they do.
WRITING = {
    "delete": re.compile(
        r"(bulk_?|soft|execute)?(delete|remove|destroy)\w*|find\w+(Delete|Remove)", re.I
    ),
    "create": re.compile(
        r"(\w+_)?(create|insert|persist|upsert)\w*|model_validate|add(Range)?Async", re.I
    ),
    "update": re.compile(
        r"(bulk_?|execute)?(update|upsert|merge|increment)\w*|find\w+Update", re.I
    ),
}
# The libraries' view classes that do something to their model, by what they do.
_INHERITED = {
    "create": re.compile(r"\w*Create(View|APIView|ModelMixin)|ModelViewSet"),
    "update": re.compile(r"\w*Update\w*(View|ModelMixin)|ModelViewSet"),
    "delete": re.compile(r"DeleteView|\w*Destroy(APIView|ModelMixin)|ModelViewSet"),
    "read": re.compile(r"(List|Detail|Retrieve)\w*(View|ModelMixin)|\w*ModelViewSet"),
}
_WAYS = {"write": ("create", "update", "delete"), "save": ("create", "update")}
_DATABASE = effect_of("database")
_INSERTING = re.compile(r"(create|insert|persist|upsert|save|add|merge|commit)\w*$", re.I)
_WRITES = re.compile(
    r"(?i)\.(?:find\w*And|bulk_?)?(?:save|create|add|insert|upsert|update|delete|remove|destroy)\w*\("
)
_NEAR = 2
_NOT_TRIGGERS = (None, "template", "wrapper", "pointer")
_TO_MANY = re.compile(r"ToMany|(?i:relationship\(|(list|set|collection|enumerable)[<\[])|\[[\]{]")
_SAVES_FORM = re.compile(r"(?i:form|serializer)\w*\.save\(")
_HAS_INSTANCE = re.compile(r"\binstance\b|partial=True|(?i:serializer)\w*\(\s*[\w.]+,\s*data=")
_ON_CREATION = re.compile(r"\bif (?:created|kwargs\W+(?:get\W+)?created)\b")
_MAKES = re.compile(r"create\w*\(|\.model\(|super\(.*\.save\(|= (?:User|get_user_model)\w*\(")
_CREATOR = re.compile(r"(?i)create|add|insert|register|sign_?up|new")
_LOOKUP = re.compile(r"(?i)\.(?:find|get\w*ById|get\(|getOne|load|first|single|query|filter)")
_REDIRECT = re.compile(r"redirect|success_url", re.I)
_EXPORT = re.compile(r"(?:module\.)?exports\b[\w.]* = [\w{]+(?!\w*\()|export (?:default )?\{")


def performs(
    reader: NodeReader, hop: Hop, user: NodeRow, edge: AdjacentEdge, used: NodeRow
) -> bool:
    """Whether `user` does to `used`, by this edge, what the hop's relation says."""
    lines, is_call = line_numbers(edge.lines), edge.edge_type == "CALLS"
    if "model" in used.roles and inherited_ways(hop, user):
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
            fields = (code_around(reader, user, line) for line in lines)
            return is_held and not (hop.operation == "refer" and all(map(is_to_many, fields)))
        case "inject":
            return edge.edge_type == "REFERENCES" and _is_given(reader, hop, user, lines, used)
        case "link":
            return used.kind == "route" and not user.is_test
        case "redirect":
            near = [line - above for line in lines for above in (0, 1)]
            is_sent_on = used.kind == "route" and not user.is_test
            return is_sent_on and bool(_REDIRECT.search(user.name + text_at(reader, user, near)))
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


def inherited_ways(hop: Hop, view: NodeRow) -> list[str]:
    """How a view class does the hop's operation with no code of its own, as a `CreateView` does."""
    bases = [base.rpartition(".")[2] for base in (*view.external_bases, *view.view_bases)]
    ways = (way for way in _WAYS.get(hop.operation, (hop.operation,)) if way in _INHERITED)
    return [way for way in ways if any(map(_INHERITED[way].fullmatch, bases))]


def access_in(
    reader: NodeReader, block: Block, lines: Sequence[int], name: str, access: str | None
) -> str | None:
    """What a block's share of an edge does, where the whole both reads and writes."""
    if access != "read_write":
        return access
    own = text_at(reader, block.holder, lines)
    is_key = re.search(rf"(?<![\w.]){re.escape(name)} ?:", own)
    code = text_at(reader, block.holder, block.lines) if is_key else own
    is_written = _WRITES.search(code) or re.search(rf"\.{re.escape(name)}{ASSIGNMENT}", own)
    return "write" if is_written else "read"


def is_to_many(declaration: str) -> bool:
    """Whether a field holds several of a model, or only mirrors a foreign key."""
    return bool(_TO_MANY.search(declaration))


def is_idle(reader: NodeReader, user: NodeRow, edge: AdjacentEdge, used: NodeRow) -> bool:
    """Whether the edge only exports a name, or leads to a hook for another way of saving."""
    lines = line_numbers(edge.lines)
    if edge.indirect == "model" and user.kind in FUNCTIONS and used.name in ("create", "update"):
        return (used.name == "update") != _has_instance(reader, user, lines)
    if edge.indirect == "signal" and _is_for_new_rows(reader, used):
        return not _creates(reader, user, lines)
    is_own = edge.edge_type == "REFERENCES" and user.kind == "file" and used.file == user.file
    return is_own and all(_EXPORT.match(statement_at(reader, user, line)) for line in lines)


def action_behind(reader: NodeReader, hook: NodeRow) -> str:
    """Which of a view class's inherited actions runs a model's method or receiver."""
    ways = (way for way in ("create", "update", "delete") if way in hook.name.lower())
    return "create" if _is_for_new_rows(reader, hook) else next(ways, "save")


def _is_for_new_rows(reader: NodeReader, receiver: NodeRow) -> bool:
    code = text_at(reader, receiver, receiver.span)
    return bool(_ON_CREATION.search(code)) and "else" not in code


def _creates(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> bool:
    """Whether code that saves a model may be saving a new one."""
    if user.kind == "class":
        return bool(inherited_ways(Hop(relation="creates"), user))
    code = code_around(reader, user, min(lines, default=user.line))
    is_form = _SAVES_FORM.search(code) and not _has_instance(reader, user, lines)
    return bool(is_form or _MAKES.search(code))


def _is_message(hop: Hop, used: NodeRow) -> bool:
    """To make an event or a command that was asked about is to send it."""
    return used.kind == "class" and hop.direction == "inbound" and not hop.indirect


def _is_given(
    reader: NodeReader, hop: Hop, user: NodeRow, lines: Sequence[int], used: NodeRow
) -> bool:
    """Whether a field or a parameter has the type. A decorator's arguments lie above the name."""
    if user.kind in FUNCTIONS:
        is_maker = reader.details([user.key])[user.key].get("is_constructor")
        is_given = is_maker or user.name.startswith(("set", "New")) or not hop.is_only(*TYPES)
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
    done = {way for way, pattern in WRITING.items() if any(map(pattern.fullmatch, names))}
    if done and not any(name.lower().startswith("save") for name in names):
        return done
    code = code_around(reader, user, min(lines, default=user.line))
    name = re.escape(model.name)
    is_new = (
        re.search(rf"(?:= ?|new |&){name}[({{]|{name}\.builder\(", code)
        or re.search(rf"(?i)\b{name}\w*\.(?:create\(|save\({{)", code)
        or (_CREATOR.match(user.name) and not _LOOKUP.search(code))
        or (_SAVES_FORM.search(code) and not _has_instance(reader, user, lines))
    )
    return done | {"create" if is_new else "update"}


def _has_instance(reader: NodeReader, user: NodeRow, lines: Sequence[int]) -> bool:
    code = code_around(reader, user, min(lines, default=user.line))
    is_update = user.name in ("put", "patch") or bool(
        re.search("update|edit", user.local_name, re.I)
    )
    return is_update or bool(_HAS_INSTANCE.search(code))
