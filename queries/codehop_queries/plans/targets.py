"""Finds what a hop's `target` or `does` names, in the project or outside, and walks from there."""

from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.errors import list_some
from codehop_queries.plans import guards, rows, spelled
from codehop_queries.plans.effects import effect_of
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop, is_code, is_route
from codehop_queries.plans.implied import ACCESS, implied
from codehop_queries.plans.libraries import CALLING, doing, made_by, using_outside, with_effect
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode, Unmatched
from codehop_queries.plans.phrasebook import singular
from codehop_queries.plans.selecting import (
    files_named,
    model_named,
    named,
    select,
    unknown_name,
)
from codehop_queries.plans.subjects import Subject
from codehop_queries.plans.walking import lifted, spread, walk, with_members

_CALLABLE = (*FUNCTIONS, *TYPES, "file", "route")
# The kinds that can stand at a relation's far end, where not all can.
_ENDS = {
    "calls": _CALLABLE,
    "inherits": (*TYPES, "method"),
    "overrides": ("method",),
    "renders": ("file",),
    "triggers": (*FUNCTIONS, "class", "variable"),
    "throws": (*FUNCTIONS, "class", "variable"),
    "relates": TYPES,
    "refers": TYPES,
    "injects": TYPES,
}


def with_place_moved(reader: NodeReader, hop: Hop) -> Hop:
    """In "what calls X in views.py", the place is that of the callers unless X lies there."""
    text = hop.target[0] if len(hop.target) == 1 else ""
    name, _, place = text.partition(" in ")
    is_subject = (hop.direction == "inbound") != (hop.relation in ("guards", "decorates"))
    if not place or hop.path or not is_subject:
        return hop
    if any(
        not name[0].isupper() or node.kind != "variable" or node.name == name
        for node in named(reader, text)
    ):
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
        return doing(reader, hop)
    found = _from_seeds(reader, hop, given)
    return [*found, *(each for text in hop.target for each in _from_target(reader, hop, text))]


