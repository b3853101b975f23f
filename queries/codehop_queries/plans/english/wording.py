"""Hops in words: the text of a planned step, and how a step was understood."""

from codehop_queries.plans.hops import ANYTHING, FUNCTIONS, HISTORY, RELATIONS, TYPES, Hop, is_code

_GROUPS: dict[tuple[str, ...], str] = {FUNCTIONS: "functions", TYPES: "classes", HISTORY: "history"}
_IRREGULAR = {"class": "classes", "pullrequest": "pull requests", "middleware": "middleware"}


def phrase_of(hop: Hop, others: str = "them") -> str:
    """The hop as a noun phrase, where `others` stands for its inputs."""
    if hop.chain:
        start = " or ".join(f"`{name}`" for name in hop.name) or hop.subject or others
        goal = " or ".join(map(_quoted, hop.target)) or (hop.does and f"where they {hop.does}")
        return f"the calls from {start}{f' to {goal}' if goal else ''}, in order"
    state = {None: "", True: "authenticated", False: "unauthenticated"}[hop.authenticated]
    words = list(filter(None, (state, hop.modifier, " or ".join(hop.method), _noun(hop))))
    if hop.name:
        words.append("named " + " or ".join(f"`{name}`" for name in hop.name))
    denial = "not " if hop.negate and not hop.walks else ""
    if hop.subject:
        words.append(f"{'' if hop.does else denial}about {hop.subject}")
    if hop.path:
        words.append("in " + " or ".join(map(_quoted, hop.path)))
    for said, names in (("returning", hop.returns), ("taking", hop.takes), ("except", hop.exclude)):
        if listed := " or ".join(map(_quoted, names)):
            words.append(f"{denial * (said != 'except')}{said} {listed}")
    if hop.does:
        words.append(f"that {'do not ' if denial else ''}{hop.does}")
    if hop.walks:
        words += ["and"] * bool(hop.does)
        words += [_verb(hop), " or ".join(map(_quoted, hop.target)) or others]
    elif hop.inputs:
        place = "near" if hop.context == "boost" else "among"
        words.append(f"{denial * (not hop.has_words)}{place} {others}")
    return " ".join(words)


def explain(hop: Hop, others: str) -> str:
    """The phrase, and the edges and limits behind it."""
    details = []
    if hop.walks:
        hops = "1 hop" if hop.reach == 1 else f"up to {hop.reach} hops"
        details.append(f"{'|'.join(hop.followed)} {hop.direction}, {hops}")
    elif hop.does and not hop.chain:
        details.append("by themselves" if hop.reach == 1 else "by themselves or by what they reach")
    if hop.indirect:
        details.append(f"indirect: {', '.join(hop.indirect)}")
    if hop.days:
        details.append(f"within {hop.days} days of the newest commit")
    if hop.limit:
        details.append(f"the first {hop.limit}")
    return phrase_of(hop, others) + (f" ({'; '.join(details)})" if details else "")


def _noun(hop: Hop) -> str:
    roles = _plurals(hop.role)
    kinds = _GROUPS.get(hop.kind) or _plurals(hop.kind)
    if roles and kinds:
        return f"{roles.removesuffix('s')} {kinds}"
    return roles or kinds or "symbols"


def _plurals(nouns: tuple[str, ...]) -> str:
    return " or ".join(_IRREGULAR.get(each, f"{each}s").replace("_", " ") for each in nouns)


def _verb(hop: Hop) -> str:
    if hop.relation is None or hop.direction == "both":
        return "not linked to" if hop.negate else "linked to"
    relation = RELATIONS[hop.relation]
    if hop.direction == "inbound":
        return f"that {'do not ' if hop.negate else ''}{relation.active}"
    return f"{'not ' if hop.negate else ''}{relation.passive}"


def _quoted(text: str) -> str:
    if text == ANYTHING:
        return "anything"
    return f"`{text}`" if is_code(text) or not text.islower() else text
