"""A `Hop` is what a step means: which nodes are wanted, and how they relate to earlier ones."""

import re
from dataclasses import dataclass, replace

from codehop_queries.model.options import MAX_DEPTH

FUNCTIONS = ("function", "method")
TYPES = ("class", "interface")
HISTORY = ("commit", "pullrequest")
RECENT_DAYS = 180
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
MODIFIERS = ("public", "private", "static", "async", "abstract", "exported")
DERIVED_ROLES = ("controller", "template", "task", "listener", "command", "component", "handler")
"""Roles that are not stored, but follow from a node's edges."""
ANYTHING = "*"
"""As a target: there is such an edge, wherever it ends."""
TEST_CODE = "test code"
"""As an exclusion: all tests and their helpers."""

_CODE = re.compile(r"[_./:@#$*(]|[a-z][A-Z]|[A-Z]{2}")
_ROUTE = re.compile(rf"(?:(?:{'|'.join(METHODS)}) +\S*/|https?://|/|\S+/[<{{:])\S*")


@dataclass(frozen=True)
class Relation:
    """`A <active> B` runs along the edges from A to B.

    `far_depth` applies where the wanted nodes have a role: an endpoint uses a model through its
    helpers. With `members`, a class or file stands for all that it holds. Where there is an
    `operation`, the last edge must be one, and those before it are what `reaches` follows.
    """

    active: str
    passive: str
    edge_types: tuple[str, ...]
    depth: int = 1
    far_depth: int = 1
    members: bool = False
    operation: str = ""


_USE = ("CALLS", "HANDLES", "REFERENCES")


def _operation(name: str, active: str, passive: str, *edge_types: str) -> Relation:
    return Relation(active, passive, (*_USE, *edge_types), 1, MAX_DEPTH, True, name)


def _own_operation(name: str, active: str, passive: str) -> Relation:
    """One that nothing has only because it reaches it."""
    return Relation(active, passive, _USE, members=True, operation=name)


RELATIONS = {
    "calls": Relation("call", "called by", ("CALLS",), members=True),
    "reaches": Relation("reach", "reached from", _USE, MAX_DEPTH, MAX_DEPTH, members=True),
    "uses": Relation("use", "used by", _USE, far_depth=5, members=True),
    "covers": Relation("cover", "covered by", (*_USE, "HTTP_CALLS"), 6, 6, members=True),
    "inherits": Relation("extend", "extended by", ("INHERITS", "OVERRIDES"), MAX_DEPTH, MAX_DEPTH),
    "overrides": Relation("override", "overridden by", ("OVERRIDES",), MAX_DEPTH, MAX_DEPTH),
    "decorates": Relation("decorate", "decorated by", ("DECORATES",)),
    "imports": Relation("import", "imported by", ("IMPORTS",)),
    "contains": Relation("contain", "contained in", ("CONTAINS",), MAX_DEPTH, MAX_DEPTH),
    "handles": Relation("route to", "routed from", ("HANDLES",), members=True),
    "guards": Relation("run for", "guarded by", ("REFERENCES",)),
    "reads": _operation("read", "read", "read by"),
    "writes": _operation("write", "write", "written by", "DATA_FLOWS"),
    "saves": _operation("save", "save", "saved by"),
    "creates": _operation("create", "create", "created by"),
    "updates": _operation("update", "update", "updated by"),
    "deletes": _operation("delete", "delete", "deleted by"),
    "relates": _own_operation("relate", "have a field of", "held by a field of"),
    "refers": _own_operation("refer", "have a foreign key to", "referred to by a key of"),
    "injects": _own_operation("inject", "are given", "given to"),
    "throws": _own_operation("throw", "throw", "thrown by"),
    "catches": _own_operation("catch", "catch", "caught by"),
    "receives": _own_operation("receive", "listen to", "listened to by"),
    "links": _own_operation("link", "link to", "linked to by"),
    "redirects": _own_operation("redirect", "redirect to", "redirected to by"),
    "renders": _operation("render", "render", "rendered by"),
    "triggers": _operation("trigger", "trigger", "triggered by"),
    "requests": _operation("request", "request", "requested by", "HTTP_CALLS"),
    "touches": Relation("touch", "touched by", ("TOUCHES",), members=True),
}


