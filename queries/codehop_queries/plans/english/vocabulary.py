"""The words that the reader knows, in the notation of `phrasebook`. Articles are left out."""

from typing import NamedTuple

from codehop_queries.model.options import MAX_DEPTH
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, MODIFIERS, RECENT_DAYS, TEST_CODE, TYPES
from codehop_queries.plans.phrasebook import Phrasebook, lemma, singular, spelled_out


class Noun(NamedTuple):
    """A noun such as "caller" has a relation, and one such as "service" a pattern for names."""

    kind: tuple[str, ...] = ()
    role: tuple[str, ...] = ()
    relation: str = ""
    direction: str = "inbound"
    name: str = ""


class Verb(NamedTuple):
    """`direction` is that of the active form. `of_history` makes it `touches` with commits."""

    relation: str
    direction: str = "inbound"
    depth: int | None = None
    indirect: tuple[str, ...] = ()
    of_history: bool = False


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_BY_CONVENTION = _words(
    "service repository serializer form viewset dto exception manager provider resolver schema "
    "mapper validator store client command mixin dao resource"
)
NOUNS = Phrasebook(
    {
        **{Noun(TYPES, name=f"*{word}"): f"{word} [class]" for word in _BY_CONVENTION},
        **{
            Noun(("class",), name=f"*{word}"): f"{word} implementation|impl [class]"
            for word in ("service", "repository", "dao", "store")
        },
        Noun(FUNCTIONS): "[query] function, func, routine, procedure, helper [function], callable",
        Noun(FUNCTIONS, name="use*"): "hook",
        Noun(role=("component",)): "component",
        Noun(("method",)): "method, helper method",
        Noun(TYPES): "class, type, struct",
        Noun(("interface",)): "interface, protocol, trait",
        Noun(("variable",)): "variable, constant, field, attribute, property, column, setting,flag",
        Noun((*FUNCTIONS, "variable")): "member",
        Noun(("file",)): "[source] file, module, script, file path",
        Noun(("package",)): "[outside|external|third-party] package|library",
        Noun(("route",)): "[url] route, url [pattern|path|route]",
        Noun(("commit",)): "commit, changeset",
        Noun(("pullrequest",)): "pr, pull|merge request, pull-request, mr",
        Noun(HISTORY): "history",
        Noun(): "place, code [path], symbol, location, thing, everything, everywhere, part",
        Noun(role=("test",)): "[unit|integration] test [case|coverage], testcase, spec",
        Noun(role=("endpoint",)): "endpoint [handler], end point, view, page, action,"
        "[http] request, api call|operation, path operation,"
        "[route|request|view|page] handler, controller action|method|function|endpoint|handler",
        Noun(("class",), ("endpoint",)): "class-based view",
        Noun(("function",), ("endpoint",)): "function-based view",
        Noun(role=("controller",)): "controller [class]",
        Noun(role=("model",)): "[data|database|db|domain] model|entity|table|collection, orm class",
        Noun(role=("middleware",)): "middleware, interceptor, request hook, guard",
        Noun(role=("error_handler",)): "error|exception handler, error-handler, errorhandler,"
        "exception filter",
        Noun(role=("decorator",)): "decorator, annotation",
        Noun(role=("entry_point",)): "entry point, entrypoint, entry-point",
        Noun(role=("command",)): "cli|management command",
        Noun(role=("task",)): "[background|async] task|job, scheduled|cron job",
        Noun(role=("listener",)): "signal|event handler|receiver|listener, listener, receiver,"
        "subscriber, mediatr handler",
        Noun(role=("template",)): "[html] template [file]",
        Noun(relation="calls"): "caller, call site, callsite, call-site, invocation,"
        "calling function",
        Noun(relation="calls", direction="outbound"): "callee",
        Noun(relation="uses"): "usage, dependent, dependant, consumer",
        Noun(relation="uses", direction="outbound"): "dependency",
        Noun(relation="reads"): "reader",
        Noun(relation="writes"): "writer",
        Noun(relation="inherits"): "implementation, implementer, implementor, descendant",
        Noun(TYPES, relation="inherits"): "subclass, subtype, children, child|derived class, kind",
        Noun(relation="inherits", direction="outbound"): "parent, ancestor",
        Noun(TYPES, relation="inherits", direction="outbound"): "superclass, supertype,"
        "base|parent class",
        Noun(relation="imports"): "importer",
    },
    singular,
)

