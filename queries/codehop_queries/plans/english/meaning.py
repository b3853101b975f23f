"""Turns clauses into hops: inner phrases first, with each pronoun tied to an earlier hop."""

import re
from collections.abc import Iterator
from dataclasses import replace

from codehop_queries.model.options import MAX_DEPTH
from codehop_queries.plans.english.grammar import parse
from codehop_queries.plans.english.phrases import HERE, Clause, Link, Phrase, Quality, Unreadable
from codehop_queries.plans.english.tokens import Sentence, tokenize
from codehop_queries.plans.english.vocabulary import Noun, Verb
from codehop_queries.plans.hops import (
    ANYTHING,
    FUNCTIONS,
    HISTORY,
    RELATIONS,
    TYPES,
    Hop,
    is_code,
    is_route,
    turned,
    with_implied_relation,
)
from codehop_queries.plans.phrasebook import singular
from codehop_queries.plans.topics import stems

# The position that stands for the results of the steps before this text.
CONTEXT = -1

_PULL_REQUEST = re.compile(r"#\d+")
_THEM = Phrase(points_back=True, text="them")
# Who is meant where "tested" or "changed" names nobody.
_AGENTS = {"covers": Noun(role=("test",)), "touches": Noun(HISTORY)}
_AMONG = ("among", False)
_FIELD = Noun(("variable",))
_ANY_CLASS = (("*schema",), ("*dto",), ("*exception",))
_DEPENDENCY = Noun(relation="uses", direction="outbound")
_MIDDLEWARE = Noun(role=("middleware",))
_ASKED_OF_ANYTHING = (
    *("calls", "uses", "inherits", "overrides", "imports", "renders", "requests"),
    *("reads", "writes", "throws", "triggers", "injects"),
)
_FAILURE = re.compile(r"\w*(?:Exception|Error|Denied|NotFound|DoesNotExist)|Err[A-Z]\w*")
_HAS_DEPENDENCIES = re.compile(r"[A-Z]\w*(?:Service|ServiceImpl|Controller|Handler|Resolver)")
_ABOUT_MODELS = (("*form",), ("*serializer",), ("*schema",), ("*viewset",))
_HANDLERS = re.compile(r"(?i)(?<!route )(?<!http )\bhandlers?\b")
_OF_ROUTES = ("guards", "handles", "decorates", "contains")
_RECEIVING = {("listener",): "receives", ("error_handler",): "catches"}


def understand(text: str, context: Hop | None = None, is_loose: bool = False) -> list[Hop]:
    """The hops that the text asks for. `context` describes what earlier steps found, if any."""
    sentence = tokenize(text)
    clauses = parse(sentence, is_loose)
    reader = _Interpreter(sentence, clauses, context)
    for clause in clauses:
        reader.clause(clause)
    return reader.with_adverbs()


