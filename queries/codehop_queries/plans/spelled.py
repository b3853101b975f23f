"""Finds what has a relation that no edge shows, by how code spells it: `except Gone`, `x.paid = 1`.

Each result says which line it rests on.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from codehop_queries.errors import list_some
from codehop_queries.mentions import MOST_BYTES
from codehop_queries.plans.hops import FUNCTIONS, Hop, is_code, is_route
from codehop_queries.plans.lines import Form, Site, head_of, sites, text_at
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode
from codehop_queries.plans.operations import ASSIGNMENT, is_to_many
from codehop_queries.plans.selecting import candidates
from codehop_queries.plans.topics import stems
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import line_numbers

_PATH = r"[\w.]*"
_QUOTE = "['\"`]"
_RELATION = (
    Form(rf"(?i:foreign_?key|ToOneField|ToManyField|relationship)[(=]\s*(?:to=)?{_QUOTE}?{_PATH}"),
    Form(rf"\bref: ?{_QUOTE}"),
)
_FORMS = {
    "throw": (
        Form(rf"\b(?:raise |throw |new |panic\(|return (?:[\w.]+, )*){_PATH}"),
        Form(after="::new"),
    ),
    "catch": (
        Form(r"\bexcept [\w., (]*|\bcatch ?\([\w.| ]*"),
        Form(r"(?i:exception_?handler|error_?handler|@catch)[(<][^()]*"),
        Form(rf"(?:errors\.(?:Is|As)|isinstance)\([^()]*|(?:instanceof|err [!=]=) {_PATH}"),
    ),
    "receive": (
        Form(r"(?:\.connect|listens_for|\.listen)\([^()]*"),
        Form(rf"\.(?:on|once|addListener|subscribe)\({_QUOTE}?{_PATH}"),
        Form(after=r"\.connect"),
    ),
    "trigger": (
        Form(rf"(?i:publish|emit|dispatch|send)\w*[(<]\s*(?:new )?{_QUOTE}?{_PATH}"),
        Form(after=r"\.a?send(?:_robust)?\("),
    ),
    "redirect": (Form(rf"(?i:redirect)\w*[(:](?:[\w.]+, )*{_QUOTE}?", _QUOTE),),
    "relate": _RELATION,
    "refer": _RELATION,
}
_ROLES = {"catch": "error_handler", "receive": "listener"}
"""What has the role does so to whatever its decorators or its signature name."""
_MODEL_EVENTS = {
    "save": "pre_save post_save before_insert after_insert before_update after_update",
    "delete": "pre_delete post_delete before_delete after_delete",
}
_USER_MODEL = ("AUTH_USER_MODEL", "get_user_model")
_OWN_MODEL = re.compile(rf"(?:ForeignKey|Field)\(\s*(?:to=)?{_QUOTE}self{_QUOTE}")
_WRITE, _READ = Form(after=ASSIGNMENT), Form(after=f"(?!{ASSIGNMENT})")
_IDENTIFIER = re.compile(r"[_.(]|[a-z][A-Z]")
_RECEIVER = re.compile(r"(\w+)[!?]?\.\Z")


def doers(reader: NodeReader, hop: Hop, text: str, nodes: Sequence[NodeRow]) -> list[ScoredNode]:
    """What does the hop's operation to the text, or to the nodes that it names."""
    if hop.relation == "uses" and hop.role == ("model",) and any("model" in n.roles for n in nodes):
        hop = replace(hop, relation="relates")
    if hop.operation in ("read", "write", "save", "update") or hop.relation == "uses":
        fields = [node for node in nodes if node.kind == "variable"]
        return [each for field in fields for each in _accessing(reader, hop, field)]
    if hop.operation not in _FORMS:
        return []
    words = list(dict.fromkeys(_words(hop, text, nodes)))
    found = [(word, at) for word in words for at in sites(reader, word, _FORMS[hop.operation])]
    if hop.operation in _ROLES:
        handlers = [each for word, site in found for each in _registered(reader, site, word)]
        return [*_declaring(reader, _ROLES[hop.operation], words), *handlers]
    if hop.operation in ("relate", "refer"):
        found += [("self", site) for node in nodes for site in _to_itself(reader, node)]
    if hop.operation == "refer":
        found = [(w, s) for w, s in found if not is_to_many(reader, s.node, s.line)]
    return [site.result(word) for word, site in found]


