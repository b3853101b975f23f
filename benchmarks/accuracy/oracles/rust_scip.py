"""The oracle for Rust: writes the calls that rust-analyzer resolves as a truth file (../README.md).

usage: python rust_scip.py ROOT OUT.json.gz [INDEX.scip]

ROOT holds Cargo.toml, and its last part names the corpus. Without an INDEX, `rust-analyzer scip`
makes one from a copy of ROOT, with all features on; that needs cargo and the rust-src component.
The index says what each name means. tree-sitter says only whether the name stands in a call, and
which definition lies around it.
"""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tree_sitter import Node
from tree_sitter_language_pack import get_parser

Position = tuple[int, int]
Occurrences = dict[Position, list[tuple[str, bool]]]
"""By row and byte column: each symbol that stands there, and whether it is defined there."""

FUNCTIONS = ("function_item", "function_signature_item", "macro_definition")
TYPES = ("struct_item", "enum_item", "union_item")
NAMES = ("identifier", "field_identifier", "type_identifier")
AROUND_CALLEE = {
    "scoped_identifier": "name",
    "scoped_type_identifier": "name",
    "field_expression": "field",
    "generic_function": "function",
    "generic_type_with_turbofish": "type",
}
CALLEE_FIELDS = {
    "call_expression": "function",
    "macro_invocation": "macro",
    "struct_expression": "name",
}
# What runs without a name in the source or an entry in the index, by the syntax that may run it.
UNRECORDED = {
    "for": ("into_iter", "next"),
    **dict.fromkeys(("into", "?"), ("from",)),
    "[": ("index", "index_mut"),
    **dict.fromkeys(("==", "!="), ("eq",)),
    **dict.fromkeys(("<", "<=", ">", ">="), ("partial_cmp",)),
}


def main() -> None:
    root, out = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    index = Path(sys.argv[3]).read_bytes() if len(sys.argv) > 3 else make_index(root)
    version, documents = read_index(index)
    truth = Truth()
    trees = {
        path: get_parser("rust").parse((root / path).read_bytes()).root_node
        for path in sorted(documents)
        if (root / path).is_file()
    }
    for path, tree in trees.items():
        truth.add_definitions(path, tree, documents[path])
    for path, tree in trees.items():
        truth.add_calls(path, tree, documents[path])
    data = {"corpus": root.name, "oracle": f"rust-analyzer {version}", **truth.as_json()}
    out.write_bytes(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0))


def make_index(root: Path) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(root, Path(scratch, root.name))
        settings, index = Path(scratch, "settings.json"), Path(scratch, "index.scip")
        settings.write_text(json.dumps({"cargo": {"features": "all"}}))
        command = ["rust-analyzer", "scip", ".", "--config-path", settings, "--output", index]
        subprocess.run(list(map(str, command)), cwd=copy, check=True)
        return index.read_bytes()


class Truth:
    def __init__(self) -> None:
        self.definitions: list[dict[str, Any]] = []
        self.by_node: dict[tuple[str, int], int] = {}
        self.by_symbol: dict[str, list[int]] = defaultdict(list)
        self.variants: set[str] = set()
        self.implements: dict[int, str] = {}
        """The symbol of the trait's method that each method of an `impl` stands for."""
        self.unbuilt: dict[str, list[int]] = defaultdict(list)
        """By name: the definitions that `cfg` leaves out of the build."""
        self.incomplete: set[int] = set()
        self.calls: dict[tuple[int, int], dict[str, Any]] = {}
        self.allowed: dict[int, set[int]] = defaultdict(set)

    def add_definitions(self, path: str, tree: Node, occurrences: Occurrences) -> None:
        self._define(path, tree, "<module>", 0, 0)
        for node in walk(tree):
            name = node.child_by_field_name("name")
            if name is None or node.type not in (*FUNCTIONS, *TYPES, "enum_variant"):
                continue
            symbols = [s for s, defines in occurrences.get(name.start_point, ()) if defines]
            if node.type == "enum_variant":
                enum = node.parent.parent if node.parent else None
                index = self.by_node.get((path, enum.id if enum else 0), -1)
                self.variants.update(symbols)
            else:
                index = self._define(path, node, text(name), name.start_point[0] + 1, top_of(node))
                if not symbols:
                    self.unbuilt[text(name)].append(index)
                if not symbols or node.type == "macro_definition":
                    self.incomplete.add(index)
                for trait, _ in occurrences.get(named_by_impl(node, "trait"), ()):
                    self.implements[index] = f"{trait}{text(name)}()."
            for symbol in symbols if index >= 0 else ():
                self.by_symbol[symbol].append(index)

    def add_calls(self, path: str, tree: Node, occurrences: Occurrences) -> None:
        for token in (each for each in walk(tree) if not each.child_count):
            caller, is_called = self._around(path, token), is_callee(token)
            is_self = is_called and text(token) == "Self"
            found = occurrences.get(
                named_by_impl(token, "type") if is_self else token.start_point, []
            )
            if is_called and not found:
                self.incomplete.add(caller)
            for name in UNRECORDED.get(text(token), ()):
                self.allowed[caller].update(
                    each for each in self.implements if self.definitions[each]["name"] == name
                )
            is_named = token.type in NAMES
            for symbol in (symbol for symbol, defines in found if not defines):
                if is_called or (not is_named and symbol.endswith("().")):
                    self._call(path, token, caller, symbol, is_named)

    def as_json(self) -> dict[str, Any]:
        return {
            "definitions": self.definitions,
            "calls": list(self.calls.values()),
            "allowed": {str(c): sorted(ids) for c, ids in sorted(self.allowed.items()) if ids},
            "complete": [i for i in range(len(self.definitions)) if i not in self.incomplete],
        }

    def _define(self, path: str, node: Node, name: str, line: int, first: int) -> int:
        last = node.end_point[0] + 1
        self.definitions.append(
            {"file": path, "name": name, "line": line, "first": first, "last": last}
        )
        self.by_node[path, node.id] = len(self.definitions) - 1
        return len(self.definitions) - 1

    def _around(self, path: str, node: Node) -> int:
        while (path, node.id) not in self.by_node and node.parent is not None:
            node = node.parent
        return self.by_node[path, node.id]

    def _call(self, path: str, token: Node, caller: int, symbol: str, is_named: bool) -> None:
        # Items of different crates, or inside different functions, can share a symbol.
        candidates = self.by_symbol.get(symbol, [])
        targets = [each for each in candidates if self.definitions[each]["file"] == path]
        targets = targets or ([] if symbol.startswith("local ") else candidates)
        if not targets:
            return
        self.allowed[caller].update(self.unbuilt.get(self.definitions[targets[0]]["name"], ()))
        self.allowed[caller].update(i for i, own in self.implements.items() if own == symbol)
        is_made = symbol in self.variants or symbol.endswith("#")
        if is_made and token.parent is not None and token.parent.type == "token_tree":
            self.allowed[caller].update(targets)  # Among tokens, a pattern looks the same.
            return
        above = [i for t in targets for i in self.by_symbol.get(self.implements.get(t, ""), ())]
        call = {"caller": caller, "targets": [*targets, *above], "named": False}
        self.calls.setdefault((caller, targets[0]), call)["named"] |= is_named