class _Interpreter:
    def __init__(self, sentence: Sentence, clauses: list[Clause], context: Hop | None) -> None:
        self._sentence, self._context = sentence, context
        self._hops: list[Hop] = []
        self._heads: list[int] = [CONTEXT] if context else []
        self._is_sequel = True
        self._place: tuple[str, ...] = ()
        self._depths = _depths(sentence, clauses)
        self._is_dated = any(adverb.field == "days" for adverb in sentence.adverbs)

    def clause(self, clause: Clause) -> None:
        self._is_sequel = clause.is_sequel or not self._hops
        phrase = clause.phrase
        if clause.is_chain:
            self._heads.append(self._add(self._chain(phrase, clause.goal)))
            return
        # "Endpoints and commits" are two lists, but "payment endpoints, tests" is a chain.
        last = self._at(self._heads[-1]) if self._heads else Hop()
        follows = self._is_sequel or last.walks or last.has_words
        is_bare = not (phrase.tails or phrase.points_back or phrase.words or phrase.names)
        if self._heads and is_bare and (follows or (phrase.noun and phrase.noun.relation)):
            phrase = phrase.having(Link(_THEM, preposition="of"))
        position = self._phrase(_asked_round(phrase))
        if position == CONTEXT:
            position = self._add(Hop(inputs=(CONTEXT,), context="filter"))
        self._heads.append(position)

    def with_adverbs(self) -> list[Hop]:
        """A period or a count speaks of commits, and what is said of tests holds throughout."""
        hops, last = self._hops, self._hops[-1]
        is_of_routes = last.method or last.authenticated is not None or last.relation in _OF_ROUTES
        if last.role == ("endpoint",) and last.target and not is_of_routes:
            is_handler = _HANDLERS.search(self._sentence.text)
            hops[-1] = replace(last, role=("handler",)) if is_handler else last
        for name, value, _, text in self._sentence.adverbs:
            if name == "include_tests":
                hops = [replace(hop, include_tests=True) for hop in hops]
            elif name == "exclude":
                hops = [
                    replace(h, exclude=(*h.exclude, *value)) if not h.wants_tests else h
                    for h in hops
                ]
            elif name != "depth":
                if not any(hop.is_history for hop in hops):
                    raise Unreadable(text)
                hops = [replace(hop, **{name: value}) if hop.is_history else hop for hop in hops]
        return hops

    def _add(self, hop: Hop) -> int:
        self._hops.append(hop)
        return len(self._hops) - 1

    def _at(self, position: int) -> Hop:
        return self._hops[position] if position != CONTEXT else self._context or Hop()

    def _chain(self, source: Phrase, goal: Phrase | None) -> Hop:
        if names := _as_names(source):
            hop = Hop(role=source.noun.role if source.noun else (), name=names)
        else:
            hop = Hop(inputs=(self._phrase(source),))
        if goal and (goal.names or goal.words):
            if not _as_names(goal):
                raise Unreadable(goal.text)
            hop = replace(hop, target=_as_names(goal))
        elif goal and isinstance(goal.tails[0], Quality):
            hop = replace(hop, does=goal.tails[0].value)
        return replace(hop, chain=True)

    def _phrase(self, phrase: Phrase) -> int:
        """Add the phrase's hops, and return the position of the one that gives its nodes."""
        only = phrase.tails[0] if phrase.noun == Noun() and len(phrase.tails) == 1 else None
        if isinstance(only, Link) and only.other and (only.preposition, only.negate) == _AMONG:
            return self._phrase(only.other)
        points_back = phrase.points_back or self._recalls(phrase)
        earlier = self._antecedent(phrase) if points_back else None
        hop, demands = _described(phrase), []
        for tail in map(self._with_place, _tails_of(phrase)):
            narrowed = _narrowed(hop, tail)
            if narrowed is None:
                demands.append(tail)
            else:
                hop = narrowed
        self._place = self._place or hop.path
        if earlier is not None and not (hop.kind or hop.role):
            before = self._at(earlier)
            hop = replace(hop, kind=before.kind, role=before.role) if demands else hop
        parts: list[int] = []
        for tail in demands:
            position = self._add(self._demand(hop, tail, phrase))
            if tail.is_alternative:
                if not parts:
                    raise Unreadable("or")
                position = self._add(_among(hop, (parts.pop(), position), "any"))
            parts.append(position)
        if earlier is not None:
            is_same = hop == Hop(hop.kind, hop.role) and _agrees(hop, self._at(earlier))
            if not parts:
                narrowed = replace(hop, inputs=(earlier,), context="filter")
                return earlier if is_same else self._add(narrowed)
            parts.append(earlier)
        if len(parts) > 1:
            return self._add(_among(hop, tuple(parts), "all"))
        if not parts and hop == Hop():
            raise Unreadable(phrase.text)
        return parts[0] if parts else self._add(hop)

    def _with_place(self, tail: Quality | Link) -> Quality | Link:
        if isinstance(tail, Link) or tail.value != (HERE,):
            return tail
        if not self._place:
            raise Unreadable("other", "Say which file or class the others are not.")
        return replace(tail, value=self._place)

    def _recalls(self, phrase: Phrase) -> bool:
        """Whether "the models" or "each model" means those of an earlier clause."""
        is_bare = phrase.noun and not (phrase.names or phrase.words or phrase.tails)
        if not (is_bare and self._heads and phrase.article in ("the", "each")):
            return False
        wanted, earlier = _described(phrase), self._at(self._antecedent(phrase))
        is_same = (wanted.kind, wanted.role) == (earlier.kind, earlier.role)
        return is_same or bool(wanted.role and _agrees(wanted, earlier))

    def _antecedent(self, phrase: Phrase) -> int:
        """The latest hop that the noun fits. A bare pronoun passes over ends such as tests."""
        if not self._heads:
            raise Unreadable(phrase.text, "Nothing stands before it.")
        candidates = [*reversed(self._heads), *reversed(range(len(self._hops)))]
        noun = phrase.noun
        if noun and noun.relation:
            meant = (noun.relation, noun.direction)
            fitting = [
                p for p in candidates if (self._at(p).relation, self._at(p).direction) == meant
            ]
        elif noun:
            fitting = [p for p in candidates if _agrees(_described(phrase), self._at(p))]
        else:
            fitting = [p for p in candidates if self._is_sequel or not _is_end(self._at(p))]
        return (fitting or candidates)[0]

    def _demand(self, hop: Hop, tail: Quality | Link, phrase: Phrase) -> Hop:
        """The hop that finds those of its nodes of which the tail is true."""
        hop = replace(hop, negate=tail.negate)
        if isinstance(tail, Quality) and tail.field == "takes" and _is_holder(hop):
            relation = "uses" if hop.is_web else "injects"
            return replace(hop, relation=relation, target=tail.value, depth=1)
        if isinstance(tail, Quality):
            if tail.field not in ("does", "subject", "returns", "takes"):
                said = tail.value if isinstance(tail.value, tuple) else (tail.field,)
                raise Unreadable(" or ".join(said), "Say it once, and without 'not' or 'or'.")
            depth = self._depths.get(tail.at) if tail.field == "does" else None
            hop = replace(hop, **{tail.field: tail.value}, depth=depth)
            return _of_methods(hop)
        verb, other = self._verb_and_other(tail)
        if other and other.noun == _MIDDLEWARE and other.words and other.article in ("the", "a"):
            other = replace(other, is_plural=False)
        if verb == Verb("renders") and other and other.noun == Noun(role=("endpoint",)):
            other = replace(other, noun=Noun(role=("template",)))
        is_held = tail.preposition == "with" or (verb and verb.relation == "contains")
        if is_held and other and (fields := _field_names(other)):
            return replace(hop, relation="contains", target=fields)
        if other is None:
            if not verb or verb.relation not in _ASKED_OF_ANYTHING:
                raise Unreadable(self._sentence.quote(tail.at, tail.at + 1))
            hop, described = replace(hop, target=(ANYTHING,)), Hop()
        elif names := _as_names(other):
            hop, described = replace(hop, target=names), _described(other)
        else:
            position = self._phrase(other)
            hop, described = replace(hop, inputs=(position,)), self._at(position)
        depth = self._depths.get(tail.at)
        if verb:
            hop = replace(hop, relation=verb.relation, direction=verb.direction)
            hop = replace(hop, depth=depth or verb.depth, indirect=verb.indirect)
            if phrase.noun == _DEPENDENCY and (described.is_web or any(map(is_route, hop.target))):
                return replace(hop, relation="guards", direction="inbound")
            if re.search(r"\bmodules?$", phrase.text) and _is_wiring(hop):
                return replace(hop, kind=TYPES, name=("*Module",), relation="uses", depth=1)
            return _between_names(hop, described) or _sensible(hop, verb, described)
        return _implied(hop, tail, described, phrase, depth)

    def _verb_and_other(self, link: Link) -> tuple[Verb | None, Phrase | None]:
        verb, other = link.verb, link.other
        noun = other.noun if other else None
        is_bare = other and not (other.tails or other.names)
        if link.preposition == "with" and noun and noun.relation and is_bare:
            return Verb(noun.relation, turned(noun.direction)), None
        if verb and other is None and verb.direction == "outbound":
            relation = "touches" if verb.of_history and self._is_dated else verb.relation
            if relation in _AGENTS:
                return verb, Phrase(_AGENTS[relation], is_plural=True)
        return verb, other