def _from_seeds(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    if hop.relation not in ("guards", "decorates"):
        return [*walk(reader, hop, seeds), *implied(reader, hop, seeds)]
    if hop.direction == "inbound":
        classes = [r for r in seeds if r.node.kind in TYPES and hop.relation == "guards"]
        borne = guards.borne(reader, hop, [*seeds, *with_members(reader, classes)])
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
    if is_guarded and text.islower() and not named(reader, text):
        text = _constant(reader, text) or text
    is_decorator = text.startswith("@") and "/" not in text
    text = text.removeprefix("@") if is_decorator else text
    exact = _exact(reader, hop, text)
    if is_decorator:
        hop = replace(hop, depth=hop.depth or 1)
        exact = [n for n in exact if "decorator" in n.roles or n.kind in ("function", "variable")]
    if is_guarded and exact and all(node.name.isupper() for node in exact):
        hop = replace(hop, depth=1)  # A role's constant guards only where a route names it.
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
    if is_inbound and effect and hop.relation in CALLING:
        outside = with_effect(reader, hop, effect)
        # The project's own wrapper for the library, such as `log_event`.
        seeds = [r for r in outside if r.node.kind in FUNCTIONS and Subject(text).names(r.node)]
    elif is_inbound and not (exact or (is_decorator and bearers) or (is_plain and hop.operation)):
        outside = using_outside(reader, hop, text)
    heirs = _heirs(reader, hop, text, seeds) if is_borne and is_inbound else []
    if is_borne and is_inbound and not (is_model or is_plain):
        bearers += _carrying(reader, hop, seeds)
        is_library = not (exact or bearers or is_decorator) and text[0].isupper()
        outside += spelled.as_written(reader, hop, text) if is_library else []
    if is_borne and is_inbound and hop.is_web and not exact:
        seeds += made_by(reader, text, outside)
    if is_inbound and not effect:
        outside += spelled.doers(reader, hop, text, exact)
    if not (seeds or outside or bearers or heirs):
        module = files_named(reader, text) if hop.relation in CALLING and not effect else []
        if module and not (is_route(text) or hop.operation):
            return walk(reader, hop, [ScoredNode.at(node, 1.0, "by its name") for node in module])
        outside = spelled.as_written(reader, hop, text) if is_inbound else []
        if not outside:
            raise _unknown_end(reader, hop, text)
    if hop.operation in ("write", "save", "update") and is_inbound:
        fields = [node for node in exact if node.kind == "variable"]
        outside += rows.naming(reader, fields)
        _note_copies(reader, hop, fields)
    if bearers and exact and all(seed.node.name != text for seed in seeds):
        seeds = []
    if is_borne and is_inbound:
        bearers += walk(reader, Hop(relation="decorates", direction="outbound"), seeds)
    found = _from_seeds(reader, hop, seeds)
    if exact and is_inbound and not (found or outside or bearers or is_code(text)):
        # A library's `render` may have a namesake here.
        outside = using_outside(reader, hop, text)
    return [*found, *spread(reader, hop, outside), *heirs, *_bearing(reader, hop, text, bearers)]


def _constant(reader: NodeReader, text: str) -> str:
    """The name of the constant for a role such as "admins", if there is one."""
    word = singular(text.removesuffix(" role").removesuffix(" users"))
    found = reader.lookup("named", (word.upper(), word.title(), f"ROLE_{word.upper()}"))
    return next((name for name, nodes in sorted(found.items()) if nodes[0].kind == "variable"), "")


def _carrying(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    """What has a guard by a decorator of the project's, and the views that declare a setting."""
    if not hop.is_web:
        return []
    guarding = [each for each in seeds if "middleware" in each.node.roles]
    users = walk(reader, Hop(FUNCTIONS, relation="uses"), guarding)
    names = [each.node.qualified_name for each in users if "decorator" in each.node.roles]
    fields = [each.node for each in seeds if each.node.kind == "variable" and each.node.owner]
    views = [node for node in reader.nodes(n.owner or "" for n in fields) if node.routes]
    return [
        *(each for name in names for each in guards.bearers(reader, hop, name)),
        *(ScoredNode.at(n, 1.0, "declares it") for n in views if len(views) > 1),
    ]


def _note_copies(reader: NodeReader, hop: Hop, fields: Sequence[NodeRow]) -> None:
    """What an endpoint copies is in its request, which the graph does not show."""
    copiers = rows.copying(reader, hop, fields)
    if hop.is_web or hop.negate:
        reader.doubtful += copiers
    elif names := [each.node.local_name for each in copiers if not each.node.is_test]:
        reader.notes.append(f"These copy whichever fields they are given: {list_some(names)}.")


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
    direct = [] if seeds or text.islower() else using_outside(reader, extending, text)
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
    if hop.operation in ACCESS:
        fields = [node for node in nodes if node.kind == "variable"]
        classes = [n for n in nodes if n.kind == "class"] if hop.operation == "create" else []
        is_field = hop.operation not in ("create", "delete")
        return model_named(reader, text) or classes or (fields if is_field else [])
    if hop.relation in ("calls", "uses", "reaches") and _is_module(reader, text, nodes):
        nodes = []
    if hop.operation in ("relate", "refer") and (models := model_named(reader, text)):
        return models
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


def _is_module(reader: NodeReader, text: str, nodes: Sequence[NodeRow]) -> bool:
    """Whether the nodes only hand a module on, as `userService` does in an index file."""
    is_alias = all(node.kind == "variable" and node.local_name == text for node in nodes)
    is_exported = any(node.file.rpartition("/")[2].startswith("index.") for node in nodes)
    is_worded = text.isalnum() and is_code(text)
    return is_alias and is_exported and is_worded and bool(files_named(reader, text))


def _unknown_end(reader: NodeReader, hop: Hop, text: str) -> Unmatched:
    if hop.operation in ACCESS and not is_route(text):
        verb = hop.operation
        like = select(reader, Hop(FUNCTIONS, subject=f"{verb} {text}"), may_be_empty=True)
        names = [each.node.local_name for each in like if not each.node.is_test]
        advice = f" Ask what reaches {list_some(names)}." if names else ""
        return Unmatched(text, f"No model or field is named {text!r}.{advice}", names, verb)
    return unknown_name(reader, text)