def is_callee(token: Node) -> bool:
    """Whether a token names what a call, a macro's use or a struct literal runs or makes."""
    node, parent = token, token.parent
    if token.type not in NAMES or parent is None:
        return False
    if parent.type == "token_tree":
        return is_applied(token)
    while parent is not None and node == parent.child_by_field_name(
        AROUND_CALLEE.get(parent.type, "")
    ):
        node, parent = parent, parent.parent
    return parent is not None and node == parent.child_by_field_name(
        CALLEE_FIELDS.get(parent.type, "")
    )


def is_applied(token: Node) -> bool:
    """Among a macro's tokens: whether arguments follow a name, perhaps after `!` or `::<...>`."""
    outer: Node | None = token
    while outer is not None and outer.type in ("token_tree", "identifier"):
        outer = outer.parent
    if outer is None or outer.type != "macro_invocation" or text(token.prev_sibling) == "fn":
        return False
    after = token.next_sibling
    if after is not None and after.type == "::" and text(after.next_sibling).startswith("<"):
        while after is not None and not text(after).startswith("("):
            after = after.next_sibling
    if after is not None and after.type == "!":
        return after.next_sibling is not None and after.next_sibling.type == "token_tree"
    is_literal = text(token)[:1].isupper() and text(after).startswith("{")
    return is_literal or text(after).startswith("(")


def named_by_impl(inner: Node, field: str) -> Position:
    """Where the `impl` around a method, or around a token in one, names its type or its trait."""
    impl = inner.parent.parent if inner.parent else None
    while impl is not None and impl.type != "impl_item" and not inner.child_count:
        impl = impl.parent
    name = impl.child_by_field_name(field) if impl and impl.type == "impl_item" else None
    while name is not None and name.child_count:
        name = name.child_by_field_name("name") or name.child_by_field_name("type")
    return name.start_point if name else (-1, -1)


def top_of(item: Node) -> int:
    """The first line of an item, with its attributes and comments."""
    while (above := item.prev_named_sibling) and above.type in ("attribute_item", "line_comment"):
        item = above
    return item.start_point[0] + 1


def text(node: Node | None) -> str:
    raw = node.text if node is not None else None
    return raw.decode(errors="replace").removeprefix("r#") if raw else ""


def walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        pending += reversed(node.children)
        yield node


def read_index(index: bytes) -> tuple[str, dict[str, Occurrences]]:
    """The tool's version and each file's occurrences. The field numbers are scip.proto's."""
    top = fields(index)
    version = fields(fields(top[1][0])[2][0])[2][0].decode()
    documents: dict[str, Occurrences] = {}
    for document in map(fields, top[2]):
        found = documents.setdefault(document[1][0].decode(), defaultdict(list))
        for occurrence in map(fields, document[2]):
            row, after = varint(occurrence[1][0], 0)
            column, _ = varint(occurrence[1][0], after)
            defines = any(roles & 1 for roles in occurrence[3])
            found[row, column] += [(symbol.decode(), defines) for symbol in occurrence[2]]
    return version, documents


def fields(message: bytes) -> dict[int, list[Any]]:
    """A protobuf message of numbers and byte strings, which is all that an index holds."""
    found: dict[int, list[Any]] = defaultdict(list)
    at = 0
    while at < len(message):
        key, at = varint(message, at)
        value, at = varint(message, at)
        has_length = key & 7 == 2
        found[key >> 3].append(message[at : at + value] if has_length else value)
        at += value if has_length else 0
    return found


def varint(data: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        value, shift, at = value | (data[at] & 127) << shift, shift + 7, at + 1
        if data[at - 1] < 128:
            return value, at


if __name__ == "__main__":
    main()
