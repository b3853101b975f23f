"""The TypeScript front end's entry point, `extract`, and the state that its handlers share."""

from __future__ import annotations

import re
from typing import Any

from tree_sitter import Node

from codehop_ingest.expressions import VALUE, Expression, Name, Unknown
from codehop_ingest.facts import FileFacts, ScopeKind, Unreadable, Visible
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.comments import doc_above
from codehop_ingest.languages.lowering import BaseLowering
from codehop_ingest.languages.registry import JAVASCRIPT
from codehop_ingest.languages.syntax import (
    end_line_of,
    has_token,
    line_of,
    syntax_problems,
    text_of,
)
from codehop_ingest.languages.typescript import (
    assignments,
    calls,
    classes,
    declarations,
    imports,
    jsdoc,
    jsx,
    prisma,
    schemas,
    statements,
    testing,
    types,
    values,
)
from codehop_ingest.languages.typescript.components.lowering import lower_component
from codehop_ingest.languages.typescript.components.markup import MARKUP
from codehop_ingest.languages.typescript.components.options import lower_object
from codehop_ingest.languages.typescript.components.registered import declare_registered
from codehop_ingest.languages.typescript.minified import is_minified
from codehop_ingest.languages.typescript.modules import GLOBAL, is_declaration_file
from codehop_ingest.languages.typescript.nodes import header_of
from codehop_ingest.languages.typescript.recovery import parse_recovering
from codehop_ingest.languages.typescript.state import Frame, Naming, Prototypes, Write

