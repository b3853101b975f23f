"""The words that the grammar knows. Any other word is part of a subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from codehop_queries.model.options import MAX_DEPTH
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, RECENT_DAYS, TYPES


class Part(Enum):
    """A part of speech."""

    NOUN = auto()
    VERB = auto()
    PRONOUN = auto()
    POSSESSIVE = auto()
    RELATIVE = auto()
    AUXILIARY = auto()
    ARTICLE = auto()
    OF = auto()
    IN = auto()
    ABOUT = auto()
    WITH = auto()
    AMONG = auto()
    NAMED = auto()
    NOT = auto()
    AND = auto()
    OR = auto()
    THEN = auto()
    MODIFIER = auto()
    NAME = auto()
    WORD = auto()
    FILLER = auto()
    END = auto()


@dataclass(frozen=True)
class Token:
    """`direction` is inbound for an active verb, and for a noun such as "callers"."""

    part: Part
    text: str = ""
    kind: tuple[str, ...] = ()
    role: tuple[str, ...] = ()
    relation: str | None = None
    direction: str = "inbound"
    is_plural: bool = False
    settings: tuple[tuple[str, int | tuple[str, ...]], ...] = ()


def phrases(listed: str) -> list[str]:
    """The entries of a list with commas between them."""
    return [" ".join(each.split()) for each in listed.split(",")]


PATH = re.compile(r"/|\.(py|[cm]?[jt]sx?|go|rs|java|cs)$")
"""Marks a name in a question as that of a file or a folder."""

# Nouns are in the singular.
_KINDS = {
    FUNCTIONS: "function, func, routine, procedure, helper, callable, handler, hook",
    ("method",): "method",
    TYPES: "class, type, struct",
    ("interface",): "interface, protocol, trait",
    ("variable",): "variable, constant, field, attribute",
    (*FUNCTIONS, "variable"): "member",
    ("file",): "file, module, source file, script, file path",
    ("package",): "package, library, outside package, external package, third-party package",
    ("route",): "route, http route, api route, url route, url pattern",
    ("commit",): "commit, changeset",
    ("pullrequest",): "pr, pull request, pull-request, merge request, mr",
    HISTORY: "history",
    (): "place, code, symbol, location, thing, everything, anything, everywhere, anywhere, spot,"
    "site, definition, entity, result",
}
_ROLES = {
    "test": "test, test case, testcase, unit test, spec, integration test, test coverage",
    "endpoint": "endpoint, end point, api endpoint, http endpoint, rest endpoint, api, view,"
    "controller, route handler, request handler, http handler, api handler, endpoint handler",
    "model": "model, data model, orm model, database model, db model, domain model, orm class",
    "middleware": "middleware, interceptor, request hook",
    "error_handler": "error handler, exception handler, error-handler, errorhandler,"
    "error_handler, error handling function, error-handling function, exception filter",
    "decorator": "decorator, annotation",
    "entry_point": "entry point, entrypoint, entry-point, entry_point, cli command",
}
_RELATED = {
    ("calls", "inbound"): "caller, call site, callsite, call-site, invocation, calling function",
    ("calls", "outbound"): "callee",
    ("uses", "inbound"): "usage, dependent, dependant, consumer",
    ("uses", "outbound"): "dependency",
    ("inherits", "inbound"): "subclass, subtype, implementation, implementer, implementor,"
    "descendant, children, child class, derived class",
    ("inherits", "outbound"): "superclass, supertype, parent, base class, parent class, ancestor",
    ("imports", "inbound"): "importer",
}
# Each verb as it stands after "they". Its other forms are derived.
_VERBS = {
    "calls": "call, invoke, trigger, call into, call out to, delegate to, instantiate, construct",
    "uses": "use, reference, refer to, depend on, depend upon, rely on, need, reach, make use of,"
    "utilize, consume, access, hit",
    "covers": "cover, test, exercise",
    "inherits": "implement, extend, inherit from, inherit, derive from, subclass, descend from,"
    "conform to, specialize, embed, satisfy",
    "overrides": "override",
    "decorates": "decorate, annotate, wrap, apply to",
    "imports": "import, pull in, bring in",
    "contains": "contain, define, declare, hold",
    "handles": "route to, lead to, map to, point to",
    "touches": "touch, change, modify, edit, alter, affect",
    "writes": "assign to",
}
_IRREGULAR = {
    "override": "overridden",
    "hold": "held",
    "make": "made",
    "lead": "led",
    "hit": "hit",
    "bring": "brought",
}
_DOUBLING = ("refer", "wrap", "map", "hit", "embed")
# Phrases that the rules for forms would miss or turn round.
_SET_PHRASES = {
    ("calls", "inbound"): "calls to, call to, make calls to, makes calls to, making calls to",
    ("calls", "outbound"): "called from, invoked from, called in",
    ("uses", "inbound"): "uses of, references to, users of",
    ("uses", "outbound"): "used in, used from, referenced in, referenced from, reachable from",
    ("inherits", "inbound"): "based on",
    ("overrides", "inbound"): "overrides of",
    ("decorates", "inbound"): "attached to, applied on, used on",
    ("decorates", "outbound"): "decorated with, annotated with, wrapped in, wrapped with,"
    "marked with, protected by, guarded by",
    ("imports", "inbound"): "imports of",
    ("imports", "outbound"): "imported in, imported from",
    ("contains", "outbound"): "contained in, defined in, declared in, belonging to, belong to,"
    "live in, located in",
    ("handles", "inbound"): "handled by, served by",
    ("handles", "outbound"): "routed from",
    ("touches", "inbound"): "changes to, changes in, changes of",
    ("touches", "outbound"): "changed in, modified in, touched in",
}
# These go any number of hops. What matters "if I change" something is all that uses it.
_FAR_REACHING = {
    "if i change": ("uses", "inbound"),
    "upstream of": ("calls", "inbound"),
    "downstream of": ("calls", "outbound"),
}
_SMALL_WORDS = {
    Part.PRONOUN: "they, them, those, these, it, this, each of them, any of them, all of them,"
    "each of those, each of these, any of those, any of these, all of those, all of these,"
    "one of them, one of those, each one, the above, said, such, the same, the results",
    Part.POSSESSIVE: "their, its, 's",
    Part.RELATIVE: "that, which, who, what, where, whatever, whichever, whoever, whose, how",
    Part.AUXILIARY: "is, are, was, were, be, been, being, do, does, did, can, could, would, will,"
    "may, might, gets",
    Part.ARTICLE: "the, a, an, all, any, every, each, some, all of, our, my, both, either",
    Part.OF: "of, for, on, behind, to, by, around, against",
    Part.IN: "in, inside, under, within, from",
    Part.ABOUT: "about, related to, relating to, relate to, concerning, regarding, involving,"
    "involve, involved in, mentioning, mention, responsible for, to do with, have to do with,"
    "dealing with, deal with, deals with, matching, concerned with, associated with",
    Part.WITH: "with, have, has, having, had, carry, carrying",
    Part.AMONG: "among, amongst, out of, which of, only",
    Part.NAMED: "named",
    Part.NOT: "not, no, never, without, don't, doesn't, aren't, isn't, didn't, lack, lacking,"
    "missing",
    Part.AND: "and, plus, as well as, along with, together with, but",
    Part.OR: "or",
    Part.THEN: "then, after that, afterwards, finally, lastly, followed by, from there",
    Part.FILLER: "please, also, just, me, us, i, we, you, there, ever, actually, currently, ones,"
    "in turn, in the codebase, in the code, in the project, in the repo, in the repository,"
    "of the project, of this project, of the codebase, of the repo,"
    "in this codebase, in this project, in this repo, in this repository, somewhere, exist,"
    "concrete, other, more, merged, too, at all, how many, corresponding, respective, relevant,"
    "i'm, i am, have to run, need to run, should run, should i run, do i run, to run, to rerun,"
    "still, already, even, now, the list of, a list of, list of, the set of, the names of,"
    "breaks, break, is affected, are affected",
}
_MODIFIERS = {
    ("depth", 1): "directly, direct, immediate, immediately",
    ("depth", MAX_DEPTH): "transitively, transitive, indirectly, indirect, eventually, ultimately,"
    "recursively, directly or indirectly, directly or not, direct or indirect, direct and indirect,"
    "at any depth, end up, ends up, all the way up, all the way down",
    ("days", RECENT_DAYS): "recent, recently, most recent, most recently, latest, newest, lately",
    ("include_tests", True): "including tests, tests included, including test code",
}

# These only open a clause. Elsewhere they say what code does: "endpoints that list orders".
OPENERS = frozenset(
    phrases(
        "find, show, list, surface, get, give, display, return, fetch, locate, identify, tell,"
        "search, look, looking, up,"
        "for, enumerate, print, see, want, need, know, like, to, next, first,"
        "now, start, starting, begin, with, from, collect, gather, pull, report, name, retrieve,"
        "out, check, trace, i'd, let, let's, go, take, what's, where's, follow, determine, of"
    )
)


def _entries() -> Iterator[tuple[str, Token]]:
    for relation, verbs in _VERBS.items():
        for verb in phrases(verbs):
            yield from _verb_forms(verb, relation)
    for (relation, direction), listed in _SET_PHRASES.items():
        for phrase in phrases(listed):
            yield phrase, Token(Part.VERB, phrase, relation=relation, direction=direction)
    for phrase, (relation, direction) in _FAR_REACHING.items():
        far = (("depth", MAX_DEPTH),)
        yield phrase, Token(Part.VERB, phrase, relation=relation, direction=direction, settings=far)
    for kind, listed in _KINDS.items():
        yield from _noun_forms(listed, kind=kind)
    for role, listed in _ROLES.items():
        yield from _noun_forms(listed, role=(role,))
    for (relation, direction), listed in _RELATED.items():
        for noun in phrases(listed):
            kind = TYPES if noun.endswith(("class", "type")) else ()
            yield from _noun_forms(noun, kind, relation=relation, direction=direction)
    for part, listed in _SMALL_WORDS.items():
        yield from ((phrase, Token(part, phrase)) for phrase in phrases(listed))
    for setting, listed in _MODIFIERS.items():
        for phrase in phrases(listed):
            yield phrase, Token(Part.MODIFIER, phrase, settings=(setting,))


def _noun_forms(
    listed: str,
    kind: tuple[str, ...] = (),
    role: tuple[str, ...] = (),
    relation: str | None = None,
    direction: str = "inbound",
) -> Iterator[tuple[str, Token]]:
    for noun in phrases(listed):
        for form in (noun, _with_s(noun)):
            yield form, Token(Part.NOUN, form, kind, role, relation, direction, form != noun)


def _verb_forms(verb: str, relation: str) -> Iterator[tuple[str, Token]]:
    head, _, rest = verb.partition(" ")
    stem = head + head[-1] if head in _DOUBLING else head.removesuffix("e")
    past = _IRREGULAR.get(head) or (stem[:-1] + "i" if stem.endswith("y") else stem) + "ed"
    for form in (head, _with_s(head), stem + "ing", past):
        phrase = f"{form} {rest}".strip()
        yield phrase, Token(Part.VERB, phrase, relation=relation)
    passive = " ".join(filter(None, (past, rest, "by")))
    yield passive, Token(Part.VERB, passive, relation=relation, direction="outbound")


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "ch", "sh")) else "s")


def _by_phrase() -> dict[tuple[str, ...], list[Token]]:
    readings: dict[tuple[str, ...], list[Token]] = {}
    for phrase, token in _entries():
        readings.setdefault(tuple(phrase.split()), []).append(token)
    return readings


# A phrase such as "tests" has two readings: the verb first, and the noun last.
READINGS = _by_phrase()
