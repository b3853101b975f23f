"""What facts say, with their positions left out, so that it is the same after lines have moved."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, FileFacts
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.tables import hash_of

_to_json = msgspec.json.Encoder().encode
_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_STRINGS = re.compile(_STRING)
_SHAPE = re.compile(_STRING + rb"|\[\d*|]|true|false")
"""An expression's first number is its tag. The others are positions, or show in its type."""
_DECLARED = f"[{e.Declared.__struct_config__.tag}".encode()
_LONGEST_NAME = 200


def names_in(facts: FileFacts) -> set[int]:
    """The hash of every string in a file's facts. No name that it looks up is missing."""
    return _hashes(set(_STRINGS.findall(_to_json(facts))))


def spelled_in(facts: FileFacts, texts: Iterable[str]) -> set[str]:
    """Those of a few texts that may be a name or a string in a file. It is faster than a walk."""
    written = _to_json(facts)
    return {each for each in texts if _to_json(each) in written}


def shape_of(file: File, roots: Sequence[e.Expression]) -> tuple[bytes, set[int]]:
    """Some expressions with the lambdas and object literals in them, and their strings' hashes."""
    tokens = _SHAPE.findall(_to_json(roots))
    for scope in nameless_in(file, roots) if _DECLARED in tokens else ():
        inner = [list(scope.names), scope.facts.result, *header_of(scope)]
        inner += (it.value for own in scope.names.values() for it in own)
        tokens += _SHAPE.findall(_to_json(inner))
    return b"".join(tokens), _hashes({each for each in tokens if each[0] == ord('"')})


def nameless_in(file: File, roots: Sequence[e.Expression]) -> Iterator[Scope]:
    """The lambdas and object literals in some expressions, at any depth."""
    pending, seen = list(roots), set()
    while pending:
        for each in e.walk(pending.pop()):
            scope = file.scopes[each.scope] if type(each) is e.Declared else None
            if scope and scope.symbol is None and scope not in seen:
                seen.add(scope)
                yield scope
                values = (it.value for own in scope.names.values() for it in own)
                pending += filter(None, (scope.facts.result, *values))


def header_of(scope: Scope) -> list[e.Expression]:
    """The expressions that declare a scope, as against those of its body."""
    facts, bindings = scope.facts, scope.file.facts.bindings
    own = [facts.returns, facts.guard, facts.metaclass]
    for each in facts.parameters:
        own += each.default, each.each, bindings[each.binding].annotation
    decorators = scope.symbol.decorators if scope.symbol else ()
    return [*filter(None, own), *facts.bases, *facts.type_parameters, *facts.delegates, *decorators]


def written_for(file: File, binding: Binding) -> list[e.Expression]:
    """A binding's annotation, and its value unless that is a symbol or some function's code."""
    declared = file.declared_by(binding)
    is_apart = binding.origin >= 0 or (declared is not None and declared.symbol is not None)
    return list(filter(None, (binding.annotation, None if is_apart else binding.value)))


def _hashes(quoted: set[bytes]) -> set[int]:
    return {
        hash_of(msgspec.json.decode(each) if b"\\" in each else each[1:-1])
        for each in quoted
        if len(each) < _LONGEST_NAME
    }