CONSEQUENCES = frozenset(
    map(
        lemma,
        _words(
            "break broken fail affect impact stop down risk suffer notice feel see show hit happen "
            "run rerun re-run test retest re-test check recheck verify review look worry catch "
            "behave blow error crash update edit fix touch change adjust"
        ),
    )
)
"""After a premise such as "if I change X", each of these asks for what depends on X."""
EDITS = frozenset(map(lemma, _words("update edit fix touch adjust")))
IDLE = _words(
    "is are be get gets do does will would could can may might should must i we you need needs "
    "have has to at about it that this go goes working work up out again going likely possibly "
    "potentially then also start differently by the for on directly indirectly end"
)
_HOLD = "have|with|hold|declare|define"
_FIELD_TO = "[field|relation|relationship] [pointing] to|with|at|on"
VERBS = Phrasebook(
    {
        Verb("calls"): "call [into|to|out_to], invoke, delegate to,"
        "make [direct] call to, call on, hand off to, build, respond|reply with",
        Verb("reaches"): "reach, trigger|cause|lead_to|result_in [call_to], get [down] to, run,"
        "execute, get as far as, land in|on, arrive at, funnel|feed|flow into,"
        "have [call] chain|path to|that_reaches|leading_to",
        Verb("reaches", "outbound"): "reachable from|through|via, downstream of",
        Verb("calls", depth=MAX_DEPTH): "upstream of",
        Verb("throws", depth=MAX_DEPTH): "can|could|may|might throw|raise|fail_with|surface",
        Verb("uses"): "use [of], reference [to], refer to, depend|rely on|upon, make use of,"
        "utilize, consume, access, hit, go|pass through|via, work|interact with, talk to,"
        "have dependency on,"
        "user of, apply, check [for], enforce, consult, look at, mention, involve, take",
        Verb("uses", depth=1): "provide, base on, nest",
        Verb("injects"): "inject, get|have injected, autowire, given",
        Verb("throws"): "throw, raise",
        Verb("catches"): "catch, rescue",
        Verb(
            "receives"
        ): "listen [to|for|on], subscribe|react to, hook into, connected to, fire on",
        Verb("links"): "link to, have link to",
        Verb("redirects"): "redirect [user] [back] to",
        Verb("refers"): f"{_HOLD} foreign_key|foreign-key|fk|many-to-one {_FIELD_TO}",
        Verb("relates"): f"{_HOLD} relation|relationship|association|reference|ref|one-to-one|"
        "navigation|navigation_property|"
        f"many-to-many|one-to-many {_FIELD_TO}, associated with, related to",
        Verb("uses", depth=MAX_DEPTH): "affect|impact by change|changing [to|in]",
        Verb("uses", of_history=True): "touch, affect",
        Verb("covers"): "cover, test, exercise",
        Verb("requests"): "request [to], send|make request to",
        Verb("inherits"): "implement, extend, inherit [from], derive|descend from, subclass,"
        "conform to, satisfy, mix in",
        Verb("inherits", depth=1): "embed",
        Verb("overrides"): "override [of], reimplement",
        Verb("decorates"): "decorate, annotate, mark, applied|attached|used on",
        Verb("guards"): "guard, protect, gate, secure, wrap, apply|attach to, run for|before|on,"
        "run|sit in front of",
        Verb("guards", "outbound"): "[sit|live] behind, restricted|limited|reserved to|for,"
        "require, need, demand, locked [down] to|behind,"
        "only accessible|available|open to|for|by, accessible|available|open only to|for|by",
        Verb("imports"): "import [of], pull|bring in",
        Verb("contains"): "contain, define, declare, hold, expose, register, set|wire up, mount",
        Verb("contains", "outbound"): "belong to",
        Verb("handles"): "route|map|point|go to, point at",
        Verb("handles", "outbound"): "handle|serve [request_to|request_for], respond to,"
        "responsible for, deal with, process",
        Verb("reads"): "read [from], query, load, fetch, look up, retrieve, select from",
        Verb("writes"): "write [to|into], set, assign [to], mutate, overwrite, flip, toggle,"
        "increment, decrement, increase, decrease, bump, reset, clear, populate",
        Verb("writes", of_history=True): "change [to|of], modify, edit, alter",
        Verb("saves"): "save, persist, store",
        Verb("creates"): "create|insert [new], insert into, add new, instantiate, construct",
        Verb("updates"): "update",
        Verb("deletes"): "delete [from], remove, destroy, purge, erase",
        Verb("renders"): "render, include, show, display",
        Verb("triggers", indirect=("task",)): "enqueue, queue [up], schedule, kick off, launch,"
        "start",
        Verb("triggers"): "dispatch, fire, emit, publish, send, broadcast",
    },
    lemma,
)

