"""The grammar's `core`: a pronoun, some names, or a noun with what stands before it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from codehop_queries.plans.english import vocabulary as known
from codehop_queries.plans.english.phrases import THEM, Link, Phrase, Quality
from codehop_queries.plans.english.tokens import NAME
from codehop_queries.plans.english.vocabulary import NOUNS, Noun, Verb
from codehop_queries.plans.english.words import MOST_WORDS, Words
from codehop_queries.plans.hops import FUNCTIONS, METHODS, TYPES, is_route

_DECORATORS = Noun(role=("decorator",))


def cores(words: Words, at: int) -> Iterator[tuple[Phrase, int]]:
    for phrase, end in _unquoted_cores(words, at):
        article = words.tokens[at].article
        yield replace(phrase, article=article, text=words.sentence.quote(at, end)), end


def _unquoted_cores(words: Words, at: int) -> Iterator[tuple[Phrase, int]]:
    for after in words.ends(at, "them"):
        for phrase, end in _nominals(words, after) if words.word(after - 1) != "they" else ():
            yield replace(phrase, points_back=True), end
        yield THEM, after
    for phrase, end in _nouns(words, at + 1) if words.word(at) == "that" else ():
        yield replace(phrase, points_back=True), end
    for after in words.ends(at, "their"):
        for phrase, end in _nominals(words, after):
            yield phrase.having(Link(THEM, preposition="of", at=after)), end
    for owner, after in (*_nominals(words, at), *name_lists(words, at)):
        if words.word(after) == "'s":
            for phrase, end in (*_nominals(words, after + 1), *name_lists(words, after + 1)):
                yield phrase.having(Link(owner, preposition="of", at=after + 1)), end
        is_described = words.word(after - 1) == NAME and words.starts("descriptor", after)
        if owner.names and (is_described or words.starts("label", after)):
            yield from [(owner, after + 1)] * (words.word(after + 1) != NAME)
        yield owner, after
    if words.word(at) == NAME and words.tokens[at].article and words.is_subject(at + 1):
        # As in "a User password": a member of the name.
        for member, end in islice(name_lists(words, at + 1), 1):
            owner = Phrase(names=(words.text(at),))
            yield member.having(Link(owner, preposition="of", at=at + 1)), end


def _nominals(words: Words, at: int) -> Iterator[tuple[Phrase, int]]:
    """A noun, with what stands before it and the names that follow it."""
    before = Phrase()
    is_named = words.word(at) in (NAME, "both", "neither") and words.text(at) not in METHODS
    for names, after in name_lists(words, at) if is_named else ():
        for phrase, end in _nouns(words, after):
            yield _named(phrase, names, after), end
        for phrase, end in _nouns(words, after + 1) if words.starts("holder", after) else ():
            yield phrase.having(Link(names, preposition="of", at=after)), end
    for _ in range(MOST_WORDS + 1):
        for phrase, end in _nouns(words, at):
            phrase = replace(phrase.having(*before.tails), words=before.words)
            takes_name = not phrase.is_plural and words.word(end - 1) != "request"
            if takes_name or words.starts("named", end):
                start = words.skip(end, "named")
                is_name = not (words.is_verb(start) or words.ends(start, "rows", "label"))
                for names, last in name_lists(words, start):
                    if words.word(end) == NAME or is_name:
                        yield replace(phrase, names=names.names, is_plural=False), last
            yield phrase, end
        is_further = before.words and words.word(at) == NAME
        if found := next(adjectives(words, at), None):
            before, at = before.having(found[0]), found[1]
        elif before.words and words.starts("folder", at) and words.is_plural(at + 1):
            place = Quality("path", (" ".join(before.words),))
            before, at = replace(before.having(place), words=()), at + 1
        elif words.is_subject(at) or words.names_area(at) or is_further:
            before, at = replace(before, words=(*before.words, words.tokens[at].text)), at + 1
        elif before.words and words.word(at) in ("and", "or") and words.is_subject(at + 1):
            if words.is_verb(at + 1) or words.tokens[at + 1].article:
                return
            before, at = replace(before, words=(*before.words, "or")), at + 1
        else:
            return


def _nouns(words: Words, at: int) -> Iterator[tuple[Phrase, int]]:
    """One noun, a compound such as "test files", or "functions and methods"."""
    for noun, after in NOUNS.at(words, at):
        phrase = Phrase(noun, words.is_plural(after - 1))
        for second, end in NOUNS.at(words, after):
            compound = _compound(phrase, Phrase(second, words.is_plural(end - 1)))
            if compound and not words.word(after - 1).endswith("s"):
                yield compound, end
        for second, end in NOUNS.at(words, words.skip(after, "and", "or")):
            both = Noun((*noun.kind, *second.kind), (*noun.role, *second.role))
            is_alike = not ((both.kind and both.role) or noun.name or second.name)
            is_joined = words.word(after) == "or" or (words.word(after) == "and" and both.kind)
            if is_joined and is_alike and not (noun.relation or second.relation):
                yield Phrase(both, is_plural=True), end
        yield phrase, after


def adjectives(words: Words, at: int) -> Iterator[tuple[Quality | Link, int]]:
    if words.word(at) and words.tokens[at].text in METHODS:
        methods, end = [words.tokens[at].text], at + 1
        while (start := words.after_comma(end)) > end and words.text(start) in METHODS:
            methods, end = [*methods, words.tokens[start].text], start + 1
        yield Quality("method", tuple(methods)), end
    for (name, value), end in known.ADJECTIVES.at(words, at):
        yield Quality(name, value), end
    for relation, end in known.UNDONE.at(words, at):
        yield Link(None, Verb(relation, "outbound"), negate=True, at=at), end


def name_lists(words: Words, at: int) -> Iterator[tuple[Phrase, int]]:
    """One name or a list, the longest first. A name may be plain words, as "an owner" is."""
    is_list = words.word(at) in ("both", "neither")
    at += is_list
    found, names, needs_all = [], [], False
    if words.word(at) and (words.tokens[at].article or words.word(at - 1) == "'s"):
        # The last word of "the password hash" is no verb.
        last = name_end(words, at) or at
        is_last = words.word(last + 1) in ("", ".", ",") and words.word(at) != NAME
        if is_last and last > at and words.is_bare(last):
            yield Phrase(names=(" ".join(map(words.text, range(at, last + 1))),)), last + 1
    while end := name_end(words, at):
        names.append(" ".join(token.text for token in words.tokens[at:end]))
        if len(names) == 1 or words.word(at - 1) != ",":
            found.append((Phrase(names=tuple(names), needs_all=needs_all), end))
        at = words.after_comma(end)
        needs_all = words.word(at - 1) == "and"
        is_verb = words.is_verb(at) or words.starts("opener", at)
        if at == end or (is_verb and not (is_list and len(names) == 1)):
            break
    yield from reversed(found)


def name_end(words: Words, at: int) -> int | None:
    if words.word(at) == NAME:
        return at + 1
    end = at
    while words.is_subject(end) and not (end > at and words.starts_tail(end)):
        end += 1
    is_free = words.is_plain(at) and not any(NOUNS.at(words, at))
    return end if at < end <= at + MOST_WORDS else at + 1 if is_free else None


def _named(phrase: Phrase, names: Phrase, at: int) -> Phrase:
    """ "The Cart class" is Cart, while "Cart methods" are Cart's."""
    if phrase.is_plural and names.names[0].startswith("@") and phrase.noun != _DECORATORS:
        return phrase.having(Link(names, Verb("decorates", "outbound"), at=at))
    first, noun = names.names[0], phrase.noun or Noun()
    if first.startswith("@") and noun.kind == ("variable",):
        # C# calls a decorator an attribute.
        return replace(phrase, noun=_DECORATORS, names=names.names, is_plural=False)
    if phrase.is_plural and noun == Noun(TYPES) and len(names.names) == 1 and first.isalpha():
        return phrase.having(Link(names, Verb("inherits"), at=at))
    is_member = noun.kind in (FUNCTIONS, ("method",)) or noun.role == ("endpoint",)
    is_holder = first.endswith(".py") or (phrase.is_plural and len(names.names) == 1)
    is_holder |= phrase.is_plural and is_member and all(name[0].isupper() for name in names.names)
    is_holder |= noun.relation in ("inherits", "calls")
    if is_holder and noun not in (Noun(role=("middleware",)), Noun(("file",))):
        word = "in" if is_route(first) and (noun.kind == ("route",) or is_member) else "of"
        return phrase.having(Link(replace(names, needs_all=False), preposition=word, at=at))
    return replace(phrase, names=names.names, needs_all=names.needs_all, is_plural=False)


def _compound(first: Phrase, second: Phrase) -> Phrase | None:
    """ "Test functions" are tests, while "model fields" are those of models."""
    assert first.noun
    assert second.noun
    if not first.noun.role or second.noun.role or second.noun.relation or second.noun.name:
        return None
    is_class = first.noun.role in (("model",), ("controller",))
    if second.noun.kind == TYPES or not (
        is_class or second.noun.kind in (("variable",), ("route",))
    ):
        kind = FUNCTIONS if second.noun.kind == ("method",) else second.noun.kind
        return replace(second, noun=Noun(kind, first.noun.role))
    return second.having(Link(replace(first, is_plural=True), preposition="of"))
