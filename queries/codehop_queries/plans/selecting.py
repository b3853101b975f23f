"""Finds the nodes that a hop describes, by kind, role, place, name and words."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache

from codehop_queries.errors import list_some, similar_names
from codehop_queries.model import words
from codehop_queries.model.interface import ANY_METHOD
from codehop_queries.plans.hops import (
    DERIVED_ROLES,
    FUNCTIONS,
    HISTORY,
    TEST_CODE,
    TYPES,
    Hop,
    is_code,
    is_route,
)
from codehop_queries.plans.nodes import (
    NodeReader,
    NodeRow,
    ScoredNode,
    Unmatched,
    seconds_of,
)
from codehop_queries.plans.phrasebook import singular
from codehop_queries.plans.routes import handlers_of, keys_of, routes_at, routes_of, routes_under
from codehop_queries.plans.signatures import declares, has_modifier, responds_with
from codehop_queries.plans.subjects import Subject, WordMatch
from codehop_queries.plans.topics import stems
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.lookup import find
from codehop_queries.traversal.symbols import AmbiguousSymbol, UnknownSymbol

_CODE = (*FUNCTIONS, *TYPES, "variable", "file")
_EXACT = re.compile(r"[_./:#]")
_QUALIFIED = re.compile(r"(\S+(?: \S+){0,3}?) (?:in|of) (\S+(?: \S+){0,3})")
_MOST_WORDS = 5
_LAYERS = ("service", "repository", "dao", "mapper", "manager", "store")
_DAY = 86_400
# Where no path or route has one of these, every endpoint is the API.
_API = ("api", "rest")


def select(reader: NodeReader, hop: Hop, may_be_empty: bool = False) -> list[ScoredNode]:
    """All the nodes of the project that the hop describes. Test code is not yet left out.

    A name, a subject, a place or a role that fits nothing is `Unmatched`.
    """
    if hop.name:
        return [result for name in hop.name for result in _by_name(reader, hop, name)]
    # A role has few holders, and their routes and callees count too, which no text shows.
    is_wide = (hop.role and "test" not in hop.role) or hop.is_web
    spellings = [] if is_wide or not hop.subject else Subject(hop.subject).spellings()
    spellings += [[*map(str.lower, it)] for it in (hop.returns, hop.takes) if it and not hop.is_web]
    derived = [role for role in hop.role if role in DERIVED_ROLES]
    stored = [role for role in hop.role if role not in derived]
    nodes = reader.nodes(key for role in derived for key in reader.holders(role))
    if stored or not derived:
        nodes += candidates(reader, hop.kind or (() if stored else _CODE), stored, spellings)
    results = [ScoredNode.at(node, 1.0, _plain_reason(node, hop)) for node in nodes]
    if hop.subject:
        results = _about(reader, hop, results)
        if not results and not may_be_empty:
            raise Unmatched(hop.subject, f"Nothing here has every word of {hop.subject!r}.")
    elif not results and not spellings and (hop.role or hop.is_web) and not may_be_empty:
        said = (hop.role or hop.kind)[0].replace("_", " ")
        raise Unmatched(said, f"Nothing here is known to be a {said}.")
    return narrow(reader, replace(hop, subject=""), results)


def candidates(
    reader: NodeReader, kinds: Sequence[str], roles: Sequence[str], spellings: list[list[str]]
) -> list[NodeRow]:
    """The nodes whose text has one spelling from each list."""
    return reader.nodes(reader.value("select", kinds=kinds, roles=roles, words=spellings))


def narrow(reader: NodeReader, hop: Hop, results: Iterable[ScoredNode]) -> list[ScoredNode]:
    """Those of the results that the hop describes."""
    kept = [each for each in results if fits(reader, hop, each.node)]
    if hop.name or hop.subject:
        described = Hop(hop.kind, hop.role, hop.name, hop.subject, path=hop.path)
        matches = {each.key: each for each in select(reader, described)}
        kept = [
            replace(each, score=each.score * match.score, why=each.why if each.edges else match.why)
            for each in kept
            if (match := matches.get(each.key))
        ]
    if hop.path:
        places = [place_named(reader, path) for path in hop.path]
        kept = [r for r in kept if any(is_there(r.node) for is_there in places)]
    for text in hop.exclude:
        is_there = (lambda node: node.is_test) if text == TEST_CODE else place_named(reader, text)
        kept = [each for each in kept if not is_there(each.node)]
    if hop.returns or hop.takes:
        reader.notes.append("Only the types that are spelled out count.")
        kept = [each for each in kept if _has_signature(reader, hop, each.node)]
        if not kept and not hop.walks:
            types = " or ".join((*hop.returns, *hop.takes))
            raise Unmatched(types, f"No such signature declares {types}.")
    if hop.modifier:
        kept = [each for each in kept if has_modifier(each.node, hop.modifier)]
    if hop.method:
        keys = keys_of(each for each in reader.routes if each.route.method in hop.method)
        open_keys = keys_of(each for each in reader.routes if each.route.method == ANY_METHOD)
        if sum(r.key in open_keys for r in kept) > sum(r.key in keys for r in kept):
            raise Unmatched(hop.method[0], "Most of these routes do not declare their methods.")
        maybe = [r for r in kept if r.key in open_keys and r.key not in keys]
        reader.doubtful += [replace(each, why="its route takes any method") for each in maybe]
        kept = [each for each in kept if each.key in keys]
    return _recent(reader, hop.days, kept) if hop.days else kept


def _has_signature(reader: NodeReader, hop: Hop, node: NodeRow) -> bool:
    if node.kind == "route":
        handlers = handlers_of(reader, [ScoredNode.at(node, 1.0, "")])
        return any(_has_signature(reader, hop, each.node) for each in handlers)
    is_response = node.routes and hop.returns and responds_with(reader, node, hop.returns)
    return declares(node, () if is_response else hop.returns, hop.takes) or bool(
        is_response and not hop.takes
    )


def fits(reader: NodeReader, hop: Hop, node: NodeRow) -> bool:
    """Whether the node is of a wanted kind and role."""
    holds_function = node.routes and node.kind == "variable" and hop.kind == FUNCTIONS
    if hop.kind and node.kind not in hop.kind and not holds_function:
        return False
    is_test_file = node.kind == "file" and node.is_test and "file" in hop.kind
    roles = ("test",) if is_test_file else node.roles
    if hop.role == ("model",) and "model" in roles and node.key in reader.records:
        return False
    if node.is_settings and hop.is_only(*TYPES) and node.name not in hop.name:
        return False
    return not hop.role or any(
        node.key in reader.holders(role) if role in DERIVED_ROLES else role in roles
        for role in hop.role
    )


def named(reader: NodeReader, text: str) -> list[NodeRow]:
    """The nodes that have the name, in any usual spelling. Test code comes last of all.

    It may be a route, a pattern with `*`, or qualified: `total of Cart`, `total in cart.py`.
    """
    if is_route(text):
        return reader.nodes(each.key for each in routes_at(reader, text))
    if qualified := _QUALIFIED.fullmatch(text):
        is_there = place_named(reader, qualified[2])
        nodes = [node for node in named(reader, qualified[1]) if is_there(node)]
        return nodes or _members(reader, qualified[2], qualified[1])
    if "*" in text:
        nodes = candidates(reader, _CODE, (), [[part] for part in text.lower().split("*") if part])
        # "Forms" are also the classes that extend one.
        names = [(n, (n.name, *n.bases * (n.kind in TYPES and text.islower()))) for n in nodes]
        names = [(n, (n.name.removesuffix("Impl"), *own)) for n, own in names]
        return [n for n, own in names if any(fnmatchcase(it.lower(), text.lower()) for it in own)]
    others = [] if _EXACT.search(text) else words.spellings(words.split_words(text))
    found = reader.lookup("named", [text, *others])
    nodes = found.get(text) or [node for each in others for node in found.get(each, ())]
    if not nodes and _EXACT.search(text):
        nodes = _located(reader, text.replace("#", ".") if text[0] != "#" else text)
    if not nodes and "." in text and text[0].islower():
        # A variable is often named for its class, as in `userService.find`.
        nodes = _located(reader, text[0].upper() + text[1:])
    nodes = nodes or _described(reader, text)
    if not nodes and is_code(text):
        nodes = reader.nodes(route.key for route in reader.routes if text in route.names)
    return [node for node in nodes if not (node.is_test or node.is_built)] or nodes


def _described(reader: NodeReader, text: str) -> list[NodeRow]:
    """What "user password hash" or an inherited `User.email` means. In "sign service" and
    `tokenService.sign`, the other word must be in the path of `sign`."""
    said = text.split() if " " in text else text.split(".")
    for size in range(1, len(said)) if len(said) <= _MOST_WORDS else ():
        if found := _members(reader, " ".join(said[:size]), " ".join(said[size:])):
            return found
    name, label = ("", "") if len(said) != 2 else said if " " in text else said[::-1]
    if not label[:1].islower():
        # A module may be imported as `User` or `UserService`.
        own = [n for n in named(reader, name) if n.local_name == name] if label else []
        return [n for n in own if stems(n.file.rpartition("/")[2])[:-1] == stems(label)]
    holders = [(node, node.id.removesuffix(node.name)) for node in named(reader, name)]
    is_type = " " in text and name[0].isupper() and is_code(name)
    there = [node for node, holder in holders if {*stems(label)} <= {*stems(holder)}]
    return there or [node for node, _ in holders if is_type and node.kind in TYPES]


def _members(reader: NodeReader, owner: str, text: str) -> list[NodeRow]:
    """The member of a class or its bases that the words spell, or the one field that has them."""
    level = model_named(reader, owner) or [n for n in named(reader, owner) if n.kind in TYPES]
    edges, seen = Adjacency(reader.view, ["INHERITS"]), set[str]()
    said = words.split_words(text)
    while keys := [node.key for node in level if node.key not in seen]:
        seen.update(keys)
        members = reader.nodes(key for _, key, _ in reader.value("members", keys=keys))
        members = [node for node in members if node.owner in seen]
        if same := [node for node in members if words.split_words(node.name) == said]:
            return same
        fields = [n for n in members if n.kind == "variable" and {*stems(text)} <= {*stems(n.name)}]
        if len(fields) == 1 and not is_code(text):
            reader.notes.append(f"{text!r} was taken to mean {fields[0].local_name}.")
            return fields
        edges.fetch(keys, ["outbound"])
        level = reader.nodes(edge.key for key in keys for edge in edges.of(key, "outbound"))
    return []


def model_named(reader: NodeReader, text: str) -> list[NodeRow]:
    """The model that "owners" or `Owner` means, which may be named `OwnerEntity`."""
    if _EXACT.search(text) or _QUALIFIED.fullmatch(text):
        return [node for node in named(reader, text) if "model" in node.roles]
    said = words.split_words(text)
    bases = ["".join(said), "".join([*said[:-1], *map(singular, said[-1:])])]
    models = [n for n in candidates(reader, (), ("model",), []) if not (n.is_test or n.is_built)]
    for name in (*bases, *(base + end for base in bases for end in ("s", "entity", "model"))):
        if found := [node for node in models if node.name.lower() == name]:
            return found
    return []


def files_named(reader: NodeReader, text: str) -> list[NodeRow]:
    """The files of a folder or a module."""
    found = reader.lookup("identified", _files_at(reader.paths, text.strip("/")))
    return [node for path in sorted(found) for node in found[path] if not node.is_test]


def place_named(reader: NodeReader, text: str) -> Callable[[NodeRow], bool]:
    """A test for lying in a file, folder, module, pattern or symbol, or under a route's path.

    A route lies where it is declared, and where its handler does.
    """
    if is_route(text) and (under := keys_of(routes_under(reader, text))):
        return lambda node: node.key in under
    path = text.replace("\\", "/").removeprefix("./").strip("/")
    files = _files_at(reader.paths, path)
    holders = [n for n in named(reader, text) if n.kind != "package"] if not is_route(text) else []
    # A word such as "storage" means the folder, though a field has that name too.
    ids = {n.id for n in holders if not files or n.kind in (*TYPES, *FUNCTIONS)}
    if not files and not ids:
        raise Unmatched(text, f"No file, folder or symbol is named {text!r}.")
    is_word = text.islower() or text.isupper()
    files = set() if ids and not _EXACT.search(text) and not is_word else files

    def is_there(node: NodeRow) -> bool:
        if node.file in files or any(node.id == id or node.id.startswith(f"{id}.") for id in ids):
            return True
        is_within = any(node.line in n.span for n in holders if n.file == node.file)
        return node.kind == "route" and (is_within or node.key in served())

    @cache
    def served() -> set[str]:
        reader.nodes(key for route in reader.routes for key in route.handlers)
        return {r.key for r in reader.routes if any(map(is_there, reader.nodes(r.handlers)))}

    return is_there


def unknown_name(reader: NodeReader, text: str) -> Unmatched:
    """Says that nothing has the name, and which names are like it."""
    if is_route(text):
        names = [f"{each.route.method} {each.route.path}" for each in reader.routes]
        near = list(similar_names(text, names, cutoff=60))[:3]
    else:
        try:
            with suppress(AmbiguousSymbol):
                find(reader.view, text)
        except UnknownSymbol as error:
            near = [symbol["id"] for symbol in error.suggestions[:2]]
        else:
            return Unmatched(text, f"Nothing of the kind that was asked for is named {text!r}.")
    advice = f" Did you mean {', '.join(near)}?" if near else ""
    return Unmatched(text, f"Nothing is named {text!r}.{advice}", near)


def _files_at(paths: Sequence[str], path: str) -> set[str]:
    """The files at a path from the root, or else at any depth. It may lack its extension."""
    if "*" in path:
        return {f for f in paths if fnmatchcase(f, path) or fnmatchcase(f, f"*/{path}")}
    spellings = [path, path.replace(".", "/"), path.lower(), f"{path}s", path.replace(" ", "_")]
    if path.isalnum():
        # A module is imported as `userService`.
        spellings += [joint.join(words.split_words(path)) for joint in "._-"]
    places = {file: (f"/{file}/", f"/{file.rpartition('.')[0]}/") for file in paths}
    for each in spellings:
        found = {f for f, own in places.items() if any(f"/{each}/" in place for place in own)}
        from_root = {f for f in found if "/" in each and f.startswith(each)}
        if found:
            return from_root or found
    return set()


def _located(reader: NodeReader, text: str) -> list[NodeRow]:
    try:
        return reader.nodes([find(reader.view, text).key])
    except AmbiguousSymbol as error:
        found = reader.lookup("identified", (symbol["id"] for symbol in error.candidates))
        return [node for nodes in found.values() for node in nodes]
    except UnknownSymbol:
        return []


def _by_name(reader: NodeReader, hop: Hop, name: str) -> list[ScoredNode]:
    rest = replace(hop, name=())
    nodes = named(reader, name.lstrip("@")) or (
        model_named(reader, name) if "model" in hop.role else []
    )
    results = [ScoredNode.at(node, 1.0, "by its name") for node in nodes]
    if hop.role or hop.is_only(*FUNCTIONS):
        results += handlers_of(reader, results)
    elif hop.is_only("route"):
        results += routes_of(reader, results)
    # People say "class" of an interface, "method" of a function, and "model" of a plain class.
    kinds = tuple(kind for group in (FUNCTIONS, TYPES) if {*group} & {*hop.kind} for kind in group)
    loose = Hop(TYPES) if hop.role == ("model",) else Hop(kinds or hop.kind, hop.role)
    for shape in (hop, loose):
        if found := [each for each in results if fits(reader, shape, each.node)]:
            return narrow(reader, replace(rest, kind=shape.kind, role=shape.role), found)
    plain = [each for each in results if not each.node.routes]
    if len(plain) == 1 and hop.role in (("task",), ("listener",), ("command",)):
        # The graph knows only some ways of becoming one.
        return narrow(reader, replace(rest, role=()), plain)
    if (hop.is_web or hop.chain) and not is_code(name):
        # "The login endpoint" is the one endpoint about that.
        about = replace(rest, role=hop.role or ("endpoint",) * (not hop.kind), subject=name)
        found = select(reader, about, may_be_empty=True)
        exact = [each for each in found if {*stems(each.node.name)} <= {*stems(name)}]
        if len(found) == 1 or len(exact) == 1:
            return exact or found
        if ids := sorted(each.node.id for each in found if not each.node.is_test):
            raise Unmatched(name, f"{name!r} may mean {list_some(ids)}. Name one.", ids)
    raise unknown_name(reader, name)


def _about(reader: NodeReader, hop: Hop, results: list[ScoredNode]) -> list[ScoredNode]:
    choices, said = hop.subject.split(" or "), hop.subject.lower().split()
    if all(map(is_route, choices)):
        keys = keys_of(route for text in choices for route in routes_under(reader, text))
        return [each for each in results if each.key in keys]
    if hop.is_web or "controller" in hop.role:
        text = " ".join(word for word in hop.subject.split() if word.lower() not in _API)
        if len(text.split()) < len(said):
            api = [each for each in results if _is_api(each.node)]
            reader.notes += ["The API is what has `api` in its route or its path."] * bool(api)
            return (
                _about(reader, replace(hop, subject=text), api or results)
                if text
                else api or results
            )
    if hop.is_only("route"):
        handlers = handlers_of(reader, results)
        served = _about(reader, Hop(role=("endpoint",), subject=hop.subject), [*results, *handlers])
        by_id = {each.chain[0]: each for each in served}
        return [replace(r, why=by_id[r.node.id].why) for r in results if r.node.id in by_id]
    subject = Subject(hop.subject)
    if hop.is_only(*FUNCTIONS) and hop.subject.lower() in _LAYERS:
        # "Service methods" lie in a service, whatever they are called themselves.
        results = [r for r in results if _lies_in(subject, r.node)] or results
    nodes = [result.node for result in results]
    # An endpoint or a middleware is thin, and what it calls does its work.
    delegates = subject.effect and hop.role and not {"model", "test"} & set(hop.role)
    callees = _callees(reader, subject, nodes) if delegates else {}
    matches = subject.among([node for node in nodes if not node.is_test], callees)
    matches |= subject.among([node for node in nodes if node.is_test], callees)
    for file in _files_at([node.file for node in nodes], hop.subject):
        matches.setdefault(file, WordMatch(0.9, "by its file's path"))
    return [
        replace(each, score=each.score * match.score, why=match.why)
        for each in results
        if (match := matches.get(each.key) or matches.get(each.node.file))
    ]


def _lies_in(subject: Subject, node: NodeRow) -> bool:
    return subject.spells(node.id.partition("(")[0].removesuffix(node.name))


def _is_api(node: NodeRow) -> bool:
    routes = [node.name] if node.kind == "route" else node.routes
    places = [node.file.rpartition(".")[0], *(route.partition(" ")[2] for route in routes)]
    return any(part in _API for place in places for part in place.lower().split("/"))


def _callees(
    reader: NodeReader, subject: Subject, nodes: Sequence[NodeRow]
) -> dict[str, list[NodeRow]]:
    """The functions that each node calls. Of many overrides, only those that the subject needs."""

    def functions(keys: Iterable[str]) -> list[NodeRow]:
        return sorted((c for c in reader.nodes(keys) if c.kind in FUNCTIONS), key=lambda c: c.id)

    edges = Adjacency(reader.view, ["CALLS"])
    edges.fetch((node.key for node in nodes), ["outbound"])
    around = {node.key: edges.grouped(node.key, "outbound") for node in nodes}
    shared = {group.key: group.ends for _, groups in around.values() for group in groups}
    reader.nodes(edge.key for stored, _ in around.values() for edge in stored)
    reader.nodes(end.key for ends in shared.values() for end in ends)
    needed = {k: subject.first_matching(functions(e.key for e in v)) for k, v in shared.items()}
    return {
        key: functions([*(e.key for e in stored), *(n.key for g in groups for n in needed[g.key])])
        for key, (stored, groups) in around.items()
    }


def _recent(reader: NodeReader, days: int, results: list[ScoredNode]) -> list[ScoredNode]:
    newest = seconds_of(reader.value("newest")) or 0
    kept = [each for each in results if (each.node.time or newest) >= newest - days * _DAY]
    if len(kept) < len(results):
        reader.notes.append(f"Left out as older than {days} days: {len(results) - len(kept):,}.")
    return kept


def _plain_reason(node: NodeRow, hop: Hop) -> str:
    if node.routes:
        return f"serves {', '.join(node.routes[:3])}"
    if node.kind in HISTORY and node.doc:
        return node.doc.partition("\n")[0][:80]
    return next((role for role in node.roles if role in hop.role), node.kind).replace("_", " ")