_LOGIN = "authentication|auth|login|log-in|logging_in|being_logged_in|signing_in|authenticating"
_LOGIN += "|being_authenticated|being_signed_in|credentials|logged-in_user|authenticated_user"
_LOGGED_IN = "logged_in|logged-in|signed_in|signed-in|authenticated"
_REACHED = "accessible|reachable|available|open|callable|exposed|accessed|reached|called|hit|used"
# Each is a field of the step, and its value.
QUALITIES = Phrasebook(
    {
        ("authenticated", True): f"{_LOGGED_IN}, login-protected|auth-protected|login-required,"
        f"require|need|enforce|check|use|behind|perform|do {_LOGIN},"
        f"protected|guarded|covered by {_LOGIN}, require|need {_LOGGED_IN} user,"
        f"check|verify|ensure [that] user|caller is {_LOGGED_IN},"
        f"require|need [user|caller] to be {_LOGGED_IN}, require|need [user|caller] to log|sign in",
        ("authenticated", False): f"{_REACHED} without {_LOGIN}, {_REACHED} anonymously,"
        f"publicly {_REACHED}, {_REACHED} to|by anonymous|unauthenticated user|visitor|client,"
        "open, open to anyone|everyone|public|world,"
        f"{_REACHED} by someone|anyone|user who|that is|are"
        " not logged|signed in, allow anonymous access|user",
    },
    lemma,
)
ADJECTIVES = Phrasebook[tuple[str, object]](
    {
        ("authenticated", True): "authenticated, protected, guarded, secured",
        ("authenticated", False): "unauthenticated, unprotected, unguarded, anonymous, unsecured",
        **{("modifier", word): word for word in MODIFIERS},
    }
)
# Each stands for "not VERB by anything".
UNDONE = Phrasebook({"covers": "untested, uncovered", "uses": "unused, unreferenced"})

_HELPERS = "helper|helpers|helper_functions|other_functions|other_calls|service|services"
# These may stand anywhere, and say how far or among what a step looks.
ADVERBS = Phrasebook(
    {
        ("depth", 1): "directly, direct, immediate, immediately, in their|its own body|bodies,"
        "themselves",
        ("depth", MAX_DEPTH): "transitively, transitive, indirectly, indirect, eventually,"
        "[including] grandchildren [included], down chain|line,"
        "ultimately, recursively, [whether|either] directly|direct or|and indirectly|indirect|not|"
        "transitively|transitive|otherwise, at depth, end|ends|wind|winds up, at point,"
        "somewhere down line|stack, let|lets you|someone|users, allow|allows you|someone|users to,"
        "one way or another, however indirectly,"
        f"way up|down, [even] through|via {_HELPERS}|service_layer|chain_of_calls|call_chain,"
        "[not] even indirectly|transitively, [neither] directly nor indirectly|transitively",
        ("days", RECENT_DAYS): "[most] recent|recently, latest, newest, lately",
        ("include_tests", True): "including tests|test_code, tests included",
        (
            "exclude",
            (TEST_CODE,),
        ): "[in|from|by] production|non-test|application|app code, non-test,"
        "excluding|ignoring|except|outside|outside_of|besides|apart_from|"
        "other_than|aside_from tests|test_code|test_files|test_suite, tests excluded|aside",
    }
)
_PLACE = "file|module|class|package|folder"
_PROJECT = "codebase|code_base|project|repo|app|application"
FILLERS = Phrasebook(
    {
        True: "please, also, just, me, us, i, we, you, there, ever, actually, currently, in turn,"
        f"in|of|across|within [this] {_PROJECT}, in this repository, in code, somewhere, exist,"
        "concrete, too, corresponding, respective, relevant, still, already, even, now,"
        "explicitly, list of, names of, [their|its] own, distinct, entirely, completely,"
        "custom, of ours, here, hey, hi, thanks, ok, quick question, really, right now, these days,"
        "specifically, anymore, routed, backend, from own code, full, whole, step by step"
    }
)
ACRONYMS = _words("API REST HTTP URL DB SQL ORM HTML CLI DTO PR MR NOT AND OR JWT JSON CSRF CORS")
NEVER_NAMES = _words("which what who where how list show find in from by i.e and/or mediatr")
# Before a noun, these say only which framework the project has.
FRAMEWORK_WORDS = _words(
    "http web django flask fastapi express nest nestjs next.js spring mvc gin "
    "go python java c# typescript javascript react vue asp.net drf "
    "celery huey project fiber echo chi koa fastify razor"
)
# Before "classes", these say that models are meant.
MODEL_LIBRARIES = _words("jpa orm sqlalchemy typeorm prisma gorm sqlmodel pydantic mongoose")