@dataclass(frozen=True)
class Hop:
    """The fields are those of a plan's step, which docs/plans.md describes.

    `direction` is inbound when the wanted nodes are the relation's subject: they call the others.
    The others are `target`, or else the results of the hops at the positions `inputs`.
    """

    kind: tuple[str, ...] = ()
    role: tuple[str, ...] = ()
    name: tuple[str, ...] = ()
    subject: str = ""
    does: str = ""
    path: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    returns: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    method: tuple[str, ...] = ()
    modifier: str = ""
    authenticated: bool | None = None
    relation: str | None = None
    direction: str = "inbound"
    edge_types: tuple[str, ...] = ()
    indirect: tuple[str, ...] = ()
    depth: int | None = None
    target: tuple[str, ...] = ()
    negate: bool = False
    chain: bool = False
    days: int | None = None
    limit: int | None = None
    include_tests: bool = False
    context: str | None = None
    merge: str = "any"
    inputs: tuple[int, ...] = ()

    @property
    def walks(self) -> bool:
        return bool(self.relation or self.edge_types)

    @property
    def has_words(self) -> bool:
        return bool(self.name or self.subject or self.does or self.returns or self.takes)

    @property
    def is_loose(self) -> bool:
        """Whether its words were matched or its nouns interpreted, so that it may miss."""
        is_worded = any(not is_code(text) and text.islower() for text in self.target)
        is_described = self.name or self.path or self.method or (self.target and self.role)
        return bool(self.subject or self.does or is_worded or is_described)

    @property
    def is_history(self) -> bool:
        return self.is_only(*HISTORY)

    @property
    def is_web(self) -> bool:
        """Whether it asks for endpoints or routes."""
        return self.role == ("endpoint",) or self.is_only("route")

    @property
    def operation(self) -> str:
        return RELATIONS[self.relation].operation if self.relation else ""

    @property
    def follows_calls(self) -> bool:
        return "CALLS" in self.followed

    @property
    def wants_tests(self) -> bool:
        return self.include_tests or "test" in self.role

    @property
    def followed(self) -> tuple[str, ...]:
        return self.edge_types or RELATIONS[self.relation or "calls"].edge_types

    @property
    def reach(self) -> int:
        if self.depth or self.edge_types:
            return self.depth or (RELATIONS[self.relation].depth if self.relation else 1)
        relation = RELATIONS[self.relation or ("reads" if self.does else "calls")]
        if relation.operation and self.direction == "outbound" and self.relation != "requests":
            return relation.depth
        is_near = self.role in (("controller",), ("component",))
        is_near |= self.role == ("model",) and self.direction == "inbound"
        is_near &= self.relation == "uses"
        is_far = (self.role and not is_near) or (self.does and (self.path or self.negate))
        return relation.far_depth if is_far or self.is_only("route") else relation.depth

    def is_only(self, *kinds: str) -> bool:
        """Whether it names kinds, and none but these."""
        return bool(self.kind) and set(self.kind) <= set(kinds)


def is_code(text: str) -> bool:
    """Whether a word is spelled as only code is."""
    return bool(_CODE.search(text))


def is_route(text: str) -> bool:
    """Whether the text is a URL or a route's path, with or without a method."""
    return bool(_ROUTE.fullmatch(text))


def turned(direction: str) -> str:
    return "outbound" if direction == "inbound" else "inbound"


def with_implied_relation(wanted: Hop, other: Hop) -> Hop:
    """The hop with the relation that goes without saying, as in "their tests", if there is one."""
    is_holder = other.role == ("controller",) or other.is_only(*TYPES, "file")
    if wanted.is_web and is_holder:
        return replace(wanted, relation="contains", direction="outbound")
    if wanted.is_web and other.role == ("middleware",):
        return replace(wanted, relation="guards", direction="outbound")
    if wanted.role == ("template",) and other.is_web:
        return replace(wanted, relation="renders", direction="outbound")
    for relation in ("touches", "covers", "decorates", "handles"):
        if _usual_relation(wanted) == relation != _usual_relation(other):
            return replace(wanted, relation=relation, direction="inbound")
        is_place = wanted.is_only("file") and relation != "touches"
        if _usual_relation(other) == relation != _usual_relation(wanted) and not is_place:
            return replace(wanted, relation=relation, direction="outbound")
    if wanted.role == ("middleware",) and (other.is_web or wanted.target):
        return replace(wanted, relation="guards", direction="inbound")
    if wanted.is_web and not (other.kind or other.role):
        return replace(wanted, relation="contains", direction="outbound")
    own, others = _nesting_rank(wanted), _nesting_rank(other)
    if 0 < own < others:
        return replace(wanted, relation="contains", direction="outbound")
    if 0 < others < own and not wanted.role:
        return replace(wanted, relation="contains", direction="inbound")
    if wanted.role and wanted.role != other.role:
        is_used = "model" in wanted.role or "endpoint" in other.role
        return replace(wanted, relation="uses", direction="outbound" if is_used else "inbound")
    if wanted.is_only("file") and not other.is_only("file"):
        return replace(wanted, relation="contains", direction="inbound")
    return wanted


def _usual_relation(hop: Hop) -> str | None:
    """What such nodes do to others, where they do one thing only."""
    if hop.is_history:
        return "touches"
    if hop.is_only("route"):
        return "handles"
    return {"test": "covers", "decorator": "decorates"}.get(" ".join(hop.role))


def _nesting_rank(hop: Hop) -> int:
    """Files hold types, and types hold functions and fields. 0 where the kind is open."""
    if hop.is_only("file"):
        return 3
    is_subtype = hop.relation == "inherits" and not hop.kind
    if hop.is_only(*TYPES) or hop.role in (("model",), ("controller",)) or is_subtype:
        return 2
    return 1 if hop.is_only(*FUNCTIONS, "variable") and not hop.role else 0
