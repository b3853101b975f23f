"""The grammar's `phrase` and `tail`, each of which may hold the other."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from codehop_queries.errors import RequestError
from codehop_queries.plans.english import nouns, qualities
from codehop_queries.plans.english import vocabulary as known
from codehop_queries.plans.english.phrases import (
    HERE,
    OPEN,
    Link,
    Phrase,
    Quality,
    Tails,
    denied,
    extending,
)
from codehop_queries.plans.english.tokens import NAME
from codehop_queries.plans.english.vocabulary import NOUNS, VERBS, Verb
from codehop_queries.plans.english.words import WEB, Words
from codehop_queries.plans.hops import is_code, turned

MAX_NESTING = 30

_LONGEST_GLOSS = 8
_TYPE = re.compile(r"[A-Z][a-z]*|\w+(?:Repository|Service|Serializer|Form|Middleware)")
_ANYTHING = Phrase(text="anything")


class PhraseParser:
    """A loose one takes an unknown verb and its object as `does`."""

    def __init__(self, words: Words, is_loose: bool) -> None:
        self._words, self._is_loose = words, is_loose
        self._objects: dict[int, list[tuple[Phrase, int]]] = {}
        self._nesting = 0

    def objects(self, at: int) -> list[tuple[Phrase, int]]:
        """The preferred reading for each end, so that the work stays polynomial."""
        words = self._words
        if at not in self._objects:
            self._nesting += 1
            if self._nesting > MAX_NESTING:
                raise RequestError(
                    f"The question nests more than {MAX_NESTING} phrases. Split it with 'then'."
                )
            found: dict[int, Phrase] = {}
            anything = words.ends(at, "anything")
            cores = [*nouns.cores(words, at), *((OPEN, end) for end in anything)]
            for start in words.ends(at, "outside"):
                cores += [
                    (_outside(names), end) for names, end in qualities.locations(words, start)
                ]
            cores = [*((_outside((HERE,)), end) for end in words.ends(at, "elsewhere")), *cores]
            for core, after in cores:
                for phrase, end in self.with_tails(core, after, is_head=False):
                    found.setdefault(end, phrase)
            found |= dict.fromkeys(anything, _ANYTHING)
            self._objects[at] = [(phrase, end) for end, phrase in found.items()]
            self._nesting -= 1
        return self._objects[at]

    def with_tails(self, core: Phrase, at: int, is_head: bool) -> Iterator[tuple[Phrase, int]]:
        """The phrase with as many tails as it can take, and then with fewer."""
        seen = set()

        def extend(phrase: Phrase, at: int, has_verb: bool) -> Iterator[tuple[Phrase, int]]:
            if (at, has_verb) in seen:
                return
            seen.add((at, has_verb))
            for tails, end, is_relative in self._tail(phrase, at, is_head, has_verb):
                yield from extend(phrase.having(*tails), end, has_verb or is_relative)
            yield phrase, at

        return extend(core, at, is_head)

    def _tail(
        self, phrase: Phrase, at: int, is_head: bool, has_verb: bool
    ) -> Iterator[tuple[Tails, int, bool]]:
        """A name inside a clause takes no verb: in "callers of X that log", the callers log."""
        words = self._words
        is_one = phrase.names or (phrase.words and not phrase.is_plural)
        if not is_head and (is_one or phrase.points_back):
            for tail, end in self._qualifier(at) if is_one else ():
                yield (tail,), end, False
            return
        start = words.skip(at + (words.word(at) == ","), "and", "or") if has_verb else at
        is_joined = start > at
        is_relative = words.starts("that", start) and (not is_joined or words.word(start) == "that")
        opens_clause = words.starts("opener", start) or words.is_noun(start)
        if is_joined and opens_clause and not (is_relative or words.ends(start, "be", "do")):
            return
        is_finite = is_head or is_relative or is_joined
        for tails, end in self._predicate(phrase, start + is_relative, is_finite):
            if is_joined and words.starts("or", start - 1):
                if not phrase.tails:
                    continue
                tails = _as_alternative(phrase.tails[-1], tails)
            yield tails, end, is_relative

    def _qualifier(self, at: int) -> Iterator[tuple[Quality | Link, int]]:
        """What says which of several namesakes is meant, or only that it is stored."""
        words = self._words
        for end in words.ends(words.skip(at, "rows"), "stored"):
            yield Quality("", None), end
        yield from ((Quality("", None), end) for end in words.ends(at, "rows", "parameter"))
        yield from qualities.places(words, at + (words.word(at) == ","))
        for owner, end in (
            nouns.cores(words, at + 1) if words.word(at) in ("of", "on", "in") else ()
        ):
            if owner.names or (owner.words and not owner.is_plural):
                yield Link(owner, preposition="of", at=at), end

    def _predicate(self, phrase: Phrase, at: int, is_finite: bool) -> Iterator[tuple[Tails, int]]:
        words = self._words
        start, negate, is_passive = self._auxiliaries(at, is_finite)
        for tails, end in self._body(start, is_finite, is_passive):
            yield (denied(tails) if negate else tails), end
        if is_passive and phrase.noun in WEB:
            # What a route is said to be, such as "rate limited", something that runs for it does.
            is_state = words.word(start) != NAME or words.text(start).islower()
            for state, end in nouns.name_lists(words, start) if is_state else ():
                link = Link(state, Verb("guards", "outbound"), negate=negate, at=start)
                yield (link,), end
        last = phrase.tails[-1] if phrase.tails else None
        if isinstance(last, Quality) and last.field == "authenticated":
            last = Link(_ANYTHING, Verb("uses"), at=at)
        if negate and isinstance(last, Link) and last.other and words.starts("and", at - 1):
            # "Calls A but not B" repeats its verb.
            for other, end in self.objects(words.skip(start, "by")):
                yield (replace(last, other=other, negate=True, is_alternative=False),), end

    def _auxiliaries(self, at: int, is_finite: bool = True) -> tuple[int, bool, bool]:
        words = self._words
        negate = is_passive = False
        while (end := words.skip(at, *(("not", "be", "do") if is_finite else ("not",)))) > at:
            if any(size > end for _, size in VERBS.at(words, at)):
                break
            negate ^= words.starts("not", at)
            is_passive |= words.starts("be", at)
            at = end
        return at, negate, is_passive

    def _body(self, at: int, is_finite: bool, is_passive: bool) -> Iterator[tuple[Tails, int]]:
        words = self._words
        may_be_verb = is_finite or words.word(at).endswith("ing") or words.is_participle(at)
        yield from self._instrument(at, is_passive) if is_finite else ()
        for quality, end in qualities.any_quality(words, at, may_be_verb):
            yield (quality,), end
        for other, after in (
            it for start in words.ends(at, "cause") for it in nouns.cores(words, start)
        ):
            for verbs, end, _ in (
                it for to in words.ends(after, "to be") for it in self._verbs(to)
            ):
                yield _links(other, verbs, at), end
        if may_be_verb or words.word(at) in ("reachable", "upstream", "downstream", "behind"):
            yield from self._verb_phrase(at, is_passive)
        yield from self._possession(at)
        for preposition in ("of", "in", "among"):
            for start in words.ends(at, preposition):
                for other, end in self.objects(start):
                    yield (Link(other, preposition=preposition, at=at - 1),), end
        yield from self._inverted(at, is_passive)
        mark = words.skip(at, "marked")
        for other, end in self.objects(mark) if is_passive or mark > at else ():
            if words.text(mark).startswith("@"):
                yield (Link(other, Verb("decorates", "outbound"), at=at),), end
            elif other.noun and not other.names and mark == at:
                yield (Link(other, preposition="among", at=at),), end
            elif end == at + 1 and words.word(at) == NAME and words.text(at)[0].isupper():
                yield (extending(words.text(at), at),), end
        if self._is_loose and may_be_verb and words.is_plain(at):
            end = at + len(list(takewhile(lambda word: word not in ",.", words[at:])))
            yield (Quality("does", words.sentence.quote(at, end), at=at),), end

    def _instrument(self, at: int, is_state: bool) -> Iterator[tuple[Tails, int]]:
        """In "hash passwords with make_hash", the words only say what using the name does.

        A type can do many things, so it does not stand for a verb that has a meaning here.
        """
        words = self._words
        is_known = words.is_verb(at) or any(known.NAMINGS.at(words, at))
        is_passive = words.is_participle(at) and words.word(at) not in ("read", "set", "run")
        if (is_known and is_passive) or not words.is_plain(at):
            return
        for end in range(at, at + _LONGEST_GLOSS):
            for start in words.ends(end, "instrument") if end > at + is_known else ():
                is_type = _TYPE.fullmatch(words.text(start))
                is_name = words.word(start) == NAME or (words.is_last_word(start) and not is_known)
                if is_name and not (is_type and is_known):
                    verb = Verb(
                        "uses"
                        if is_type or is_passive or is_state or "@" in words.text(start)
                        else "calls"
                    )
                    yield from (
                        ((Link(it, verb, at=at),), last) for it, last in self.objects(start)
                    )
            noun = NOUNS.get([words.word(end)])
            is_gloss = words.is_plain(end) or words.starts("gloss", end) or words.starts("be", end)
            is_gloss |= words.word(end) == NAME and not is_code(words.text(end))
            if not is_gloss or (noun and noun.kind != ("file",) and words.is_plural(end)):
                return

    def _verb_phrase(self, at: int, is_passive: bool) -> Iterator[tuple[Tails, int]]:
        words = self._words
        for verbs, after, is_participle in self._verbs(at):
            agents = words.ends(after, "by") if is_participle else []
            passive = [verb._replace(direction=turned(verb.direction)) for verb in verbs]
            agents += [after] * (
                is_participle and words.skip(after, "outside", "elsewhere", "anywhere") > after
            )
            for start, meant in (*((each, passive) for each in agents), (after, verbs)):
                is_bare = is_participle and VERBS.get([words.word(after - 1)]) == verbs[-1]
                if meant is verbs and is_passive and is_bare:
                    continue
                for other, negate, end in self._quantified(start):
                    if other or not (meant is verbs and is_participle):
                        links = _links(other, meant, at)
                        yield (denied(links) if negate else links), end
            if is_participle:
                for negate, end in ((True, words.skip(after, "nothing")), (False, after)):
                    if end > after or not negate:
                        links = _links(None, passive, at)
                        yield (denied(links) if negate else links), words.skip(end, "anything")

    def _verbs(self, at: int) -> Iterator[tuple[list[Verb], int, bool]]:
        """One verb, or several that share an object, as in "create, update or delete"."""
        words = self._words
        for verb, after in VERBS.at(words, at):
            start = words.after_comma(after)
            if start > after and words.word(start - 1) != "and":
                for rest, end, is_participle in self._verbs(start):
                    yield [verb, *rest], end, is_participle
            yield [verb], after, words.is_participle(at)

    def _quantified(self, at: int) -> Iterator[tuple[Phrase | None, bool, int]]:
        """An object, which is None for anything, and whether a "no" stands before it."""
        words = self._words
        yield from ((None, True, end) for end in words.ends(at, "nothing"))
        negate = words.word(at) in ("no", "neither", "none")
        start = words.skip(at + negate + (negate and words.word(at + 1) == "of"), "rows of")
        for other, end in self.objects(start):
            yield None if other is _ANYTHING else other, negate, end

    def _possession(self, at: int) -> Iterator[tuple[Tails, int]]:
        words = self._words
        for start in words.ends(at, "with", "without"):
            word = "with" if words.starts("with", at) else "without"
            after_no = start + (words.word(start) in ("no", "neither"))
            lacks = (word == "without") != (after_no > start)
            found: list[tuple[Tails, int]] = [
                ((Quality("authenticated", True),), words.skip(end, "attached"))
                for end in words.ends(after_no, "login")
            ]
            if word == "without" and words.word(start).endswith("ing"):
                found += self._body(start, True, False)
            for other, after in nouns.cores(words, after_no):
                for verb, end in VERBS.at(words, words.skip(after, "that")):
                    if words.word(end) in ("them", "it"):
                        passive = verb._replace(direction=turned(verb.direction))
                        found.append(((Link(other, passive, at=after),), end + 1))
            for other, after in nouns.cores(words, after_no):
                for end in words.ends(after, "attached"):
                    found.append(((Link(other, preposition="with", at=at),), end))
            for other, end in self.objects(after_no):
                found.append(((Link(other, preposition="with", at=at),), end))
            yield from ((denied(tails) if lacks else tails, end) for tails, end in found)

    def _inverted(self, at: int, is_passive: bool) -> Iterator[tuple[Tails, int]]:
        """As in "(models) they use" and "(where is) X called", whose verb lacks this phrase."""
        words = self._words
        for other, denies, after in self._quantified(at):
            start, negate, is_stated = self._auxiliaries(after)
            found: list[tuple[Tails, int]] = []
            for verbs, end, is_participle in self._verbs(start):
                if is_participle and (is_passive or is_stated):
                    end = words.skip(end, "by")
                elif is_passive and words.is_plural(start):
                    continue
                else:
                    verbs = [verb._replace(direction=turned(verb.direction)) for verb in verbs]
                found.append((_links(other, verbs, start), end))
            if words.word(start) in ("have", "has"):
                found.append(((Link(other, preposition="of", at=start),), start + 1))
            yield from ((denied(tails) if negate != denies else tails, end) for tails, end in found)


def _outside(places: tuple[str, ...]) -> Phrase:
    return OPEN.having(Quality("exclude", places))


def _links(other: Phrase | None, verbs: list[Verb], at: int) -> Tails:
    return tuple(Link(other, verb, at=at, is_alternative=n > 0) for n, verb in enumerate(verbs))


def _as_alternative(last: Quality | Link, tails: Tails) -> Tails:
    """A "not" reaches over "or"."""
    if last.negate and not tails[0].negate:
        return denied(tails)
    return (replace(tails[0], is_alternative=True), *tails[1:])
