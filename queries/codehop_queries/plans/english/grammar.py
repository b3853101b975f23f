"""Parses a sentence into clauses. A parse takes every token, or there is none.

    clause := phrase | "how does" phrase ("work" | "reach" phrase)
    phrase := core {["and" | "or"] ["that"] ["is" | "does"] ["not"] tail}
    core   := pronoun | names | [owner] {quality | word} noun
    tail   := quality                   in src/, sends email, needs a login
            | verb phrase               calls X, used by X
            | phrase verb               they use, X is called by
            | preposition phrase        of X, without tests

Each rule yields its readings with their ends, the preferred one first.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product, takewhile

from codehop_queries.errors import RequestError
from codehop_queries.plans.effects import DOINGS, EFFECT_NOUNS
from codehop_queries.plans.english import vocabulary as known
from codehop_queries.plans.english.phrases import HERE, Clause, Link, Phrase, Quality, Unreadable
from codehop_queries.plans.english.tokens import NAME, Sentence
from codehop_queries.plans.english.vocabulary import NOUNS, VERBS, Noun, Verb
from codehop_queries.plans.hops import FUNCTIONS, METHODS, TYPES, is_code, is_route, turned
from codehop_queries.plans.phrasebook import PARTICIPLES, singular

MAX_NESTING = 30

_MOST_WORDS = 4
_LONGEST_GLOSS = 8
_TYPE = re.compile(r"[A-Z][a-z]*|\w+(?:Repository|Service|Serializer|Form|Middleware)")
_WORD = re.compile(r"\w[\w-]*")
_THEM = Phrase(points_back=True, text="them")
_DECORATORS = Noun(role=("decorator",))
_WEB = (Noun(role=("endpoint",)), Noun(("route",)))
_OPEN = Phrase(Noun(), is_plural=True)
_CLASSES = Phrase(Noun(TYPES), is_plural=True)
_ANYTHING = Phrase(text="anything")
_Tails = tuple[Quality | Link, ...]


def parse(sentence: Sentence, is_loose: bool = False) -> list[Clause]:
    """The clauses, in order. A loose parse takes an unknown verb and its object as `does`."""
    parser = _Parser(sentence, is_loose)
    clauses = parser.clauses()
    if clauses is None:
        raise parser.failure()
    return clauses


class _Parser:
    def __init__(self, sentence: Sentence, is_loose: bool) -> None:
        self._sentence, self._is_loose = sentence, is_loose
        self._tokens = sentence.tokens
        self._words = [token.word for token in sentence.tokens]
        self._objects: dict[int, list[tuple[Phrase, int]]] = {}
        self._nesting = self._furthest = 0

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
        if not self._tokens:
            return Unreadable(self._sentence.text)
        advised = (at for at, word in enumerate(self._words) if known.ADVICE.get(word))
        start = next(advised, min(self._after_break(self._furthest)[0], len(self._words) - 1))
        size = len(list(takewhile(lambda word: word not in ",.", self._words[start:])))
        said = self._sentence.quote(start, start + max(size, 1))
        return Unreadable(said, known.ADVICE.get(self._words[start], ""))

    # Clauses

    def _after_break(self, at: int) -> tuple[int, bool]:
        is_sequel = False
        while True:
            is_sequel |= self._word(at) == "." or self._is("then", at)
            end = at + 1 if self._word(at) in (",", ".") else self._skip(at, "then", "and")
            if end == at:
                return at, is_sequel
            at = end

    def _clause(self, at: int, is_first: bool) -> Iterator[tuple[Clause, int]]:
        yield from self._chain(at)
        for place, after in (*self._place(at), *self._exception(at)):
            if self._word(after) == ",":
                for phrase, end in self._head(after + 1, is_first):
                    yield Clause(phrase.having(place)), end
        is_asked_of_all = self._word(at + 1) and self._tokens[at + 1].article in ("all", "every")
        if self._word(at) in ("is", "are", "do", "does") and is_asked_of_all:
            # "Are all views guarded?" asks for those that are not.
            for phrase, end in self._head(at + 1, is_first):
                denied = (*phrase.tails[:-1], *_denied(phrase.tails[-1:]))
                yield Clause(replace(phrase, tails=denied)), end
            return
        starts = [at]
        for start in starts:
            starts += [end for end in self._ends(start, "opener", "do") if end not in starts]
        for start in starts:
            if self._ends(start, "who", "which") or not self._is("opener", start):
                yield from ((Clause(phrase), end) for phrase, end in self._head(start, is_first))

    def _chain(self, at: int) -> Iterator[tuple[Clause, int]]:
        for opening, start in known.CHAINS.at(self._words, at):
            for source, after in self._chain_end(start):
                for doing, end in self._doing(after) if opening != "what" else ():
                    yield Clause(source, is_chain=True, goal=Phrase(tails=(doing,))), end
                middles = [end for _, end in known.LEADS_TO.at(self._words, after)]
                for middle in [*middles, *[after] * self._word(after).endswith("ing")]:
                    for goal, end in self._goal(middle) if opening != "what" else ():
                        yield Clause(source, is_chain=True, goal=goal), end
                ends = [end for _, end in known.WORKS.at(self._words, after)]
                for end in [*ends, *[after] * (opening == "explain")]:
                    yield Clause(source, is_chain=True), end

    def _goal(self, at: int) -> Iterator[tuple[Phrase, int]]:
        for effect, end in (*EFFECT_NOUNS.at(self._words, at), *DOINGS.at(self._words, at)):
            yield Phrase(tails=(Quality("does", effect.name),)), end
        yield from ((goal, end) for goal, end in self._chain_end(at) if goal.names or goal.words)

    def _chain_end(self, at: int) -> Iterator[tuple[Phrase, int]]:
        """A phrase, or else any few words: the graph must have something that they spell."""
        yield from self._object(at)
        for end in range(at + 1, min(at + _MOST_WORDS, len(self._words)) + 1):
            if not (self._is_plain(end - 1) or self._word(end - 1) == NAME):
                return
            if self._word(end) == "in" and self._word(end + 1) == NAME:
                yield Phrase(names=(self._text(end + 1),)), end + 2
            yield Phrase(names=(" ".join(map(self._text, range(at, end))),)), end

    def _head(self, at: int, is_first: bool) -> Iterator[tuple[Phrase, int]]:
        asked = [each for start in self._ends(at, "which") for each in self._core(start)]
        cores = [(core, end) for core, end in asked if core.noun or core.points_back]
        for start in self._ends(at, "which") if not cores else ():
            # In "which feeds extend X", a noun that no table has says what they are about.
            if self._is_subject(start) and self._is_plural(start) and not self._is_verb(start):
                cores.append((replace(_OPEN, words=(self._text(start),)), start + 1))
            elif self._word(start) == NAME and re.fullmatch(r"[A-Z]\w+s", self._text(start)):
                cores.append((_CLASSES.having(_extending(self._text(start), start)), start + 1))
        # In "what views call X", the noun is what is asked for, and no subject of a verb.
        if not cores or self._is_verb(at + 1):
            cores += [(_OPEN, end) for end in self._ends(at, "who")]
            cores += [(_OPEN if is_first else _THEM, at + 1)] * (self._word(at) == "which")
        cores += [(_OPEN, end) for end in self._ends(at, "anything")]
        cores += [each for each in self._core(at) if is_first or not each[0].names or each[0].noun]
        if self._is_plural(at) and self._word(at + 1) in ("of", "to") and self._is_verb(at):
            # As in "calls to X" and "overrides of X".
            cores.append((_OPEN, at))
        for core, after in cores:
            is_open = core.noun == Noun() and not core.tails
            is_plain = core.names and not core.noun and self._words[at] != NAME
            for phrase, end in self._with_tails(core, after, is_head=True):
                self._furthest = max(self._furthest, end)
                is_questioned = self._skip(at - 1, "be", "do") == at and phrase.tails
                if is_questioned if is_plain else phrase.tails or not is_open:
                    yield phrase, end

    # Phrases

    def _object(self, at: int) -> list[tuple[Phrase, int]]:
        """The preferred reading for each end, so that the work stays polynomial."""
        if at not in self._objects:
            self._nesting += 1
            if self._nesting > MAX_NESTING:
                raise RequestError(
                    f"The question nests more than {MAX_NESTING} phrases. Split it with 'then'."
                )
            found: dict[int, Phrase] = {}
            anything = self._ends(at, "anything")
            cores = [*self._core(at), *((_OPEN, end) for end in anything)]
            for start in self._ends(at, "outside"):
                cores += [(_outside(names), end) for names, end in self._located(start)]
            cores = [*((_outside((HERE,)), end) for end in self._ends(at, "elsewhere")), *cores]
            for core, after in cores:
                for phrase, end in self._with_tails(core, after, is_head=False):
                    found.setdefault(end, phrase)
            found |= dict.fromkeys(anything, _ANYTHING)
            self._objects[at] = [(phrase, end) for end, phrase in found.items()]
            self._nesting -= 1
        return self._objects[at]

    def _core(self, at: int) -> Iterator[tuple[Phrase, int]]:
        for phrase, end in self._unquoted_core(at):
            article = self._tokens[at].article
            yield replace(phrase, article=article, text=self._sentence.quote(at, end)), end

    def _unquoted_core(self, at: int) -> Iterator[tuple[Phrase, int]]:
        for after in self._ends(at, "them"):
            for phrase, end in self._nominal(after) if self._word(after - 1) != "they" else ():
                yield replace(phrase, points_back=True), end
            yield _THEM, after
        for phrase, end in self._nouns(at + 1) if self._word(at) == "that" else ():
            yield replace(phrase, points_back=True), end
        for after in self._ends(at, "their"):
            for phrase, end in self._nominal(after):
                yield phrase.having(Link(_THEM, preposition="of", at=after)), end
        for owner, after in (*self._nominal(at), *self._names(at)):
            if self._word(after) == "'s":
                for phrase, end in (*self._nominal(after + 1), *self._names(after + 1)):
                    yield phrase.having(Link(owner, preposition="of", at=after + 1)), end
            is_described = self._word(after - 1) == NAME and self._is("descriptor", after)
            if owner.names and (is_described or self._is("label", after)):
                yield from [(owner, after + 1)] * (self._word(after + 1) != NAME)
            yield owner, after
        if self._word(at) == NAME and self._tokens[at].article and self._is_subject(at + 1):
            # As in "a User password": a member of the name.
            for member, end in islice(self._names(at + 1), 1):
                owner = Phrase(names=(self._text(at),))
                yield member.having(Link(owner, preposition="of", at=at + 1)), end

    def _nominal(self, at: int) -> Iterator[tuple[Phrase, int]]:
        """A noun, with what stands before it and the names that follow it."""
        before = Phrase()
        is_named = self._word(at) in (NAME, "both", "neither") and self._text(at) not in METHODS
        for names, after in self._names(at) if is_named else ():
            for phrase, end in self._nouns(after):
                yield _named(phrase, names, after), end
            for phrase, end in self._nouns(after + 1) if self._is("holder", after) else ():
                yield phrase.having(Link(names, preposition="of", at=after)), end
        for _ in range(_MOST_WORDS + 1):
            for phrase, end in self._nouns(at):
                phrase = replace(phrase.having(*before.tails), words=before.words)
                takes_name = not phrase.is_plural and self._word(end - 1) != "request"
                if takes_name or self._is("named", end):
                    start = self._skip(end, "named")
                    is_name = not (self._is_verb(start) or self._ends(start, "rows", "label"))
                    for names, last in self._names(start):
                        if self._word(end) == NAME or is_name:
                            yield replace(phrase, names=names.names, is_plural=False), last
                yield phrase, end
            is_further = before.words and self._word(at) == NAME
            if found := next(self._adjective(at), None):
                before, at = before.having(found[0]), found[1]
            elif before.words and self._is("folder", at) and self._is_plural(at + 1):
                place = Quality("path", (" ".join(before.words),))
                before, at = replace(before.having(place), words=()), at + 1
            elif self._is_subject(at) or self._names_area(at) or is_further:
                before, at = replace(before, words=(*before.words, self._tokens[at].text)), at + 1
            elif before.words and self._word(at) in ("and", "or") and self._is_subject(at + 1):
                if self._is_verb(at + 1) or self._tokens[at + 1].article:
                    return
                before, at = replace(before, words=(*before.words, "or")), at + 1
            else:
                return

    def _nouns(self, at: int) -> Iterator[tuple[Phrase, int]]:
        """One noun, a compound such as "test files", or "functions and methods"."""
        for noun, after in NOUNS.at(self._words, at):
            phrase = Phrase(noun, self._is_plural(after - 1))
            for second, end in NOUNS.at(self._words, after):
                compound = _compound(phrase, Phrase(second, self._is_plural(end - 1)))
                if compound and not self._word(after - 1).endswith("s"):
                    yield compound, end
            for second, end in NOUNS.at(self._words, self._skip(after, "and", "or")):
                both = Noun((*noun.kind, *second.kind), (*noun.role, *second.role))
                is_alike = not ((both.kind and both.role) or noun.name or second.name)
                is_joined = self._word(after) == "or" or (self._word(after) == "and" and both.kind)
                if is_joined and is_alike and not (noun.relation or second.relation):
                    yield Phrase(both, is_plural=True), end
            yield phrase, after

    def _adjective(self, at: int) -> Iterator[tuple[Quality | Link, int]]:
        if self._word(at) and self._tokens[at].text in METHODS:
            methods, end = [self._tokens[at].text], at + 1
            while (start := self._after_comma(end)) > end and self._text(start) in METHODS:
                methods, end = [*methods, self._tokens[start].text], start + 1
            yield Quality("method", tuple(methods)), end
        for (name, value), end in known.ADJECTIVES.at(self._words, at):
            yield Quality(name, value), end
        for relation, end in known.UNDONE.at(self._words, at):
            yield Link(None, Verb(relation, "outbound"), negate=True, at=at), end

    def _names(self, at: int) -> Iterator[tuple[Phrase, int]]:
        """One name or a list, the longest first. A name may be plain words, as "an owner" is."""
        is_list = self._word(at) in ("both", "neither")
        at += is_list
        found, names, needs_all = [], [], False
        if self._word(at) and (self._tokens[at].article or self._word(at - 1) == "'s"):
            # The last word of "the password hash" is no verb.
            last = self._name_end(at) or at
            is_last = self._word(last + 1) in ("", ".", ",") and self._word(at) != NAME
            if is_last and last > at and self._is_bare(last):
                yield Phrase(names=(" ".join(map(self._text, range(at, last + 1))),)), last + 1
        while end := self._name_end(at):
            names.append(" ".join(token.text for token in self._tokens[at:end]))
            if len(names) == 1 or self._word(at - 1) != ",":
                found.append((Phrase(names=tuple(names), needs_all=needs_all), end))
            at = self._after_comma(end)
            needs_all = self._word(at - 1) == "and"
            is_verb = self._is_verb(at) or self._is("opener", at)
            if at == end or (is_verb and not (is_list and len(names) == 1)):
                break
        yield from reversed(found)

    def _name_end(self, at: int) -> int | None:
        if self._word(at) == NAME:
            return at + 1
        end = at
        while self._is_subject(end) and not (end > at and self._starts_tail(end)):
            end += 1
        is_free = self._is_plain(at) and not any(NOUNS.at(self._words, at))
        return end if at < end <= at + _MOST_WORDS else at + 1 if is_free else None

    # Tails

    def _with_tails(self, core: Phrase, at: int, is_head: bool) -> Iterator[tuple[Phrase, int]]:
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
    ) -> Iterator[tuple[_Tails, int, bool]]:
        """A name inside a clause takes no verb: in "callers of X that log", the callers log."""
        is_one = phrase.names or (phrase.words and not phrase.is_plural)
        if not is_head and (is_one or phrase.points_back):
            for tail, end in self._qualifier(at) if is_one else ():
                yield (tail,), end, False
            return
        start = self._skip(at + (self._word(at) == ","), "and", "or") if has_verb else at
        is_joined = start > at
        is_relative = self._is("that", start) and (not is_joined or self._word(start) == "that")
        opens_clause = self._is("opener", start) or self._is_noun(start)
        if is_joined and opens_clause and not (is_relative or self._ends(start, "be", "do")):
            return
        is_finite = is_head or is_relative or is_joined
        for tails, end in self._predicate(phrase, start + is_relative, is_finite):
            if is_joined and self._is("or", start - 1):
                if not phrase.tails:
                    continue
                tails = _as_alternative(phrase.tails[-1], tails)
            yield tails, end, is_relative

    def _qualifier(self, at: int) -> Iterator[tuple[Quality | Link, int]]:
        """What says which of several namesakes is meant, or only that it is stored."""
        for end in self._ends(self._skip(at, "rows"), "stored"):
            yield Quality("", None), end
        yield from ((Quality("", None), end) for end in self._ends(at, "rows", "parameter"))
        yield from self._place(at + (self._word(at) == ","))
        for owner, end in self._core(at + 1) if self._word(at) in ("of", "on", "in") else ():
            if owner.names or (owner.words and not owner.is_plural):
                yield Link(owner, preposition="of", at=at), end

    def _predicate(self, phrase: Phrase, at: int, is_finite: bool) -> Iterator[tuple[_Tails, int]]:
        start, negate, is_passive = self._auxiliaries(at, is_finite)
        for tails, end in self._body(start, is_finite, is_passive):
            yield (_denied(tails) if negate else tails), end
        if is_passive and phrase.noun in _WEB:
            # What a route is said to be, such as "rate limited", something that runs for it does.
            is_state = self._word(start) != NAME or self._text(start).islower()
            for state, end in self._names(start) if is_state else ():
                link = Link(state, Verb("guards", "outbound"), negate=negate, at=start)
                yield (link,), end
        last = phrase.tails[-1] if phrase.tails else None
        if isinstance(last, Quality) and last.field == "authenticated":
            last = Link(_ANYTHING, Verb("uses"), at=at)
        if negate and isinstance(last, Link) and last.other and self._is("and", at - 1):
            # "Calls A but not B" repeats its verb.
            for other, end in self._object(self._skip(start, "by")):
                yield (replace(last, other=other, negate=True, is_alternative=False),), end

    def _auxiliaries(self, at: int, is_finite: bool = True) -> tuple[int, bool, bool]:
        negate = is_passive = False
        while (end := self._skip(at, *(("not", "be", "do") if is_finite else ("not",)))) > at:
            if any(size > end for _, size in VERBS.at(self._words, at)):
                break
            negate ^= self._is("not", at)
            is_passive |= self._is("be", at)
            at = end
        return at, negate, is_passive

    def _body(self, at: int, is_finite: bool, is_passive: bool) -> Iterator[tuple[_Tails, int]]:
        may_be_verb = is_finite or self._word(at).endswith("ing") or self._is_participle(at)
        yield from self._instrument(at, is_passive) if is_finite else ()
        for quality, end in self._quality(at, may_be_verb):
            yield (quality,), end
        for other, after in (it for start in self._ends(at, "cause") for it in self._core(start)):
            for verbs, end, _ in (
                it for to in self._ends(after, "to be") for it in self._verbs(to)
            ):
                yield _links(other, verbs, at), end
        if may_be_verb or self._word(at) in ("reachable", "upstream", "downstream", "behind"):
            yield from self._verb_phrase(at, is_passive)
        yield from self._possession(at)
        for preposition in ("of", "in", "among"):
            for start in self._ends(at, preposition):
                for other, end in self._object(start):
                    yield (Link(other, preposition=preposition, at=at - 1),), end
        yield from self._inverted(at, is_passive)
        mark = self._skip(at, "marked")
        for other, end in self._object(mark) if is_passive or mark > at else ():
            if self._text(mark).startswith("@"):
                yield (Link(other, Verb("decorates", "outbound"), at=at),), end
            elif other.noun and not other.names and mark == at:
                yield (Link(other, preposition="among", at=at),), end
            elif end == at + 1 and self._word(at) == NAME and self._text(at)[0].isupper():
                yield (_extending(self._text(at), at),), end
        if self._is_loose and may_be_verb and self._is_plain(at):
            end = at + len(list(takewhile(lambda word: word not in ",.", self._words[at:])))
            yield (Quality("does", self._sentence.quote(at, end), at=at),), end

    def _instrument(self, at: int, is_state: bool) -> Iterator[tuple[_Tails, int]]:
        """In "hash passwords with make_hash", the words only say what using the name does.

        A type can do many things, so it does not stand for a verb that has a meaning here.
        """
        is_known = self._is_verb(at) or any(known.NAMINGS.at(self._words, at))
        is_passive = self._is_participle(at) and self._word(at) not in ("read", "set", "run")
        if (is_known and is_passive) or not self._is_plain(at):
            return
        for end in range(at, at + _LONGEST_GLOSS):
            for start in self._ends(end, "instrument") if end > at + is_known else ():
                is_type = _TYPE.fullmatch(self._text(start))
                is_name = self._word(start) == NAME or (self._is_last_word(start) and not is_known)
                if is_name and not (is_type and is_known):
                    verb = Verb(
                        "uses"
                        if is_type or is_passive or is_state or "@" in self._text(start)
                        else "calls"
                    )
                    yield from (
                        ((Link(it, verb, at=at),), last) for it, last in self._object(start)
                    )
            noun = NOUNS.get([self._word(end)])
            is_gloss = self._is_plain(end) or self._is("gloss", end) or self._is("be", end)
            is_gloss |= self._word(end) == NAME and not is_code(self._text(end))
            if not is_gloss or (noun and noun.kind != ("file",) and self._is_plural(end)):
                return

    def _quality(self, at: int, may_be_verb: bool) -> Iterator[tuple[Quality | Link, int]]:
        for (name, value), end in known.QUALITIES.at(self._words, at):
            yield Quality(name, value), end
        yield from self._adjective(at)
        for start in self._ends(at, "named") if self._word(at) == "named" else ():
            yield from ((Quality("name", names), end) for names, end in self._plain_names(start))
        for pattern, start in known.NAMINGS.at(self._words, at):
            if self._word(start):
                yield Quality("name", (pattern.format(self._text(start)),)), start + 1
        yield from self._doing(at) if may_be_verb else ()
        yield from self._place(at)
        for start in self._ends(at, "accepts"):
            for method, end in islice(self._adjective(start), self._text(start) in METHODS):
                yield method, end + (self._word(end) == "requests")
        for field in ("returns", "takes"):
            for start in self._ends(at, field):
                if self._word(start) == NAME and not self._text(start).startswith("@"):
                    yield Quality(field, (self._text(start),)), self._skip(start + 1, "parameter")
        yield from self._exception(at)
        for start in self._ends(at, "about"):
            is_topic = self._word(start) != NAME or self._word(at) == "about"
            if is_topic and (last := self._name_end(start)):
                yield Quality("subject", self._sentence.quote(start, last).strip("`")), last
        yield from ((Quality("", None), end) for end in self._ends(at, "defined"))

    def _exception(self, at: int) -> Iterator[tuple[Quality, int]]:
        for start in self._ends(at, "except"):
            for names, end in self._located(start):
                yield Quality("exclude", names), end + (self._word(end) == "itself")

    def _doing(self, at: int) -> Iterator[tuple[Quality, int]]:
        for effect, end in DOINGS.at(self._words, at):
            yield Quality("does", effect.name, at=at), end
        # As in "(where are) tokens signed" and "cause an email to be sent".
        for start, size in product((at, *self._ends(at, "cause")), (1, 2)):
            verb = self._skip(start + size, "be", "to be")
            done = DOINGS.get([self._word(verb), *self._words[start : start + size]])
            if done and self._is_participle(verb):
                yield Quality("does", done.name, at=at), verb + 1

    def _place(self, at: int) -> Iterator[tuple[Quality, int]]:
        for start in self._ends(at, "in"):
            for names, end in self._located(start):
                if is_route(names[0]):
                    yield Quality("subject", " or ".join(names)), end
                else:
                    yield Quality("path", names), end

    def _located(self, at: int) -> Iterator[tuple[tuple[str, ...], int]]:
        """As in "the tests folder", "package binding" and "the article controller"."""
        for names, end in self._plain_names(at):
            if self._is("folder", end) or self._is("callable", end):
                yield names, end + 1
            elif self._is("holder", end):
                is_plain = self._word(at) != NAME
                yield (
                    tuple(f"{name} {self._word(end)}" for name in names) if is_plain else names,
                    end + 1,
                )
        if self._is("folder", at + 1) and self._is_plain(at):
            yield (self._text(at),), at + 2
        yield from self._plain_names(at + 1) if self._is("folder", at) else ()
        yield from self._plain_names(at)

    def _plain_names(self, at: int) -> Iterator[tuple[tuple[str, ...], int]]:
        yield from ((phrase.names, end) for phrase, end in self._names(at))

    def _verb_phrase(self, at: int, is_passive: bool) -> Iterator[tuple[_Tails, int]]:
        for verbs, after, is_participle in self._verbs(at):
            agents = self._ends(after, "by") if is_participle else []
            passive = [verb._replace(direction=turned(verb.direction)) for verb in verbs]
            agents += [after] * (
                is_participle and self._skip(after, "outside", "elsewhere", "anywhere") > after
            )
            for start, meant in (*((each, passive) for each in agents), (after, verbs)):
                is_bare = is_participle and VERBS.get([self._word(after - 1)]) == verbs[-1]
                if meant is verbs and is_passive and is_bare:
                    continue
                for other, negate, end in self._quantified(start):
                    if other or not (meant is verbs and is_participle):
                        links = _links(other, meant, at)
                        yield (_denied(links) if negate else links), end
            if is_participle:
                for negate, end in ((True, self._skip(after, "nothing")), (False, after)):
                    if end > after or not negate:
                        links = _links(None, passive, at)
                        yield (_denied(links) if negate else links), self._skip(end, "anything")

    def _verbs(self, at: int) -> Iterator[tuple[list[Verb], int, bool]]:
        """One verb, or several that share an object, as in "create, update or delete"."""
        for verb, after in VERBS.at(self._words, at):
            start = self._after_comma(after)
            if start > after and self._word(start - 1) != "and":
                for rest, end, is_participle in self._verbs(start):
                    yield [verb, *rest], end, is_participle
            yield [verb], after, self._is_participle(at)

    def _quantified(self, at: int) -> Iterator[tuple[Phrase | None, bool, int]]:
        """An object, which is None for anything, and whether a "no" stands before it."""
        yield from ((None, True, end) for end in self._ends(at, "nothing"))
        negate = self._word(at) in ("no", "neither", "none")
        start = self._skip(at + negate + (negate and self._word(at + 1) == "of"), "rows of")
        for other, end in self._object(start):
            yield None if other is _ANYTHING else other, negate, end

    def _possession(self, at: int) -> Iterator[tuple[_Tails, int]]:
        for start in self._ends(at, "with", "without"):
            word = "with" if self._is("with", at) else "without"
            after_no = start + (self._word(start) in ("no", "neither"))
            lacks = (word == "without") != (after_no > start)
            found: list[tuple[_Tails, int]] = [
                ((Quality("authenticated", True),), self._skip(end, "attached"))
                for end in self._ends(after_no, "login")
            ]
            if word == "without" and self._word(start).endswith("ing"):
                found += self._body(start, True, False)
            for other, after in self._core(after_no):
                for verb, end in VERBS.at(self._words, self._skip(after, "that")):
                    if self._word(end) in ("them", "it"):
                        passive = verb._replace(direction=turned(verb.direction))
                        found.append(((Link(other, passive, at=after),), end + 1))
            for other, after in self._core(after_no):
                for end in self._ends(after, "attached"):
                    found.append(((Link(other, preposition="with", at=at),), end))
            for other, end in self._object(after_no):
                found.append(((Link(other, preposition="with", at=at),), end))
            yield from ((_denied(tails) if lacks else tails, end) for tails, end in found)

    def _inverted(self, at: int, is_passive: bool) -> Iterator[tuple[_Tails, int]]:
        """As in "(models) they use" and "(where is) X called", whose verb lacks this phrase."""
        for other, denies, after in self._quantified(at):
            start, negate, is_stated = self._auxiliaries(after)
            found: list[tuple[_Tails, int]] = []
            for verbs, end, is_participle in self._verbs(start):
                if is_participle and (is_passive or is_stated):
                    end = self._skip(end, "by")
                elif is_passive and self._is_plural(start):
                    continue
                else:
                    verbs = [verb._replace(direction=turned(verb.direction)) for verb in verbs]
                found.append((_links(other, verbs, start), end))
            if self._word(start) in ("have", "has"):
                found.append(((Link(other, preposition="of", at=start),), start + 1))
            yield from (
                (_denied(tails) if negate != denies else tails, end) for tails, end in found
            )

    # Words

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def _text(self, at: int) -> str:
        return self._tokens[at].text if self._word(at) else ""

    def _ends(self, at: int, *classes: str) -> list[int]:
        return [end for word in classes for _, end in known.SMALL_WORDS[word].at(self._words, at)]

    def _is(self, word_class: str, at: int) -> bool:
        return bool(self._ends(at, word_class))

    def _skip(self, at: int, *classes: str) -> int:
        return max(self._ends(at, *classes), default=at)

    def _after_comma(self, at: int) -> int:
        at += self._word(at) == ","
        return at + (self._word(at) in ("and", "or", "nor"))

    def _is_plural(self, at: int) -> bool:
        word = self._word(at)
        return singular(word) != word or word in ("middleware", "code", "everything", "children")

    def _is_participle(self, at: int) -> bool:
        word = self._word(at)
        return word in PARTICIPLES or (word.endswith("ed") and word not in ("need", "embed"))

    def _names_area(self, at: int) -> bool:
        """In "the settings views", the first word is no noun of its own."""
        is_web = self._is_plural(at + 1) and NOUNS.get([self._word(at + 1)]) in _WEB
        return is_web and self._is_plain(at) and bool(self._tokens[at].article)

    def _is_last_word(self, at: int) -> bool:
        """Whether it is a lone word at a clause's end, as a name in lower case may be."""
        is_lone = self._is_subject(at) and not (self._tokens[at].article or self._is_noun(at))
        return is_lone and self._word(at + 1) in ("", ".", ",")

    def _is_bare(self, at: int) -> bool:
        """Whether it is a verb with no ending, which may as well be part of a name."""
        is_inflected = self._is_plural(at) or self._is_participle(at)
        return self._is_verb(at) and not (is_inflected or self._is_noun(at))

    def _is_verb(self, at: int) -> bool:
        return any(VERBS.at(self._words, at)) or any(DOINGS.at(self._words, at))

    def _is_noun(self, at: int) -> bool:
        return any(NOUNS.at(self._words, at))

    def _starts_tail(self, at: int) -> bool:
        ends_name = bool(self._ends(at, "rows", "label")) or any(known.WORKS.at(self._words, at))
        return ends_name or self._is_verb(at) or self._is_noun(at)

    def _is_plain(self, at: int) -> bool:
        """Whether it is a word that the grammar does not need for itself."""
        word = self._word(at)
        return bool(_WORD.fullmatch(word)) and word not in known.ADVICE and word not in known.CLOSED

    def _is_subject(self, at: int) -> bool:
        """Whether the word can say what something is about."""
        word, noun = self._word(at), NOUNS.get([self._word(at)])
        is_inflected = (self._is_plural(at) or word.endswith(("ed", "ing"))) and VERBS.get([word])
        is_head = noun and (noun.role or noun.relation or singular(word) != word)
        is_head = is_head and not (word == "request" and self._is_plain(at + 1))
        return self._is_plain(at) and not is_inflected and not is_head


def _outside(places: tuple[str, ...]) -> Phrase:
    return _OPEN.having(Quality("exclude", places))


def _extending(plural: str, at: int) -> Link:
    return Link(Phrase(names=(singular(plural),)), Verb("inherits"), at=at)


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


def _links(other: Phrase | None, verbs: list[Verb], at: int) -> _Tails:
    return tuple(Link(other, verb, at=at, is_alternative=n > 0) for n, verb in enumerate(verbs))


def _denied(tails: _Tails) -> _Tails:
    """Not to do A or B is to do neither."""
    return tuple(replace(tail, negate=not tail.negate, is_alternative=False) for tail in tails)


def _as_alternative(last: Quality | Link, tails: _Tails) -> _Tails:
    """A "not" reaches over "or"."""
    if last.negate and not tails[0].negate:
        return _denied(tails)
    return (replace(tails[0], is_alternative=True), *tails[1:])
