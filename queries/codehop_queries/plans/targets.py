"""Finds what a hop's `target` or `does` names, in the project or outside, and walks from there."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from codehop_queries.plans import guards, rows, spelled
from codehop_queries.plans.effects import Effect, effect_of
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop, is_code, is_route
from codehop_queries.plans.lines import Block, inline_handlers, innermost
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode, Unmatched, list_some
from codehop_queries.plans.operations import access_in
from codehop_queries.plans.phrasebook import singular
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

_CALLING = ("calls", "uses", "reaches", "covers", "creates", "throws", "injects")
_CALLERS = (*FUNCTIONS, "file", "variable")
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
_SAVING = effect_of("database write")
_ACCESS = ("read", "write", "save", "create", "update", "delete")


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
        return _doing(reader, hop)
    found = _from_seeds(reader, hop, given)
    return [*found, *(each for text in hop.target for each in _from_target(reader, hop, text))]


def _from_seeds(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    if hop.relation not in ("guards", "decorates"):
        return [*walk(reader, hop, seeds), *_without_edges(reader, hop, seeds)]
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


def _without_edges(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    """What has the relation by a field of the seeds' type, by a base class or by an assignment."""
    if hop.direction == "outbound":
        is_typed = hop.relation in ("uses", "calls", "reaches") and hop.is_only(*TYPES)
        return _types_of_fields(reader, hop, seeds) if is_typed and hop.name else []
    types = [each for each in seeds if each.node.kind in TYPES]
    models = [each for each in types if "model" in each.node.roles]
    if hop.operation in _ACCESS and models:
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
    savers = _callers(reader, hop, _SAVING.spellings, _SAVING.is_done_by)
    savers += [ScoredNode.at(node, 0.5, "") for node, _ in reader.unresolved(("save", "commit"))]
    keys = {each.key for each in spread(reader, hop, savers)}
    if hop.operation == "update":
        keys -= {each.key for each in walk(reader, replace(hop, relation="creates"), models)}
    return [each for each in setting if each.key in keys]


