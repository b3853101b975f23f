"""Parsing that the manifests of several languages share.

A malformed manifest, or a value of the wrong type, reads as empty: it must not stop an index.
"""

import tomllib
from collections.abc import Mapping
from posixpath import basename, dirname
from typing import Any
from xml.etree import ElementTree


def by_folder(manifests: Mapping[str, str], name: str) -> dict[str, str]:
    """The text of each manifest that has one file name."""
    return {dirname(path): text for path, text in manifests.items() if basename(path) == name}


def read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return {}


def read_xml(text: str) -> ElementTree.Element:
    """The root element, with no namespace in any tag. That of a malformed file has no tag."""
    try:
        root = ElementTree.fromstring(text.strip())
    except ElementTree.ParseError:
        return ElementTree.Element("")
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def table(value: object, *keys: str) -> dict[str, Any]:
    """The table at a path of keys."""
    for key in keys:
        value = table(value).get(key)
    return value if isinstance(value, dict) else {}


def strings(value: object, *keys: str) -> list[str]:
    """The string or strings at a path of keys, through any lists on the way."""
    if isinstance(value, list):
        return [text for item in value for text in strings(item, *keys)]
    if keys:
        return strings(value.get(keys[0]), *keys[1:]) if isinstance(value, dict) else []
    return [value] if isinstance(value, str) else []


def nested_strings(value: object) -> list[str]:
    """All the strings in some lists and tables, at any depth."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for each in value for text in nested_strings(each)]
    return strings(value)
