"""The aliases in the settings of bundlers and test runners, which are read and never run."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from posixpath import basename, dirname, join

from tree_sitter import Node

from codehop_ingest.languages.paths import within
from codehop_ingest.languages.registry import BUNDLER_SETTINGS
from codehop_ingest.languages.syntax import children_of, descendants, parse, text_in, text_of
from codehop_ingest.languages.typescript.manifests import best_match
from codehop_ingest.languages.typescript.nodes import (
    arguments_of,
    callee_of,
    child_in,
    dotted,
    key_of,
    string_value,
    unwrapped,
)
from codehop_ingest.languages.typescript.packages import Packages

_TABLES = ("alias", "moduleNameMapper")
_ROOTS = ("modules", "modulePaths", "moduleDirectories")
_OWN_FOLDER = ("__dirname", "import.meta.dirname", "import.meta.url")
_MOST_STEPS = 200
_ANY_TEXT = re.compile(r"\(\.[*+]\??\)")
_GROUP = re.compile(r"[$\\]1")
_SPECIAL = re.compile(r"(?<!\\)[(\[|+?{]")
_IMPLIED = {
    "svelte.config.*": {"$lib": ["src/lib"]},
    "nuxt.config.*": {"~~": ["."], "@@": ["."], "#shared": ["shared"], "#server": ["server"]}
    | {name: ["{srcDir}", "app", "."] for name in "~@"},
    "vue.config.*": {"@": ["src"]},
    "quasar.conf*": {"src": ["src"]}
    | {name: [f"src/{name}"] for name in ("components", "layouts", "pages", "boot", "stores")},
}
"""The aliases that a framework has without being told, by the name of its settings."""


class Aliases:
    """A package's settings hold for all its files."""

    def __init__(self, manifests: Mapping[str, str], packages: Packages) -> None:
        self._packages = packages
        self._patterns: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for path, text in sorted(manifests.items()):
            name = basename(path)
            if any(fnmatchcase(name, each) for each in BUNDLER_SETTINGS) or (
                name == "package.json" and any(f'"{key}"' in text for key in (*_TABLES, *_ROOTS))
            ):
                home = packages.around(dirname(path))
                for pattern, target in Settings(path, text, home).aliases():
                    self._patterns[home].setdefault(pattern, []).append(target)

    def targets(self, folder: str, specifier: str) -> Iterator[str]:
        """The paths that a specifier may stand for, by its package and then those around that."""
        home = self._packages.around(folder)
        for each in dict.fromkeys((home, self._packages.around(dirname(home)), "")):
            listed, starred = best_match(self._patterns.get(each, {}), specifier)
            yield from (within("", target.replace("*", starred)) for target in listed or ())