_SMALL_WORDS = {
    "opener": "find, show, list, surface, get, give, display, locate, identify, tell, name,"
    "look|search for, enumerate, print, want|need|would_like [to] [see|know|find],"
    "am after|looking_for|interested_in|trying_to_find|curious|wondering, wonder, do know,"
    "start|begin with, for, of,"
    "among, what|who|which|where is|are, is|are, do have, first, next, can, could",
    "which": "which|what [of|other], how many [of]",
    "who": "what|who|where [else], whatever, from where",
    "them": "they, them, those, these, it, this, ones, above, [one] of them|those|these",
    "their": "their, its",
    "anything": "anything, anywhere, anyone, anybody, from anywhere",
    "anywhere": "anywhere",
    "nothing": "nothing, nobody, no one, nowhere",
    "that": "that, which, who, where",
    "be": "is, are, was, were, be, been, being, get, gets",
    "do": "do, does, did, can, could, would, will, may, might, should, have|has|need to",
    "not": "not, never, no longer, neither, fail|fails to",
    "with": "with, have, has, having, carry, carries, carrying",
    "without": "without, no, lack, lacks, lacking, missing, skip, skips, skipping, bypass,"
    "bypasses, omit, omits, avoid, avoids",
    "by": "by, from, in, with, within, inside, through",
    "of": "of, for, on, behind",
    "instrument": "via, through, with, using, by calling|using|invoking",
    "descriptor": "right|permission|role|scope|fragment|partial|dependency|check|guard|wrapper|"
    "helper|util|utility|call|logic|signal|event|enum|value|header|pipe|filter|library|document|"
    "documents|base|timestamp|counter|struct|error|context|alias|operation|query|handler|"
    "constructor|authority|privilege|plugin|factory|fixture|policy|claim",
    "label": "fixture, partial, fragment, topic, signal, event, plugin, blueprint",
    "gloss": "'s, their, its, from, to, in, into, of, for, whether, if",
    "cause": "cause|causes|trigger|triggers, result|results in, lead|leads to",
    "to be": "to be|get, being, getting",
    "marked": "marked|annotated|decorated|tagged [as]",
    "accepts": "accept|accepts|take|takes|handle|handles|serve|serves|allow|allows|support|"
    "mapped_to",
    "in": "[defined|declared|located|live|lives] in|inside|under|within, from",
    "except": "except|excluding|besides|ignoring|outside [for|of|in|from], apart|aside from,"
    "other than, leaving out|aside, setting aside",
    "folder": "file, module, package, folder, directory, app, blueprint, router, class,"
    "layer, namespace, project",
    "callable": "view, handler, endpoint, function, method, helper, task, command",
    "holder": "controller, service, repository, viewset, serializer, model, resource, interface",
    "outside": "[anywhere|anything|code] outside [of]",
    "elsewhere": f"[anywhere|anything|code] outside [of] that|this|its|their {_PLACE},"
    f"other|another {_PLACE}|files|modules|classes|packages,"
    "code in other files|modules|classes|packages",
    "login": f"{_LOGIN} [check|checks|required|requirement|guard|middleware|decorator|dependency]",
    "among": "among, amongst, out of",
    "named": "named, called",
    "about": "about, related|relating|relate to, concerning, regarding, involving, involve,"
    "responsible for, dealing|deal|deals with, handle|handles|handling, process|processes|"
    "processing, take|takes|taking, make|makes|making",
    "returns": "return, returns, returning",
    "takes": "take, takes, taking, accept, accepts, accepting, receive, receives",
    "parameter": "[as] [constructor] parameter|parameters|argument|arguments|dependency|body|"
    "payload, in|through|via [their|its] constructor [injection]",
    "attached": "[applied|attached] on|to them|it, applied, attached, in front of them|it",
    "rows": "row|rows|record|records|object|objects|instance|instances|documents|entry|entries",
    "rows of": "[new] row|rows|record|records from|in|into|of|to",
    "stored": "in|to|from|into database|db",
    "defined": "defined, declared, implemented, registered",
    "and": "and, but, yet, plus, as well as, along|together with",
    "or": "or, nor",
    "then": "then, after that, afterwards, finally, lastly, followed by",
}
SMALL_WORDS = {name: Phrasebook({name: listed}) for name, listed in _SMALL_WORDS.items()}
_OPEN_CLASSES = _words("opener folder about parameter rows stored holder login descriptor attached")
_OPEN_CLASSES |= {"marked", "accepts", "gloss", "cause", "callable", "label"}
# These are never a name or a subject, unless they are quoted.
CLOSED = frozenset(
    words[0]
    for name, listed in _SMALL_WORDS.items()
    if name not in _OPEN_CLASSES
    for words in spelled_out(listed)
    if len(words) == 1
) | {"about", "related", "dealing", "handle", "handles", "process", "apart", "rather", "other"}
NAMINGS = Phrasebook(
    {
        "{}*": "whose name|names start|starts|begin|begins with, starting|prefixed with",
        "*{}": "whose name|names end|ends with|in, ending with|in",
        "*{}*": "whose name|names contain|contains",
    }
)
# The starts of the questions whose answer is a chain, and the words between its two ends.
CHAINS = Phrasebook(
    {
        "how": "how|why does|do|can|is|would [request_to|call_to], how do|can|would get|go from,"
        "trace|follow|walk|take [through] [path|chain|flow|call|calls|request|call_chain|call_path]"
        " [from],"
        "walk through how [request_to|call_to], what is|are|happens [in] between,"
        " what connects|links,"
        "what|which [code|call] calls|functions|steps|path|chain|chain_of_calls"
        " lead|leads|get|sit|takes"
        " [from|between],"
        "trace|show|explain how [request_to|call_to], through which functions|calls does,"
        "[what_is|show|trace|give|find|need|want] [call|code] path|chain|flow|route|stack"
        " [of_calls] [that_leads|leading] from|between,"
        "by|through what|which [call] path|chain [of_calls] does",
        "explain": "explain, walk through, trace, what happens on|in|when|for [user|someone]"
        " [call|calls|request|requests|hit|hits|submits|visits]",
        "what": "what does",
    }
)
LEADS_TO = Phrasebook(
    {
        True: "reach, [get|lead|go|make_it] [down|through] to|into, call, trigger, invoke, and,"
        "in, at, arrive at, hit, until, touch, talk to, use, land in|on|at, connect|link to"
    },
    lemma,
)
WORKS = Phrasebook({True: "work, do, handled, implemented, is called|requested|hit, run"}, lemma)

