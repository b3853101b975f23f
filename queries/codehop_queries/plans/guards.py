"""Decorators, and what runs for routes. Both are stored as dotted names, a library's too."""

import re
from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.errors import list_some
from codehop_queries.plans.hops import Hop, is_code
from codehop_queries.plans.lines import text_at
from codehop_queries.plans.nodes import NodeReader, RouteRow, ScoredNode, Unmatched
from codehop_queries.plans.routes import keys_of
from codehop_queries.plans.topics import stem, stems, terms

_FILLING = frozenset(
    stems(
        "check access right privilege role user permission status middleware guard decorator "
        "dependency session request rate be an authority"
    )
)
_LOGIN = frozenset(
    stems(
        "auth authentication authenticated login token jwt bearer credentials logged signed in "
        "authorization header"
    )
)
_ROLES = frozenset(
    stems(
        "admin administrator superadmin superuser staff user member moderator manager editor "
        "author owner customer employee teacher student seller guest"
    )
)
_OPTIONAL = frozenset(stems("optional try maybe false"))
# A handler for one of these looks at credentials because its caller has yet to log in.
_WAY_IN = re.compile(
    r"log[_-]?(in|out)|sign[_-]?(in|up|out)|regist(er|ration)|reset|forgot|recover\W?_?pass|callback|"
    r"(verify|confirm)[_-]?(email|account)|activat|refresh|/(auth|authenticate|token)/?$",
    re.I,
)
# A handler that has none of these at most tells who is signed in from who is not.
_REFUSAL = re.compile(
    r"40[13]|unauthori|forbid|denied|(?:not |!)\(?[\w.]*(?:user|authenticated|logged)|anonymous|"
    r"token|jwt|auth(?!enticated|or\b)|session|permission|require|admin|secret|key",
    re.I,
)


