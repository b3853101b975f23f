"""Turns what the driver returns into values that JSON can hold, less internal properties."""

import base64
import math
from collections.abc import Iterable, Mapping
from typing import Any

from codehop_queries.model.schema import is_public


def json_safe(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, list):
        return [json_safe(each) for each in value]
    if isinstance(value, dict):
        return {key: json_safe(each) for key, each in value.items()}
    if isinstance(value, bytes | bytearray):
        return base64.b64encode(value).decode()
    return _driver_value(value)


def public_properties(properties: Mapping[str, Any]) -> dict[str, Any]:
    """The properties in order of name, without the internal ones."""
    return {key: json_safe(properties[key]) for key in sorted(properties) if is_public(key)}


def _driver_value(value: Any) -> Any:
    from neo4j.graph import Node, Path, Relationship
    from neo4j.spatial import Point

    if isinstance(value, Node):
        return _entity(value.element_id, value.items(), labels=sorted(value.labels))
    if isinstance(value, Relationship):
        start, end = (node.element_id if node is not None else None for node in value.nodes)
        return _entity(value.element_id, value.items(), type=value.type, start=start, end=end)
    if isinstance(value, Path):
        return json_safe({"nodes": list(value.nodes), "relationships": list(value.relationships)})
    if isinstance(value, Point):
        return {"srid": value.srid, "coordinates": json_safe(list(value))}
    return value.iso_format() if hasattr(value, "iso_format") else str(value)


def _entity(element_id: str, properties: Iterable[tuple[str, Any]], **rest: Any) -> dict[str, Any]:
    return {"element_id": element_id, **rest, "properties": public_properties(dict(properties))}