def as_written(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """What spells a name that has no node, such as `req.session.user` or `abort(404)`."""
    forms = {"write": _WRITE, "update": _WRITE, "read": _READ}
    form = forms.get(hop.operation) if hop.operation else Form()
    if hop.relation in ("calls", "reaches") and not text.endswith(")"):
        form = Form(after=r"(?:<[^<>]*>)?\(")
    is_asked = hop.operation or hop.relation in ("calls", "reaches", "uses")
    if not (form and is_asked and _IDENTIFIER.search(text)) or is_route(text) or " in " in text:
        return []
    written = dict.fromkeys((text, text.replace("'", '"'), text.replace('"', "'")))
    found = [site.result(text) for each in written for site in sites(reader, each, [form])]
    if found:
        reader.notes.append(f"No symbol is named {text!r}, so it was sought as written.")
    return found


def unexplained(reader: NodeReader, nodes: Sequence[NodeRow]) -> list[ScoredNode]:
    """The code elsewhere that spells the nodes' name, if nothing else has it."""
    names = {node.name for node in nodes if _IDENTIFIER.search(node.name) and node.kind != "file"}
    namesakes = reader.lookup("named", names)
    return [
        site.result(name)
        for name in sorted(names)
        if {node.key for node in namesakes[name]} <= {node.key for node in nodes}
        for site in sites(reader, name, [Form()])
        if site.node not in nodes and site.node.kind != "file" and not site.node.is_test
    ]


def _words(hop: Hop, text: str, nodes: Sequence[NodeRow]) -> Iterator[str]:
    if hop.operation == "redirect":
        yield from (node.name.partition(" ")[2] for node in nodes if node.kind == "route")
        return
    if hop.operation == "receive" and text in _MODEL_EVENTS:
        yield from _MODEL_EVENTS[text].split()
        return
    names = [node.name for node in nodes] or [text, text.rpartition(".")[2]]
    yield from names
    if hop.operation in ("relate", "refer"):
        yield from (name.lower() + ending for name in names for ending in ("", "s"))
    is_user = any(base.endswith("User") for node in nodes for base in node.bases)
    yield from _USER_MODEL if is_user or text.lower() == "user" else ()


def _declaring(reader: NodeReader, role: str, words: Sequence[str]) -> list[ScoredNode]:
    nodes = [*reader.nodes(reader.holders(role)), *candidates(reader, (), [role], [])]
    reader.texts(node.file for node in nodes)
    return [
        ScoredNode.at(node, 1.0, f"is declared for {word}")
        for node in nodes
        for word in words
        if node.kind in FUNCTIONS
        if re.search(rf"\b{re.escape(word)}\b", head_of(reader, node))
    ]


def _registered(reader: NodeReader, site: Site, word: str) -> list[ScoredNode]:
    """The functions that a line such as `saved.connect(notify)` hands over, or else its own."""
    is_own = site.line <= site.node.line
    handed = [n for n in _referred(reader, site) if n.kind in FUNCTIONS and not is_own]
    why = f"is registered for {word} at {site.node.file}:{site.line}"
    return [ScoredNode.at(node, 0.8, why) for node in handed] or [site.result(word)]


def _referred(reader: NodeReader, site: Site) -> list[NodeRow]:
    edges = Adjacency(reader.view, ["REFERENCES"])
    edges.fetch([site.node.key], ["outbound"])
    own = edges.of(site.node.key, "outbound")
    return reader.nodes(edge.key for edge in own if site.line in line_numbers(edge.lines))


def _to_itself(reader: NodeReader, model: NodeRow) -> Iterator[Site]:
    text = text_at(reader, model, model.span)
    for match in _OWN_MODEL.finditer(text):
        yield Site(model, model.span.start + text.count("\n", 0, match.start()), "")


def _accessing(reader: NodeReader, hop: Hop, field: NodeRow) -> list[ScoredNode]:
    """The uses on a value of unknown type that is named after the field's class, as `user.paid`.

    A write on any value counts if no other field has the name. So does any read of a setting.
    """
    is_write = hop.operation not in ("", "read")
    form = _WRITE if is_write else _READ
    if field.name.isupper() and not is_write:
        keyed = sites(
            reader, field.name, [Form(rf"(?i:settings|config)(?:\.|(?:\[|\.get\(){_QUOTE})")]
        )
        return [site.result(field.name) for site in keyed]
    (owner,) = reader.nodes([field.owner or field.key])
    if owner.kind != "class":
        return []
    namesakes = [n for n in reader.lookup("named", [field.name])[field.name] if not n.is_test]
    edges = Adjacency(reader.view, ["REFERENCES", "CALLS"])
    edges.fetch((node.key for node in namesakes), ["inbound"])
    explained = {
        (edge.id.partition("::")[0], line)
        for node in namesakes
        for edge in edges.of(node.key, "inbound")
        for line in line_numbers(edge.lines)
    }
    wanted = set(stems(owner.name)) - set(stems("model entity"))
    found, others = list[Site](), list[Site]()
    for site in sites(reader, field.name, [form._replace(before=r"\.")], MOST_BYTES):
        receiver = _RECEIVER.search(site.before)
        if site.node.language == field.language and (site.node.file, site.line) not in explained:
            is_named = receiver and wanted <= set(stems(receiver[1]))
            is_meant = is_named or (is_write and len(namesakes) == 1 and is_code(field.name))
            (found if is_meant else others).append(site)
    if places := [f"{s.node.file}:{s.line}" for s in others if is_write and not s.node.is_test]:
        reader.notes.append(f"Some other value's {field.name} is set at {list_some(places)}.")
    return [site.result(f".{field.name}") for site in found]
