"""Brings the shapes that a question can have to the one that the grammar reads.

A premise ("if I change X") becomes a relation, and what only frames the question is left out. The
patterns see each name as one word, so that none is taken for English.
"""

import re
from collections.abc import Sequence

from codehop_queries.plans.english import vocabulary as known
from codehop_queries.plans.phrasebook import lemma

_NAME = r"§\d+"
_WORD = r"[\w§'-]+"
_THING = rf"{_WORD}(?: {_WORD}){{0,6}}?"
_END = r"(?=\s*(?:[?.!,;]|$))"
_ASKING = r"(?:which|what|who|where|list|show|find|is there|are there|do any|does any)\b"
_EXCEPT = "(?:excluding|except|ignoring|besides|outside(?: of)?|apart from|other than)"
_VISIT = "(?:hit|call|access|reach|use|open|visit|see|view|get to|invoke|do)"
_VISITED = (
    "(?:accessible|reachable|available|callable|open|exposed|accessed|reached|called|hit|used|"
    "viewed|seen|visited|invoked|requested)"
)
_STRANGER = r"(?:i|we|you|anyone|anybody|someone|people|(?:an? )?(?:user|client|visitor|caller)s?)"
_LEAVING = r"(?:exclud|ignor|skip|leav|left|omit|disregard|minus|aside|without|not?\b)\w*"
_TESTS = r"(?:the |any |all )?(?:unit )?(?:tests?|specs?)(?: (?:code|files?|suite|callers|folder))?"
_SMALL = r"(?:do|please|just|you|can|i|care|about|out|aside|from|count|counting|include|in|but)"
_SCOPE = r"\b(?:app|module|package|folder|blueprint|router|controller|service|api|admin|\w+s)\b"
_DURING = (
    rf"(?:(?:as part of|during) ({_THING})|"
    rf"(?:when|whenever) (?:({_THING}) (?:runs|is (?:called|hit|requested|invoked))|"
    rf"(?:i|we|you|someone) (?:calls?|hits?|runs?) ({_THING}))){_END}"
)
_CHANGE = (
    r"(?:chang|edit|modif|touch|remov|delet|renam|refactor|mov|rewr[io]t|drop|br[eo]a?k|alter|"
    r"tweak|deprecat|replac|updat|add|rework|fix|introduc|rip|get rid)\w*(?: out| of)?"
)
_ASPECT = (
    r"(?:(?:the|an?|another) )?(?:new |required )?(?:signature|behaviou?r|return \w+|output|logic|"
    r"parameters?|param|arguments?|implementation|bug|format|type|name)"
)
_SUPPOSING = r"(?:if|when|once|after|before|suppose|supposing|say|assuming|imagine)"
_INTENDING = (
    r"(?:i|we|you|someone|somebody)(?: (?:am|are|was|were|want|need|have|plan|planning|would|like|"
    r"will|about|going|thinking|of|to|just))*"
)
_FAILING = (
    r"(?:(?:is|was|were|gets?|got) (?:\w+ed|broken|down|slow|buggy|wrong)|ha[sd] a \w+|"
    r"(?:starts?|started|stops?|stopped|begins?) \w+ing(?: \w+){0,2}|"
    r"(?:chang|break|brok|fail|throw|threw|rais|crash|panic|regress|disappear)\w*(?: \w+){0,2}|"
    r"(?:goes|went) (?:down|away|wrong))"
)
_PREMISE = re.compile(
    rf"\b(?:(?:{_SUPPOSING} (?:{_INTENDING} )?|^{_INTENDING} |"
    r"^(?:about to|planning to|thinking of) )"
    rf"{_CHANGE} "
    rf"(?:{_ASPECT} (?:of|to|from|in|on) |how (?=.{{1,60}} works))?(?P<changed>{_THING})"
    rf"(?:'s {_ASPECT}| works| to {_THING})?"
    rf"|(?:if|suppose|say|assuming) (?:there (?:is|was|were) a bug in (?P<faulty>{_THING})"
    rf"|(?P<failing>{_THING}) {_FAILING}))"
    rf"(?:\s*(?:[?.!,;:—]|--? |$)\s*(?:so |then )?| (?:and |so )?(?={_ASKING}))",
    re.IGNORECASE,
)
_IDIOMS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\b(?:can't|cannot)\b": "can not",
        r"\bwon't\b": "will not",
        r"n't\b": " not",
        r"\b(what|where|who|that|there)'s\b": r"\1 is",
        r"\b(i|we)'(?:m|re)\b": r"\1 am",
        r"\b(i|we)'(?:d|ll)\b": r"\1 would",
        r"\b(?:app|application|codebase|repo)'s |(?<!\ba )\bproject's ": "",
        r"\band/or\b|&": "or",
        # An aside that only leaves out the tests, and what only says why the question is asked.
        rf"(^|[,.?;(—] ?| - )(?:{_SMALL} ){{0,4}}(?:{_LEAVING} (?:{_SMALL} ){{0,4}}{_TESTS}"
        rf"(?: out)?|{_TESTS} (?:do )?{_LEAVING}(?: {_SMALL})?|(?:production|app) code only)"
        r"(?= ?(?:[,.?;)]|$))": r"\1 excluding tests",
        r"^(?:(?:i|we) am (?:audit|review|debug|do|clean|writ|new )|for (?:an?|the|my) |quick )"
        rf"(?:(?!{_SCOPE})[a-z' -]){{1,60}}[.,:;—] *(?={_ASKING})": "",
        r",? so (?:that )?(?:i|we) (?:can|know)\b[^§.?]{0,80}": "",
        r"\bat all\b|\bif any\b": "",
        r"(?<=\w)-related\b": "",
        r"\b((?:pr|pull request|merge request) )(?=\d+\b)": r"\1#",
        # These only ask for the list again.
        r"[?.,] +(?:and |if so,? )?(?:(?:from |by |in )?which(?: ones?)?|where|who|what|"
        r"(?:list|name) them|(?:what|which) are they)[?.]?$": "",
        r"[?.,] +(?:if not,? )?(?:which|list)(?: the)?(?: ones)?(?: that)? (?:do|are) not\W?$": "",
        r"(?<=\bsent) out\b|\b(?:mounted|registered) (?=behind|under)": "",
        # Words that say what a name is add nothing to it.
        rf"({_NAME}) \((?:the|an?|our|which) [a-z -]{{1,60}}\)": r"\1",
        rf"\b(?:the|an?|our) (?:(?!that|which|\w+s )[a-z-]+ ){{1,3}}\(({_NAME})\)": r"\1",
        rf"(?<=[a-z]) \(({_NAME})\)(?=[?.]?$)": r" via \1",
        r",? \(?\b(?:i\.e\.|that is,|meaning),? (?:calls?|uses?|calling)\b": " via",
        r"\bi\.e\.,?|\bto (?:run|execute|be (?:called|run|executed|invoked))\b(?=[?.,]|$)": "",
        r" (?:being|getting) (?:called|invoked|run|executed)\b": "",
        rf"\b(?:new|old|legacy) (?={_NAME})": "",
        r"\bas an? (?:guest|anonymous \w+)": "anonymously",
        r"^what are (?:all )?the (?:ways|places)(?: that| where)?(?= an? | the | §)": "where",
        rf"({_NAME}) as (?:their|its|the|an?) (?!param|arg|depend|construc){_WORD}(?: \w+)?"
        rf"{_END}": r"\1 directly",
        # Who may.
        rf"\b(?:is|are)( not)? (?:for )?({_WORD}?)[ -]only{_END}": r"do\1 require \2",
        rf"\b(?:is|are)( not)? (?:only (?:meant )?for|only {_VISITED} (?:to|for)|{_VISITED} only"
        r" (?:to|for)) ": r"do\1 require ",
        rf"\b(?:can only ({_THING})|only ({_THING}) can) {_VISIT}\b": r"require \1\2",
        rf"\bcan only be {_VISITED} by\b": "require",
        r"^what (?=require)": "which endpoints ",
        r"\b(?:write|mutating|state-changing) (?=endpoints|routes|actions|handlers)": (
            "POST, PUT, PATCH or DELETE "
        ),
        rf"\bexempt(?:ed)? from ({_WORD})(?: protection| checks?)?": r"guarded by exempt \1",
        r"\b(admin|superuser|staff)-only (\w+s)\b": r"\2 that require \1",
        r"\bnot (?:counting|including)\b": "except",
        rf"(?<=\w) (?:are there|is there|do we have|have we got){_END}": "",
        rf"\b{_EXCEPT} (?:tests (?:and|or) (?:the )?({_WORD})|({_THING}) (?:and|or) tests){_END}": (
            r"except \1\2 excluding tests"
        ),
        r"\bwhose (?:handler|view|code)s?\b": "that",
        r"(?: directly)?,? (?:instead of|rather than|without) (?:going )?(?:through|via) "
        r"(?:an? |the )?service(?: layer|s)?\b": " directly",
        r"\b(?:instead of|rather than)\b": "but not",
        r"(?<![\w/.])apis\b": "API endpoints",
        r"\b(?:have|has|with) no (?=foreign key|relation)": "not have ",
        r"\b(?:only (called|used)|(called|used) only) (?:by|from|in) tests\b": (
            r"\1\2 by tests and not \1\2 outside tests"
        ),
        r"\b(?:whether |either )?directly,? or (?:indirectly |transitively )?(?:through|via|by way"
        r" of) (?:(?!\b(?:call|use|reach|send|write)s?\b)[^,;?()—]){1,80}": "transitively ",
        # Word orders.
        r"\b(?:ends?|winds?) up (?:in|at|inside)\b": "reach",
        rf"^({_NAME})\s*[-—:,]+ (?:(\w+ed)(?: from| by)? where|where is it (\w+ed))": (
            r"where is \1 \2\3"
        ),
        r"^(in|from|by|through) ((?:which|what) [^?.]{1,200}(?:ed|en|set|read|run|hit))"
        r"(?=[?.]|$)": r"\2 \1",
        rf"^(?:from )?({_NAME}) to ({_NAME})[,:] (?:what is|show) the (?:call )?(?:chain|path)": (
            r"how does \1 reach \2"
        ),
        rf"\b(?:would|does|will) changing ({_THING}) (?:affect|break|impact)": (
            r"break if I change \1"
        ),
        r"\bresponsible for (?=\w+ing (?:§|an?\b|the\b))": "",
        r"^how (?:is|does) (\S+) (?:get |end up )?(?:reached|called) from ([^?]+)": (
            r"how does \2 reach \1"
        ),
        rf"^what (?:does|do) ({_THING}) call (?:on|in) ({_NAME})": r"methods of \2 called by \1",
        r"^what can (?=i|we|you|any|some|an? )": "which endpoints can ",
        rf"\b(?:can|could) {_STRANGER} {_VISIT}(?: (?:on|in) the api)? "
        r"(?=without|with no|anonym)": "are accessible ",
        rf"\b(?:(?:is|are|(?:can|could) be) {_VISITED}|works?) (?:without|with no) "
        r"(?:going through |having |sending |passing |providing |needing )?": "do not require ",
        rf"\b(?:can|could) (?:an? )?(?:(?:anonymous|unauthenticated|logged-out) \w+|guests?|anyone|"
        rf"\w+ (?:who|that) (?:is|are) not (?:logged|signed) in) {_VISIT}\b": "are unauthenticated",
        # Signals, events and injection.
        r"\b(?:runs?|fires?|happens|reacts?|(?:is|are|gets?) (?:called|triggered|run|invoked)) "
        rf"(?:when|whenever|after) (?:the |an? )?(?:({_WORD}) (?:signal|event)|({_NAME})) (?:fires|"
        r"(?:is|gets) (?:fired|sent|emitted|published|raised|dispatched))": r"listens to \1\2",
        r"\b(?:receivers?|signal handlers?|signals?|listeners?) (?:runs?|fires?) (?:when|after) "
        rf"(?:an? |the )?(?:new )?({_WORD}) (?:is|gets) (save|delete)d": (
            r"listeners listen to \1 and listen to `\2`"
        ),
        rf"^(what|which \w+) (?:is|are|gets?) (?:injected|autowired) into ({_THING}){_END}": (
            r"\1 does \2 inject"
        ),
        rf"\b(?:have|has|gets?) ((?:an? |the )?{_WORD}) (?:injected|autowired)": r"inject \1",
        rf"\b(?:references?|points? to|links? to) ({_THING}) (?:through|via|by) a foreign key": (
            r"have a foreign key to \1"
        ),
        rf"\b(?:(?:are|is|gets?) (?:called|invoked|executed|triggered|hit|run)|runs?|executes?) "
        rf"{_DURING}": r"are reachable from \1\2\3",
        rf"\b(?:are|is|gets?) (\w+(?:ed|en|wn)|read|set) {_DURING}": (
            r"are transitively \1 by \2\3\4"
        ),
        rf"^where is ({_NAME}) (?:defined|declared|implemented){_END}": r"\1",
        rf"^where is (\w+) (?:defined|declared|implemented){_END}": r"`\1`",
        r"^who (?:last )?(?:wrote|changed|edited|modified|touched)\b": "commits that touch",
        r" does (?:the|this|our) (?:project|codebase) (?:use|import|depend on)\b": "",
        r"^(?:what is )?(?:the )?(?:blast radius|impact) of(?: changing)?\b": "if I change",
        r"^(?:is it safe to|can i safely)\b": "if I",
    }.items()
]
# A change to one of these breaks only the code that names the thing.
_DECLARATION = re.compile(r"signature|renam|param|argument", re.IGNORECASE)
_USERS = re.compile(r"\b(?:call ?sites?|callers?|usages?)$")
_PRONOUN = re.compile(r"\b(?:it|that (?:function|method|field|class))\b", re.IGNORECASE)


