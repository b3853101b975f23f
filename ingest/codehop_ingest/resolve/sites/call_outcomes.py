"""Turns a call into CALLS edges, an external call, or an unresolved call with a reason."""

from __future__ import annotations

from codehop_ingest.expressions import Call, CallKind, Expression, Member, Name, Narrow, head_of
from codehop_ingest.facts import Flag
from codehop_ingest.language import Rules
from codehop_ingest.resolve.calls import CallTarget
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.hierarchy import external_name
from codehop_ingest.resolve.members import WITH_MEMBERS
from codehop_ingest.resolve.outcomes import (
    ExternalCall,
    Outcome,
    Reason,
    Resolution,
    ResolvedEdge,
    Unresolved,
)
from codehop_ingest.resolve.program import Symbol, shortened
from codehop_ingest.resolve.registry import NAMED
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.values import (
    UNKNOWN,
    Class,
    External,
    Function,
    Instance,
    bindings_in,
    instance_classes,
    names_class,
)

_MOST_HELD = 2
UNNAMED = "<dynamic>"
"""The name under which a call of something with no name, such as `f()()`, is kept."""


def call_outcomes(engine: Engine, owner: Symbol, call: Call) -> list[Outcome]:
    """At least one outcome for an explicit call, unless it runs a lambda, which is no symbol."""
    file, before = owner.file, engine.memo.unstable_reads
    targets = engine.calls.targets(file, call)
    is_inferred = engine.memo.unstable_reads != before
    name = _written_name(call)
    outcomes: list[Outcome] = []
    is_open = not targets
    # A value that many subclasses or callers each set in their own way is as good as a callback.
    held = [target for target in targets if _is_held(target, name)] if is_inferred else ()
    for target in targets:
        callee = target.callee
        is_callback = target.is_passed or (len(held) > _MOST_HELD and target in held)
        if callee is UNKNOWN or is_callback or _is_function_type(callee):
            is_open = True
        elif type(callee) is External:
            if callee.certain or name not in engine.members.names:
                outcomes.append(ExternalCall(owner, callee.name, call.line))
                may_be_in_module = not callee.certain and name in engine.members.function_names
                is_open = (
                    is_open or may_be_in_module or may_be_on_own_object(engine, owner, call.callee)
                )
            else:
                is_open = True
        else:
            outcomes += _reached(engine, owner, call, target, is_inferred)
        for function in target.functions if call.arguments else ():
            engine.inference.record_call(file, call, function)
    if call.kind is CallKind.IMPLICIT:
        return [outcome for outcome in outcomes if type(outcome) is ResolvedEdge]
    if is_open:
        outcomes.append(Unresolved(owner, shortened(name), call.line, _reason(engine, owner, call)))
    return outcomes


def call_edges(
    engine: Engine, owner: Symbol, function: Function, line: int, is_inferred: bool
) -> list[ResolvedEdge]:
    """The CALLS edge to a function, if it is one of the project's symbols."""
    scope, receiver = function.scope, function.receiver
    if (
        scope.symbol is None
        or scope.file.is_stub
        or is_test_double(scope.symbol, owner, is_inferred)
    ):
        return []
    ours, theirs = owner.file.facts, scope.file.facts
    if theirs.condition and not scope.file.program.modules.built_together(ours.path, theirs.path):
        return []  # A method's variant for another platform.
    home = declaring_scope(scope)
    is_method = home.kind in WITH_MEMBERS
    is_virtual = (
        receiver is not None
        and receiver.super_of is None
        and (type(receiver) is Instance or receiver.is_self)
    )
    lookup = engine.lookups[scope.file.program]
    is_abstract = receiver is not None and lookup.dispatches_through_class(receiver)
    is_virtual = is_virtual or is_abstract
    is_open = is_method and (scope.file.rules.virtual or bool(scope.flags & Flag.ABSTRACT))
    dispatch = is_open and is_virtual and not scope.flags & (Flag.CONSTRUCTOR | Flag.FINAL)
    resolution = (
        Resolution.INFERRED if is_inferred else Resolution.TYPE if is_virtual else Resolution.SCOPE
    )
    cls = receiver.cls if dispatch and receiver and not is_abstract else None
    narrower = cls.symbol if cls and cls is not engine.hierarchy.class_of(scope) else None
    return [ResolvedEdge("CALLS", owner, scope.symbol, line, resolution, dispatch, narrower)]


def is_test_double(target: Symbol, user: Symbol, is_inferred: bool) -> bool:
    """Whether a test passed the target in. Non-test code does not depend on such things."""
    return is_inferred and target.is_test and not user.is_test


