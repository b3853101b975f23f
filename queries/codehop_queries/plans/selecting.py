"""Finds the nodes that a hop describes, by kind, role, place, name and words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from codehop_queries.model import words
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, TYPES, Hop
from codehop_queries.plans.nodes import Card, Hit, Reader, seconds_of
from codehop_queries.plans.signatures import declares
from codehop_queries.plans.subjects import Subject
from codehop_queries.plans.topics import stems
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.lookup import find
from codehop_queries.traversal.symbols import AmbiguousSymbol, UnknownSymbol

_CODE = (*FUNCTIONS, *TYPES, "variable", "file")
_EXACT = re.compile(r"[_./:#]")
_DAY = 86_400


def select(reader: Reader, hop: Hop) -> list[Hit]:
    """All the nodes of the project that the hop describes. Test code is not yet left out."""
    if hop.name:
        return [hit for name in hop.name for hit in _by_name(reader, hop, name)]
    # A role has few holders, and their routes and callees count too, which no text shows.
    is_wide = (hop.role and "test" not in hop.role) or hop.negate
    spellings = [] if is_wide else [each for s in _subjects(hop) for each in s.spellings()]
    spellings += [list(map(str.lower, types)) for types in (hop.returns, hop.takes) if types]
    kinds = hop.kind or (() if hop.role else _CODE)
    cards = candidates(reader, kinds, hop.role, spellings)
    return narrow(reader, hop, [Hit.at(card, 1.0, _plain_reason(card, hop)) for card in cards])


def candidates(
    reader: Reader, kinds: Sequence[str], roles: Sequence[str], spellings: list[list[str]]
) -> list[Card]:
    """The nodes whose text has one spelling from each list."""
    return reader.cards(reader.value("select", kinds=kinds, roles=roles, words=spellings))


def narrow(reader: Reader, hop: Hop, hits: Iterable[Hit]) -> list[Hit]:
    """Those of the hits that the hop describes."""
    kept = [hit for hit in hits if fits(hop, hit.card) and _is_placed(hop, hit.card)]
    if hop.exclude:
        kept = [hit for hit in kept if not any(_is_meant(each, hit.card) for each in hop.exclude)]
    if hop.returns or hop.takes:
        reader.notes.append("Only the types that a signature declares count.")
        kept = [hit for hit in kept if declares(hit.card, hop.returns, hop.takes)]
    if hop.name:
        keys = {card.key for name in hop.name for card in named(reader, name)}
        kept = [hit for hit in kept if hit.card.key in keys]
    for subject in _subjects(hop):
        kept = _about(reader, hop, subject, kept)
    return _recent(reader, hop.days, kept) if hop.days else kept


def fits(hop: Hop, card: Card) -> bool:
    """Whether the node is of a wanted kind and role."""
    is_test_file = card.kind == "file" and card.is_test and "file" in hop.kind
    roles = ("test",) if is_test_file else card.roles
    has_role = not hop.role or not set(hop.role).isdisjoint(roles)
    return has_role and (not hop.kind or card.kind in hop.kind)


def named(reader: Reader, text: str) -> list[Card]:
    """The nodes that have the name, in any usual spelling. Test code comes last of all."""
    others = [] if _EXACT.search(text) else words.spellings(words.split_words(text))
    found = reader.lookup("named", [text, *others])
    cards = found.get(text) or [card for each in others for card in found.get(each, ())]
    if not cards and _EXACT.search(text):
        cards = _located(reader, text)
    return [card for card in cards if not card.is_test] or cards


def explain_unknown(reader: Reader, text: str) -> None:
    """Say that nothing has the name, and which names are like it."""
    try:
        find(reader.view, text)
    except UnknownSymbol as error:
        near = ", ".join(symbol["id"] for symbol in error.suggestions[:3])
        advice = f" Did you mean {near}?" if near else ""
        reader.notes.append(f"Nothing is named {text!r}.{advice}")
        return
    except AmbiguousSymbol:
        pass
    reader.notes.append(f"Nothing of the kind that was asked for is named {text!r}.")


def _located(reader: Reader, text: str) -> list[Card]:
    try:
        return reader.cards([find(reader.view, text).key])
    except AmbiguousSymbol as error:
        found = reader.lookup("identified", (symbol["id"] for symbol in error.candidates))
        return [card for cards in found.values() for card in cards]
    except UnknownSymbol:
        return []


def _by_name(reader: Reader, hop: Hop, name: str) -> list[Hit]:
    rest = replace(hop, name=())
    cards = named(reader, name)
    # People say "class" of an interface, and "method" of a function.
    hits = [Hit.at(card, 1.0, "by its name") for card in cards]
    found = narrow(reader, rest, hits) or narrow(reader, replace(rest, kind=_kin(hop.kind)), hits)
    if not found and not _EXACT.search(name):
        found = select(reader, replace(rest, subject=f"{name} {hop.subject}".strip()))
    if not found:
        explain_unknown(reader, name)
    return found


def _kin(kinds: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        kind for group in (FUNCTIONS, TYPES) if set(group) & set(kinds) for kind in group
    ) or tuple(kinds)


def _subjects(hop: Hop) -> list[Subject]:
    return [
        Subject(text, is_action)
        for text, is_action in ((hop.subject, False), (hop.does, True))
        if text
    ]


def _about(reader: Reader, hop: Hop, subject: Subject, hits: list[Hit]) -> list[Hit]:
    cards = [hit.card for hit in hits]
    # An endpoint or a middleware is thin, and what it calls does its work.
    delegates = subject.is_activity and hop.role and not {"model", "test"} & set(hop.role)
    callees = _callees(reader, subject, cards) if delegates else {}
    matches = subject.among([card for card in cards if not card.is_test], callees)
    matches |= subject.among([card for card in cards if card.is_test], callees)
    if hop.negate and not hop.walks:
        return [hit for hit in hits if hit.card.key not in matches]
    return [
        replace(hit, score=hit.score * match.score, why=hit.why if hit.edges else match.why)
        for hit in hits
        if (match := matches.get(hit.card.key))
    ]


def _callees(reader: Reader, subject: Subject, cards: Sequence[Card]) -> dict[str, list[Card]]:
    """The functions that each card calls. Of many overrides, only those that the subject needs."""

    def functions(keys: Iterable[str]) -> list[Card]:
        return sorted((c for c in reader.cards(keys) if c.kind in FUNCTIONS), key=lambda c: c.id)

    edges = Adjacency(reader.view, ["CALLS"])
    edges.fetch((card.key for card in cards), ["outbound"])
    around = {card.key: edges.grouped(card.key, "outbound") for card in cards}
    shared = {group.key: group.ends for _, groups in around.values() for group in groups}
    reader.cards(edge.key for stored, _ in around.values() for edge in stored)
    reader.cards(end.key for ends in shared.values() for end in ends)
    telling = {key: subject.telling(functions(e.key for e in each)) for key, each in shared.items()}
    return {
        key: functions([*(s.key for s in stored), *(c.key for f in groups for c in telling[f.key])])
        for key, (stored, groups) in around.items()
    }


def _is_placed(hop: Hop, card: Card) -> bool:
    """A path is a file, a folder or a pattern at any depth, a module's name, or words of a path."""
    return not hop.path or any(_is_under(path, card) for path in hop.path)