_STATEMENTS = statements.STATEMENTS | declarations.STATEMENTS | imports.STATEMENTS
_EXPRESSIONS = (
    values.EXPRESSIONS
    | calls.EXPRESSIONS
    | jsx.EXPRESSIONS
    | assignments.EXPRESSIONS
    | declarations.EXPRESSIONS
    | {"class": classes.class_expression, "object": lower_object}
)
_COMMON_JS = re.compile(rb"\brequire\s*\(|\bexports\b")
_XML = re.compile(rb"\s*<(?:\?xml|!DOCTYPE)\s")
"""Qt's translations end in `.ts`, and Tiled's tile sets in `.tsx`."""
_MOST_MINIFIED_BYTES = 500_000
_SYMBOL = re.compile(rb"const ([\w$]+)(?:: unique symbol)? = Symbol\b")


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a TypeScript or JavaScript file."""
    if path.endswith(prisma.EXTENSION):
        return prisma.extract(path, source)
    minified = is_minified(path, source) and not _is_component(source)
    if minified and len(source) > _MOST_MINIFIED_BYTES:
        raise Unreadable("minified file")
    if _XML.match(source):
        raise Unreadable("XML file")
    root = parse_recovering(path, source)
    file = Lowering(FactsBuilder(path, "typescript", source), source)
    facts = file.out.facts
    facts.problems = syntax_problems(root)
    facts.is_test = testing.is_test_file(path) or testing.declares_tests(root)
    facts.generated = "minified" if minified else ""
    facts.doc = jsdoc.file_overview(root)
    is_module = has_token(root, "import_statement", "export_statement")
    if not is_module and not (file.is_javascript and _COMMON_JS.search(source)):
        facts.package = GLOBAL
        file.global_scopes.add(0)
    if facts.package or is_declaration_file(path):
        file.exporting.add(0)
    jsdoc.declare_types(file, root)
    schemas.declare_models(file, root, source)
    if file.is_component:
        lower_component(file, root)
    else:
        file.statements(root)
    declare_registered(file, root, source)
    file.leave_frame()
    assignments.resolve_writes(file)
    return facts


def _is_component(source: bytes) -> bool:
    return f"function {MARKUP}(".encode() in source


class Lowering(BaseLowering):
    def __init__(self, out: FactsBuilder, source: bytes) -> None:
        super().__init__(out, _STATEMENTS, _EXPRESSIONS)
        self.is_javascript = out.facts.path.lower().endswith(JAVASCRIPT)
        self.frame: Frame = Frame(0)
        self.exporting: set[int] = set()
        """The module and namespace scopes whose declarations are visible from outside just now."""
        self.global_scopes: set[int] = set()
        """A script's top level, and each `declare global`."""
        self.namings: dict[int, Naming] = {}
        """By node: what the function, class or object literal that stands there is to be called."""
        self.receivers: dict[int, Expression] = {}
        """By node: what `this` is in a function that has no name."""
        self.overloaded: dict[tuple[int, str, int], int] = {}
        """The symbol of each run of signatures that awaits its implementation."""
        self.generics: tuple[Name, ...] = ()
        """The type parameters in force."""
        self.tested: dict[int, Expression] = {}
        """By node: the calls and `instanceof` operands that a condition may need again."""
        self.writes: list[Write] = []
        self.containers: set[str] = set()
        """How the empty arrays, sets and maps with no declared type are written."""
        self.symbols = (
            {name.decode() for name in _SYMBOL.findall(source)} if b"Symbol" in source else set()
        )
        """The constants that hold a symbol, by which a member may be named."""
        self.fields: dict[tuple[int, str], int] = {}
        """The binding that declares each member of a class."""
        self.prototypes = Prototypes(source)
        self.models: dict[int, int] = {}
        """By node: the class that a call such as `mongoose.model()` makes."""
        self.schemas: dict[str, int] = {}
        """The same classes, by the variable that holds the schema."""
        self.has_tests = False
        """Whether a test framework has been imported."""
        self.is_component = _is_component(source)
        self.options: list[int] = []
        """The scope of each object that holds a Vue component's options."""
        self.hooks: list[Expression] = []
        """The options that Vue calls, until a component or the code around them refers to them."""
        self.refs: set[str] = set()
        """In Vue's markup, the variables that stand for their values if they hold refs."""

    def consume(self, node: Node | None) -> None:
        """Lower an expression whose value is used and not kept, such as a condition."""
        self.out.evaluate(Unknown((self.expression(node),)))

    def type(self, node: Node | None) -> Expression | None:
        """The type that is written at a node, if there is a node."""
        return None if node is None else types.lower_type(self, node)

    def name(self, node: Node, space: int = VALUE) -> Name:
        return Name(text_of(node), self.out.scope, line=self.line(node), space=space)

    def declare(self, name: str, value: Expression | None, **details: Any) -> int:
        """Bind a name throughout its scope, as every declaration does. It is exported if asked."""
        is_exported = details.get("scope", self.out.scope) in self.exporting
        self.out.forget(name)
        visible = Visible.BOTH if is_exported else Visible.INSIDE
        return self.out.bind(name, value, visible=visible, **details)

    def bind_member(self, name: str, value: Expression | None, **details: Any) -> int:
        """Bind a member of a class or an object, which no bare name can mean."""
        index = self.out.bind(name, value, space=VALUE, visible=Visible.OUTSIDE, **details)
        self.fields[self.out.facts.bindings[index].scope, name] = index
        return index

    def define(self, naming: Naming, body: Node | None = None, label: str = "") -> int:
        """Add a symbol, whose signature ends where `body` starts."""
        whole = naming.whole
        details: dict[str, Any] = {} if naming.parent is None else {"parent": naming.parent}
        return self.out.define(
            naming.name,
            label or naming.label,
            line_of(naming.place),
            end_line_of(whole),
            first_line=line_of(naming.first or whole),
            signature=header_of(whole, body),
            doc=doc_above(naming.first or whole),
            qualifier=naming.qualifier,
            is_test=naming.is_test,
            **details,
        )

    def at_top(self, scope: int) -> bool:
        """Whether a scope is a file or a namespace, whose variables are symbols."""
        return self.out.facts.scopes[scope].kind is ScopeKind.MODULE

    def leave_frame(self) -> None:
        """Keep what a body that is no function's returns or yields, for the calls in it."""
        for value in (*self.frame.returns, *self.frame.yields):
            self.out.evaluate(value)