def bearers(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """What the name decorates, and the routes that it runs for, with their handlers.

    A handler that has several routes lacks a guard if one of them does.
    """
    routes = reader.routes if hop.is_web or "controller" in hop.role else []
    meant = _meant(reader, text, {name for route in routes for name in route.runs})
    decorators = {name for names in reader.decorators.values() for name in names}
    meant |= _meant(reader, text, decorators) if not meant or is_code(text) else set()
    why = {
        key: f"decorated with {_last(min(meant.intersection(names)))}"
        for key, names in reader.decorators.items()
        if not meant.isdisjoint(names)
    }
    return _running(reader, hop, [(r, meant.intersection(r.runs)) for r in routes], why)


def given(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """The routes whose guard is given a role, as in "admins" and `auth("admin")`."""
    name, _, arguments = text.lstrip("@").partition("(")
    wanted = set(stems(arguments)) if arguments else set(stems(name)) - _FILLING
    wanted = wanted or set(stems(name)) & _ROLES

    def guards_of(route: RouteRow) -> set[str]:
        options = [each.rpartition(" ") for each in route.options]
        options = [each for each in options if not arguments or _last(each[0]) == _last(name)]
        roles = {role for _, _, word in options for role in stems(word) if role in _ROLES}
        is_role = all(
            {*stems(word)} <= _ROLES | _FILLING for _, _, word in options if word.isupper()
        )
        if wanted and wanted < roles and is_role:
            reader.notes.append("A guard that lets another role in too does not count.")
            return set()
        said = {(guard, frozenset(stems(word))) for guard, _, word in options}
        said = {(guard, words) for guard, words in said if words <= wanted | _FILLING}
        has_all = wanted and wanted <= {word for _, words in said for word in words}
        return {guard for guard, _ in said} if has_all else set()

    return _running(reader, hop, [(route, guards_of(route)) for route in reader.routes], {})


def _running(
    reader: NodeReader, hop: Hop, guards: list[tuple[RouteRow, set[str]]], why: dict[str, str]
) -> list[ScoredNode]:
    """The routes that have guards, and their handlers, with the nodes in `why`."""
    bare = keys_of(route for route, names in guards if hop.negate and not names)
    for route, names in (each for each in guards if each[1]):
        why = dict.fromkeys(keys_of([route]) - bare, f"runs {_last(min(names))}") | why
    return [ScoredNode.at(node, 1.0, why[node.key]) for node in reader.nodes(why)]


def borne(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The decorators of the seeds or, for `guards`, all that runs for their routes."""
    by_key = {seed.key: seed for seed in seeds}
    pairs = [(seed, name) for seed in seeds for name in reader.decorators.get(seed.key, ())]
    if hop.relation == "guards":
        routes = [(r, key) for r in reader.routes for key in keys_of([r]) if key in by_key]
        pairs = [(by_key[key], name) for route, key in routes for name in route.runs]
    if hop.relation == "guards" and hop.role == ("middleware",):
        decorators = {name for names in reader.decorators.values() for name in names}
        decorators -= {name for route in reader.routes for name in route.authenticated_by}
        pairs = [(seed, name) for seed, name in pairs if name not in decorators]
    own = reader.lookup("named", (name for _, name in pairs))
    own = {name: [n for n in nodes if n.kind != "package"] for name, nodes in own.items()}
    if hop.relation == "guards" and len(reader.routes) > 1:
        common = set.intersection(*(set(route.runs) for route in reader.routes))
        common = {name for name in common if not own.get(name)}
        if common and any(name not in common for _, name in pairs):
            reader.notes.append(f"These run for every route too: {list_some(sorted(common), 20)}.")
            pairs = [(seed, name) for seed, name in pairs if name not in common]
    verb, edge = (
        ("runs for", "REFERENCES") if hop.relation == "guards" else ("decorates", "DECORATES")
    )
    return [
        replace(seed.on_to(node, edge), why=f"{verb} {seed.node.local_name}")
        for seed, name in pairs
        for node in own.get(name) or [reader.external(name)]
    ]


def authenticated(reader: NodeReader) -> dict[str, str]:
    """By key, what authenticates each route, and each handler all of whose routes are."""
    routes = [route for route in reader.routes if route.authenticated_by]
    if not routes:
        names = sorted({_last(name) for route in reader.routes for name in route.runs})
        advice = f" Name the guard: these run for routes: {list_some(names, 8)}." if names else ""
        raise Unmatched(
            "authentication", f"Nothing that runs for a route is known to authenticate.{advice}"
        )
    names = sorted({_last(name) for route in routes for name in route.authenticated_by})
    reader.notes.append(f"These were taken to authenticate: {list_some(names, 8)}.")
    bare = keys_of(route for route in reader.routes if not route.authenticated_by)
    why = [(r, f"authenticated by {', '.join(map(_last, r.authenticated_by))}") for r in routes]
    return {key: said for route, said in why for key in keys_of([route]) - bare}


def perhaps_authenticated(reader: NodeReader) -> dict[str, str]:
    """By key, what may authenticate each route, and each handler that has no open route."""
    reader.nodes(key for route in reader.routes for key in route.handlers)
    shared = _only_identifying(reader)
    doubts = [(route, _doubts(reader, route, shared)) for route in reader.routes]
    bare = keys_of(route for route, names in doubts if not (route.authenticated_by or names))
    open_routes = (route for route, _ in doubts if route.key in bare)
    if idle := sorted({_last(name) for route in open_routes for name in route.may_authenticate}):
        reader.notes.append(f"These were taken to let anyone pass: {list_some(idle, 8)}.")
    return {
        key: f"may be authenticated by {', '.join(map(_last, names))}"
        for route, names in doubts
        if names
        for key in keys_of([route]) - bare
    }


def note_open_without_handler(reader: NodeReader, asked: set[str]) -> None:
    """A route that a library's view answers has no endpoint to be listed by."""
    routes = (r for r in reader.routes if not (r.handlers or r.key in asked))
    keys = (r.key for r in routes if not (r.authenticated_by or r.may_authenticate))
    if names := [node.name for node in reader.nodes(keys) if "endpoint" not in node.roles]:
        reader.notes.append(f"Also open, with no handler in the project: {list_some(names, 20)}.")


def is_any_login(reader: NodeReader, text: str, is_required: bool) -> bool:
    """Whether words such as "a token" mean any way to authenticate, as no one guard has them."""
    words = set(stems(text)) - _FILLING - {"valid"}
    is_worded = text.islower() or text.isupper() or " " in text
    is_guard = is_required or not words.isdisjoint(stems("auth authentication jwt bearer"))
    if not (words and words <= _LOGIN and is_worded and is_guard) or "_" in text:
        return False
    known = {name for route in reader.routes for name in route.runs}
    guarding = {name for route in reader.routes for name in route.authenticated_by}
    worded = _worded(text, known)
    return not worded or bool(guarding and (len(worded) > 1 or not worded <= guarding))


def _only_identifying(reader: NodeReader) -> set[str]:
    """What runs even for signing in, while most routes that have a guard add one of their own."""
    ways_in = [r for r in reader.routes if re.search(r"(?i)(log|sign)[_-]?in", r.route.path)]
    guarded = [route for route in reader.routes if route.authenticated_by]
    names = {name for route in ways_in for name in route.may_authenticate if name in route.runs}
    return {n for n in names if 2 * sum(n in route.runs for route in guarded) > len(guarded)}


def _doubts(reader: NodeReader, route: RouteRow, shared: set[str]) -> list[str]:
    """What may refuse a request, less what says that it is optional and the ways of signing in."""
    is_way_in = _WAY_IN.search(route.route.path)
    own = {n for n in route.may_authenticate if is_way_in and _checks_credentials(reader, n)}
    for node in reader.nodes(route.handlers) if route.may_authenticate else ():
        is_idle = is_way_in or _WAY_IN.search(node.local_name)
        if is_idle or not _REFUSAL.search(text_at(reader, node, node.span)):
            own.add(node.qualified_name)
    options = [each.rpartition(" ") for each in route.options]
    own |= {guard for guard, _, word in options if stem(word) in _OPTIONAL}
    names = (name for name in route.may_authenticate if name not in own | shared)
    return [name for name in names if _OPTIONAL.isdisjoint(stems(_last(name)))]


def _checks_credentials(reader: NodeReader, name: str) -> bool:
    """Whether it is a route's own lambda, or a library's way of signing in."""
    own, idioms = _last(name), reader.idioms
    if own == "(inline)" or re.fullmatch(idioms.login_functions, own):
        return True
    return any(re.fullmatch(idioms.login_strategies, word) for word in stems(own))


def _meant(reader: NodeReader, text: str, known: set[str]) -> set[str]:
    """The names that the text spells. Plain words, such as "admin", mean the one that has them."""
    text = text.lstrip("@")
    whole = re.compile(rf"\.{re.escape(text)}(?:{reader.idioms.decorator_suffixes})?\.")
    spelled = {name for name in known if whole.search(f".{name}.")}
    spelled = {name for name in spelled if text in ".".join(name.split(".")[-2:]) or "." in text}
    if spelled or not (" " in text or (text.islower() and ("." in text or not is_code(text)))):
        return spelled
    worded = _worded(text, known)
    if len({_last(name) for name in worded}) > 1:
        names = sorted(map(_last, worded))
        raise Unmatched(text, f"{text!r} may mean {list_some(names)}. Name one.", names)
    if worded:
        reader.notes.append(f"{text!r} was taken to mean {min(worded)}.")
    return worded


def _worded(text: str, known: set[str]) -> set[str]:
    """The names that have the words: no others, or among others, or with their class's or kin."""
    wanted = set(stems(text)) - _FILLING
    own = {name: set(stems(_last(name))) for name in known if wanted}
    members = [name for name in own if _last(name.rpartition(".")[0])[:1].isupper()]
    held = {name: set(stems(" ".join(name.split(".")[-2:]))) for name in members}
    kin = [term.forms for term in terms(text) if stem(term.word) in wanted]
    return (
        {name for name, words in own.items() if wanted == words - _FILLING}
        or {name for name, words in own.items() if wanted <= words}
        or {name for name, words in held.items() if wanted <= words}
        or {name for name, words in own.items() if kin and all(words & each for each in kin)}
    )


def _last(name: str) -> str:
    return name.rpartition(".")[2]
