"""The names that graph format 1 declared. Any other was free for users' additions."""

from codehop_queries.model import schema

TEXT_INDEX = "codehop_text"
SEARCH_KEYS = ("_name_words", "_other_words", "_passage")
"""These now begin with a tilde."""

_PLACE = "name file line end_line language is_test roles"
_SOURCE = f"{_PLACE} qualified_name aliases doc external_calls external_lines"
_SYMBOL = (
    f"{_SOURCE} signature first_line declarations is_constructor parameters returned_slots implicit"
)
_HISTORY = "sha title author time incomplete"
_SYMBOLS = ("Class", "Interface", "Function", "Method", "Variable")
_NODE_KEYS = {
    **dict.fromkeys(_SYMBOLS, _SYMBOL),
    "File": f"{_SOURCE} module main_line problems",
    "Route": f"{_PLACE} method path framework",
    "Package": "",
    "Unresolved": "",
    "Commit": f"{_HISTORY} pull_request",
    "PullRequest": f"{_HISTORY} number",
    "Project": "name commit dirty indexed_at root origin root_commit subfolder fingerprint files "
    "nodes edges details generation format_version",
}
_EDGE_KEYS = {
    "CALLS": "lines resolution confidence dispatch receivers",
    "CALLS_UNRESOLVED": "lines reasons",
    "CONTAINS": "",
    "DATA_FLOWS": "source_slots target_slots lines",
    "DECORATES": "lines",
    "HANDLES": "lines inline",
    "HTTP_CALLS": "lines confidence",
    "IMPORTS": "lines",
    "INHERITS": "lines",
    "OVERRIDES": "",
    "REFERENCES": "lines type_only",
    "TOUCHES": "",
}
_LABELS = {*_NODE_KEYS, "Symbol", "Code"}
_NODES = {**schema.LABELS, "Project": schema.Label("Project", "", schema.PROJECT)}


def _gained(now: schema.Element, then: str) -> list[str]:
    return [key for key in now.keys if key not in then.split() and schema.is_public(key)]


NEW_NODE_KEYS = {name.lower(): _gained(_NODES[name], keys) for name, keys in _NODE_KEYS.items()}
"""By the kinds of node that format 1 had, the properties that they have gained."""
NEW_NODE_LABELS = {
    name.lower(): sorted(set(_NODES[name].possible_labels) - _LABELS) for name in _NODE_KEYS
}
NEW_EDGE_KEYS = {
    name: _gained(schema.RELATIONSHIPS[name], keys) for name, keys in _EDGE_KEYS.items()
}

NEW_LABELS = sorted(set(schema.NODE_LABELS) - _LABELS)
NEW_TYPES = sorted(schema.RELATIONSHIPS.keys() - _EDGE_KEYS.keys())
NEW_KEYS = {
    key
    for element in (*_NODES.values(), *schema.RELATIONSHIPS.values())
    for key in _gained(element, " ".join([*_NODE_KEYS.values(), *_EDGE_KEYS.values()]))
}
"""The properties that nothing had."""