_BY_CYPHER = "`cypher` can ask for that."
# Words that ask for what no step can do, and where to turn. None of them is ever a subject.
ADVICE = {
    word: advice
    for words, advice in {
        "most least fewest largest biggest smallest longest shortest busiest slowest fastest "
        "oldest deepest hottest riskiest best worst": "A plan does not count or compare: try "
        "`rank`, `overview` or `cypher`.",
        "than more fewer longer shorter larger once twice often multiple exactly": "A plan does "
        f"not count. {_BY_CYPHER}",
        "dead unreachable": "`dead_code` finds what nothing reaches.",
        "circular cyclic cycles recursive": "`cycles` finds import cycles.",
        "similar resembling duplicate duplicated": "`search` finds code by what it does.",
        "since until ago yesterday today introduced": "A period reads as 'in the last 30 days'.",
        "final internal generic deprecated documented undocumented nested empty large long big "
        "complex old top-level module-level": _BY_CYPHER,
        "down why when whenever whether if unless because while although though so as at"
        " before after "
        "between instead via per through across beyond below onto towards during despite upon near "
        "none someone everyone something another itself themselves here again together always "
        "usually mostly rarely only very less many much few several enough same different must "
        "shall last previous earlier later he she his her your no to into how whose both non "
        "admin-only read-only": "",
    }.items()
    for word in words.split()
}
ARTICLES = _words("the a an all any every each some our my either")