def _depths(sentence: Sentence, clauses: list[Clause]) -> dict[int, int]:
    """By a verb's position, its depth. An adverb is the next word's, or else the last verb's."""
    verbs = sorted({at for clause in clauses for at in _verb_positions(clause.phrase)})
    depths = {}
    for name, value, at, text in sentence.adverbs:
        if name == "depth" and not any(clause.is_chain for clause in clauses):
            if not verbs:
                raise Unreadable(text)
            before = [each for each in verbs if each <= at]
            is_next = at + 1 in verbs and sentence.tokens[at].word in ("be", "not", "never")
            depths[at + 1 if is_next else before[-1] if before else verbs[0]] = value
    return depths


def _verb_positions(phrase: Phrase) -> Iterator[int]:
    for tail in _tails_of(phrase):
        if isinstance(tail, Link):
            yield from [tail.at] * bool(tail.verb or tail.preposition == "with")
            yield from _verb_positions(tail.other) if tail.other else ()
        elif tail.field == "does":
            yield tail.at


def _asked_round(phrase: Phrase) -> Phrase:
    """ "Is X used?" asks for what uses it."""
    link = phrase.tails[-1] if phrase.tails else None
    is_one = phrase.names and not phrase.is_plural
    if not (is_one and isinstance(link, Link) and link.verb) or link.negate:
        return phrase
    asked = link.other or Phrase(Noun())
    if asked.names or asked.points_back:
        return phrase
    verb = link.verb._replace(direction=turned(link.verb.direction))
    return asked.having(replace(link, other=replace(phrase, tails=phrase.tails[:-1]), verb=verb))