def _reached(
    engine: Engine, owner: Symbol, call: Call, target: CallTarget, is_inferred: bool
) -> list[Outcome]:
    callee = target.callee
    assert type(callee) is Function or type(callee) is Class
    scope = callee.scope if type(callee) is Function else callee.cls
    if scope.file.is_stub:
        if type(callee) is Function and callee.receiver and callee.receiver.cls.is_synthetic:
            return []
        return [ExternalCall(owner, _external_name(engine, callee), call.line)]
    if type(callee) is Function:
        return [*call_edges(engine, owner, callee, call.line, is_inferred)]
    if scope.symbol is None or is_test_double(scope.symbol, owner, is_inferred):
        return []
    if call.kind is CallKind.DELEGATE and scope.flags & Flag.INTERFACE:
        return []  # Where one list has both kinds of base, a front end cannot tell them apart.
    resolution = Resolution.INFERRED if is_inferred else Resolution.SCOPE
    run = [each.scope.symbol for each in target.constructors if not each.scope.file.is_stub]
    # A constructor that no source declares is stood for by its class.
    symbols = run if call.kind is CallKind.DELEGATE and any(run) else [scope.symbol, *run]
    return [
        ResolvedEdge("CALLS", owner, symbol, call.line, resolution) for symbol in symbols if symbol
    ]


def _external_name(engine: Engine, callee: Function | Class) -> str:
    if type(callee) is Class:
        return external_name(callee.cls)
    receiver = callee.receiver
    if receiver is not None and receiver.cls.file.is_stub:
        return f"{external_name(receiver.cls)}.{callee.scope.name}"
    if receiver is not None and declaring_scope(callee.scope).is_synthetic:
        for base in engine.hierarchy.mro(receiver.cls):
            if base.file.is_stub and not base.is_synthetic:
                return f"{external_name(base)}.{callee.scope.name}"
    return external_name(callee.scope)


def may_be_on_own_object(engine: Engine, owner: Symbol, member: Expression) -> bool:
    """Whether a member that seems external may be a method of ours, on a value of unknown type."""
    if type(member) is not Member or member.name not in engine.members.method_names:
        return False
    if (is_attached := _may_be_attached(engine, owner, member)) is not None:
        return is_attached
    file, base = owner.file, member.base
    is_value = (
        file.rules.capitalizes_values
        and type(base) is Member
        and any(type(each) is External for each in engine.types.of(file, base.base))
    )
    return any(
        type(each) is External and _is_untyped(each, file.rules, is_value)
        for each in engine.types.of(file, base)
    )


def _may_be_attached(engine: Engine, owner: Symbol, member: Member) -> bool | None:
    """Whether the receiver is an attribute of an external object, which may be one of ours, as
    `db` is in `request.db.fetch()`. So may a model's attribute that nothing declares, or that
    is a field of another library than its own. None if neither holds it."""
    file = owner.file
    if not file.rules.dynamic or type(member.base) is not Member:
        return None
    holders = engine.types.of(file, member.base.base)
    if models := [c for c in instance_classes(holders) if engine.registry.is_marked(c, NAMED)]:
        stubs = [each.file for each in engine.hierarchy.mro(models[0]) if each.file.is_stub]
        held = [each for each in engine.types.of(file, member.base) if type(each) is External]
        known = {stub.name.partition(".")[0] for stub in stubs}
        is_foreign = any(each.name.partition(".")[0] not in known for each in held)
        return is_foreign or not bindings_in(engine.types.found(file, member.base))
    is_external = any(
        type(holder) is External
        or (isinstance(holder, Instance | Class) and holder.cls.file.is_stub)
        for holder in holders
    )
    return is_external or None


def _is_untyped(receiver: External, rules: Rules, is_value: bool) -> bool:
    """Whether an external name is that of a value, as `current_user` is, and not of its class."""
    root, *rest = receiver.name.split(".")
    if not rest or rules.is_standard(root) or rules.is_builtin(root):
        return False
    if is_value or names_class(receiver):
        return is_value
    return rules.dynamic or any(part[:1].isupper() for part in rest[:-1])


def _is_held(target: CallTarget, written: str) -> bool:
    """Whether a function or class is called under another name than its own."""
    callee = target.callee
    if type(callee) is Function:
        return callee.scope.name != written
    return type(callee) is Class and callee.cls.name != written


def _is_function_type(callee: object) -> bool:
    """Whether all that is known of a callee is its signature."""
    return type(callee) is Function and not (callee.scope.symbol or callee.scope.facts.result)


def _written_name(call: Call) -> str:
    callee = call.callee
    while type(callee) is Narrow:
        callee = callee.value
    head = head_of(callee) if type(callee) is not Call else callee
    name = head.name if type(head) is Name or type(head) is Member else UNNAMED
    return UNNAMED if name[:1] == "%" else name


def _reason(engine: Engine, owner: Symbol, call: Call) -> Reason:
    callee, file = call.callee, owner.file
    if type(callee) is not Name and type(callee) is not Member:
        return Reason.CALLBACK
    found = engine.types.found(file, callee)
    bindings = bindings_in(found)
    scopes = [resolved.declared for resolved in bindings]
    if len(scopes) > 1 and all(scope and scope.flags & Flag.OVERLOAD for scope in scopes):
        return Reason.AMBIGUOUS_OVERLOAD
    if type(callee) is Name:
        return Reason.CALLBACK if bindings else Reason.UNDEFINED_NAME
    if found:
        return Reason.CALLBACK if len(bindings) == len(found) else Reason.UNKNOWN_RECEIVER
    assert type(callee) is Member
    return Reason.NO_SUCH_MEMBER if engine.types.of(file, callee.base) else Reason.UNKNOWN_RECEIVER
