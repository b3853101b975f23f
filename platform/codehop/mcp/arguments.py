"""Declares a tool's arguments, gives their JSON Schema, and validates a call against them."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from codehop.mcp.paging import clip
from codehop_queries.errors import RequestError, did_you_mean

Kind = Literal["string", "integer", "number", "boolean", "strings", "object", "any"]

_TYPES: dict[Kind, tuple[Any, str]] = {
    "string": (str, "a string"),
    "integer": (int, "a whole number"),
    "number": (float, "a number"),
    "boolean": (bool, "true or false"),
    "strings": (list[str] | str, "a list of strings"),
    "object": (dict[str, Any], "an object"),
    "any": (dict[str, Any] | list[Any], "an object or a list"),
}
_QUOTED_BYTES = 80


@dataclass(frozen=True)
class Argument:
    """A `local` argument names something on the server's machine, so HTTP does not offer it."""

    name: str
    kind: Kind = "string"
    doc: str = ""
    choices: Sequence[str] = ()
    required: bool = False
    local: bool = False

    @property
    def schema(self) -> dict[str, Any]:
        shapes: dict[str, dict[str, Any]] = {
            "strings": {"type": "array", "items": {"type": "string"}},
            "any": {"anyOf": [{"type": "object"}, {"type": "array", "items": {"type": "object"}}]},
        }
        details = {"enum": list(self.choices), "description": self.doc}
        shape = shapes.get(self.kind, {"type": self.kind})
        return shape | {key: value for key, value in details.items() if value}


def input_schema(arguments: Sequence[Argument]) -> dict[str, Any]:
    schema = {"type": "object", "properties": {each.name: each.schema for each in arguments}}
    required = [each.name for each in arguments if each.required]
    return {**schema, "required": required} if required else schema


def read(tool: str, arguments: Sequence[Argument], given: Mapping[str, Any]) -> dict[str, Any]:
    """The values that were given, as their types. A null counts as not given."""
    declared = {each.name: each for each in arguments}
    values = {name: value for name, value in given.items() if value is not None}
    usage = ", ".join(each.name + " (required)" * each.required for each in arguments)
    for name in values.keys() - declared.keys():
        meant = did_you_mean(name, declared)
        raise RequestError(f"{tool} has no argument {quoted(name)}.{meant} It takes: {usage}.")
    for each in arguments:
        if each.required and each.name not in values:
            raise RequestError(f"{tool} needs {each.name}. It takes: {usage}.")
    return {name: _value(declared[name], value) for name, value in values.items()}


def quoted(value: object) -> str:
    return clip(json.dumps(value), _QUOTED_BYTES)


def _value(argument: Argument, value: object) -> object:
    is_structure = argument.kind in ("strings", "object", "any")
    if is_structure and isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        # Some clients send a list or an object as its JSON text. Other text is judged as it is.
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    try:
        return _adapter(argument.kind).validate_python(value)
    except ValidationError:
        wanted = _TYPES[argument.kind][1]
        raise RequestError(f"{argument.name} must be {wanted}, not {quoted(value)}.") from None


@cache
def _adapter(kind: Kind) -> TypeAdapter[Any]:
    return TypeAdapter(_TYPES[kind][0])
