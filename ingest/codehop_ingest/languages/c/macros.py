"""Lowers `#define`. A macro with parameters is a function, and any other a variable."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from codehop_ingest.expressions import ORDINARY, Cast, Declared, Expression, Member, Name, Unknown
from codehop_ingest.facts import Definition, Linkage, Parameter, Passing, ScopeKind, Visible
from codehop_ingest.languages.builder import LONGEST_NAME
from codehop_ingest.languages.c.edits import Macro
from codehop_ingest.languages.c.symbols import publish
from codehop_ingest.languages.c.tokens import is_name
from codehop_ingest.languages.c.unparsed import lower_tokens
from codehop_ingest.languages.c.values import constant
from codehop_ingest.languages.c.vocabulary import ANY_VALUE
from codehop_ingest.languages.syntax import one_line

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering


def define(file: Lowering, macro: Macro) -> None:
    """A macro belongs to no namespace, though its body mostly names things of the one it is in."""
    out, name, directive = file.out, macro.name.text, macro.directive
    if macro.parameters is None and not macro.body:
        return
    _note_namespaces(file, macro)
    label = "Variable" if macro.parameters is None else "Function"
    head = directive.text if macro.parameters is None else directive.text.partition(")")[0] + ")"
    last_line = directive.line + directive.text.count("\n")
    signature = one_line(head[:1000].replace("\\\n", " "))
    definition = Definition(name[:LONGEST_NAME], label, -1, macro.name.line, last_line)
    definition.first_line, definition.signature = directive.line, signature
    symbol = file.out.add(definition)
    with out.inside(out.nearest(ScopeKind.MODULE)):
        value = _value(file, macro) if macro.parameters is None else _function(file, macro, symbol)
    top = replace(file.place, scope=0, names=(), cls=-1, is_local=False)
    with file.entered(top):
        publish(
            file,
            name,
            value,
            is_internal=True,
            definition=symbol if macro.parameters is None else -1,
            space=ORDINARY if isinstance(value, Name) else ANY_VALUE,
            visible=Visible.OUTSIDE,
        )


def _value(file: Lowering, macro: Macro) -> Expression:
    """One that is just another name can be called, or used as a type, as that name can."""
    tokens = [each for each in macro.body if each.text not in ("(", ")", "-")]
    if len(macro.body) == 1 and is_name(tokens[0].text if tokens else ""):
        return Name(tokens[0].text, file.out.scope, line=tokens[0].line)
    if len(tokens) == 1 and (literal := constant(tokens[0].text)):
        return literal
    return lower_tokens(macro.body, file.out.scope)


def _function(file: Lowering, macro: Macro, symbol: int) -> Expression:
    out = file.out
    index = out.new_scope(ScopeKind.FUNCTION, symbol)
    with out.inside(index) as scope:
        scope.parameters = tuple([
            Parameter(out.bind(each[:-3] or "%rest"), Passing.REST, optional=True)
            if each.endswith("...")
            else Parameter(out.bind(each))
            for each in macro.parameters or ()
        ])  # fmt: skip
        given = {"__VA_ARGS__", *(each.removesuffix("...") for each in macro.parameters or ())}
        scope.result = _as_value(macro, lower_tokens(macro.body, index, parameters=given))
    return Declared(index)


def _as_value(macro: Macro, body: Unknown) -> Expression:
    """A body has a type if it is just a cast to a pointer, or a member that is read from one."""
    only = body.parts[0] if len(body.parts) == 1 else body
    is_whole = [each.text for each in macro.body[:2]] == ["(", "("] and macro.body[-1].text != ";"
    return only if is_whole and isinstance(only, Cast | Member) else body


def _note_namespaces(file: Lowering, macro: Macro) -> None:
    """What lies in a namespace that a macro opens seems to lie in none: its name is void."""
    texts = [token.text for token in macro.body]
    for place in range(len(texts) - 2):
        if texts[place] == "namespace" and texts[place + 2] == "{" and "}" not in texts:
            file.linkages.append(Linkage(texts[place + 1], 0))