def _is_meant(text: str, card: Card) -> bool:
    """Whether the text names the card, what holds it, or a place that it lies in."""
    is_inside = f"/{text.strip('/')}/" in f"/{card.file}/" or (
        "*" in text and _is_under(text, card)
    )
    return is_inside or f".{text}." in f".{card.qualified_name}."


def _is_under(path: str, card: Card) -> bool:
    path = path.replace("\\", "/").removeprefix("./").strip("/")
    if "*" in path:
        return fnmatchcase(card.file, path) or fnmatchcase(card.file, f"*/{path}")
    if f"/{path}/" in f"/{card.file}/" or (
        "." in path and f".{path}." in f".{card.qualified_name}."
    ):
        return True
    return not re.search(r"[./]", path) and set(stems(path)) <= set(stems(card.file))


def _recent(reader: Reader, days: int, hits: list[Hit]) -> list[Hit]:
    newest = seconds_of(reader.value("newest")) or 0
    kept = [hit for hit in hits if (hit.card.time or newest) >= newest - days * _DAY]
    if len(kept) < len(hits):
        reader.notes.append(f"Left out as older than {days} days: {len(hits) - len(kept):,}.")
    return kept


def _plain_reason(card: Card, hop: Hop) -> str:
    if card.routes:
        return f"serves {', '.join(card.routes[:3])}"
    if card.kind in HISTORY and card.doc:
        return card.doc.partition("\n")[0][:80]
    return next((role for role in card.roles if role in hop.role), card.kind).replace("_", " ")
