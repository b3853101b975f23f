"""Detects questions that the grammar has misread, and says how to ask them instead.

The grammar never fails: what it does not know joins a subject. That would answer "the most called
functions" with those whose names hold "most", so such readings are caught here.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from codehop_queries.errors import CodehopError
from codehop_queries.plans.english.tokens import is_code, tokenize
from codehop_queries.plans.english.vocabulary import Part, Token
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, TYPES, Hop
from codehop_queries.plans.subjects import ROUTE, Subject
from codehop_queries.plans.topics import terms

_REWORD = "Reword it, as in 'callers of X, then their tests', or give a plan with fields."
_BY_CYPHER = "`cypher` can ask for that."
# Words that ask for what no step can do, and where to turn.
_BEYOND_PLANS = {
    "most least fewest largest biggest smallest longest shortest busiest slowest fastest "
    "oldest deepest hottest riskiest best worst": (
        "A plan does not count or compare: try `rank`, `overview` or `cypher`."
    ),
    "than fewer longer shorter larger once twice often": f"A plan does not count. {_BY_CYPHER}",
    "unused dead unreachable unreferenced": "`dead_code` finds what nothing uses.",
    "circular cyclic cycles recursive": "`cycles` finds import cycles, and `trace_path` recursion.",
    "similar resembling duplicate duplicated": "`search` finds code by what it does.",
    "since until ago yesterday today introduced": "A period reads as 'in the last 30 days'.",
    # English has few words of these classes, and none of them is a topic.
    "todo fixme": "Only names, routes, calls and docs are matched, and no comments.",
    "why when whenever whether if unless because while although though so as at before after "
    "between except besides excluding outside apart instead neither nor via per through across "
    "beyond below above onto towards during despite upon beside near nobody none nothing nowhere "
    "someone anyone everyone something another else itself themselves here again together "
    "always usually mostly rarely only very less many much few several enough same different "
    "should must shall cannot can't won't wouldn't hasn't haven't wasn't last next previous "
    "earlier later he she his her your": _REWORD,
}
_ADVICE = {word: advice for words, advice in _BEYOND_PLANS.items() for word in words.split()}
# Before a kind, these are its modifiers, which a name or a doc does not show.
_MODIFIERS = re.compile(
    "async|sync|static|abstract|final|private|public|protected|internal|(un)?exported|generic"
    "|deprecated|(un)?documented|nested|anonymous|empty|large|long|big|complex|new|old"
)
_DECLARED = {*FUNCTIONS, *TYPES, "variable"}


class Unreadable(CodehopError):
    """The built-in planner cannot tell what a question asks for."""


def misreading_of(text: str, hops: Sequence[Hop]) -> str | None:
    """Why the hops may not be what the text means, and the way out. None if they stand."""
    tokens = tokenize(text)
    problems = chain(
        _of_words(tokens, hops), _of_lost_verb(tokens), *map(_of_hop, hops), _of_loose_ends(hops)
    )
    return next((f"It cannot read {words!r} here. {advice}" for words, advice in problems), None)


def _of_words(tokens: Sequence[Token], hops: Sequence[Hop]) -> Iterator[tuple[str, str]]:
    # Where a name must stand, a small word such as `next` is one.
    named = {each for hop in hops for each in hop.target} - {"itself", "themselves"}
    for token, following in zip(tokens, [*tokens[1:], Token(Part.END)], strict=True):
        word = token.text.lower()
        if following.text == "by" and {*token.kind} & {*HISTORY}:
            yield f"{token.text} by", f"{_BY_CYPHER} Each commit has its `author`."
        if token.text == "by" and following.part is Part.WORD and _is_topic(following, hops):
            yield f"by {following.text}", _REWORD
        if token.text == "only" and following.part is Part.VERB:
            yield f"only {following.text}", _REWORD
        if token.part is not Part.WORD or (word in named and _ADVICE.get(word) == _REWORD):
            continue
        if word in _ADVICE:
            yield token.text, _ADVICE[word]
        elif _MODIFIERS.fullmatch(word) and (following.role or _DECLARED & {*following.kind}):
            yield f"{token.text} {following.text}", f"{_BY_CYPHER} Each symbol has its `signature`."


def _of_lost_verb(tokens: Sequence[Token]) -> Iterator[tuple[str, str]]:
    """In "what models does X write", an unknown verb leaves the two ends unrelated."""
    for at, token in enumerate(tokens[1:], 1):
        if token.text in ("do", "does", "did") and tokens[at - 1].part is Part.NOUN:
            rest = list(takewhile(lambda each: each.part is not Part.THEN, tokens[at + 1 :]))
            is_related = any(each.part in (Part.VERB, Part.WITH, Part.NOT) for each in rest)
            if len(rest) > 1 and not is_related:
                yield rest[-1].text, _REWORD


def _is_topic(word: Token, hops: Sequence[Hop]) -> bool:
    return any(word.text in hop.subject.split() for hop in hops)


def _of_loose_ends(hops: Sequence[Hop]) -> Iterator[tuple[str, str]]:
    """Words beside the other clauses, of which nothing is asked."""
    used = {position for hop in hops for position in hop.inputs}
    for position, hop in enumerate(hops):
        is_loose = not (hop.kind or hop.role or hop.walks or hop.inputs or position in used)
        if is_loose and hop.subject and len(hops) > 1:
            yield hop.subject, _REWORD


def _of_hop(hop: Hop) -> Iterator[tuple[str, str]]:
    is_open = not (hop.kind or hop.role)
    for words in (hop.subject, hop.does):
        is_mixed = " " in words and any(map(is_code, words.split()))
        if words and not ROUTE.fullmatch(words) and (is_mixed or (hop.name and is_open)):
            yield " ".join([*hop.name, words]), _REWORD
    if hop.does and hop.subject and _lacks_object(hop.subject):
        yield hop.subject, _REWORD
    if hop.does and _lacks_object(hop.does):
        yield hop.does, _REWORD
    if hop.subject and is_open and hop.relation in ("contains", "touches"):
        # As "neighbours" in "neighbours of X": an unknown noun may name any relation.
        yield hop.subject, _REWORD


def _lacks_object(action: str) -> bool:
    """As in "were added" and "that get": it is done to them, or it says nothing."""
    is_passive = action.split()[0].endswith("ed") and not action.split()[0].endswith("eed")
    is_empty = all(term.is_generic for term in terms(action))
    return is_passive or (is_empty and not Subject(action).is_activity)