def _described(phrase: Phrase) -> Hop:
    """What the phrase's core says of its own nodes."""
    noun = phrase.noun or Noun()
    kind, names, subject = noun.kind, phrase.names, " ".join(phrase.words)
    is_definite = phrase.article == "the" or (phrase.article == "a" and noun.role == ("endpoint",))
    if subject and not phrase.is_plural and not names and is_definite:
        suffix = "controller" if noun.role == ("controller",) else noun.name.partition("*")[2]
        names, subject = (f"{subject} {suffix}".strip(),), ""
    if noun.name and not names:
        names = (noun.name,)
    if names and all(map(_PULL_REQUEST.fullmatch, names)):
        kind = ("pullrequest",)
    if noun.role == ("test",) and not kind:
        kind = FUNCTIONS
    return Hop(kind, noun.role, names, subject)


def _tails_of(phrase: Phrase) -> list[Quality | Link]:
    """The tails, where "callers of X" has its noun's relation, and "calls A and B" is two."""
    tails: list[Quality | Link] = []
    noun = phrase.noun if not phrase.points_back else None
    relation = Verb(noun.relation, noun.direction) if noun and noun.relation else None
    for tail in phrase.tails:
        if isinstance(tail, Quality):
            tails += [tail] * bool(tail.field)
        elif relation and tail.preposition == "of":
            tails.append(replace(tail, verb=relation))
            relation = None
        elif tail.other and tail.other.needs_all and tail.preposition != "of":
            each = (replace(tail.other, names=(name,)) for name in tail.other.names)
            tails += [replace(tail, other=other) for other in each]
        else:
            tails.append(tail)
    if relation and not (noun == _DEPENDENCY and tails):
        tails.append(Link(_THEM, relation))
    return tails