def _from_target(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    is_guarded = hop.relation == "guards" and hop.direction == "outbound"
    guarded = guards.given(reader, hop, text) if is_guarded or "(" in text else []
    if is_guarded:
        hop = replace(hop, relation="uses", direction="inbound")
        is_worded = " " in text or (text.islower() and not is_code(text))
        guarded += guards.bearers(reader, hop, text) if is_worded else []
    if guarded:
        return _bearing(reader, hop, text, guarded)
    if (
        is_guarded
        and text.islower()
        and not named(reader, text)
        and (role := _constant(reader, text))
    ):
        text = role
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
    if is_inbound and effect and hop.relation in _CALLING:
        outside = _doers(reader, hop, effect)
        # The project's own wrapper for the library, such as `log_event`.
        seeds = [r for r in outside if r.node.kind in FUNCTIONS and Subject(text).names(r.node)]
    elif is_inbound and not (exact or (is_decorator and bearers) or (is_plain and hop.operation)):
        outside = _outside(reader, hop, text)
    heirs = _heirs(reader, hop, text, seeds) if is_borne and is_inbound else []
    if is_borne and is_inbound and not (is_model or is_plain):
        bearers += _carrying(reader, hop, seeds)
        is_library = not (exact or bearers or is_decorator) and text[0].isupper()
        outside += spelled.as_written(reader, hop, text) if is_library else []
    if is_borne and is_inbound and hop.is_web and not exact:
        seeds += _made_by(reader, text, outside)
    if is_inbound and not effect:
        outside += spelled.doers(reader, hop, text, exact)
    if not (seeds or outside or bearers or heirs):
        module = files_named(reader, text) if hop.relation in _CALLING and not effect else []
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
        outside = _outside(reader, hop, text)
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


def _made_by(reader: NodeReader, text: str, callers: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The variables that hold what a library gives, as `upload` does for `multer()`."""
    files = [each.node for each in callers if each.node.kind == "file"]
    details = reader.details(file.key for file in files)
    return [
        ScoredNode.at(node, 0.9, f"is made by {call}")
        for file in files
        for call, line in zip(details[file.key]["calls"], details[file.key]["lines"], strict=False)
        if _is_named(call, text) and (node := innermost(reader, file.file, line)).kind == "variable"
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
    is_alias = all(node.kind == "variable" and node.local_name == text for node in nodes)
    if (
        is_alias
        and hop.relation in ("calls", "uses", "reaches")
        and text.isalnum()
        and is_code(text)
    ):
        exporting = [node for node in nodes if node.file.rpartition("/")[2].startswith("index.")]
        nodes = [] if exporting and files_named(reader, text) else nodes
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
    found = _callers(reader, hop, effect.spellings, effect.is_done_by)
    why = {each.key: each.why for each in found}
    maybe = _callers(reader, hop, effect.spellings, effect.may_be_done_by) if effect.may else []
    for key, names in reader.decorators.items() if effect.has_decorators else ():
        if name := next(filter(effect.is_done_by, names), None):
            marked = with_members(reader, [ScoredNode.at(reader.nodes([key])[0], 1.0, "")])
            why |= {r.key: f"decorated with {name}" for r in marked if r.node.kind != "variable"}
    users = reader.value("model_users", access=effect.access) if effect.access else []
    users.sort(key=lambda row: row[:2])
    reader.nodes(key for key, *_ in users)
    for key, model, access, lines in users:
        (user,) = reader.nodes([key])
        for block, own in _parts(reader, hop, user, line_numbers(lines)):
            if not block or access_in(reader, block, own, model, access) in effect.access:
                why.setdefault(block.node.key if block else key, f"uses the rows of {model}")
    maybe = [replace(r, score=0.5) for r in maybe if r.key not in why and not r.node.is_test]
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


def _callers(
    reader: NodeReader, hop: Hop, spellings: list[str], is_meant: Callable[[str], bool]
) -> list[ScoredNode]:
    """What makes such a call out of the project."""
    found = []
    for node in _calling(reader, spellings):
        if call := next(filter(is_meant, node.external_calls), None):
            lines: list[int] = []
            if _may_hold_routes(reader, hop, node):
                own = reader.details([node.key])[node.key]
                lines = [
                    at for it, at in zip(own["calls"], own["lines"], strict=False) if is_meant(it)
                ]
            found += [
                ScoredNode.at(n, 1.0, f"calls {call}") for n in _placed(reader, hop, node, lines)
            ]
    return found


def _may_hold_routes(reader: NodeReader, hop: Hop, node: NodeRow) -> bool:
    is_replaced = hop.is_web or (node.kind == "file" and not hop.is_only("file"))
    return is_replaced and any(each.holder.key == node.key for each in inline_handlers(reader))


def _placed(reader: NodeReader, hop: Hop, node: NodeRow, lines: Sequence[int]) -> list[NodeRow]:
    return [block.node if block else node for block, _ in _parts(reader, hop, node, lines)]


def _parts(
    reader: NodeReader, hop: Hop, node: NodeRow, lines: Sequence[int]
) -> list[tuple[Block | None, list[int]]]:
    """Some lines of a node, by the lambda of a route that holds them, if any."""
    if not (lines and _may_hold_routes(reader, hop, node)):
        return [(None, list(lines))]
    blocks = [each for each in inline_handlers(reader) if each.holder.key == node.key]
    rest = [line for line in lines if not any(line in block.lines for block in blocks)]
    parts = [(block, [line for line in lines if line in block.lines]) for block in blocks]
    return [each for each in (*parts, (None, rest)) if each[1]]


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
    found = []
    if hop.relation != "injects":
        found = _callers(
            reader, hop, [last.lower()], partial(_is_named, text=text, is_whole=bool(hop.operation))
        )
        found = found or _calling_inherited(reader, hop, text)
        found = found or _calling_through_variable(reader, hop, text)
    if not found and text.istitle() and text.isalnum():
        # A product's name, as in "Stripe", is that of its package.
        package = re.compile(rf"(?:[^.]*/|@)?{text}\b", re.IGNORECASE)
        found = _callers(reader, hop, [text.lower()], lambda call: bool(package.match(call)))
    if hop.relation in ("uses", "injects") and text[0].isupper():
        # A library's type or annotation leaves no edge, but stands in signatures.
        nodes = candidates(reader, (*FUNCTIONS, "variable"), (), [[last.lower()]])
        found += [
            ScoredNode.at(n, 1.0, f"names {last}") for n in nodes if has_types(n.signature, [last])
        ]
    reader.outside |= {each.key: each.why for each in found}
    return found


def _calling_through_variable(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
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
    meant = {call for _, call in held or calls}
    return _callers(reader, hop, [method.lower()], meant.__contains__)


def _is_short_for(short: str, package: str) -> bool:
    letters = iter(package)
    return short[0] == package[0] and all(letter in letters for letter in short)


def _calling(reader: NodeReader, spellings: list[str]) -> list[NodeRow]:
    nodes = reader.nodes(reader.value("calling", spellings=spellings))
    return [node for node in nodes if node.kind in _CALLERS]


def _is_named(call: str, text: str, is_whole: bool = False) -> bool:
    """`sqlite3.connect` is not `sqlite3.connect().close`, but `sqlite3` is both."""
    if f"/{text}." in call:
        return True
    call = call.replace("/", ".")
    text = text.replace("/", ".")
    is_holder = f".{text}." in f".{call}" and (call.startswith(text) or text[:1].isupper())
    return f".{call}".endswith(f".{text}") or (is_holder and not is_whole)


def _calling_inherited(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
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
    return [
        ScoredNode.at(node, 0.9, f"calls {call}")
        for edge in uses
        for call, line in zip(details[edge.key]["calls"], details[edge.key]["lines"], strict=False)
        if call.endswith(f".{method}") and line in line_numbers(edge.lines)
        for node in _placed(reader, hop, reader.nodes([edge.key])[0], [line])
    ]