class Settings:
    """A file of settings in JavaScript or JSON. Its paths are given from the project's root."""

    def __init__(self, path: str, text: str, home: str) -> None:
        self._path, self._home = path, home
        code = f"({text}\n)" if text.lstrip().startswith("{") else text
        self._nodes = list(descendants(parse("typescript", code.encode(errors="replace"))))
        self._constants = {
            text_in(node, "name"): value
            for node in self._nodes
            if node.type == "variable_declarator" and (value := node.child_by_field_name("value"))
        }
        self._steps = 0

    def aliases(self) -> Iterator[tuple[str, str]]:
        """Each pattern with a target. A `*` in the target stands for that in the pattern."""
        for key, value in self._written():
            for target in filter(None, map(self._path_of, self._items(value))):
                if "mock" not in target.lower():  # Only tests see what stands in for a module.
                    yield from _patterns(key, target)
        has_resolver = any(string_value(each) == "module-resolver" for each in self._nodes)
        for root in self.paths(*_ROOTS, *["root"] * has_resolver):
            yield "*", join(root, "*")
        source = next(iter(self.paths("srcDir")), "")
        for name, implied in _IMPLIED.items():
            for key, targets in implied.items() if fnmatchcase(basename(self._path), name) else ():
                for target in targets:
                    path = source if target == "{srcDir}" else within(dirname(self._path), target)
                    yield from _patterns(key, path or ".") if path or "{" not in target else ()

    def paths(self, *keys: str) -> list[str]:
        """The paths that are set under some keys, at any depth."""
        items = (item for value in self._values(*keys) for item in self._items(value))
        return list(filter(None, map(self._path_of, items)))

    def _values(self, *keys: str) -> Iterator[Node]:
        for node in self._nodes:
            if node.type == "pair" and key_of(node.child_by_field_name("key")) in keys:
                yield self._meant(child_in(node, "value"))
            elif node.type == "shorthand_property_identifier" and text_of(node) in keys:
                yield self._meant(node)
            elif node.type == "assignment_expression" and _assigned(node) in keys:
                yield self._meant(child_in(node, "right"))

    def _written(self) -> Iterator[tuple[str, Node]]:
        """The aliases in tables, in lists of `find` and `replacement`, and those set one by one."""
        pending, seen = list(self._values(*_TABLES)), set()
        while pending:
            if (table := pending.pop()).id in seen:
                continue
            seen.add(table.id)
            entries = _entries(table)
            if "find" in entries and "replacement" in entries:
                find = self._meant(entries["find"])
                yield string_value(find) or text_in(find, "pattern"), entries["replacement"]
            else:
                yield from entries.items()
            inner = (each for each in children_of(table) if each.type != "pair")
            if table.type in ("array", "object", "spread_element"):
                pending += map(self._meant, inner)
        for node in self._nodes:
            if node.type == "assignment_expression":
                target = child_in(node, "left")
                if text_in(target, "object").endswith(".alias"):
                    yield key_of(children_of(target)[-1]), child_in(node, "right")
            elif node.type == "call_expression" and len(arguments := arguments_of(node)) == 2:
                callee = child_in(node, "function")
                if text_in(callee, "property") == "set" and ".alias" in text_of(callee):
                    yield key_of(arguments[0]), arguments[1]

    def _meant(self, node: Node) -> Node:
        node = unwrapped(node)
        is_name = node.type in ("identifier", "shorthand_property_identifier")
        return unwrapped(self._constants.get(text_of(node), node)) if is_name else node

    def _items(self, value: Node) -> list[Node]:
        value = self._meant(value)
        return children_of(value) if value.type == "array" else [value]

    def _path_of(self, node: Node) -> str | None:
        self._steps = 0
        text = self._text(node)
        if not text:
            return None
        text = _GROUP.sub("*", text)
        if text.startswith("<rootDir>"):
            given = next((string_value(each) for each in self._values("rootDir")), None)
            text = f"\0{dirname(self._path)}/{given or '.'}/{text.removeprefix('<rootDir>')}"
        path = text[1:] if text.startswith("\0") else f"{self._home}/{text}"
        return (within("", path.lstrip("/")) or ".") + "/" * text.endswith("/")

    def _text(self, node: Node) -> str | None:
        """A string's value. A zero starts a path from the project's root."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            return None
        if text_of(unwrapped(node)) in _OWN_FOLDER:
            return f"\0{dirname(self._path)}/."
        node = self._meant(node)
        if node.type in ("string", "string_fragment"):
            return text_of(node).strip("\"'").replace("\\\\", "\\")
        if callee_of(node) == "process.cwd":
            return f"\0{self._home}/."
        if node.type == "member_expression" and text_in(node, "property") == "pathname":
            return self._text(child_in(node, "object"))
        is_call = node.type in ("call_expression", "new_expression")
        is_text = node.type in ("template_string", "template_substitution", "binary_expression")
        parts = [
            self._text(each) for each in (arguments_of(node) if is_call else children_of(node))
        ]
        if not (is_call or is_text) or None in parts:
            return None
        texts = list(filter(None, parts))
        if node.type == "new_expression":
            texts.reverse()  # `new URL(path, base)`
        return "/".join(texts) if is_call else "".join(texts)


def _assigned(assignment: Node) -> str:
    return dotted(assignment.child_by_field_name("left")).rpartition(".")[2]


def _entries(node: Node) -> dict[str, Node]:
    pairs = (each for each in children_of(node) if each.type == "pair")
    return {key_of(each.child_by_field_name("key")): child_in(each, "value") for each in pairs}


def _patterns(key: str, target: str) -> Iterator[tuple[str, str]]:
    """A key is a name, which holds for the paths below it too, or a simple regular expression."""
    key = _ANY_TEXT.sub("*", key.replace("\\\\", "\\"))
    if _SPECIAL.search(key):
        return
    is_whole, is_start = key.endswith("$"), key.startswith("^")
    key = key.removeprefix("^").removesuffix("$").replace("\\", "")
    if "*" in key or is_whole:
        yield key, target
    elif key.endswith("/") or (is_start and target.endswith("/")):
        yield f"{key}*", join(target, "*")
    elif key:
        yield key, target
        yield f"{key}/*", join(target, "*")