def _narrowed(hop: Hop, tail: Quality | Link) -> Hop | None:
    """The hop with a tail that needs no hop of its own, as "in src/" does not."""
    if tail.is_alternative:
        return None
    if isinstance(tail, Link):
        other = tail.other
        if tail.verb or tail.negate or not other or other.tails or other.points_back:
            return None
        is_plain = other.names and not other.noun and not any(map(_is_spelled, other.names))
        is_held = hop.is_web or (hop.is_only(*FUNCTIONS, "variable") and not hop.role)
        is_prefix = tail.preposition == "in" and other.names and all(map(is_route, other.names))
        if hop.is_web and is_prefix and not hop.subject:
            return replace(hop, subject=" or ".join(other.names))
        is_holder = other.names and not other.words and not any(map(is_route, other.names))
        is_holder = is_holder and not _described(other).is_history
        if tail.preposition in ("of", "in") and is_held and is_holder and not hop.path:
            return (
                replace(hop, path=other.names)
                if not (is_plain and hop.is_web)
                else replace(hop, subject=" or ".join(other.names))
            )
        is_topic = tail.preposition == "with" or (hop.role == ("endpoint",) and not hop.name)
        if is_plain and is_topic and not hop.subject:
            return replace(hop, subject=" or ".join(other.names))
        return None
    field, value = tail.field, tail.value
    if (field, value) == ("modifier", "public") and hop.is_web:
        field, value = "authenticated", False
    if field == "authenticated":
        is_open = not (hop.kind or hop.role or hop.name)
        role = ("endpoint",) if is_open or hop.role == ("controller",) else hop.role
        return replace(hop, role=role, authenticated=value != tail.negate)
    if field == "exclude" or (field == "path" and tail.negate):
        return (
            replace(hop, exclude=(*hop.exclude, *value))
            if field == "path" or not tail.negate
            else None
        )
    if field == "subject" and hop.subject and not tail.negate and is_route(value):
        return replace(hop, path=(*hop.path, value)) if not hop.path else None
    is_taken = getattr(hop, field) or (field == "takes" and _is_holder(hop))
    return None if tail.negate or field == "does" or is_taken else replace(hop, **{field: value})


def _as_names(phrase: Phrase) -> tuple[str, ...]:
    """The phrase as a step's `target`, if it only names something."""
    described = _described(phrase)
    names = described.name
    if phrase.noun and not names and described.subject and not phrase.is_plural:
        names = (described.subject,)
    is_named = names and not (phrase.points_back or (phrase.names and phrase.words))
    if not is_named or (phrase.noun and phrase.noun.name and not phrase.names):
        return ()
    if described.is_web and not any(map(is_route, names)) and phrase.noun:
        return ()
    if phrase.noun and phrase.noun.name.startswith("*") and phrase.names:
        # "The Order serializer" is `OrderSerializer`, if there is one.
        suffix = phrase.noun.name[1:]
        names = tuple(n if n.lower().endswith(suffix) else f"{n} {suffix}" for n in names)
    if described.role in (("task",), ("listener",), ("command",)):
        return ()
    if described.is_history or (
        described.kind == ("variable",) and not (phrase.tails or any(map(is_code, names)))
    ):
        return ()
    if described.role == ("decorator",):
        names = tuple(f"@{name.lstrip('@')}" for name in names)
    for tail in phrase.tails:
        if isinstance(tail, Link):
            owners = _as_names(tail.other) if tail.other and tail.preposition == "of" else ()
            if len(owners) != 1:
                return ()
            names = tuple(f"{name} of {owners[0]}" for name in names)
        elif tail.field == "path" and len(tail.value) == 1:
            names = tuple(f"{name} in {tail.value[0]}" for name in names)
        elif tail.field:
            return ()
    return names


def _implied(hop: Hop, link: Link, other: Hop, phrase: Phrase, depth: int | None) -> Hop:
    """The relation that a preposition stands for between these nouns."""
    if link.preposition == "among":
        return replace(hop, context="filter")
    if link.preposition == "of" and hop.target and hop.role in _RECEIVING:
        return replace(hop, relation=_RECEIVING[hop.role])
    if link.preposition == "of" and hop.name in _ABOUT_MODELS and other.role == ("model",):
        return replace(hop, relation="uses", depth=1)
    if link.preposition == "with" and hop.target:
        if other.is_only(*FUNCTIONS, "variable") and not hop.is_web and not hop.is_only(*FUNCTIONS):
            return replace(hop, relation="contains", direction="inbound")
        return replace(hop, relation="uses", depth=depth)
    if hop.target and any(map(is_route, hop.target)):
        other = Hop(("route",))
    hop = with_implied_relation(hop, other)
    if hop.relation:
        return replace(hop, depth=depth)
    if link.preposition == "with" or not (hop.kind or hop.role):
        raise Unreadable(f"{phrase.text} {link.preposition} {link.other and link.other.text}")
    if hop.target:
        return replace(hop, relation="contains", direction="outbound")
    return replace(hop, context="filter")


