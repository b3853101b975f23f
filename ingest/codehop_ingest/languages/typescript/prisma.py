"""Reads a Prisma schema as the TypeScript client that would be generated from it.

Models, enums and their fields are symbols. What the client derives from a model, such as
`prisma.user` and `Prisma.UserWhereInput`, is bound to types in the stub of its runtime.
The schema is read by lines, because tree-sitter's grammar lacks views and composite types.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from posixpath import dirname
from typing import Any, NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import FileFacts, ScopeKind, Side, Visible
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.paths import within
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import one_line, summary

EXTENSION = ".prisma"
CLIENT = "PrismaClient"
DEFAULT_OUTPUT = "@prisma/client"
"""The `package` of a schema that generates its client into `node_modules`."""

_RUNTIME = "@prisma/client/runtime"
_CODE = re.compile(r'(?:[^"/]|"(?:[^"\\]|\\.)*+"?|/(?!/))*+')
_OPENING = re.compile(r"(\w+)\s+(\w+)\s*\{")
_FIELD = re.compile(r"(\w+)\s+(\w+)(\[\])?")
_SETTING = re.compile(r'\b(\w++)\s*+=\s*"([^"]*)"')
_FIELD_LIST = re.compile(r"(@@\w+\(|\bfields:|\breferences:)\s*+\[([^\[\]]*+)\]")
_LISTED = re.compile(r"(?:^|,)\s*+(\w++)(?!\s*:)")
_DEFAULT = re.compile(r"@default\(\[?(\w+)[,\])]")
_TABLE = re.compile(r'@@map\(\s*+(?:name:\s*+)?"([^"]*+)"')
_WORD = re.compile(r"\w+")
_MODELS = ("model", "view", "type")
_SCALARS = {"String": "String", "Boolean": "Boolean", "Int": "Number", "Float": "Number"}
_OPAQUE = {"BigInt", "Bytes", "DateTime", "Decimal", "Json", "Unsupported"}
# By a type of the stub, what follows a model's name in the generated types that it stands for.
_DERIVED = {
    "Arguments": "DefaultArgs FindUniqueArgs FindUniqueOrThrowArgs FindFirstArgs FindManyArgs "
    "FindFirstOrThrowArgs CountArgs AggregateArgs GroupByArgs CreateArgs CreateManyArgs "
    "UpdateArgs UpdateManyArgs UpsertArgs DeleteArgs DeleteManyArgs",
    "Where": "WhereInput WhereUniqueInput ScalarWhereInput OrderByWithRelationInput",
    "Selection": "Select Include Omit",
    "Values": "CreateInput UncheckedCreateInput CreateManyInput UpdateInput UncheckedUpdateInput "
    "UpdateManyMutationInput UncheckedUpdateManyInput",
    "Delegate": "Delegate",
}


class _Line(NamedTuple):
    number: int
    code: str
    doc: str


@dataclass
class _Block:
    keyword: str
    name: str
    head: _Line
    lines: list[_Line] = field(default_factory=list)
    end: int = 0


def extract(path: str, source: bytes) -> FileFacts:
    out = FactsBuilder(path, "typescript", source)
    models: dict[str, int] = {}
    for block in _blocks(source.decode(errors="replace"), out.facts):
        if block.keyword == "generator":
            _generator(out, block)
        elif block.keyword == "enum":
            _enum(out, block)
        elif block.keyword in _MODELS:
            models[block.name] = _model(out, block)
    out.evaluate(e.Imported(_RUNTIME, 1))
    _client(out, models)
    _namespace(out, models)
    return out.facts


def _lines(text: str) -> Iterator[_Line]:
    """The lines that hold code, each with the comment above it."""
    comments: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        code = found[0].strip() if (found := _CODE.match(line)) else ""
        if code:
            yield _Line(number, code, summary("\n".join(comments)))
        if code or not line.strip():
            comments.clear()
        else:
            comments.append(line.strip().lstrip("/"))


def _blocks(text: str, facts: FileFacts) -> list[_Block]:
    blocks: list[_Block] = []
    for line in _lines(text):
        if opening := _OPENING.match(line.code):
            blocks.append(_Block(opening[1], opening[2], line))
            line = line._replace(code=line.code[opening.end() :].strip(), doc="")
        if blocks and not blocks[-1].end:
            if code := line.code.removesuffix("}").strip():
                blocks[-1].lines.append(line._replace(code=code))
            blocks[-1].end = line.number if line.code.endswith("}") else 0
    for block in (each for each in blocks if not each.end):
        block.end = (block.lines or [block.head])[-1].number
        facts.problems = facts.problems or [f"syntax error at line {block.head.number}"]
    return blocks


def _generator(out: FactsBuilder, block: _Block) -> None:
    settings = dict(each for line in block.lines for each in _SETTING.findall(line.code))
    if settings.get("provider", "").startswith("prisma-client"):
        output = settings.get("output", "")
        is_own = output and "node_modules" not in output
        out.facts.package = within(dirname(out.facts.path), output) if is_own else DEFAULT_OUTPUT


def _declare(out: FactsBuilder, block: _Block, **details: Any) -> int:
    """Add a block's class, and give its scope."""
    head, signature = block.head, f"{block.keyword} {block.name}"
    symbol = out.define(
        block.name, "Class", head.number, block.end, signature=signature, doc=head.doc, **details
    )
    scope = out.new_scope(ScopeKind.CLASS, symbol)
    out.bind(block.name, e.Declared(scope))
    return scope


