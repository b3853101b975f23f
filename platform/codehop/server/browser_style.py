"""The graph's colours, sizes and captions in Neo4j Browser."""

import json

from codehop_queries.model.schema import CAPTION, LABELS, TEST_LABEL

_DARK, _LIGHT = "#1B2733", "#FFFFFF"
_NODES = {
    "Project": ("#1B2733", _LIGHT, 140),
    "Folder": ("#56657A", _LIGHT, 90),
    "File": ("#C9D2DB", _DARK, 90),
    "Class": ("#F2A93B", _DARK, 90),
    "Interface": ("#FAD98C", _DARK, 90),
    "Function": ("#2B6CB8", _LIGHT, 90),
    "Method": ("#8CCBEF", _DARK, 90),
    "Variable": ("#B8DFB0", _DARK, 90),
    "Route": ("#C8402F", _LIGHT, 90),
    "Package": ("#17806A", _LIGHT, 65),
    # On a team's server a double click brings these too, so they stay in the background.
    "Unresolved": ("#EFEFEF", _DARK, 20),
    "Commit": ("#D9C2EA", _DARK, 20),
    "PullRequest": ("#B794D6", _DARK, 20),
}
_EDGES = {
    "CALLS": ("#2B6CB8", 2),
    "DATA_FLOWS": ("#4FA552", 1),
    "DEPENDS_ON": ("#56657A", 2),
    "CALLS_UNRESOLVED": ("#E2E2E2", 1),
    "HANDLES": ("#C8402F", 3),
    "HTTP_CALLS": ("#C8402F", 2),
    "IMPORTS": ("#17806A", 1),
    "INHERITS": ("#D98A12", 3),
    "OVERRIDES": ("#D98A12", 1),
    "TOUCHES": ("#E6DAF0", 1),
}


def grass() -> str:
    """The style as JSON, which Browser reads like GraSS.

    GraSS proper has semicolons, at which Browser would split the command that it runs on login.
    """
    rules = {
        "node": _node("#A5ABB6", _DARK, 50) | {"border-width": "2px", "font-size": "10px"},
        "relationship": _edge("#A5ABB6", 1)
        | {"font-size": "8px", "padding": "3px", "caption": "<type>"}
        | {"text-color-external": _DARK, "text-color-internal": _LIGHT},
    }
    for label, look in _NODES.items():
        rules[f"node.{label}"] = _node(*look) | {"caption": _caption(label)}
    ring = {"color": _LIGHT, "border-color": "#4FA552", "text-color-internal": _DARK}
    rules[f"node.{TEST_LABEL}"] = ring | {"border-width": "4px"}
    for edge_type, line in _EDGES.items():
        rules[f"relationship.{edge_type}"] = _edge(*line)
    rules["relationship.DEPENDS_ON"] |= {"caption": "{weight}", "font-size": "12px"}
    return json.dumps(rules, separators=(",", ":"))


def _caption(label: str) -> str:
    """A node has only one of the two properties: the second if it is stored in format 1."""
    has_caption = label in LABELS and CAPTION in LABELS[label].properties
    return "{caption}{_name_words}" if has_caption else "{name}"


def _node(fill: str, text: str, pixels: int) -> dict[str, str]:
    return {
        "color": fill,
        "border-color": fill,
        "text-color-internal": text,
        "diameter": f"{pixels}px",
    }


def _edge(colour: str, pixels: int) -> dict[str, str]:
    return {"color": colour, "shaft-width": f"{pixels}px"}
