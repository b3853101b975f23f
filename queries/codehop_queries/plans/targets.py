"""Finds what a hop's `target` or `does` names, in the project or outside, and walks from there."""

from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.plans import guards
from codehop_queries.plans.effects import Effect, effect_of
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop, is_code, is_route
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode, Unmatched, list_some
from codehop_queries.plans.selecting import (
    candidates,
    files_named,
    model_named,
    named,
    select,
    unknown_name,
)
from codehop_queries.plans.signatures import has_types
from codehop_queries.plans.subjects import Subject
from codehop_queries.plans.walking import lifted, spread, walk, with_members
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import line_numbers

_CALLING = ("calls", "uses", "reaches", "covers", "creates")
_CALLERS = (*FUNCTIONS, "file", "variable")
_CALLABLE = (*FUNCTIONS, *TYPES, "file", "route")
# The kinds that can stand at a relation's far end, where not all can.
_ENDS = {
    "calls": _CALLABLE,
    "inherits": (*TYPES, "method"),
    "overrides": ("method",),
    "renders": ("file",),
    "triggers": (*FUNCTIONS, "class"),
}
_ACCESS = ("read", "write", "save", "create", "update", "delete")


def with_place_moved(reader: NodeReader, hop: Hop) -> Hop:
    """In "what calls X in views.py", the place is that of the callers unless X lies there."""
    text = hop.target[0] if len(hop.target) == 1 else ""
    name, _, place = text.partition(" in ")
    if not place or hop.path or hop.direction != "inbound" or named(reader, text):
        return hop
    reader.notes.append(f"No {name} lies in {place}, so only results there are listed.")
    return replace(hop, target=(name,), path=(place,))


def with_guard_meant(reader: NodeReader, hop: Hop) -> Hop:
    """What has a route's guard is an endpoint, and to need "a token" may be to be authenticated."""
    is_guarded = hop.relation == "guards" and hop.direction == "outbound"
    is_using = hop.relation == "uses" and hop.direction == "inbound"
    if len(hop.target) != 1 or not (is_guarded or (is_using and hop.is_web)):
        return hop
    (text,) = hop.target
    if hop.is_web and guards.is_any_login(reader, text, is_guarded):
        plain = replace(hop, relation=None, direction="inbound", target=(), depth=None)
        return replace(plain, negate=False, authenticated=not hop.negate)
    as_endpoints = replace(hop, role=("endpoint",))
    if not (hop.kind or hop.role) and any(
        each.node.kind == "route" for each in guards.bearers(reader, as_endpoints, text)
    ):
        return as_endpoints
    return hop