def _sensible(hop: Hop, verb: Verb, other: Hop) -> Hop:
    """What the verb means between these nouns: an endpoint "touches" a model by using it."""
    is_inbound = hop.direction == "inbound"
    agent, patient = (hop, other) if is_inbound else (other, hop)
    if verb.of_history and agent.is_history:
        return replace(hop, relation="touches")
    relation = verb.relation
    is_requested = patient.is_only("route") or (is_inbound and any(map(is_route, hop.target)))
    is_requested |= patient.is_web and agent.role == ("test",)
    if relation in ("calls", "uses") and is_requested:
        return replace(hop, relation="requests")
    if relation in ("uses", "reaches", "calls") and patient.role == ("template",):
        return replace(hop, relation="renders")
    if relation in ("uses", "inherits", "renders") and agent.role == ("template",):
        is_of_templates = relation != "uses" or any(".htm" in name for name in hop.target)
        return replace(
            hop, relation="renders" if is_of_templates else relation, depth=hop.depth or 1
        )
    is_decorated = patient.role == ("decorator",) and not (hop.target and is_inbound)
    if relation == "uses" and is_decorated and agent.role != ("test",):
        return replace(hop, relation="decorates", direction=turned(hop.direction))
    if relation in ("uses", "reaches") and patient.role == ("middleware",) and not is_inbound:
        return replace(hop, relation="guards", direction="inbound")
    if relation == "guards" and not is_inbound and any(map(is_route, hop.target)):
        return replace(hop, relation="handles", role=hop.role or ("endpoint",) * (not hop.kind))
    if relation == "contains" and hop.is_web and hop.target and not (is_inbound or hop.negate):
        return replace(hop, relation=None, direction="inbound", target=(), path=hop.target)
    if relation == "overrides" and hop.subject and not (hop.kind or hop.role):
        return replace(hop, kind=TYPES, subject="", name=(f"*{singular(hop.subject.lower())}",))
    is_marked = relation == "contains" and any(text.startswith("@") for text in hop.target)
    if is_marked or (relation in ("guards", "contains") and agent.is_web):
        return replace(hop, relation="uses")
    if relation == "guards" and not is_inbound and not (hop.is_web or hop.target):
        return replace(hop, relation="uses", direction="inbound")
    if relation == "inherits" and is_inbound and hop.target and not hop.negate:
        # The base says what its subclasses are, whatever they are called.
        base = stems(" ".join(hop.target))
        is_said = set(stems(" ".join((*hop.name, hop.subject)))) <= set(base)
        if hop.role == ("model",) or hop.name in _ANY_CLASS or is_said:
            kind = TYPES if hop.role or hop.subject else hop.kind
            is_plain = hop.role in ((), ("model",))
            return replace(hop, kind=kind, role=(), name=(), subject="") if is_plain else hop
    if relation == "decorates" and is_inbound and hop.role == ("middleware",):
        return replace(hop, relation="guards")
    if relation == "guards" and agent.role == ("decorator",):
        return replace(hop, relation="decorates")
    if relation in ("calls", "reaches", "uses") and is_inbound and hop.role == ("entry_point",):
        # Control enters a web application by its endpoints too.
        relation = "uses" if relation == "uses" else "reaches"
        return replace(hop, role=("entry_point", "endpoint"), relation=relation)
    if relation == "uses" and hop.is_only("package"):
        return replace(hop, relation="imports")
    if relation in ("uses", "reaches") and agent.role == ("test",) and verb.depth:
        return replace(hop, relation="covers")
    if relation == "covers" and not is_inbound and hop.is_web and hop.target:
        return hop if "test" in " ".join(hop.target).lower() else replace(hop, relation="guards")
    if relation == "covers" and is_inbound and not hop.role:
        return replace(hop, role=("test",), kind=hop.kind or FUNCTIONS)
    if relation == "handles" and not is_inbound and not (hop.kind or hop.role):
        return replace(hop, role=("endpoint",))
    if relation == "calls" and is_inbound and not hop.depth and hop.is_web:
        # What an endpoint does includes what it reaches.
        hop = replace(hop, relation="reaches")
    elif relation == "calls" and hop.depth == MAX_DEPTH and (hop.is_web or other.is_web):
        hop = replace(hop, relation="reaches", depth=None)
    is_web = other.is_web or any(map(is_route, hop.target))
    is_done = RELATIONS[relation].operation and RELATIONS[relation].far_depth > 1
    if is_done and not is_inbound and is_web and not hop.depth:
        hop = replace(hop, depth=MAX_DEPTH)
    return _of_methods(hop) if relation not in ("uses", "inherits", "contains") else hop


