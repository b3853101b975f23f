"""The graph's colours, sizes and captions in Neo4j Browser."""

import json

_DARK, _LIGHT = "#1B2733", "#FFFFFF"
_NODES = {
    "Project": ("#1B2733", _LIGHT, 80),
    "Folder": ("#8A6D3B", _LIGHT, 80),
    "File": ("#C9D2DB", _DARK, 65),
    "Class": ("#F2A93B", _DARK, 80),
    "Interface": ("#FAD98C", _DARK, 80),
    "Function": ("#2B6CB8", _LIGHT, 80),
    "Method": ("#8CCBEF", _DARK, 80),
    "Variable": ("#B8DFB0", _DARK, 50),
    "Route": ("#C8402F", _LIGHT, 80),
    "Package": ("#17806A", _LIGHT, 65),
    "Unresolved": ("#EFEFEF", _DARK, 50),
    "Commit": ("#D9C2EA", _DARK, 50),
    "PullRequest": ("#7E4BA8", _LIGHT, 65),
}
_EDGES = {
    "CALLS": ("#2B6CB8", 2),
    "DATA_FLOWS": ("#4FA552", 1),
    "HANDLES": ("#C8402F", 3),
    "HTTP_CALLS": ("#C8402F", 2),
    "IMPORTS": ("#17806A", 1),
    "INHERITS": ("#D98A12", 3),
    "OVERRIDES": ("#D98A12", 1),
    "TOUCHES": ("#7E4BA8", 1),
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
        rules[f"node.{label}"] = _node(*look) | {"caption": "{name}"}
    for edge_type, line in _EDGES.items():
        rules[f"relationship.{edge_type}"] = _edge(*line)
    return json.dumps(rules, separators=(",", ":"))


def _node(fill: str, text: str, pixels: int) -> dict[str, str]:
    return {
        "color": fill,
        "border-color": fill,
        "text-color-internal": text,
        "diameter": f"{pixels}px",
    }


def _edge(colour: str, pixels: int) -> dict[str, str]:
    return {"color": colour, "shaft-width": f"{pixels}px"}