def plain_shape(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """The question in its plain shape. `spans` are those of its names."""
    names = [text[start:end] for start, end in spans]
    for number, (start, end) in reversed(list(enumerate(spans))):
        gap = " " * text[end : end + 1].isdigit()
        text = f"{text[:start]}§{number}{gap}{text[end:]}"
    for pattern, plain in _IDIOMS:
        text = pattern.sub(plain, text)
    text = _without_premise(text)

    def restored(match: re.Match[str]) -> str:
        name = names[int(match[1])]
        # A capital marks no name at the start of a sentence.
        return f"`{name}`" if name.isalpha() and match.start() == 0 else name

    return re.sub(r"§(\d+)", restored, text)


def _without_premise(text: str) -> str:
    """Whatever is supposed to happen to a thing, the question is about what depends on it."""
    premise = _PREMISE.search(text)
    if not premise:
        return text
    thing = premise["changed"] or premise["faulty"] or premise["failing"]
    rest = f"{text[: premise.start()]} {text[premise.end() :]}".strip(" ,.?!") or "what"
    words = re.findall(rf"{_WORD}|\S", rest)
    kept = [at for at, word in enumerate(words) if lemma(word.lower()) in known.CONSEQUENCES]
    kept = [at for at in kept if words[at].lower() != "tests"]
    is_idle = [at in kept or word.lower() in known.IDLE for at, word in enumerate(words)]
    start = end = kept[-1] if kept else len(words)
    while start > 1 and is_idle[start - 1]:
        start -= 1
    while end < len(words) and is_idle[end]:
        end += 1
    if _PRONOUN.search(rest) and (not kept or start == 1 < end < len(words)):
        return _PRONOUN.sub(thing, rest, count=1)
    if not kept and len(words) > 3 and not _USERS.search(rest):
        return text
    head, tail = " ".join(words[:start]), " ".join(words[end:])
    tail = re.sub(r"^(?:through|via)\b", "and transitively use", tail)
    if _USERS.search(head):
        return f"{head} of {thing} {tail}"
    is_edit = any(lemma(word) in known.EDITS for word in words[start:end])
    is_edit |= bool(re.search(r"\bneeds? (?:to (?:be )?)?chang", rest))
    is_edit |= bool(_DECLARATION.search(premise[0])) and "test" not in head
    return f"{head} {'use' if is_edit else 'affected by changing'} {thing} {tail}"
