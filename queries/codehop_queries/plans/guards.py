"""Decorators, and what runs for routes. Both are stored as dotted names, a library's too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from codehop_queries.plans.hops import Hop, is_code
from codehop_queries.plans.nodes import (
    NodeReader,
    RouteRow,
    ScoredNode,
    Unmatched,
    list_some,
)
from codehop_queries.plans.routes import keys_of
from codehop_queries.plans.topics import stems

_FILLING = frozenset(stems("check access right privilege role user permission status"))


def bearers(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """What the name decorates, and the routes that it runs for, with their handlers.

    A handler that has several routes lacks a guard if one of them does.
    """
    routes = reader.routes if hop.is_web else []
    known = {name for route in routes for name in route.runs}
    known |= {name for names in reader.decorators.values() for name in names}
    meant = _meant(reader, text, known)
    why = {
        key: f"decorated with {_last(min(meant.intersection(names)))}"
        for key, names in reader.decorators.items()
        if not meant.isdisjoint(names)
    }
    guarded = [route for route in routes if not meant.isdisjoint(route.runs)]
    bare = keys_of(r for r in routes if meant.isdisjoint(r.runs)) if hop.negate else set()
    for route in guarded:
        said = f"runs {_last(min(meant.intersection(route.runs)))}"
        why = dict.fromkeys(keys_of([route]) - bare, said) | why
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
    return {key: why for route in routes for key, why in _authenticating(route) if key not in bare}


def perhaps_authenticated(reader: NodeReader) -> dict[str, str]:
    """By key, what may authenticate each route, and each handler that has no open route."""
    bare = keys_of(r for r in reader.routes if not (r.authenticated_by or r.may_authenticate))
    return {
        key: f"may be authenticated by {', '.join(map(_last, route.may_authenticate))}"
        for route in reader.routes
        if route.may_authenticate
        for key in keys_of([route]) - bare
    }


def _authenticating(route: RouteRow) -> Iterator[tuple[str, str]]:
    why = f"authenticated by {', '.join(map(_last, route.authenticated_by))}"
    return ((key, why) for key in keys_of([route]))


def _meant(reader: NodeReader, text: str, known: set[str]) -> set[str]:
    """The names that the text spells. Plain words, such as "admin", mean the one that has them."""
    text = text.lstrip("@")
    spelled = {n for n in known if any(f".{text}{end}." in f".{n}." for end in ("", "Attribute"))}
    spelled = {name for name in spelled if text in ".".join(name.split(".")[-2:]) or "." in text}
    if spelled or is_code(text) or not text.islower():
        return spelled
    wanted = set(stems(text)) - _FILLING
    worded = {name for name in known if wanted and wanted <= set(stems(_last(name)))}
    if len(worded) > 1:
        names = sorted(map(_last, worded))
        raise Unmatched(text, f"{text!r} may mean {list_some(names)}. Name one.", names)
    if worded:
        reader.notes.append(f"{text!r} was taken to mean {min(worded)}.")
    return worded


def _last(name: str) -> str:
    return name.rpartition(".")[2]