def _member(out: FactsBuilder, name: str, line: _Line, declared: e.Expression, side: Side) -> None:
    symbol = out.define(
        name, "Variable", line.number, line.number, signature=one_line(line.code), doc=line.doc
    )
    _bind_member(out, name, declared, symbol, side)


def _bind_member(
    out: FactsBuilder, name: str, declared: e.Expression, symbol: int, side: Side = Side.INSTANCE
) -> None:
    where: dict[str, Any] = {"space": e.VALUE, "visible": Visible.OUTSIDE, "side": side}
    out.bind(name, annotation=declared, definition=symbol, **where)


def _enum(out: FactsBuilder, block: _Block) -> None:
    with out.inside(_declare(out, block)):
        for line in block.lines:
            for name in _WORD.findall(line.code.partition("@")[0]):
                _member(out, name, line, builtin_type("String"), Side.STATIC)


def _model(out: FactsBuilder, block: _Block) -> int:
    """Add a model, and give its symbol. A decorator from the stub's module marks it as one,
    and is given its table."""
    mapped = filter(None, (_TABLE.match(line.code) for line in block.lines))
    table = tuple(e.Literal("String", each[1]) for each in mapped)
    marker = e.Call(_runtime("model"), table, block.head.number, kind=e.CallKind.SILENT)
    scope = _declare(out, block, decorators=(marker,))
    with out.inside(scope) as facts:
        named: e.Expression = e.UNKNOWN
        for line in block.lines:
            if declared := _FIELD.match(line.code):
                name, written, is_list = declared.groups()
                named = _type(written, line.number)
                held = builtin_type("Array", named) if is_list else named
                _member(out, name, line, held, Side.INSTANCE)
                named = _type(written, 0)
            _attributes(out, line, named)
    return facts.definition


def _type(name: str, line: int) -> e.Expression:
    if name in _SCALARS:
        return builtin_type(_SCALARS[name])
    return _runtime(name) if name in _OPAQUE else _named(name, line)


def _attributes(out: FactsBuilder, line: _Line, field_type: e.Expression) -> None:
    """Refer to the fields that a key, an index or a relation lists, and to a default in an enum."""
    for label, listed in _FIELD_LIST.findall(line.code):
        holder = e.Cast(field_type) if label == "references:" else e.Self(out.scope)
        for name in _LISTED.findall(listed):
            out.evaluate(e.Member(holder, name, line.number, e.VALUE))
    for name in _DEFAULT.findall(line.code):
        out.evaluate(e.Member(field_type, name, line.number, e.VALUE))


def _client(out: FactsBuilder, models: dict[str, int]) -> None:
    """Each file of a schema adds its models to the one client that the module map chooses."""
    client = out.new_scope(ScopeKind.CLASS)
    out.facts.scopes[client].bases = (e.Apply(_runtime("Client"), (e.Declared(client),)),)
    out.bind(CLIENT, e.Declared(client))
    with out.inside(out.new_scope(ScopeKind.EXTENSION)) as extension:
        extension.bases = (e.Name(CLIENT, e.BEYOND_FILE),)
        for name, symbol in models.items():
            _bind_member(out, name[0].lower() + name[1:], _of_model("Delegate", name), symbol)


def _namespace(out: FactsBuilder, models: dict[str, int]) -> None:
    """`Prisma`, whose types the newer generator also exports on their own."""
    scope = out.new_scope(ScopeKind.MODULE)
    out.bind("Prisma", e.Declared(scope))
    out.bind("$Enums", e.Imported(f"./{out.facts.path.rpartition('/')[2]}"), is_alias=True)
    with out.inside(scope) as namespace:
        namespace.bases = (_runtime("Prisma"),)
        out.bind("validator", _runtime("validator"), is_alias=True)
        for model, symbol in models.items():
            out.bind(f"{model}ScalarFieldEnum", annotation=_named(model), definition=symbol)
        out.bind("TransactionClient", e.Name(CLIENT, e.BEYOND_FILE), is_alias=True)
    for model, symbol in models.items():
        derived = dict.fromkeys(("GetPayload", "Model"), _named(model)) | {
            ending: _of_model(kind, model)
            for kind, endings in _DERIVED.items()
            for ending in endings.split()
        }
        for home, (ending, value) in product((0, scope), derived.items()):
            out.bind(model + ending, value, scope=home, space=e.TYPE, definition=symbol)


def _of_model(generic: str, model: str) -> e.Expression:
    return e.Apply(_runtime(generic), (_named(model),))


def _named(model: str, line: int = 0) -> e.Expression:
    return e.Name(model, 0, line=line, space=e.TYPE)


def _runtime(name: str) -> e.Expression:
    return e.Member(e.Imported(_RUNTIME), name)