def related(reader: NodeReader, hop: Hop, given: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The nodes of the hop's kinds and roles that do what it says, or have its relation."""
    if hop.does and not (hop.target or given):
        return _doing(reader, hop)
    found = _from_seeds(reader, hop, given)
    return [*found, *(each for text in hop.target for each in _from_target(reader, hop, text))]


def _from_seeds(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    if hop.relation not in ("guards", "decorates"):
        return walk(reader, hop, seeds)
    if hop.direction == "inbound":
        borne = guards.borne(reader, hop, seeds)
        if hop.relation == "guards":
            return borne
        return [*walk(reader, hop, seeds), *(r for r in borne if r.node.kind == "external")]
    names = [seed.node.qualified_name for seed in seeds]
    bearers = [each for name in names for each in guards.bearers(reader, hop, name)]
    uses = replace(hop, relation="uses", direction="inbound") if hop.relation == "guards" else hop
    return [*walk(reader, uses, seeds), *lifted(reader, hop, bearers)]


def _from_target(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    is_guarded = hop.relation == "guards" and hop.direction == "outbound"
    guarded = guards.given(reader, hop, text) if is_guarded or "(" in text else []
    if is_guarded:
        hop = replace(hop, relation="uses", direction="inbound")
        is_worded = " " in text or (text.islower() and not is_code(text))
        guarded += guards.bearers(reader, hop, text) if is_worded else []
    if guarded:
        return _bearing(reader, hop, text, guarded)
    is_decorator = text.startswith("@") and "/" not in text
    text = text.removeprefix("@") if is_decorator else text
    exact = _exact(reader, hop, text)
    if is_decorator:
        hop = replace(hop, depth=hop.depth or 1)
        exact = [n for n in exact if "decorator" in n.roles or n.kind in ("function", "variable")]
    seeds = [ScoredNode.at(node, 1.0, "by its name") for node in exact]
    if len(exact) > 1:
        reader.notes.append(f"{text!r} was taken to mean {list_some([n.id for n in exact])}.")
    is_inbound = hop.direction != "outbound"
    if not is_inbound and hop.relation in ("calls", "reaches"):
        _check_one_function(reader, text, exact)
    is_method = exact and all(node.kind == "method" for node in exact)
    if hop.relation in ("inherits", "overrides") and is_method and is_inbound:
        return _overriding(reader, replace(hop, relation="overrides"), text, seeds)
    is_plain = text.islower() and not is_code(text)
    effect = effect_of(text) if is_plain and not hop.operation else None
    is_borne = hop.relation == ("uses" if is_inbound else "decorates") and not effect
    is_model = any("model" in node.roles for node in exact)
    bearers = guards.bearers(reader, hop, text) if is_borne and not is_model else []
    outside: list[ScoredNode] = []
    if is_inbound and effect and hop.relation in _CALLING:
        outside = _doers(reader, hop, effect)
        # The project's own wrapper for the library, such as `log_event`.
        seeds = [r for r in outside if r.node.kind in FUNCTIONS and Subject(text).names(r.node)]
    elif is_inbound and not (exact or (is_decorator and bearers) or (is_plain and hop.operation)):
        outside = _outside(reader, hop, text)
    heirs = _heirs(reader, hop, text, seeds) if is_borne and is_inbound else []
    if not (seeds or outside or bearers or heirs):
        module = files_named(reader, text) if hop.relation in _CALLING and not effect else []
        if not module or is_route(text) or hop.operation:
            raise _unknown_end(reader, hop, text)
        return walk(reader, hop, [ScoredNode.at(node, 1.0, "by its name") for node in module])
    if bearers and all(seed.node.name != text for seed in seeds):
        seeds = []
    if is_borne and is_inbound:
        bearers += walk(reader, Hop(relation="decorates", direction="outbound"), seeds)
    found = _from_seeds(reader, hop, seeds)
    if exact and is_inbound and not (found or outside or bearers or is_code(text)):
        # A library's `render` may have a namesake here.
        outside = _outside(reader, hop, text)
    return [*found, *spread(reader, hop, outside), *heirs, *_bearing(reader, hop, text, bearers)]


def _check_one_function(reader: NodeReader, text: str, nodes: Sequence[NodeRow]) -> None:
    """What several namesakes call, taken together, is the answer for none of them."""
    owners = reader.owners(nodes)
    bodies = [n for n in nodes if n.kind in FUNCTIONS and owners[n.key][0].kind != "interface"]
    if len({node.file for node in bodies}) > 1 and "*" not in text:
        ids = [node.id for node in bodies]
        raise Unmatched(text, f"{text!r} may mean {list_some(ids)}. Name one.", ids)


def _heirs(
    reader: NodeReader, hop: Hop, text: str, seeds: Sequence[ScoredNode]
) -> list[ScoredNode]:
    """To extend a class is one way to use it."""
    extending = Hop(TYPES, relation="inherits")
    direct = [] if seeds or text.islower() else _outside(reader, extending, text)
    bases = [each for each in (*seeds, *direct) if each.node.kind in TYPES]
    heirs = [*direct, *walk(reader, extending, bases)]
    return lifted(reader, hop, with_members(reader, heirs) if hop.is_web else heirs)


def _bearing(
    reader: NodeReader, hop: Hop, text: str, bearers: Sequence[ScoredNode]
) -> list[ScoredNode]:
    """An endpoint has what its class has. One that hands over to a guarded function may have it."""
    if not hop.is_web:
        return lifted(reader, hop, bearers)
    own = lifted(reader, hop, with_members(reader, bearers))
    keys = {each.key for each in own}
    functions = [each for each in bearers if each.node.kind in FUNCTIONS and each.key not in keys]
    further = spread(
        reader, replace(hop, relation="reaches", direction="inbound", depth=2), functions
    )
    reader.doubtful += [
        replace(each, why=f"has no {text} itself, but calls {each.chain[0]}, which has")
        for each in further
    ]
    return own


def _overriding(
    reader: NodeReader, hop: Hop, text: str, methods: Sequence[ScoredNode]
) -> list[ScoredNode]:
    """A bare name may also be that of a library's method, to which no edge leads."""
    below = walk(reader, replace(hop, kind=(), role=()), methods)
    if "." not in text and " " not in text:
        above = {each.chain[0] for each in below}
        below += [replace(r, why=f"defines {text}") for r in methods if r.node.id not in above]
    return lifted(reader, hop, below)


def _exact(reader: NodeReader, hop: Hop, text: str) -> list[NodeRow]:
    nodes = [n for n in named(reader, text) if n.kind != "package" or hop.relation == "imports"]
    if hop.direction == "outbound" and hop.relation not in ("inherits", "overrides"):
        if hop.relation == "handles" and "/" in text and not is_route(text):
            return named(reader, f"/{text}") or nodes
        return nodes or files_named(reader, text)
    if hop.operation in _ACCESS:
        fields = [node for node in nodes if node.kind == "variable"]
        classes = [n for n in nodes if n.kind == "class"] if hop.operation == "create" else []
        is_field = hop.operation not in ("create", "delete")
        return model_named(reader, text) or classes or (fields if is_field else [])
    if hop.relation in ("uses", "reaches") and not is_code(text):
        # "Owners" are the model, though a field has that name too.
        declared = [node for node in nodes if node.kind in (*FUNCTIONS, *TYPES)]
        is_plain = text.islower() and hop.is_web
        nodes = declared or (model_named(reader, text) if is_plain or not nodes else []) or nodes
    ends = _ENDS.get(hop.relation or "")
    held = [node for node in nodes if node.kind == "variable" and hop.relation == "calls"]
    found = [node for node in nodes if not ends or node.kind in ends] or held
    is_place = hop.relation in ("renders", "imports") or "/" in text
    return found or (files_named(reader, text) if is_place and not is_route(text) else [])


def _unknown_end(reader: NodeReader, hop: Hop, text: str) -> Unmatched:
    if hop.operation in _ACCESS and not is_route(text):
        verb = hop.operation
        like = select(reader, Hop(FUNCTIONS, subject=f"{verb} {text}"), may_be_empty=True)
        names = [each.node.local_name for each in like if not each.node.is_test]
        advice = f" Ask what reaches {list_some(names)}." if names else ""
        return Unmatched(text, f"No model or field is named {text!r}.{advice}", names, verb)
    return unknown_name(reader, text)


def _doing(reader: NodeReader, hop: Hop) -> list[ScoredNode]:
    """An effect is told by calls of libraries. Other words must be in a function's name."""
    if effect := effect_of(hop.does):
        return spread(reader, hop, _doers(reader, hop, effect))
    subject = Subject(hop.does)
    nodes = candidates(reader, (*FUNCTIONS, *TYPES), (), subject.spellings())
    doers = [ScoredNode.at(n, 0.8, "by its name") for n in nodes if subject.names(n)]
    for node in nodes:
        if call := next(filter(subject.spells, node.external_calls), None):
            doers.append(ScoredNode.at(node, 0.8, f"calls {call}"))
            reader.outside[node.key] = doers[-1].why
    if not doers:
        raise Unmatched(hop.does, f"No name has every word of {hop.does!r}.")
    return spread(reader, hop, doers)


def _doers(reader: NodeReader, hop: Hop, effect: Effect) -> list[ScoredNode]:
    why: dict[str, str] = {}
    maybe = []
    for node in _calling(reader, effect.spellings):
        if call := next(filter(effect.is_done_by, node.external_calls), None):
            why[node.key] = f"calls {call}"
        elif call := next(filter(effect.may_be_done_by, node.external_calls), None):
            maybe.append(ScoredNode.at(node, 0.5, f"calls {call}"))
    for key, names in reader.decorators.items() if effect.has_decorators else ():
        if name := next(filter(effect.is_done_by, names), None):
            why[key] = f"decorated with {name}"
    if effect.access:
        users = reader.value("model_users", access=effect.access)
        why = {key: f"uses the rows of {model}" for key, model in users} | why
    maybe = [each for each in maybe if each.key not in why and not each.node.is_test]
    doers = [ScoredNode.at(node, 1.0, why[node.key]) for node in reader.nodes(why)]
    if len(maybe) > len(doers):
        raise Unmatched(effect.name, f"Only its SQL would show what code does {effect.name}.")
    if all(each.node.is_test for each in doers):
        raise Unmatched(effect.name, f"No call here is known to {effect.name}. Name the function.")
    reader.doubtful += [
        replace(each, why=f"may {effect.name}, by the SQL in {each.chain[0]}")
        for each in spread(reader, hop, maybe)
    ]
    reader.outside |= why
    return doers


def _outside(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """The nodes that call, extend or override something of this name outside the project."""
    last = text.rpartition(".")[2]
    if hop.relation == "inherits":
        return [
            ScoredNode.at(node, 1.0, f"extends {text}")
            for node in candidates(reader, TYPES, (), [[last.lower()]])
            if any(
                base == last or f".{base}".replace("/", ".").endswith(f".{text}")
                for base in node.bases
            )
        ]
    if hop.relation not in _CALLING:
        return []
    found = [
        ScoredNode.at(node, 1.0, f"calls {call}")
        for node in _calling(reader, [last.lower()])
        for call in [each for each in node.external_calls if _is_named(each, text)][:1]
    ]
    found = found or _calling_inherited(reader, text) or _calling_through_variable(reader, text)
    if hop.relation == "uses" and text[0].isupper():
        # A library's type or annotation leaves no edge, but stands in signatures.
        nodes = candidates(reader, (*FUNCTIONS, "variable"), (), [[last.lower()]])
        found += [
            ScoredNode.at(n, 1.0, f"names {last}") for n in nodes if has_types(n.signature, [last])
        ]
    reader.outside |= {each.key: each.why for each in found}
    return found


def _calling_through_variable(reader: NodeReader, text: str) -> list[ScoredNode]:
    """`db.commit` is written with a variable. It is a library's method, if only one is so named."""
    variable, _, method = text.rpartition(".")
    if not variable[:1].islower() or any(n.kind in FUNCTIONS for n in named(reader, method)):
        return []
    calls = [
        (node, call)
        for node in _calling(reader, [method.lower()])
        for call in node.external_calls
        if call.endswith(f".{method}") and not node.is_test
    ]
    held = [(n, call) for n, call in calls if _is_named(call.lower(), text.lower())]
    held = held or [(n, call) for n, call in calls if _is_short_for(variable, call.split(".")[0])]
    if not held and len({call for _, call in calls}) != 1:
        return []
    reader.notes.append(f"{text!r} was taken to mean {(held or calls)[0][1]}.")
    return [ScoredNode.at(node, 0.9, f"calls {call}") for node, call in held or calls]


def _is_short_for(short: str, package: str) -> bool:
    letters = iter(package)
    return short[0] == package[0] and all(letter in letters for letter in short)


def _calling(reader: NodeReader, spellings: list[str]) -> list[NodeRow]:
    nodes = reader.nodes(reader.value("calling", spellings=spellings))
    return [node for node in nodes if node.kind in _CALLERS]


def _is_named(call: str, text: str) -> bool:
    """`sqlite3.connect` is not `sqlite3.connect().close`, but `sqlite3` is both."""
    if f"/{text}." in call:
        return True
    call = call.replace("/", ".")
    text = text.replace("/", ".")
    is_holder = f".{text}." in f".{call}" and (call.startswith(text) or text[:1].isupper())
    return f".{call}".endswith(f".{text}") or is_holder


def _calling_inherited(reader: NodeReader, text: str) -> list[ScoredNode]:
    """`Owners.save` may be a library's method. Then it is called on a line that uses the class."""
    holder, _, method = text.replace(" of ", ".").rpartition(".")
    holder, method = (method, holder) if " of " in text else (holder, method)
    nodes = named(reader, holder) if holder else []
    classes = [node.name for node in nodes if node.kind in TYPES]
    held = candidates(reader, ("variable",), (), [[*map(str.lower, classes)]]) if classes else []
    nodes += [node for node in held if has_types(node.signature, classes)]
    edges = Adjacency(reader.view, ["REFERENCES"])
    edges.fetch((node.key for node in nodes), ["inbound"])
    uses = [edge for node in nodes for edge in edges.of(node.key, "inbound")]
    details = reader.details(edge.key for edge in uses)
    callers = {
        edge.key: call
        for edge in uses
        for call, line in zip(details[edge.key]["calls"], details[edge.key]["lines"], strict=False)
        if call.endswith(f".{method}") and line in line_numbers(edge.lines)
    }
    return [ScoredNode.at(n, 0.9, f"calls {callers[n.key]}") for n in reader.nodes(callers)]
