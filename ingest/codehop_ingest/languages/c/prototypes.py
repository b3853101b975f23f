"""Merges each definition with its prototypes in other files, so that they are one symbol."""

from __future__ import annotations

from copy import copy
from itertools import islice

from msgspec.structs import replace

from codehop_ingest.expressions import Declared
from codehop_ingest.facts import Definition, FileFacts, Flag, ScopeFacts, ScopeKind
from codehop_ingest.languages.c.entities import Entities, Entity
from codehop_ingest.languages.c.functions import CONSTANT
from codehop_ingest.languages.c.namespaces import opening
from codehop_ingest.languages.c.vocabulary import EXPORTED, ON_CONSTANT, ON_MUTABLE, PRIVATE

_PROTOTYPE_FLAGS = Flag.STATIC | Flag.FINAL


def joined(facts: FileFacts, entities: Entities) -> FileFacts:
    """A copy of the facts, which are cached and so stay as they are."""
    whole = replace(
        facts,
        scopes=list(facts.scopes),
        definitions=list(facts.definitions),
        bindings=list(facts.bindings),
        wildcards=list(facts.wildcards),
    )
    reopened = entities.reopened[facts.path]
    for index, namespace in reopened.items():
        whole.scopes[index] = ScopeFacts(ScopeKind.MODULE, facts.scopes[index].parent)
        whole.wildcards.append(opening(index, namespace))
    for entity in entities.by_file[facts.path]:
        linkage, binding = entity.linkage, facts.bindings[entity.linkage.binding]
        if entity.is_superseded:
            whole.bindings[linkage.binding] = replace(binding, space=0)
        elif linkage.signature:
            _function(whole, entity, entities.signatures(entity.name), linkage.scope in reopened)
        elif linkage.prototype:
            whole.bindings[linkage.binding] = replace(binding, definition=len(whole.definitions))
            whole.definitions.append(linkage.prototype)
        elif entity.prototypes:
            symbol = binding.definition
            whole.definitions[symbol] = _declared(facts.definitions[symbol], entity)
    return whole


def _function(whole: FileFacts, entity: Entity, signatures: set[str], is_free: bool) -> None:
    linkage, index = entity.linkage, _scope_of(entity)
    scope = whole.scopes[index] = copy(whole.scopes[index])
    if linkage.prototype:
        whole.definitions.append(linkage.prototype)
        scope.definition = len(whole.definitions) - 1
    definition = _declared(whole.definitions[scope.definition], entity)
    whole.definitions[scope.definition] = (
        replace(definition, label="Function") if is_free else definition
    )
    for prototype in entity.prototypes:
        _copy_from_prototype(scope, prototype.facts.scopes[_scope_of(prototype)])

    scope.variant = linkage.signature.removesuffix(CONSTANT)
    # Of any three, at most two differ only by `const`.
    is_overloaded = len({each.removesuffix(CONSTANT) for each in islice(signatures, 3)}) > 1
    if not is_overloaded and not scope.flags & Flag.CONSTRUCTOR:
        scope.flags &= ~Flag.OVERLOAD
    if {scope.variant, scope.variant + CONSTANT} <= signatures:
        space = ON_MUTABLE if linkage.signature == scope.variant else ON_CONSTANT
        whole.bindings[linkage.binding] = replace(whole.bindings[linkage.binding], space=space)


def _copy_from_prototype(scope: ScopeFacts, prototype: ScopeFacts) -> None:
    """Default arguments, `static` and `virtual` are written only on the prototype."""
    scope.flags |= prototype.flags & _PROTOTYPE_FLAGS
    if len(scope.parameters) == len(prototype.parameters):
        scope.parameters = tuple([
            replace(own, optional=True) if declared.optional else own
            for own, declared in zip(scope.parameters, prototype.parameters, strict=True)
        ])  # fmt: skip


def _declared(definition: Definition, entity: Entity) -> Definition:
    """A definition with what its prototypes say of it, and where they stand."""
    if not entity.prototypes:
        return definition
    definition, ids = copy(definition), dict[str, None]()
    for each in entity.prototypes:
        prototype = each.linkage.prototype or definition
        ids[_id_in(each.facts, prototype)] = None
        definition.doc = definition.doc or prototype.doc
        for mark in (PRIVATE, EXPORTED):
            if prototype.signature.startswith(mark) and not definition.signature.startswith(mark):
                definition.signature = mark + definition.signature
    definition.declarations = tuple(ids)
    return definition


def _id_in(facts: FileFacts, definition: Definition) -> str:
    own = ".".join(filter(None, (definition.qualifier, definition.name))) + definition.overload
    if definition.parent < 0:
        return f"{facts.path}::{own}"
    return f"{_id_in(facts, facts.definitions[definition.parent])}.{own}"


def _scope_of(function: Entity) -> int:
    value = function.facts.bindings[function.linkage.binding].value
    assert isinstance(value, Declared)
    return value.scope
