"""Parses a sentence into clauses. A parse takes every token, or there is none.

    clause := phrase | "how does" phrase ("work" | "reach" phrase)
    phrase := core {["and" | "or"] ["that"] ["is" | "does"] ["not"] tail}
    core   := pronoun | names | [owner] {quality | word} noun
    tail   := quality                   in src/, sends email, needs a login
            | verb phrase               calls X, used by X
            | phrase verb               they use, X is called by
            | preposition phrase        of X, without tests

Each rule yields its readings with their ends, the preferred one first. The clauses are here, and
the other rules in `tails`, `qualities` and `nouns`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from codehop_queries.plans.effects import DOINGS, EFFECT_NOUNS
from codehop_queries.plans.english import nouns, qualities
from codehop_queries.plans.english import vocabulary as known
from codehop_queries.plans.english.phrases import (
    OPEN,
    THEM,
    Clause,
    Phrase,
    Quality,
    Unreadable,
    denied,
    extending,
)
from codehop_queries.plans.english.tails import PhraseParser
from codehop_queries.plans.english.tokens import NAME, Sentence
from codehop_queries.plans.english.vocabulary import Noun
from codehop_queries.plans.english.words import MOST_WORDS, Words
from codehop_queries.plans.hops import TYPES

_CLASSES = Phrase(Noun(TYPES), is_plural=True)


def parse(sentence: Sentence, is_loose: bool = False) -> list[Clause]:
    """The clauses, in order. A loose parse takes an unknown verb and its object as `does`."""
    parser = _ClauseParser(Words(sentence), is_loose)
    clauses = parser.clauses()
    if clauses is None:
        raise parser.failure()
    return clauses


class _ClauseParser:
    def __init__(self, words: Words, is_loose: bool) -> None:
        self._words, self._phrases = words, PhraseParser(words, is_loose)
        self._furthest = 0

    def clauses(self) -> list[Clause] | None:
        pending: list[tuple[list[Clause], int]] = [([], 0)]
        tried = set()
        while pending:
            clauses, at = pending.pop()
            start, is_sequel = self._after_break(at)
            if start == len(self._words):
                return clauses or None
            if at not in tried and (start > at or not clauses):
                tried.add(at)
                found = self._clause(start, is_first=not clauses)
                pending += reversed(
                    [([*clauses, replace(each, is_sequel=is_sequel)], end) for each, end in found]
                )
        return None

    def failure(self) -> Unreadable:
        """Quotes from where the longest reading ended to the end of that clause."""
        words = self._words
        if not words.tokens:
            return Unreadable(words.sentence.text)
        advised = (at for at, word in enumerate(words) if known.ADVICE.get(word))
        start = next(advised, min(self._after_break(self._furthest)[0], len(words) - 1))
        size = len(list(takewhile(lambda word: word not in ",.", words[start:])))
        said = words.sentence.quote(start, start + max(size, 1))
        return Unreadable(said, known.ADVICE.get(words[start], ""))

    def _after_break(self, at: int) -> tuple[int, bool]:
        words = self._words
        is_sequel = False
        while True:
            is_sequel |= words.word(at) == "." or words.starts("then", at)
            end = at + 1 if words.word(at) in (",", ".") else words.skip(at, "then", "and")
            if end == at:
                return at, is_sequel
            at = end

    def _clause(self, at: int, is_first: bool) -> Iterator[tuple[Clause, int]]:
        words = self._words
        yield from self._chain(at)
        for place, after in (*qualities.places(words, at), *qualities.exceptions(words, at)):
            if words.word(after) == ",":
                for phrase, end in self._head(after + 1, is_first):
                    yield Clause(phrase.having(place)), end
        is_asked_of_all = words.word(at + 1) and words.tokens[at + 1].article in ("all", "every")
        if words.word(at) in ("is", "are", "do", "does") and is_asked_of_all:
            # "Are all views guarded?" asks for those that are not.
            for phrase, end in self._head(at + 1, is_first):
                tails = (*phrase.tails[:-1], *denied(phrase.tails[-1:]))
                yield Clause(replace(phrase, tails=tails)), end
            return
        starts = [at]
        for start in starts:
            starts += [end for end in words.ends(start, "opener", "do") if end not in starts]
        for start in starts:
            if words.ends(start, "who", "which") or not words.starts("opener", start):
                yield from ((Clause(phrase), end) for phrase, end in self._head(start, is_first))

    def _chain(self, at: int) -> Iterator[tuple[Clause, int]]:
        words = self._words
        for opening, start in known.CHAINS.at(words, at):
            for source, after in self._chain_end(start):
                for doing, end in qualities.doings(words, after) if opening != "what" else ():
                    yield Clause(source, is_chain=True, goal=Phrase(tails=(doing,))), end
                middles = [end for _, end in known.LEADS_TO.at(words, after)]
                for middle in [*middles, *[after] * words.word(after).endswith("ing")]:
                    for goal, end in self._goal(middle) if opening != "what" else ():
                        yield Clause(source, is_chain=True, goal=goal), end
                ends = [end for _, end in known.WORKS.at(words, after)]
                for end in [*ends, *[after] * (opening == "explain")]:
                    yield Clause(source, is_chain=True), end

    def _goal(self, at: int) -> Iterator[tuple[Phrase, int]]:
        words = self._words
        for effect, end in (*EFFECT_NOUNS.at(words, at), *DOINGS.at(words, at)):
            yield Phrase(tails=(Quality("does", effect.name),)), end
        yield from ((goal, end) for goal, end in self._chain_end(at) if goal.names or goal.words)

    def _chain_end(self, at: int) -> Iterator[tuple[Phrase, int]]:
        """A phrase, or else any few words: the graph must have something that they spell."""
        words = self._words
        yield from self._phrases.objects(at)
        for end in range(at + 1, min(at + MOST_WORDS, len(words)) + 1):
            if not (words.is_plain(end - 1) or words.word(end - 1) == NAME):
                return
            if words.word(end) == "in" and words.word(end + 1) == NAME:
                yield Phrase(names=(words.text(end + 1),)), end + 2
            yield Phrase(names=(" ".join(map(words.text, range(at, end))),)), end

    def _head(self, at: int, is_first: bool) -> Iterator[tuple[Phrase, int]]:
        words = self._words
        asked = [each for start in words.ends(at, "which") for each in nouns.cores(words, start)]
        cores = [(core, end) for core, end in asked if core.noun or core.points_back]
        for start in words.ends(at, "which") if not cores else ():
            # In "which feeds extend X", a noun that no table has says what they are about.
            if words.is_subject(start) and words.is_plural(start) and not words.is_verb(start):
                cores.append((replace(OPEN, words=(words.text(start),)), start + 1))
            elif words.word(start) == NAME and re.fullmatch(r"[A-Z]\w+s", words.text(start)):
                cores.append((_CLASSES.having(extending(words.text(start), start)), start + 1))
        # In "what views call X", the noun is what is asked for, and no subject of a verb.
        if not cores or words.is_verb(at + 1):
            cores += [(OPEN, end) for end in words.ends(at, "who")]
            cores += [(OPEN if is_first else THEM, at + 1)] * (words.word(at) == "which")
        cores += [(OPEN, end) for end in words.ends(at, "anything")]
        cores += [
            each for each in nouns.cores(words, at) if is_first or not each[0].names or each[0].noun
        ]
        if words.is_plural(at) and words.word(at + 1) in ("of", "to") and words.is_verb(at):
            # As in "calls to X" and "overrides of X".
            cores.append((OPEN, at))
        for core, after in cores:
            is_open = core.noun == Noun() and not core.tails
            is_plain = core.names and not core.noun and words[at] != NAME
            for phrase, end in self._phrases.with_tails(core, after, is_head=True):
                self._furthest = max(self._furthest, end)
                is_questioned = words.skip(at - 1, "be", "do") == at and phrase.tails
                if is_questioned if is_plain else phrase.tails or not is_open:
                    yield phrase, end
