"""The grammar's `quality`: a tail that holds no further phrase, such as a place or an effect."""

from collections.abc import Iterator
from itertools import islice, product

from codehop_queries.plans.effects import DOINGS
from codehop_queries.plans.english import nouns
from codehop_queries.plans.english import vocabulary as known
from codehop_queries.plans.english.phrases import Link, Quality
from codehop_queries.plans.english.tokens import NAME
from codehop_queries.plans.english.words import Words
from codehop_queries.plans.hops import METHODS, is_route


def any_quality(words: Words, at: int, may_be_verb: bool) -> Iterator[tuple[Quality | Link, int]]:
    for (name, value), end in known.QUALITIES.at(words, at):
        yield Quality(name, value), end
    yield from nouns.adjectives(words, at)
    for start in words.ends(at, "named") if words.word(at) == "named" else ():
        yield from ((Quality("name", names), end) for names, end in _plain_names(words, start))
    for pattern, start in known.NAMINGS.at(words, at):
        if words.word(start):
            yield Quality("name", (pattern.format(words.text(start)),)), start + 1
    yield from doings(words, at) if may_be_verb else ()
    yield from places(words, at)
    for start in words.ends(at, "accepts"):
        for method, end in islice(nouns.adjectives(words, start), words.text(start) in METHODS):
            yield method, end + (words.word(end) == "requests")
    for field in ("returns", "takes"):
        for start in words.ends(at, field):
            if words.word(start) == NAME and not words.text(start).startswith("@"):
                yield Quality(field, (words.text(start),)), words.skip(start + 1, "parameter")
    yield from exceptions(words, at)
    for start in words.ends(at, "about"):
        is_topic = words.word(start) != NAME or words.word(at) == "about"
        if is_topic and (last := nouns.name_end(words, start)):
            yield Quality("subject", words.sentence.quote(start, last).strip("`")), last
    yield from ((Quality("", None), end) for end in words.ends(at, "defined"))


def exceptions(words: Words, at: int) -> Iterator[tuple[Quality, int]]:
    for start in words.ends(at, "except"):
        for names, end in locations(words, start):
            yield Quality("exclude", names), end + (words.word(end) == "itself")


def doings(words: Words, at: int) -> Iterator[tuple[Quality, int]]:
    for effect, end in DOINGS.at(words, at):
        yield Quality("does", effect.name, at=at), end
    # As in "(where are) tokens signed" and "cause an email to be sent".
    for start, size in product((at, *words.ends(at, "cause")), (1, 2)):
        verb = words.skip(start + size, "be", "to be")
        done = DOINGS.get([words.word(verb), *words[start : start + size]])
        if done and words.is_participle(verb):
            yield Quality("does", done.name, at=at), verb + 1


def places(words: Words, at: int) -> Iterator[tuple[Quality, int]]:
    for start in words.ends(at, "in"):
        for names, end in locations(words, start):
            if is_route(names[0]):
                yield Quality("subject", " or ".join(names)), end
            else:
                yield Quality("path", names), end


def locations(words: Words, at: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """As in "the tests folder", "package binding" and "the article controller"."""
    for names, end in _plain_names(words, at):
        if words.starts("folder", end) or words.starts("callable", end):
            yield names, end + 1
        elif words.starts("holder", end):
            is_plain = words.word(at) != NAME
            yield (
                tuple(f"{name} {words.word(end)}" for name in names) if is_plain else names,
                end + 1,
            )
    if words.starts("folder", at + 1) and words.is_plain(at):
        yield (words.text(at),), at + 2
    yield from _plain_names(words, at + 1) if words.starts("folder", at) else ()
    yield from _plain_names(words, at)


def _plain_names(words: Words, at: int) -> Iterator[tuple[tuple[str, ...], int]]:
    yield from ((phrase.names, end) for phrase, end in nouns.name_lists(words, at))
