"""Lowers Java's packages, imports and dotted names."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Visible, Wildcard
from codehop_ingest.languages.comments import doc_above
from codehop_ingest.languages.syntax import children_in, children_of, line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

_WORDS = ("identifier", "type_identifier")
_DOTTED = ("scoped_identifier", "scoped_type_identifier", "field_access")
_MOST_WORDS = 30


def name_of(file: Lowering, node: Node, space: int) -> e.Name:
    return e.Name(text_of(node), file.out.scope, node.start_byte, line_of(node), space)


def words_of(node: Node) -> list[Node]:
    """The identifiers of a name such as `a.b.C`; none if the node is anything else."""
    words: list[Node] = []
    while node.type in _DOTTED and len(words) < _MOST_WORDS:
        parts = children_of(node)
        if len(parts) < 2 or parts[-1].type not in _WORDS or parts[1].type == "super":
            return []
        words.append(parts[-1])
        node = parts[0]
    return [node, *reversed(words)] if node.type in _WORDS else []


def dotted(file: Lowering, words: Sequence[Node], space: int) -> e.Expression:
    """A dotted name whose last word is looked up in `space`."""
    texts = [text_of(word) for word in words]
    inner = e.TYPE if space == e.TYPE else e.VALUE | e.TYPE
    spaces = [*[inner] * (len(words) - 1), space]
    start = _words_of_package(file, texts, space)
    found = e.Imported(".".join(texts[:start])) if start else name_of(file, words[0], spaces[0])
    expression: e.Expression = found
    for place in range(start or 1, len(words)):
        expression = e.Member(expression, texts[place], line_of(words[place]), spaces[place])
    return expression


def qualifier(file: Lowering, node: Node | None, parent: Node) -> e.Expression:
    """What stands before a dot or `::`: a value, a type, `super` or `Type.super`."""
    if node is None:
        return e.UNKNOWN
    if node.type != "super" and any(part.type == "super" for part in parent.named_children):
        scope = _class_named(file, node)
        return e.Super(scope) if scope >= 0 else dotted(file, words_of(node) or [node], e.TYPE)
    words = words_of(node)
    return dotted(file, words, e.VALUE | e.TYPE) if words else file.expression(node)


def _words_of_package(file: Lowering, texts: list[str], space: int) -> int:
    """How many of a name's words are a package, as far as the naming convention tells."""
    length = _package_length(texts)
    if length == len(texts):
        return 0
    is_class = texts[0] in file.package_roots or not texts[length].isupper()
    return length if space == e.TYPE or (is_class and texts[0] not in file.variable_names) else 0


def _package_length(texts: list[str]) -> int:
    return next((place for place, text in enumerate(texts) if text[:1].isupper()), len(texts))


def _class_named(file: Lowering, node: Node | None) -> int:
    name = text_of(node).rpartition(".")[2]
    return next((each.scope for each in reversed(file.classes) if each.name == name), -1)


def _field_access(file: Lowering, node: Node) -> e.Expression:
    if words := words_of(node):
        return dotted(file, words, e.VALUE)
    base, name = node.child_by_field_name("object"), node.child_by_field_name("field") or node
    if name.type in ("this", "super"):
        scope = _class_named(file, base)
        if scope < 0:
            return qualifier(file, base, node)
        return e.Self(scope) if name.type == "this" else e.Super(scope)
    return e.Member(qualifier(file, base, node), text_of(name), line_of(name), e.VALUE)


def _words_in(node: Node) -> list[str]:
    return [text_of(word) for part in children_of(node) for word in words_of(part)]


def _package(file: Lowering, node: Node) -> None:
    texts, facts = _words_in(node), file.out.facts
    facts.package = ".".join(texts)
    file.package_roots.update(texts[:1])
    if facts.path.endswith("package-info.java"):
        facts.doc = doc_above(node)


def _import(file: Lowering, node: Node) -> None:
    texts, line, kinds = _words_in(node), line_of(node), {part.type for part in node.children}
    is_static, is_wildcard = "static" in kinds, "asterisk" in kinds
    start = min(_package_length(texts), len(texts) - is_static - (not is_wildcard))
    if start < 0 or not texts:
        return
    file.package_roots.add(texts[0])
    space = e.ORDINARY if is_static else e.TYPE
    source: e.Expression = e.Imported(".".join(texts[:start]), line)
    for place in range(start, len(texts)):
        is_last = place == len(texts) - 1 and not is_wildcard
        source = e.Member(source, texts[place], line, space if is_last else e.TYPE)
    if is_wildcard:
        file.out.facts.wildcards.append(Wildcard(0, source, space, Visible.INSIDE))
    else:
        file.out.bind(texts[-1], source, space=space, visible=Visible.INSIDE, is_alias=True)


def _services(file: Lowering, node: Node) -> None:
    """The classes that a module declaration uses or provides."""
    for directive in children_in(node, "body"):
        if directive.type in ("uses_module_directive", "provides_module_directive"):
            for words in filter(None, map(words_of, children_of(directive))):
                file.out.evaluate(dotted(file, words, e.TYPE))


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "package_declaration": _package,
    "import_declaration": _import,
    "module_declaration": _services,
}
EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "identifier": lambda file, node: name_of(file, node, e.VALUE),
    "field_access": _field_access,
    "this": lambda file, node: e.Self(file.classes[-1].scope) if file.classes else e.UNKNOWN,
    "super": lambda file, node: e.Super(file.classes[-1].scope) if file.classes else e.UNKNOWN,
}