def _between_names(hop: Hop, other: Hop) -> Hop | None:
    """What a general verb means for things that are named as exceptions, events or services are."""
    relation, is_inbound = hop.relation, hop.direction == "inbound"
    is_named = hop.target and all(_is_spelled(it) and "/" not in it for it in hop.target)
    is_open = not (hop.kind or hop.role)
    if relation == "injects" and is_open:
        return replace(hop, kind=TYPES)
    if relation == "reaches" and is_open and is_inbound and other.role == ("task",):
        return replace(hop, relation="triggers")
    if relation == "inherits" and hop.is_web and any(".htm" in text for text in hop.target):
        return replace(hop, role=("template",), relation="renders", depth=1)
    if (
        relation == "renders"
        and hop.role == ("template",)
        and any(" of " in it for it in hop.target)
    ):
        return replace(hop, relation="uses", depth=1)
    if relation == "handles" and hop.role == ("model",):
        return replace(hop, relation="relates")
    if relation == "handles" and not is_inbound and is_named and not other.is_web:
        is_failure = all(_FAILURE.fullmatch(text.rpartition(".")[2]) for text in hop.target)
        hop = replace(hop, role=() if hop.is_web and not is_failure else hop.role)
        return replace(hop, relation="catches" if is_failure else "receives", direction="inbound")
    if relation == "receives" and hop.role == ("endpoint",):
        return replace(hop, role=())
    if relation != "uses" or is_inbound:
        return None
    if is_open and hop.target and all(map(_HAS_DEPENDENCIES.fullmatch, hop.target)):
        return replace(hop, kind=TYPES, relation="injects")
    is_web = other.is_web or any(map(is_route, hop.target))
    if is_web and hop.name in (("*repository",), ("*dao",)):
        return replace(hop, depth=hop.depth or MAX_DEPTH)
    return None


def _is_wiring(hop: Hop) -> bool:
    """Whether the modules are classes that list others, as those of NestJS and Angular do."""
    is_listed = hop.relation == "uses" and hop.depth == 1
    is_module = all(re.fullmatch(r"[A-Z]\w+Module", text) for text in hop.target)
    return bool(hop.target) and (is_listed or is_module)


def _of_methods(hop: Hop) -> Hop:
    """What a controller does, one of its endpoints does. What it never does, none of them does."""
    is_done = hop.does or (hop.operation and hop.relation != "injects")
    if hop.role == ("controller",) and is_done and not hop.negate:
        return replace(hop, role=("endpoint",))
    return hop


def _among(hop: Hop, inputs: tuple[int, ...], merge: str) -> Hop:
    role = () if hop.role == ("controller",) else hop.role
    return Hop(hop.kind, role, inputs=inputs, context="filter", merge=merge)


def _field_names(phrase: Phrase) -> tuple[str, ...]:
    """The name in a phrase such as "an owner field"."""
    if phrase.noun != _FIELD or phrase.is_plural or phrase.tails:
        return ()
    return phrase.names or (" ".join(phrase.words),) * bool(phrase.words)


def _is_holder(hop: Hop) -> bool:
    """Whether it takes things otherwise than by a signature of its own."""
    return hop.is_only(*TYPES, "route") or hop.role == ("controller",)


def _is_spelled(name: str) -> bool:
    return is_code(name) or not name.islower()


def _agrees(wanted: Hop, earlier: Hop) -> bool:
    if wanted.role:
        return set(wanted.role) <= set(earlier.role)
    if not wanted.kind or not earlier.kind:
        return not (earlier.role == ("model",) and not wanted.is_only(*TYPES) and wanted.kind)
    return not set(wanted.kind).isdisjoint(earlier.kind)


def _is_end(hop: Hop) -> bool:
    return hop.is_history or hop.role == ("test",)
